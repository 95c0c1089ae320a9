// One exercise: its inputs, the feedback on an answer, and the hints.
// `turn` has the `task`, the pupil's `state` on it, and whether feedback `isHeldBack`, as in a test.

const fieldInputs = () => [...document.querySelectorAll("[data-field]")];
const optionInputs = () => [...document.querySelectorAll(".options input")];

function showTask(turn) {
  const { task, state } = turn;
  byId("rules").hidden = !task.rules;
  byId("rules-text").innerHTML = task.rules ?? "";
  byId("prompt").replaceChildren(...written(task.prompt));
  byId("given").replaceChildren(...(task.picture ? [drawn(task.picture)] : []));
  if (task.blocks) byId("given").appendChild(element("div", {})).innerHTML = task.blocks;
  byId("inputs").replaceChildren(task.options ? optionsOf(task) : fieldsOf(task));
  for (const input of optionInputs()) input.checked = state.entries.includes(input.value);
  for (const input of fieldInputs()) input.value = state.entries[input.dataset.field] ?? "";
  for (const input of squareInputs()) input.value = state.squares[input.dataset.square] ?? "";
  byId("steps").replaceChildren();
  if (state.last && !turn.isHeldBack) showVerdict(turn);
  else showFeedback("", turn.isHeldBack && !state.last && turn.place === 0 ? say("test-intro") : "");
  showHelp(turn);
}

function fieldsOf(task) {
  // A phone's number pad has no minus sign.
  const inputmode = task.fields.some(({ value }) => value < 0) ? "text" : "decimal";
  const inputs = task.fields.map((_, place) => element("input", { inputmode, maxlength: 30, spellcheck: false, "data-field": place }));
  if (task.setUp) return setUpOf(task, inputs[1]);
  return element("div", { class: "fields" }, ...inputs.map((input, place) => element("label", {}, task.fields[place].label, input)));
}

function optionsOf(task) {
  const choices = task.options.map(([text], place) => [letterOf(place), text]);
  if (task.several && !choices.some(([, text]) => text === "ingen")) choices.push([NONE_TICKED, say("none")]);
  const type = task.several ? "checkbox" : "radio";
  const labels = choices.map(([value, text]) => element("label", {}, element("input", { type, name: "option", value }), text));
  const isLong = task.options.some(([text]) => text.length > 9);
  const legend = element("legend", {}, say(task.several ? "choose-all" : "choose-one"));
  return element("fieldset", {}, legend, element("div", { class: isLong ? "options long" : "options" }, ...labels));
}

/** A text for each field, or the letters that are ticked. */
function entriesOf(task) {
  if (task.options) return optionInputs().filter((input) => input.checked).map((input) => input.value);
  const typed = fieldInputs().map((input) => input.value);
  return task.setUp ? [quotientIn(task, squareInputs().map((input) => input.value)).join(""), ...typed] : typed;
}

function noteInput({ task, state }, changed) {
  if (changed.type === "checkbox" && changed.checked)
    for (const other of optionInputs()) if ((other.value === NONE_TICKED) !== (changed.value === NONE_TICKED)) other.checked = false;
  state.entries = entriesOf(task).map((text) => (task.options ? text : numbersIn(text)?.join(" rest ") ?? ""));
  state.squares = squareInputs().map((input) => input.value);
}

/** Gives whether there was an answer to take. */
function takeAnswer(turn) {
  const { task, state } = turn;
  const { answer, problem } = readAnswer(task, entriesOf(task));
  // An empty square may be a zero that was left out. Otherwise the pupil is not done yet.
  if (task.setUp && quotientIn(task, state.squares).includes("") && !task.mistakes?.[answer] && state.squares.some(Boolean)) {
    const wrong = markSquares(task);
    state.hadHint ||= !state.first;
    showFeedback("", wrong || say("square.so-far"));
    return false;
  }
  if (problem) {
    showFeedback("", say(task.setUp && problem === "empty" ? "square.start" : problem));
    return false;
  }
  state.last = answer;
  if (turn.isHeldBack || !state.first) state.first = answer;
  if (!turn.isHeldBack) showVerdict(turn);
  return true;
}

function showVerdict({ task, state }) {
  const square = task.setUp ? markSquares(task) : "";
  if (isRight(task, state.last)) {
    state.isSolved = !square;
    if (square) showFeedback("", say("square.answer-right"), square);
    else showFeedback("right", say("right"), written([say("answer-is"), " ", ...task.answer]));
    return;
  }
  const [name, nudge] = nudgeFor(task, state.last);
  const isGeneral = nudge === say("try-again");
  showFeedback("wrong", name ? say("common-mistake", { name }) : say("wrong"), square && isGeneral ? "" : nudge, square);
}

function showFeedback(verdict, ...lines) {
  const paragraphs = lines.filter(Boolean).map((line, place) => element("p", verdict && !place ? { class: "verdict" } : {}, ...[line].flat()));
  byId("feedback").replaceChildren(...(paragraphs.length ? [element("div", { class: verdict }, ...paragraphs)] : []));
}

/** The last step states the answer, so it waits until the pupil has tried. */
const stepsOnOffer = ({ task, state, isHeldBack }) => (isHeldBack ? 0 : task.steps.length - (state.first ? 0 : 1));

function takeHint(turn) {
  if (turn.state.steps >= stepsOnOffer(turn)) return showFeedback("", say("try-first"));
  turn.state.steps += 1;
  turn.state.hadHint ||= !turn.state.first;
}

/** Brings the hints and the buttons up to date. */
function showHelp(turn) {
  const { task, state, isHeldBack } = turn;
  for (let place = byId("steps").children.length; place < state.steps; place++)
    byId("steps").append(element("li", {}, element("span", { class: "number" }, place + 1), " ", ...written(task.steps[place])));
  const picture = task.stepPictures?.slice(0, state.steps).filter(Boolean).pop();
  byId("hint-picture").replaceChildren(...(picture ? [drawn(picture)] : []));
  byId("hints").classList.toggle("open", state.steps > 0);
  byId("answer").classList.toggle("solved", state.isSolved);
  for (const input of byId("inputs").querySelectorAll("input")) input[task.options ? "disabled" : "readOnly"] = state.isSolved;
  byId("check").hidden = state.isSolved;
  byId("check").textContent = say(isHeldBack ? "give-answer" : "check");
  byId("hint").hidden = isHeldBack || state.steps === task.steps.length;
  byId("hint").textContent = say(state.steps ? "next-step" : state.isSolved ? "show-method" : "hint");
  byId("next").textContent = say(state.last ? "next" : "skip");
  byId("next").classList.toggle("quiet", !state.isSolved);
  byId("next").hidden = isHeldBack && Boolean(state.last);
  offerSpeech();
}
