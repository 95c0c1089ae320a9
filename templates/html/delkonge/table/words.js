// Picks the phrases that tell of a move, a refusal or a hint.

function makeWords(engine) {
  const card = (rank) => say(`card.name.${rank}`);
  const cards = (ranks) => listing(ranks.map(card));
  const why = (move, top) => say(`why.${move}.${top}`);
  const topName = (top) => top ?? say("no-top");
  const mustThrow = (hand, top) => say(`card.must-throw.${engine.nextThrow(hand)}`, { top: topName(top) });

  /** `hand` is the mover's, or null if the pupil cannot see it. */
  function played(name, move, top, hand) {
    if (engine.answers(move, top)) return sentences(say(`move.lays.${move}`, { name }), why(move, top));
    const reason = !hand ? data.hiddenThrow : engine.answersOf(hand, top).length ? "chosen" : "forced";
    const isOut = engine.rules.endsHand.includes(engine.rankOf(move));
    return sentences(say(`throw.${reason}.${move}`, { name, top: topName(top) }), isOut && say("is-out", { name }));
  }

  function turn(hand, top) {
    if (!engine.answersOf(hand, top).length) return sentences(say("turn"), mustThrow(hand, top));
    return sentences(say("turn"), say(top === null ? "lead" : "on-top", { value: top }));
  }

  /** Why none of these moves, which are all of one rank, may be made. */
  function refusal(moves, hand, top) {
    const rank = engine.rankOf(moves[0]);
    // A jack that may only be thrown has the same reason for both its values.
    const misfits = new Set(moves.map((move) => why(move, top)));
    if (!engine.rules.thrown.includes(rank)) return sentences(...misfits);
    const key = engine.mayThrow(hand, top) ? `card.waits.${rank}.${engine.nextThrow(hand)}` : "bound";
    return sentences(...misfits, say(key));
  }

  /** What may be laid, and what may or must be thrown. */
  function options(moves, hand, top) {
    const laid = moves.filter((move) => engine.answers(move, top));
    const thrown = moves.filter((move) => !laid.includes(move)).map(engine.rankOf)[0];
    const advice = moves.length > 1 && say("ask-again");
    if (!laid.length) return sentences(mustThrow(hand, top), advice);
    const marked = say("marked", { cards: cards([...new Set(laid.map(engine.rankOf))]) });
    return sentences(marked, thrown && say(`card.may-throw.${thrown}`), advice);
  }

  function hint(move, { isOnly, isSpare }) {
    const suggestion = say(`move.hint.${move}`);
    if (isOnly) return sentences(suggestion, say("only-move"));
    return sentences(suggestion, isSpare && say(`card.spare.${engine.rankOf(move)}`), say("rule-of-thumb"));
  }

  return { card, cards, played, turn, refusal, options, hint };
}
