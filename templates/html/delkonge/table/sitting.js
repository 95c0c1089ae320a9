// Sets up a game or a puzzle, anew or from what was saved, and makes the moves in it.

const engine = makeEngine(data.rules);
const players = makePlayers(engine, data.sensible);
const words = makeWords(engine);

const isPuzzleNumber = (number) => Number.isInteger(number) && number >= 1 && number <= data.puzzles.length;

/** Reads what is saved anew each time, since another tab may have added to it. */
function savedProgress() {
  return restore("progress", ({ solved, won, games }) => {
    demand(solved.every(isPuzzleNumber) && [won, games].every(Number.isInteger) && 0 <= won && won <= games);
    return { solved: [...new Set(solved)], won, games };
  });
}

let progress = savedProgress() ?? { solved: [], won: 0, games: 0 };

/** A table's `record` holds what it takes to set it up again: how it began, and the moves. */
const tableFor = (newMatch, start) => Object.assign(new TableScreen(newMatch, words, pickCard), { record: { ...start, moves: [] } });

function dealGame(settings) {
  const { opponents, strength, jokers = 0, number } = settings;
  const setup = { opponents: Number(opponents), strength, jokers: Number(jokers), number: Number(number) };
  const dealt = tableFor(new Game(engine, players, data.seed, setup), { settings });
  if (dealt.match.yourTurn && !progress.games) dealt.tell(say("goal"));
  dealt.tell(say(dealt.match.yourTurn ? "dealt-you" : "dealt", { name: dealt.nameOf(1) }));
  return dealt;
}

function layPuzzle(number) {
  const laid = tableFor(new Puzzle(engine, data.puzzles[number - 1], number), { number });
  laid.tell(say("task", { name: laid.nameOf(2), count: laid.match.length }));
  return laid;
}

function replayed(at, moves) {
  for (const [move, suit] of moves) {
    demand(engine.legalMoves(at.match.position).includes(move) && (at.match.yourTurn || move === at.match.reply()));
    makeMove(at, move, suit);
  }
  return at;
}

/** Makes a move at a table, and tells of it. `suit` is that of the card, if the pupil picked it. */
function makeMove(at, move, suit) {
  const { match: played } = at;
  const { position, yourTurn, winning: wasWinning } = played;
  const { turn, top, hands } = position;
  const isHandSeen = yourTurn || played instanceof Puzzle;
  played.play(move);
  at.record.moves.push(yourTurn ? [move, suit] : [move]);
  at.showMove(turn, move, suit);
  if (yourTurn) at.clearWords();
  at.tell(words.played(at.nameOf(turn), move, top, isHandSeen ? hands[turn - 1] : null));
  if (!yourTurn || played.winner) return;
  if (played.isDecided) at.tell(say("played-on"));
  if (wasWinning && engine.legalMoves(position).length > 1) {
    const praise = played.played.length === 1 ? "right" : "still-right";
    at.tell(say(played.winning ? praise : "wrong", { name: at.nameOf(2) }));
  }
}
