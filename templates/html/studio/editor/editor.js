// The form stays in the page, and is sent whole for each preview and download.
const form = byId("editor");
const fields = form.elements;
const words = form.dataset;
const paper = byId("paper");
const frame = byId("preview");

const IN_ADDRESS = words.inAddress.split(" ");
const PRIVATE = words.private.split(" ");
const MIXES = JSON.parse(words.mixes);
const DRAWS_ANEW = ["year", "kinds", "level", "topic", "divisors", "up-to", "remainder", "method"];
const SHEET_WIDTH = 1040, NARROWEST_SCALED = 600, SEEDS = 1e6;
const PATIENCE = 1000, ROOM_ABOVE = 24;

let pages = {}, scrolled = 0, wanted = null, drawn = 0;
let revision = 0, queue = Promise.resolve(), attempts = queue, underWay = null, pause;
/** Counts the times that all the exercises were drawn anew. */
let drawing = 0;

/** Shows these errors in place of the last ones. The class list's file has a message of its own. */
function showErrors(errors) {
  for (const { id } of form.querySelectorAll(".error:not(#pupils-file-error)")) showError(id.replace(/-error$/, ""));
  for (const [name, message] of Object.entries(errors)) showError(name, message);
}

function filled(extra) {
  const body = new FormData(form);
  body.delete("pupils-file");
  for (const [name, value] of Object.entries(extra)) body.set(name, value);
  return body;
}

function offerNumbers(select, count) {
  if (select.length === count && select.options[0].value === "1") return;
  const chosen = Math.min(Number(select.value) || 1, count);
  select.replaceChildren(...Array.from({ length: count }, (_, at) => new Option(at + 1)));
  select.value = chosen;
}

/**
 * Asks for one preview at a time, and skips one that a later change has overtaken.
 * `attempt` is a swap or a new situation, which the form takes in only if it can be made.
 */
function refresh(attempt) {
  const mine = overtake(), drawnAs = drawing;
  queue = queue.then(async () => {
    if (mine !== revision && !attempt) return;
    const tried = attempt ? await preview(attempt) : {};
    // A swap is about the exercises that were shown when it was asked for.
    if (tried.made && (attempt.adding || drawnAs === drawing)) takeIn(tried.made, attempt);
    if (mine !== revision) return;
    underWay = new AbortController();
    const { made, errors = tried.errors } = tried.made ? tried : await preview({}, underWay.signal);
    if (mine !== revision) return;
    showErrors(errors ?? {});
    if (attempt?.adding && errors?.own) byId("own-error").scrollIntoView({ block: "nearest" });
    paper.classList.toggle("stale", !made);
    if (made) await show(made);
    else remember();
    if (mine !== revision) return;
    byId("status").textContent = made?.status ?? (errors.preview ? "" : words.mend);
    const note = (words) => Object.assign(document.createElement("p"), { className: "in-force", textContent: words });
    byId("set-notes").replaceChildren(...(made?.notes ?? []).map(note));
    paper.setAttribute("aria-busy", "false");
  });
  if (attempt) attempts = queue;
}

/** Waits until every swap, situation and class list that was asked for has reached the form. */
async function formIsSettled() {
  for (let awaited; awaited !== attempts; ) {
    awaited = attempts;
    await Promise.all([awaited, classList.idle()]);
  }
}

/** The same, and false if a class list or typed sums could not be taken into use. */
async function formIsUsable() {
  if (hasWaitingSums()) addSituation();
  await formIsSettled();
  const waiting = classList.inDoubt ? byId("pupils-file") : hasWaitingSums() && typedSums;
  if (!waiting) return true;
  waiting.closest(".fold").open = true;
  waiting.focus();
  return false;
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
  noteChangeSinceDownload();
  showChoices();
  return ++revision;
}

function takeIn(made, attempt) {
  const { swapping } = attempt;
  if (swapping) {
    // Swaps beyond the sheet's end wait for it to grow again.
    const waiting = fields.swaps.value.split(" ").filter((number) => number > made.count);
    fields.swaps.value = [made.swaps, ...waiting].join(" ").trim();
    byId("swaps-note").textContent = "";
    wanted = swapping;
  } else takeInOwn(made, attempt);
  noteChangeSinceDownload();
  showChoices();
}

async function show(made) {
  pages = made.pages;
  scrolled = frame.contentWindow.scrollY;
  drawn = made.count;
  if (!fields.count.value.trim()) fields.count.placeholder = drawn;
  offerNumbers(fields.swap, drawn + JSON.parse(made.situations).length);
  offerNumbers(fields.sheet, made.sheets);
  fields.sheet.closest(".field").hidden = made.sheets === 1;
  remember();
  frame.srcdoc = pages[fields.view.value];
  await new Promise((loaded) => frame.addEventListener("load", loaded, { once: true }));
}

/** Puts the choices in this page's address, and in the links to the other screens. */
function remember() {
  const kept = new URLSearchParams([...new FormData(form)].filter(([name]) => IN_ADDRESS.includes(name)));
  for (const [name, value] of [...kept]) if (!value && name !== "swaps") kept.delete(name);
  for (const name of PRIVATE) {
    if (fields[name].value.trim()) byId(`retype-${name}`)?.remove();
    if (fields[name].value.trim() || byId(`retype-${name}`)) kept.append("retype", name);
  }
  // A title that came with a shared link stays in the address until it is changed.
  if (fields.title.value === new URLSearchParams(location.search).get("title")) kept.set("title", fields.title.value);
  history.replaceState(null, "", `/ark${words.query}&${kept}`);
  linkBack();
}

/** The query with which another screen can lead back to this sheet. */
function onward() {
  const editing = new URLSearchParams(location.search);
  for (const name of ["language", "rule"]) editing.delete(name);
  return `${words.query}&${new URLSearchParams({ editing })}`;
}

function linkBack() {
  for (const link of document.querySelectorAll(".screens a")) if (link.pathname !== "/") link.search = onward();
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
    const chosen = at + 1 === Number(number) && !fields.diagnostic.value;
    exercise.style.outline = chosen ? ".19rem solid var(--gold)" : "";
    if (!chosen) return;
    Object.assign(exercise.style, { outlineOffset: ".4rem", borderRadius: ".25rem" });
    const { top, bottom } = exercise.getBoundingClientRect(), view = frame.contentWindow;
    if (!scroll) return;
    if (getComputedStyle(paper).getPropertyValue("--scrolls")) {
      if (top < 0 || bottom > view.innerHeight) view.scrollBy(0, top - ROOM_ABOVE);
      return;
    }
    const scale = Number(paper.style.getPropertyValue("--scale")), above = paper.getBoundingClientRect().top;
    const free = byId("tools").offsetHeight + ROOM_ABOVE;
    if (above + top * scale < free || above + bottom * scale > innerHeight) scrollBy(0, above + top * scale - free);
  });
}

/** On a narrow screen the preview is as tall as the sheet, so that only the page scrolls. */
function measureSheet() {
  const height = frame.contentDocument.documentElement?.getBoundingClientRect().height;
  if (height) paper.style.setProperty("--sheet-height", `${Math.ceil(height)}px`);
}

form.addEventListener("input", ({ target }) => {
  if (target.closest("#pupils-table, #pupils-file")) return;
  if (target.closest("#own-box")) {
    // The message was about the situation that is being typed, unless the sheet itself is stuck.
    if (!paper.classList.contains("stale")) showError("own");
    return showOwnFields();
  }
  if (target.name === "swap") return point(target.value);
  if (target.name === "view") {
    scrolled = 0;
    frame.srcdoc = pages[target.value] ?? "";
    return remember();
  }
  if (["variants", "pupils"].includes(target.name) && !fields.pupils.value.trim()) {
    fields.unnamed.value = "";
    byId("retype-pupils")?.remove();
  }
  if (target === topicMenu) takeTopic();
  const drawsAnew = DRAWS_ANEW.includes(target.name || target.id);
  if (drawsAnew) drawing += 1;
  if (drawsAnew && fields.swaps.value) {
    fields.swaps.value = "";
    byId("swaps-note").textContent = words.swapsUndone;
  }
  if (target.name === "year") followYear();
  overtake();
  pause = setTimeout(() => refresh(), target.matches("select, [type=checkbox]") ? 0 : TYPING_PAUSE);
});
form.addEventListener("submit", (event) => event.preventDefault());
byId("swap-one").addEventListener("click", () => refresh({ swapping: fields.swap.value }));
byId("swap-all").addEventListener("click", () => {
  drawing += 1;
  fields.seed.value = Math.floor(Math.random() * SEEDS);
  fields.swaps.value = byId("swaps-note").textContent = "";
  refresh();
});

byId("print").addEventListener("click", async ({ detail }) => {
  if (detail > 1 || !(await formIsUsable())) return;
  if (paper.ariaBusy === "true") refresh();
  await queue;
  if (paper.classList.contains("stale")) return form.querySelector("[aria-invalid]")?.focus();
  byId("download-status").textContent = fields.sheet.length > 1 ? words.printsOne : "";
  frame.contentWindow.print();
});

byId("projector").addEventListener("click", async () => {
  if (paper.classList.contains("stale")) return form.querySelector("[aria-invalid]")?.focus();
  // A browser opens a window only straight after a click, so it is opened before the wait.
  const name = `projector-${Date.now()}`, opened = open("", name);
  if (!(await formIsUsable())) return opened?.close();
  remember();
  submit(`/prosjektor${onward()}`, opened ? name : "_self");
});

// Every way off this page takes along the form as it stands, with a swap that is still under way.
document.querySelector(".bar").addEventListener("click", async (event) => {
  const link = event.target.closest("nav a");
  if (!link || link.pathname === "/" || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  await formIsSettled();
  remember();
  if (!link.lang) return location.assign(link.href);
  const query = new URLSearchParams(location.search);
  query.set("language", link.lang);
  submit(`/ark?${query}`, "_self");
});

frame.addEventListener("load", () => {
  // The frame around the chosen exercise belongs to the editor, and must stay off the paper.
  frame.contentDocument.head.insertAdjacentHTML("beforeend", "<style>@media print { * { outline: none !important; } }</style>");
  measureSheet();
  frame.contentDocument.fonts.ready.then(measureSheet);
  frame.contentWindow.scrollTo(0, scrolled);
  point(Math.min(wanted ?? fields.swap.value, fields.swap.length), { scroll: wanted !== null });
  wanted = null;
  shownExercises().forEach((exercise, at) => {
    exercise.addEventListener("click", () => point(at + 1));
  });
});
// A change of size made while sizes are being observed is an error, so it waits for the next frame.
const whenResized = (element, act) => new ResizeObserver(() => requestAnimationFrame(act)).observe(element);
// Where there is room, the sheet is shrunk so that it looks as it will on paper.
whenResized(paper, () => {
  const width = paper.clientWidth;
  paper.style.setProperty("--scale", width < NARROWEST_SCALED ? 1 : Math.min(1, width / SHEET_WIDTH));
  measureSheet();
});
whenResized(byId("downloads"), () => form.style.setProperty("--downloads", `${byId("downloads").offsetHeight}px`));

const cameWith = fields.unnamed.value;
const classList = watchClassList((replaced) => {
  if (classList.inDoubt) return;
  if (fields.pupils.value.trim()) fields.unnamed.value = classList.unnamed;
  byId("other-class").hidden = !cameWith || !classList.unnamed || classList.unnamed === cameWith;
  showChoices();
  if (replaced) refresh();
  else remember();
});

{% include "studio/editor/choices.js" %}

{% include "studio/editor/own.js" %}

{% include "studio/editor/downloads.js" %}

showOwnFields();
linkBack();
refresh();
listSituations();
