// Turns the pupil's presses into actions, and shows what the pupil is asked next.

const words = makeWords();
/** The control that takes the focus at each step. The other steps have only the button «onward». */
const FOCUS = { sum: "answer", thumbs: "stay" };
let sitting;

const write = (id, lines) => byId(id).replaceChildren(...lines.map(paragraph));

function show() {
  const { game, step, score } = sitting;
  const controls = step in FOCUS ? step : "onward";
  byId("settings").hidden = true;
  byId("game").hidden = false;
  drawGame(game);
  write("news", sitting.news);
  for (const id of ["sum", "thumbs", "onward"]) byId(id).hidden = id !== controls;
  if (controls === "onward") byId("onward").textContent = say(`button.${step}`);
  if (step === "sum") ask(game.division);
  byId("risk").hidden = !["choice", "draw"].includes(game.phase);
  byId("score").textContent = sentences(say("game", game), score.asked && say("score", score));
  byId("quit").hidden = game.over;
  byId(FOCUS[step] ?? "onward").focus({ preventScroll: true });
  revealRisk(false);
}

function ask(division) {
  byId("question").textContent = words.question(division);
  byId("answer").value = "";
  byId("answer").removeAttribute("aria-invalid");
  write("feedback", []);
}

function revealRisk(open) {
  byId("reveal").setAttribute("aria-expanded", open);
  write("chance", open ? words.risk(sitting.game) : []);
  bringIntoView("board", "turn");
}

function saveGame() {
  save("game", { settings: sitting.settings, actions: sitting.actions });
}

function act(action) {
  sitting.act(action);
  saveGame();
  if (action !== "missed") show();
}

function check(event) {
  event.preventDefault();
  const field = byId("answer");
  const { division } = sitting.game;
  const verdict = judge(field.value, division);
  if (verdict === "right") return act("right");
  write("feedback", [words.feedback(verdict, field.value, division)]);
  field.focus({ preventScroll: true });
  bringIntoView("board", "sum");
  const isHalfWay = ["rest-missing", "whole-heap"].includes(verdict);
  field.setAttribute("aria-invalid", !isHalfWay);
  if (isHalfWay) {
    field.value = `${readAnswer(field.value).each} rest `;
  } else {
    if (verdict !== "unread" && !sitting.hasMissed) act("missed");
    field.select();
  }
}

function start(event) {
  event.preventDefault();
  sitting = new Sitting(chosenSettings(), words);
  saveGame();
  show();
}

function backToSettings() {
  showNumberAfter(sitting.game.number);
  save("game", { settings: chosenSettings(), actions: null });
  byId("game").hidden = true;
  byId("settings").hidden = false;
  byId("start").focus();
}

byId("settings").onsubmit = start;
byId("sum").onsubmit = check;
byId("onward").onclick = () => (sitting.game.over ? backToSettings() : act("onward"));
byId("stay").onclick = () => act("stay");
byId("leave").onclick = () => act("leave");
byId("stuck").onclick = () => act("shown");
byId("reveal").onclick = () => revealRisk(!byId("chance").hasChildNodes());
byId("quit").onclick = () => askFirst("end-game", backToSettings);

sitting = restore("game", ({ settings, actions }) => {
  restoreSettings(settings);
  if (actions === null) return null;
  const resumed = new Sitting(settings, words);
  for (const action of actions) resumed.act(action);
  return resumed;
});
if (sitting) show();
