// Turns the pupil's presses into moves, and lets the computer answer.

const PAUSE_MS = 1000;

let match, table, timer, hasMarks;
/** Each is kept while the pupil looks at the other. */
let gameTable, puzzleTable;

function countResult() {
  const hasWon = match.winner === match.you;
  progress = savedProgress() ?? progress;
  if (match instanceof Game) Object.assign(progress, { won: progress.won + hasWon, games: progress.games + 1 });
  else if (hasWon && !progress.solved.includes(match.number)) progress.solved.push(match.number);
  save("progress", progress);
}

function saveTable() {
  save(match instanceof Puzzle ? "puzzle" : "game", table.record);
}

function sitDown(newTable) {
  clearTimeout(timer);
  closeChooser();
  table = newTable;
  match = table.match;
  table.show();
  const isPuzzle = match instanceof Puzzle;
  if (isPuzzle) puzzleTable = table;
  else gameTable = table;
  save("at-puzzles", isPuzzle);
  saveTable();
  byId("title").textContent = say(isPuzzle ? "puzzle" : "game", match);
  byId("mode-game").setAttribute("aria-pressed", !isPuzzle);
  byId("mode-puzzles").setAttribute("aria-pressed", isPuzzle);
  byId("ladder").hidden = byId("retry").hidden = !isPuzzle;
  byId("settings").hidden = byId("new-game").hidden = isPuzzle;
  proceed();
}

const beginGame = () => sitDown(dealGame(chosenSettings()));
const beginPuzzle = (number) => sitDown(layPuzzle(number));

function beginNextGame() {
  showNumberAfter(gameTable.match.number);
  beginGame();
}

function startAfresh() {
  progress = { solved: [], won: 0, games: 0 };
  save("progress", undefined);
  save("puzzle", undefined);
  puzzleTable = null;
  byId("settings").reset();
  checkNumber();
  beginGame();
}

function resumePuzzles() {
  if (puzzleTable && !puzzleTable.match.winner) sitDown(puzzleTable);
  else beginPuzzle(nextPuzzle(0));
}

/** The first puzzle after this one that is not solved, going round. */
function nextPuzzle(after) {
  const numbers = data.puzzles.map((_, step) => ((after + step) % data.puzzles.length) + 1);
  return numbers.find((number) => !progress.solved.includes(number)) ?? numbers[0];
}

function showLadder() {
  [...byId("ladder").children].forEach((button, place) => {
    const number = place + 1;
    button.classList.toggle("solved", progress.solved.includes(number));
    button.setAttribute("aria-pressed", number === match.number);
    button.setAttribute("aria-label", say(progress.solved.includes(number) ? "solved-puzzle" : "puzzle", { number }));
  });
}

function playMove(move, suit) {
  const wasDecided = match.isDecided;
  makeMove(table, move, suit);
  saveTable();
  if (match.isDecided && !wasDecided) countResult();
}

function proceed() {
  const hadFocus = document.activeElement.matches("body, #own *");
  const hasSolved = match instanceof Puzzle && match.winner === match.you;
  byId("hint").hidden = match.isDecided;
  byId("skip").hidden = !match.isDecided || Boolean(match.winner);
  byId("next").hidden = !hasSolved;
  byId("board").classList.toggle("watching", !match.yourHand.length);
  byId("own").classList.toggle("over", Boolean(match.winner));
  showLadder();
  table.showNewest();
  if (match.winner) {
    showResult(hasSolved);
    // The focus follows only a pupil who is still at the table.
    if (hadFocus) byId(match instanceof Game ? "new-game" : hasSolved ? "next" : "retry").focus({ preventScroll: true });
  } else if (match.yourTurn) {
    hasMarks = false;
    table.advise("");
    table.announce(words.turn(match.yourHand, match.position.top));
  } else {
    timer = setTimeout(() => {
      playMove(match.reply());
      proceed();
    }, PAUSE_MS);
  }
}

/** For a pupil who is out. The moves can still be read afterwards. */
function skipToTheEnd() {
  clearTimeout(timer);
  while (!match.winner) makeMove(table, match.reply());
  saveTable();
  proceed();
}

function showResult(hasSolved) {
  const hasWon = match.winner === match.you;
  const praise = progress.solved.length === data.puzzles.length ? "all-solved" : "solved";
  table.announce(say(hasSolved ? praise : hasWon ? "won" : "lost", { name: table.nameOf(match.winner) }));
  table.advise(match instanceof Game && progress.games ? say("tally", progress) : "");
  if (hasWon) table.showPrize();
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
  choices[0].focus({ preventScroll: true });
}

function closeChooser() {
  byId("chooser").hidden = true;
}

function refuse(moves) {
  table.advise(words.refusal(moves, match.yourHand, match.position.top), { isRefusal: true });
}

function playCard(move, card, button) {
  const place = [...byId("hand").children].indexOf(button);
  closeChooser();
  playMove(move, card.suit);
  proceed();
  if (!match.winner) focusCard(place);
}

function focusCard(place) {
  (byId("hand").children[place] ?? byId("hand").lastChild ?? byId("skip")).focus({ preventScroll: true });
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
    return table.advise(words.options(legal, match.yourHand, match.position.top));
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

const thenToHand = (action) => () => {
  action();
  focusCard(0);
  bringIntoView("board");
};

/** Asks first if the pupil has begun a game that is not decided. */
const endingTheGame = (action) => (event) => {
  event.preventDefault();
  const isUnderWay = !match.isDecided && match.played.length >= match.you;
  if (isUnderWay) askFirst("end-game", thenToHand(action));
  else thenToHand(action)();
};

byId("ladder").append(
  ...data.puzzles.map((_, place) =>
    element("button", { type: "button", onclick: thenToHand(() => beginPuzzle(place + 1)) }, place + 1),
  ),
);
byId("mode-game").onclick = () => match instanceof Game || sitDown(gameTable);
byId("mode-puzzles").onclick = () => match instanceof Puzzle || resumePuzzles();
byId("retry").onclick = thenToHand(() => beginPuzzle(match.number));
byId("next").onclick = thenToHand(() => beginPuzzle(nextPuzzle(match.number)));
byId("settings").onsubmit = endingTheGame(beginGame);
byId("new-game").onclick = endingTheGame(beginNextGame);
byId("afresh").onclick = () => askFirst("afresh", thenToHand(startAfresh));
byId("skip").onclick = skipToTheEnd;
// Whatever a press shows must be on the screen.
for (const id of ["own", "modes"]) byId(id).addEventListener("click", () => bringIntoView("board", "own"));
byId("hint").onclick = giveHint;
for (const id of ["hand", "values"]) byId(id).addEventListener("keydown", stepWithArrows);
byId("chooser").addEventListener("keydown", ({ key }) => key === "Escape" && byId("cancel").click());

gameTable = restore("game", ({ settings, moves }) => {
  restoreSettings(settings);
  return replayed(dealGame(settings), moves);
}) ?? dealGame(chosenSettings());
puzzleTable = restore("puzzle", ({ number, moves }) => {
  demand(isPuzzleNumber(number));
  return replayed(layPuzzle(number), moves);
});
sitDown((restore("at-puzzles", Boolean) && puzzleTable) || gameTable);
document.fonts.ready.then(() => {
  table.showNewest();
  if (match.played.length) bringIntoView("board");
});
