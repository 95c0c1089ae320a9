// The three screens: the choice of sheet, an exercise, and the receipt. Back goes to the one before.

let sheet = null, work = null;

const isHeldBack = () => data.isTest && !work.isHandedIn;
const turn = () => ({ place: work.place, task: sheet.tasks[work.place], state: work.tasks[work.place], isHeldBack: isHeldBack() });
const save = () => keep(keyOf(sheet), work);

/** `place` counts the exercises from 0, and the receipt comes after the last. */
function show(number, place) {
  sheet = data.sheets.find((one) => one.number === number) ?? null;
  work = sheet && workOn(sheet);
  stopSpeaking();
  setLanguage((sheet ?? data).language);
  document.documentElement.classList.toggle("large", Boolean(sheet?.isLarge));
  byId("title").textContent = (sheet ?? data).title;
  byId("sheet-name").textContent = sheet ? say("sheet", { number }) : "";
  keep(LAST_SHEET, sheet?.number ?? null);
  if (sheet) {
    work.place = Math.min(place ?? work.place, sheet.tasks.length - (isHeldBack() ? 1 : 0));
    if (work.place === sheet.tasks.length) showReceipt(sheet, work);
    else showExercise();
    save();
  }
  const screen = !sheet ? "choice" : work.place < sheet.tasks.length ? "task" : "end";
  for (const id of ["choice", "task", "end"]) byId(id).hidden = id !== screen;
  byId("leaving").hidden = !sheet;
  byId("other-sheet").hidden = data.sheets.length === 1;
  history.replaceState({ number: sheet?.number ?? null, place: work?.place, unsaved }, "");
  scrollTo(0, 0);
  byId(screen).querySelector("h2").focus({ preventScroll: true });
}

function go(number, place) {
  if (number !== (sheet?.number ?? null) || place !== work?.place) history.pushState(null, "");
  show(number, place);
  // With a keyboard the pupil can type at once. On a touch screen the keys would hide the task.
  if (matchMedia("(pointer: fine)").matches && !byId("task").hidden && !turn().state.isSolved)
    (squareInputs()[0] ?? fieldInputs()[0])?.focus({ preventScroll: true });
}

function showExercise() {
  byId("task-name").textContent = say("task", { number: work.place + 1, count: sheet.tasks.length });
  showTask(turn());
  showProgress();
}

function showProgress() {
  byId("tasks").replaceChildren(...work.tasks.map((state, place) => {
    const status = state.isSolved ? "solved" : !state.last ? "open" : isHeldBack() ? "answered" : "tried";
    const button = element("button", { type: "button", class: status, "aria-label": say(`status.${status}`, { number: place + 1 }) }, place + 1);
    if (place === work.place) button.setAttribute("aria-current", "step");
    button.onclick = () => go(sheet.number, place);
    return button;
  }));
}

/** A test is handed in once, and only then gives feedback. */
function finish() {
  const handIn = () => {
    if (isHeldBack()) {
      work.tasks.forEach((state, place) => {
        state.first ??= NO_ANSWER;
        state.isSolved = Boolean(state.last) && isRight(sheet.tasks[place], state.last);
      });
      work.isHandedIn = true;
      save();
    }
    go(sheet.number, sheet.tasks.length);
  };
  if (isHeldBack()) askFirst(work.tasks.every((state) => state.first) ? "hand-in" : "hand-in-early", handIn);
  else handIn();
}

const goOn = () => (work.place + 1 < sheet.tasks.length ? go(sheet.number, work.place + 1) : finish());

/** In a test, an answer that is typed counts also when the pupil leaves without pressing the button. */
function noteTyping(event) {
  const { task, state } = turn();
  noteInput(turn(), event.target);
  if (isHeldBack()) state.first = state.last = readAnswer(task, entriesOf(task)).answer ?? null;
  save();
}

byId("answer").addEventListener("input", noteTyping);

byId("answer").onsubmit = (event) => {
  event.preventDefault();
  if (turn().state.isSolved) return goOn();
  const isTaken = takeAnswer(turn());
  save();
  showProgress();
  if (isTaken && isHeldBack()) return goOn();
  showHelp(turn());
  if (turn().state.isSolved) byId("next").focus({ preventScroll: true });
  byId("answer").querySelector(".buttons").scrollIntoView({ block: "nearest" });
};

byId("hint").onclick = () => {
  takeHint(turn());
  save();
  showHelp(turn());
  if (byId("hint").hidden) byId(turn().state.isSolved ? "next" : "check").focus({ preventScroll: true });
  byId("steps").lastChild?.scrollIntoView({ block: "nearest" });
};

byId("next").onclick = goOn;
byId("finish").onclick = finish;
byId("review").onclick = () => go(sheet.number, Math.max(0, work.tasks.findIndex((state) => !state.isSolved)));
byId("other-sheet").onclick = () => go(null);
byId("restart").onclick = () => askFirst("restart", () => {
  work = workOn(sheet, null);
  save();
  show(sheet.number, 0);
});

byId("sheets").append(...data.sheets.map(({ number }) => {
  const button = element("button", { type: "button" }, number);
  button.onclick = () => go(number);
  return button;
}));

addEventListener("popstate", ({ state }) => {
  byId("confirm").close();
  if (state) show(state.number, state.place);
});

show(data.sheets.length === 1 ? data.sheets[0].number : history.state ? history.state.number : kept(LAST_SHEET));
