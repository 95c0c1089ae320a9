// Turns the pupil's presses into moves, and lets the computer answer.

const engine = makeEngine(data.rules);
const players = makePlayers(engine, data.sensible);
const words = makeWords(engine);
const settings = byId("settings").elements;
const PAUSE_MS = 1000;

const solved = new Set();
const tally = { count: 0, number: 0 };
let match, table, timer, hasMarks;
/** Kept while the pupil looks at the puzzles. */
let gameTable;

const tableFor = (newMatch) => new TableScreen(newMatch, words, pickCard);

function sitDown(newTable) {
  clearTimeout(timer);
  closeChooser();
  table = newTable;
  match = table.match;
  table.show();
  const isPuzzle = match instanceof Puzzle;
  byId("title").textContent = say(isPuzzle ? "puzzle" : "game", match);
  byId("mode-game").setAttribute("aria-pressed", !isPuzzle);
  byId("mode-puzzles").setAttribute("aria-pressed", isPuzzle);
  byId("ladder").hidden = byId("retry").hidden = !isPuzzle;
  byId("settings").hidden = byId("new-game").hidden = isPuzzle;
  byId("next").hidden = true;
  byId("hint").hidden = false;
  byId("own").classList.remove("over");
  if (isPuzzle) {
    table.tell(say("task", { name: table.nameOf(2), count: match.length }));
  } else if (!match.played.length) {
    if (match.yourTurn && !tally.number) table.tell(say("goal"));
    table.tell(say(match.yourTurn ? "dealt-you" : "dealt", { name: table.nameOf(1) }));
  }
  proceed();
}

function beginGame() {
  const choices = {
    opponents: Number(settings.opponents.value),
    strength: settings.strength.value,
    jokers: settings.jokers.checked ? Number(settings.jokers.value) : 0,
    number: Number(settings.number.value),
  };
  gameTable = tableFor(new Game(engine, players, data.seed, choices));
  sitDown(gameTable);
}

function beginNextGame() {
  showNumberAfter(gameTable.match.number);
  beginGame();
}

function resumeGame() {
  if (gameTable.match.winner) beginNextGame();
  else sitDown(gameTable);
}

function beginPuzzle(number) {
  sitDown(tableFor(new Puzzle(engine, data.puzzles[number - 1], number)));
  showLadder();
}

/** The first puzzle after this one that is not solved, going round. */
function nextPuzzle(after) {
  const numbers = data.puzzles.map((_, step) => ((after + step) % data.puzzles.length) + 1);
  return numbers.find((number) => !solved.has(number)) ?? numbers[0];
}

function showLadder() {
  [...byId("ladder").children].forEach((button, place) => {
    const number = place + 1;
    button.classList.toggle("solved", solved.has(number));
    button.setAttribute("aria-pressed", number === match.number);
    button.setAttribute("aria-label", say(solved.has(number) ? "solved-puzzle" : "puzzle", { number }));
  });
}

function makeMove(move, card) {
  const { turn, top } = match.position;
  match.play(move);
  table.showMove(turn, move, card);
  return words.played(table.nameOf(turn), move, top);
}

function proceed() {
  if (!match.winner && !match.yourHand.length) {
    table.tell(say("played-on"));
    while (!match.winner) makeMove(match.reply());
  }
  if (match.winner) return finish();
  if (match.yourTurn) {
    const value = match.position.top;
    hasMarks = false;
    table.advise("");
    return table.tell(say(value === null ? "lead" : "turn", { value }));
  }
  timer = setTimeout(() => {
    table.tell(makeMove(match.reply()));
    proceed();
  }, PAUSE_MS);
}

function finish() {
  const isPuzzle = match instanceof Puzzle;
  const hasWon = match.winner === match.you;
  table.advise("");
  if (isPuzzle && hasWon) {
    solved.add(match.number);
    showLadder();
    byId("next").hidden = false;
    table.tell(say(solved.size === data.puzzles.length ? "all-solved" : "solved"));
  } else {
    table.tell(say(hasWon ? "won" : "lost", { name: table.nameOf(match.winner) }));
  }
  if (!isPuzzle) {
    tally.number += 1;
    tally.count += hasWon;
    table.advise(say("tally", tally));
  }
  if (hasWon) table.showPrize();
  byId("own").classList.add("over");
  // The focus follows only a pupil who is still at the table.
  if (document.activeElement.matches("body, #own *")) {
    byId(!isPuzzle ? "new-game" : hasWon ? "next" : "retry").focus();
  }
  byId("hint").hidden = true;
}

function pickCard(card, button) {
  if (match.winner) return;
  if (!match.yourTurn) return table.advise(say("wait"));
  closeChooser();
  table.raise(button);
  const moves = engine.movesOf(card.rank);
  const legal = engine.legalMoves(match.position);
  if (!moves.some((move) => legal.includes(move))) return refuse(moves);
  if (moves.length === 1) return playCard(moves[0], card, button);

  const choices = moves.map((move) => {
    const onclick = () => (legal.includes(move) ? playCard(move, card, button) : refuse([move]));
    return element("button", { type: "button", onclick }, engine.rules.moves[move].value);
  });
  table.advise("");
  byId("question").replaceChildren(...written(say(`card.choose.${card.rank}`)));
  byId("values").replaceChildren(...choices);
  byId("chooser").hidden = false;
  byId("cancel").onclick = () => {
    closeChooser();
    table.raise(null);
    table.advise("");
    button.focus();
  };
  choices[0].focus();
}

function closeChooser() {
  byId("chooser").hidden = true;
}

function refuse(moves) {
  table.advise(words.refusal(moves, match.yourHand, match.position.top), { isRefusal: true });
}

function playCard(move, card, button) {
  const place = [...byId("hand").children].indexOf(button);
  const wasWinning = match.winning;
  const hadChoice = engine.legalMoves(match.position).length > 1;
  closeChooser();
  table.clearWords();
  table.tell(makeMove(move, card));
  if (wasWinning && hadChoice && !match.winner) {
    const praise = match.played.length === 1 ? "right" : "still-right";
    table.tell(say(match.winning ? praise : "wrong", { name: table.nameOf(2) }));
  }
  focusCard(place);
  proceed();
}

function focusCard(place) {
  (byId("hand").children[place] ?? byId("hand").lastChild)?.focus({ preventScroll: true });
}

/** First which cards may be played, then which one to play. */
function giveHint() {
  if (!match.yourTurn) return table.advise(say("wait"));
  closeChooser();
  table.raise(null);
  const legal = engine.legalMoves(match.position);
  if (!hasMarks) {
    hasMarks = true;
    table.markPlayable(new Set(legal.map(engine.rankOf)));
    return table.advise(words.options(legal, match.position.top));
  }
  const move = match.suggestion();
  if (move === null) return table.advise(say("no-win"));
  const rank = engine.rankOf(move);
  table.raise(table.buttonsOf(rank)[0]);
  if (match instanceof Puzzle) table.advise(say(`move.solution.${move}`));
  else table.advise(words.hint(move, { isOnly: legal.length === 1, isSpare: players.isSpare(match.yourHand, rank) }));
}

function stepWithArrows(event) {
  const { previousElementSibling, nextElementSibling, parentElement } = event.target;
  const next = {
    ArrowLeft: previousElementSibling ?? parentElement.lastChild,
    ArrowRight: nextElementSibling ?? parentElement.firstChild,
    Home: parentElement.firstChild,
    End: parentElement.lastChild,
  }[event.key];
  if (!next || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  next.focus();
}

const thenToHand = (action) => (event) => {
  event.preventDefault();
  action();
  focusCard(0);
  byId("board").scrollIntoView({ block: "nearest" });
};

byId("ladder").append(
  ...data.puzzles.map((_, place) =>
    element("button", { type: "button", onclick: thenToHand(() => beginPuzzle(place + 1)) }, place + 1),
  ),
);
byId("mode-game").onclick = () => match instanceof Game || resumeGame();
byId("mode-puzzles").onclick = () => match instanceof Puzzle || beginPuzzle(nextPuzzle(0));
byId("retry").onclick = thenToHand(() => beginPuzzle(match.number));
byId("next").onclick = thenToHand(() => beginPuzzle(nextPuzzle(match.number)));
byId("settings").onsubmit = thenToHand(beginGame);
byId("new-game").onclick = thenToHand(beginNextGame);
byId("hint").onclick = giveHint;
for (const id of ["hand", "values"]) byId(id).addEventListener("keydown", stepWithArrows);
byId("chooser").addEventListener("keydown", ({ key }) => key === "Escape" && byId("cancel").click());

beginGame();
