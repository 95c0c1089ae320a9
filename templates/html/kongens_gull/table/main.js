// Turns the pupil's presses into moves, and shows what the pupil is asked next.

const words = makeWords();
let game, score, missed, onward;

const write = (id, lines) => byId(id).replaceChildren(...lines.map(paragraph));

// On a phone, what is new may lie below the edge of the screen.
const bringIntoView = (id) => byId(id).scrollIntoView({ block: "nearest" });

function show(lines, controls, focus) {
  drawGame(game);
  write("news", lines);
  for (const id of ["sum", "thumbs", "onward"]) byId(id).hidden = id !== controls;
  byId("risk").hidden = !["choice", "draw"].includes(game.phase);
  revealRisk(false);
  byId("score").textContent = score.asked ? say("score", score) : "";
  byId(focus).focus();
  bringIntoView("turn");
}

function offer(lines, label, action) {
  byId("onward").textContent = say(`button.${label}`);
  onward = action;
  show(lines, "onward", "onward");
}

function advance(lines) {
  if (game.division) return ask(lines);
  if (["share", "leave"].includes(game.phase)) return advance([...lines, ...words.settled(game.settle(), game)]);
  if (game.over) return offer([...lines, ...words.ending(game)], "again", backToSetup);
  if (game.phase === "ended") return offer([...lines, ...words.ending(game)], "round", nextRound);
  if (game.phase === "draw") return offer(lines, "draw", () => draw([]));
  if (game.inside.includes(PUPIL)) return show([...lines, say("at-stake", { held: tokens(game.held) })], "thumbs", "stay");
  return offer(lines, "watch", () => choose([]));
}

function ask(lines) {
  missed = false;
  byId("question").textContent = words.question(game.division);
  byId("answer").value = "";
  byId("answer").removeAttribute("aria-invalid");
  write("feedback", []);
  show(lines, "sum", "answer");
}

function check(event) {
  event.preventDefault();
  const field = byId("answer");
  const verdict = judge(field.value, game.division);
  if (verdict === "right") return solved("right");
  write("feedback", [words.feedback(verdict, field.value, game.division)]);
  field.focus();
  bringIntoView("feedback");
  field.setAttribute("aria-invalid", verdict !== "rest-missing");
  if (verdict === "rest-missing") {
    field.value = `${readAnswer(field.value).each} rest `;
  } else {
    missed ||= verdict !== "unread";
    field.select();
  }
}

function solved(how) {
  score.asked += 1;
  if (how === "right" && !missed) score.right += 1;
  advance([`${say(how)} ${words.worked(game.division)}`, ...words.settled(game.settle(), game)]);
}

const draw = (lines) => advance([...lines, ...words.drawn(game.draw(), game)]);

function choose(pupil) {
  const leavers = [...pupil, ...game.computersLeaving()];
  game.choose(leavers);
  if (leavers.length) advance([say("leaving", { who: who(leavers) })]);
  else draw([say("staying")]);
}

const opening = () => say("opening", { round: game.round });

function nextRound() {
  const { joining } = game.nextRound();
  advance([opening(), ...joining.map(() => say("joining"))]);
}

function revealRisk(open) {
  byId("reveal").setAttribute("aria-expanded", open);
  write("chance", open ? words.risk(game) : []);
  if (open) bringIntoView("chance");
}

function start(event) {
  event.preventDefault();
  const number = byId("number").valueAsNumber;
  const players = Number(byId("players").value);
  game = new Game(data.rules, data.seed, { players, jokers: byId("jokers").checked, number });
  score = { right: 0, asked: 0 };
  byId("setup").hidden = true;
  byId("game").hidden = false;
  advance([opening()]);
}

function backToSetup() {
  showNumberAfter(game.number);
  byId("game").hidden = true;
  byId("setup").hidden = false;
  byId("start").focus();
}

byId("setup").addEventListener("submit", start);
byId("sum").addEventListener("submit", check);
const clicks = {
  onward: () => onward(),
  stay: () => choose([]),
  leave: () => choose([PUPIL]),
  stuck: () => solved("shown"),
  reveal: () => revealRisk(!byId("chance").hasChildNodes()),
  quit: backToSetup,
};
for (const [id, action] of Object.entries(clicks)) byId(id).addEventListener("click", action);
// A key that is held down must not play on for the pupil.
document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
});
