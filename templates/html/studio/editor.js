// The form stays in the page, and is sent whole for each preview and download.
const byId = (id) => document.getElementById(id);
const form = byId("editor");
const fields = form.elements;
const words = form.dataset;
const paper = byId("paper");
const frame = byId("preview");

const IN_ADDRESS = words.inAddress.split(" ");
const PRIVATE = words.private.split(" ");
const MIXES = JSON.parse(words.mixes);
const DRAWS_ANEW = ["year", "kinds", "level"];
const SHEET_WIDTH = 1040, NARROWEST_SCALED = 600, SEEDS = 1e6;
const TYPING_PAUSE = 250, PATIENCE = 1000, ROOM_ABOVE = 24;

let pages = {}, scrolled = 0, wanted = null, drawn = 0, year = fields.year.value;
let revision = 0, queue = Promise.resolve(), underWay = null, pause;

/** Gives {response}, or {errors} by field. What belongs to no field is laid at `place`. */
async function ask(path, body, place, signal) {
  try {
    const response = await fetch(path + words.query, { method: "POST", body, signal });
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

/**
 * One request at a time, and a preview that a later change has overtaken is skipped.
 * `attempt` is a swap or a new situation, which the form takes in only if it can be made.
 */
function refresh(attempt) {
  const mine = overtake();
  queue = queue.then(async () => {
    if (mine !== revision && !attempt) return;
    const tried = attempt ? await preview(attempt) : {};
    if (tried.made) takeIn(tried.made, attempt);
    if (mine !== revision) return;
    underWay = new AbortController();
    const { made, errors = tried.errors } = tried.made ? tried : await preview({}, underWay.signal);
    if (mine !== revision) return;
    showErrors(errors ?? {});
    if (attempt?.adding && errors?.own) byId("own-error").scrollIntoView({ block: "nearest" });
    paper.classList.toggle("stale", !made);
    if (made) await show(made);
    if (mine !== revision) return;
    if (errors?.pupils) byId("pupils-read").textContent = "";
    byId("status").textContent = errors ? words.mend : made.status;
    paper.setAttribute("aria-busy", "false");
  });
}

async function preview(attempt, signal) {
  const { response, errors } = await ask("/ark/vis", filled(attempt), "preview", signal);
  if (errors) return { errors };
  return response.json().then((made) => ({ made }), () => ({ errors: { preview: words.gone } }));
}

/** A preview under way gets a moment to end, since breaking it off costs the server its worker. */
function overtake() {
  clearTimeout(pause);
  const overtaken = underWay;
  setTimeout(() => overtaken?.abort(), PATIENCE);
  paper.setAttribute("aria-busy", "true");
  byId("status").textContent = words.working;
  return ++revision;
}

function takeIn(made, { swapping }) {
  if (swapping) {
    // Swaps beyond the sheet's end wait for it to grow again.
    const waiting = fields.swaps.value.split(" ").filter((number) => number > made.count);
    fields.swaps.value = [made.swaps, ...waiting].join(" ").trim();
    byId("swaps-note").textContent = "";
    wanted = swapping;
  } else {
    fields.situations.value = made.situations;
    wanted = made.count + JSON.parse(made.situations).length;
    listSituations();
  }
}

/** Ticks that are one year's own mix give way to the next year's. */
function followYear() {
  const ticked = new FormData(form).getAll("kinds").sort().join();
  if (ticked === [...MIXES[year]].sort().join()) {
    for (const box of fields.kinds) box.checked = MIXES[fields.year.value].includes(box.value);
  }
  year = fields.year.value;
}

async function show(made) {
  pages = made.pages;
  scrolled = frame.contentWindow.scrollY;
  drawn = made.count;
  offerNumbers(fields.swap, drawn + JSON.parse(made.situations).length);
  offerNumbers(fields.sheet, made.sheets);
  byId("pupils-read").textContent = made.pupils;
  fields.sheet.closest(".field").hidden = made.sheets === 1;
  remember();
  frame.srcdoc = pages[fields.view.value];
  await new Promise((loaded) => frame.addEventListener("load", loaded, { once: true }));
}

/** Puts the choices in this page's address, and in the links to the other screens. */
function remember() {
  const kept = new URLSearchParams([...new FormData(form)].filter(([name]) => IN_ADDRESS.includes(name)));
  for (const name of PRIVATE) {
    if (fields[name].value.trim()) byId(`retype-${name}`)?.remove();
    if (fields[name].value.trim() || byId(`retype-${name}`)) kept.append("retype", name);
  }
  history.replaceState(null, "", `/ark${words.query}&${kept}`);
  linkBack();
}

function linkBack() {
  const editing = new URLSearchParams(location.search);
  for (const name of ["language", "rule"]) editing.delete(name);
  for (const link of document.querySelectorAll(".bar nav:not(.languages) a")) {
    if (link.pathname !== "/") link.search = `${words.query}&${new URLSearchParams({ editing })}`;
  }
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
    const label = (name) => byId(`own-${kind}-${name}`)?.labels[0].textContent ?? name;
    const values = Object.entries(given).map(([name, value]) => `${label(name)}: ${value}`);
    item.append(`${at + 1}. ${title} (${values.join(", ")})`, button);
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
  byId("pupils-file-error").textContent = errors?.pupils ?? "";
  input.ariaInvalid = errors ? "true" : null;
  if (errors) return;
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

function submit(action, target) {
  Object.assign(form, { action, target }).submit();
}

const shownExercises = () => [...frame.contentDocument.querySelectorAll(".task, .solution")];

/** The selector and the frame in the preview always name the same exercise. */
function point(number, { scroll = true } = {}) {
  fields.swap.value = number;
  const own = Number(number) > drawn;
  byId("swap-one").disabled = own;
  byId("own-chosen").hidden = !own;
  shownExercises().forEach((exercise, at) => {
    const chosen = at + 1 === Number(number);
    exercise.style.outline = chosen ? ".19rem solid var(--gold)" : "";
    if (!chosen) return;
    Object.assign(exercise.style, { outlineOffset: ".4rem", borderRadius: ".25rem" });
    const { top, bottom } = exercise.getBoundingClientRect(), view = frame.contentWindow;
    if (scroll && (top < 0 || bottom > view.innerHeight)) view.scrollBy(0, top - ROOM_ABOVE);
  });
}

const addSituation = () => refresh({ adding: fields["own-kind"].value });

form.addEventListener("input", ({ target }) => {
  if (target.id === "pupils-file") return upload(target);
  if (target.closest("#own-box")) return showOwnFields();
  if (target.name === "swap") return point(target.value);
  if (target.name === "view") {
    scrolled = 0;
    frame.srcdoc = pages[target.value] ?? "";
    return;
  }
  if (DRAWS_ANEW.includes(target.name) && fields.swaps.value) {
    fields.swaps.value = "";
    byId("swaps-note").textContent = words.swapsUndone;
  }
  if (target.name === "year") followYear();
  overtake();
  pause = setTimeout(() => refresh(), target.matches("select, [type=checkbox]") ? 0 : TYPING_PAUSE);
});
form.addEventListener("submit", (event) => event.preventDefault());
byId("own-box").addEventListener("keydown", ({ key, target }) => {
  if (key === "Enter" && target.matches("input")) addSituation();
});
byId("add").addEventListener("click", addSituation);
byId("swap-one").addEventListener("click", () => refresh({ swapping: fields.swap.value }));
byId("swap-all").addEventListener("click", () => {
  fields.seed.value = Math.floor(Math.random() * SEEDS);
  fields.swaps.value = byId("swaps-note").textContent = "";
  refresh();
});
for (const button of form.querySelectorAll("[data-download]")) button.addEventListener("click", () => download(button));

byId("projector").addEventListener("click", () => {
  if (paper.classList.contains("stale")) form.querySelector("[aria-invalid]")?.focus();
  else submit(`/prosjektor${words.query}`, "_blank");
});

// The other language gets the form as it stands.
for (const link of document.querySelectorAll(".languages a")) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    const query = new URLSearchParams(words.query);
    query.set("language", link.lang);
    submit(`/ark?${query}`, "_self");
  });
}

frame.addEventListener("load", () => {
  frame.contentWindow.scrollTo(0, scrolled);
  point(Math.min(wanted ?? fields.swap.value, fields.swap.length), { scroll: wanted !== null });
  wanted = null;
  shownExercises().forEach((exercise, at) => {
    exercise.addEventListener("click", () => point(at + 1));
  });
});
// Where there is room, the sheet is shrunk so that it looks as it will on paper.
new ResizeObserver(() => {
  const width = paper.clientWidth;
  paper.style.setProperty("--scale", width < NARROWEST_SCALED ? 1 : Math.min(1, width / SHEET_WIDTH));
}).observe(paper);

showOwnFields();
linkBack();
refresh();
listSituations();
