// The computer players. Each is given a view, and never the position.

/** All that the player to move may know. */
function viewOf(position, played) {
  return { hand: position.hands[position.turn - 1], top: position.top, played };
}

function makePlayers(engine, weights) {
  const anyOf = (moves, chance) => moves[Math.floor(chance() * moves.length)];
  const count = (ranks, rank) => ranks.filter((held) => held === rank).length;
  const isSpare = (hand, rank) => weights.numbers.includes(rank) && count(hand, rank) > 1;

  /** The moves that spend the card least missed, and leave a top that few unseen cards answer. */
  function cheapest({ hand, top, played }) {
    const seen = [...hand, ...played.map(engine.rankOf)];
    const moves = engine.handMoves(hand, top);
    const costs = moves.map((move) => {
      const { rank, value } = engine.rules.moves[move];
      const unseen = weights.answering[value].map((reply) => weights.copies - count(seen, reply));
      const replies = unseen.reduce((sum, copies) => sum + copies, 0);
      const share = isSpare(hand, rank) ? weights.spareShare : 1;
      return weights.costs[rank] * share + weights.replyCost * replies;
    });
    return moves.filter((_, place) => costs[place] === Math.min(...costs));
  }

  return {
    cheapest,
    isSpare,
    random: (view, chance) => anyOf(engine.handMoves(view.hand, view.top), chance),
    sensible: (view, chance) => anyOf(cheapest(view), chance),
  };
}
