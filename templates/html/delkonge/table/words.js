// Picks sentences from those that were worded in advance. A sentence is a list of [text, style].

function makeWords(engine, words) {
  const fill = (sentence, values) =>
    sentence.map(([text, style]) => [text.replace(/\{(\w+)\}/g, (_, gap) => values[gap]), style]);
  const join = (...sentences) =>
    sentences
      .filter((sentence) => sentence.length)
      .flatMap((sentence, place) => (place ? [[" ", "plain"], ...sentence] : sentence));
  const say = (key, values = {}) => fill(words.say[key], values);
  const cards = (ranks) => ranks.map((rank) => words.cards[rank]).join(", ");
  const why = (move, top) => words.moves[move].why[top];

  function played(name, move, top) {
    const { lays, throws } = words.moves[move];
    if (engine.answers(move, top)) return join(fill(lays, { name }), why(move, top));
    const isOut = engine.rules.endsHand.includes(engine.rankOf(move));
    return join(fill(throws, { name }), isOut ? say("is-out", { name }) : []);
  }

  /** Why none of these moves, which are all of one rank, may be made. */
  function refusal(moves, hand, top) {
    const rank = engine.rankOf(moves[0]);
    // A jack that may only be thrown has the same reason for both its values.
    const misfits = new Map(moves.map((move) => [String(why(move, top)), why(move, top)])).values();
    if (!engine.rules.thrown.includes(rank)) return join(...misfits);
    const first = engine.nextThrow(hand);
    return join(...misfits, engine.mayThrow(hand, top) ? words.waits[rank][first] : say("bound"));
  }

  /** What may be laid, and what may or must be thrown. */
  function options(moves, top) {
    const laid = moves.filter((move) => engine.answers(move, top));
    const thrown = moves.find((move) => !laid.includes(move));
    const advice = moves.length > 1 ? say("ask-again") : [];
    if (!laid.length) return join(words.mustThrow[engine.rankOf(thrown)], advice);
    const marked = say("marked", { cards: cards([...new Set(laid.map(engine.rankOf))]) });
    return join(marked, thrown === undefined ? [] : words.mayThrow[engine.rankOf(thrown)], advice);
  }

  function hint(move, { isOnly, isSpare }) {
    if (isOnly) return join(words.moves[move].hint, say("only-move"));
    return join(words.moves[move].hint, isSpare ? words.spare[engine.rankOf(move)] : [], say("rule-of-thumb"));
  }

  return {
    say,
    played,
    refusal,
    options,
    hint,
    cards,
    plain: (key, values) => say(key, values).map(([text]) => text).join(""),
    card: (rank) => words.cards[rank],
    question: (rank) => words.choose[rank],
    solution: (move) => words.moves[move].solution,
  };
}
