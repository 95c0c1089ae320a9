// Picks the phrases that tell of a move, a refusal or a hint.

function makeWords(engine) {
  const card = (rank) => say(`card.name.${rank}`);
  const cards = (ranks) => ranks.map(card).join(", ");
  const why = (move, top) => say(`why.${move}.${top}`);

  function played(name, move, top) {
    if (engine.answers(move, top)) return sentences(say(`move.lays.${move}`, { name }), why(move, top));
    const isOut = engine.rules.endsHand.includes(engine.rankOf(move));
    return sentences(say(`move.throws.${move}`, { name }), isOut && say("is-out", { name }));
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
  function options(moves, top) {
    const laid = moves.filter((move) => engine.answers(move, top));
    const thrown = moves.filter((move) => !laid.includes(move)).map(engine.rankOf)[0];
    const advice = moves.length > 1 && say("ask-again");
    if (!laid.length) return sentences(say(`card.must-throw.${thrown}`), advice);
    const marked = say("marked", { cards: cards([...new Set(laid.map(engine.rankOf))]) });
    return sentences(marked, thrown && say(`card.may-throw.${thrown}`), advice);
  }

  function hint(move, { isOnly, isSpare }) {
    const suggestion = say(`move.hint.${move}`);
    if (isOnly) return sentences(suggestion, say("only-move"));
    return sentences(suggestion, isSpare && say(`card.spare.${engine.rankOf(move)}`), say("rule-of-thumb"));
  }

  return { card, cards, played, refusal, options, hint };
}
