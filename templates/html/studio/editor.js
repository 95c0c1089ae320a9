// The form stays in the page, and is sent whole for each preview and download.
const byId = (id) => document.getElementById(id);
const form = byId("editor");
const fields = form.elements;
const words = form.dataset;
const paper = byId("paper");
const frame = byId("preview");

// What may stand in the address, so that the page can be loaded again. A title may hold a name.
const IN_ADDRESS = ["year", "kinds", "level", "count", "variants", "seed", "letters", "swaps", "situations"];
const DRAWS_ANEW = ["year", "kinds", "level", "count"];
const SHEET_WIDTH = 1000, NARROWEST_SCALED = 600, TYPING_PAUSE = 400, SEEDS = 1e6;

let pages = {}, scrolled = 0, wanted = null, revision = 0, queue = Promise.resolve(), pause;

/** Gives {response}, or {errors} by field. What belongs to no field is laid at `place`. */
async function ask(path, body, place) {
  try {
    const response = await fetch(path + words.query, { method: "POST", body });
    if (response.ok) return { response };
    if (response.status === 422) return await response.json();
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    return { errors: { [place]: page.getElementById("problem").textContent } };
  } catch {
    return { errors: { [place]: words.gone } };
  }
}

function showErrors(errors) {
  for (const line of form.querySelectorAll(".error")) line.textContent = "";
  for (const field of form.querySelectorAll("[aria-invalid]")) field.removeAttribute("aria-invalid");
  for (const [name, message] of Object.entries(errors)) {
    (byId(`${name}-error`) ?? byId("preview-error")).textContent = message;
    form.querySelector(`.field > #${name}`)?.setAttribute("aria-invalid", "true");
  }
}

function filled(extra) {
  const body = new FormData(form);
  for (const [name, value] of Object.entries(extra)) body.set(name, value);
  return body;
}

function offerNumbers(select, count) {
  if (select.length === count) return;
  const chosen = Math.min(Number(select.value) || 1, count);
  select.replaceChildren(...Array.from({ length: count }, (_, at) => new Option(at + 1)));
  select.value = chosen;
}

/** One request at a time. A preview that a later change has overtaken is skipped. */
function refresh(extra = {}) {
  clearTimeout(pause);
  const mine = ++revision;
  markBusy();
  queue = queue.then(async () => {
    if (mine !== revision && !extra.adding) return;
    const { response, errors } = await ask("/ark/vis", filled(extra), "preview");
    const made = await response?.json().catch(() => null);
    if (made && extra.adding) {
      fields.situations.value = made.situations;
      listSituations();
    }
    if (mine !== revision) return;
    showErrors(errors ?? {});
    paper.classList.toggle("stale", !made && !extra.adding);
    byId("status").textContent = made ? made.status : words.mend;
    if (made) show(made);
    else if (errors?.pupils) byId("pupils-read").textContent = "";
    paper.setAttribute("aria-busy", "false");
  });
}

function markBusy() {
  paper.setAttribute("aria-busy", "true");
  byId("status").textContent = words.working;
}

function show(made) {
  pages = made.pages;
  scrolled = frame.contentWindow.scrollY;
  frame.srcdoc = pages[fields.view.value];
  offerNumbers(fields.swap, made.count);
  offerNumbers(fields.sheet, made.sheets);
  byId("pupils-read").textContent = made.pupils;
  byId("projector").href = made.projector;
  byId("projector").hidden = !made.projector;
  const kept = [...new FormData(form)].filter(([name]) => IN_ADDRESS.includes(name));
  history.replaceState(null, "", `/ark${words.query}&${new URLSearchParams(kept)}`);
}

function listSituations() {
  const situations = JSON.parse(fields.situations.value);
  byId("own-list").replaceChildren(...situations.map(({ kind, ...given }, at) => {
    const title = [...fields.kinds].find((box) => box.value === kind)?.dataset.title ?? "";
    const item = document.createElement("li"), button = document.createElement("button");
    Object.assign(button, { type: "button", className: "quiet", textContent: words.remove });
    button.setAttribute("aria-label", `${words.remove} ${at + 1}. ${title}`);
    button.addEventListener("click", () => {
      situations.splice(at, 1);
      fields.situations.value = JSON.stringify(situations);
      listSituations();
      fields["own-kind"].focus();
      refresh();
    });
    item.append(`${at + 1}. ${title} (${Object.values(given).join("; ")})`, button);
    return item;
  }));
}

function showOwnFields() {
  for (const row of form.querySelectorAll("[data-own]")) row.hidden = row.dataset.own !== fields["own-kind"].value;
}

async function upload(input) {
  const [file] = input.files;
  if (!file) return;
  const body = new FormData();
  body.set("file", file);
  const { response, errors } = file.size > words.mostBytes
    ? { errors: { pupils: words.large } }
    : await ask("/ark/klasseliste", body, "pupils");
  input.value = "";
  if (errors) return showErrors({ "pupils-file": errors.pupils });
  fields.pupils.value = (await response.json()).text;
  refresh();
}

async function download(button) {
  if (button.ariaDisabled === "true") return;
  const status = byId("download-status");
  button.ariaDisabled = "true";
  status.textContent = words.fetching;
  const { response, errors } = await ask("/ark/last-ned", filled({ download: button.dataset.download }), "download");
  button.ariaDisabled = null;
  showErrors(errors ?? {});
  if (errors) {
    status.textContent = errors.download ? "" : words.mend;
    return form.querySelector("[aria-invalid]")?.focus();
  }
  const header = response.headers.get("Content-Disposition");
  const [, name] = header.match(/filename\*=UTF-8''(.+)/) ?? header.match(/filename="?([^";]+)/);
  const link = document.createElement("a");
  link.download = decodeURIComponent(name);
  link.href = URL.createObjectURL(await response.blob());
  link.click();
  status.textContent = `${words.fetched} ${link.download}. ${decodeURIComponent(response.headers.get("X-Note") ?? "")}`;
}

const addSituation = () => refresh({ adding: fields["own-kind"].value });

form.addEventListener("input", ({ target }) => {
  if (target.id === "pupils-file") return upload(target);
  if (target.closest("#own-box")) return showOwnFields();
  if (target.name === "swap") return;
  if (target.name === "view") {
    scrolled = 0;
    frame.srcdoc = pages[target.value] ?? "";
    return;
  }
  if (DRAWS_ANEW.includes(target.name)) fields.swaps.value = "";
  revision++;
  markBusy();
  clearTimeout(pause);
  pause = setTimeout(refresh, TYPING_PAUSE);
});
form.addEventListener("submit", (event) => event.preventDefault());
byId("own-box").addEventListener("keydown", ({ key, target }) => {
  if (key === "Enter" && target.matches("input")) addSituation();
});
byId("add").addEventListener("click", addSituation);
byId("swap-one").addEventListener("click", () => {
  fields.swaps.value = `${fields.swaps.value} ${fields.swap.value}`.trim();
  wanted = fields.swap.value;
  refresh();
});
byId("swap-all").addEventListener("click", () => {
  fields.seed.value = Math.floor(Math.random() * SEEDS);
  fields.swaps.value = "";
  refresh();
});
for (const button of form.querySelectorAll("[data-download]")) button.addEventListener("click", () => download(button));

// The other language gets the form as it stands.
for (const link of document.querySelectorAll(".languages a")) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    const query = new URLSearchParams(words.query);
    query.set("language", link.lang);
    form.action = `/ark?${query}`;
    form.submit();
  });
}

frame.addEventListener("load", () => {
  const swapped = wanted && frame.contentDocument.querySelectorAll(".task")[wanted - 1];
  frame.contentWindow.scrollTo(0, swapped ? swapped.getBoundingClientRect().top - 20 : scrolled);
  wanted = null;
});
// Where there is room, the sheet is shrunk so that it looks as it will on paper.
new ResizeObserver(() => {
  const width = paper.clientWidth;
  paper.style.setProperty("--scale", width < NARROWEST_SCALED ? 1 : Math.min(1, width / SHEET_WIDTH));
}).observe(paper);

showOwnFields();
refresh();
listSituations();
