// Plays by the tables in `rules`. A move is its place in `rules.moves`, and seats count from 1.
// A position is {hands, top, turn}, and is never changed.

function makeEngine(rules) {
  const everyMove = rules.moves.map((_, move) => move);
  const rankOf = (move) => rules.moves[move].rank;
  const movesOf = (rank) => everyMove.filter((move) => rankOf(move) === rank);
  const answers = (move, top) => rules.moves[move].answers.includes(top);
  const answersOf = (hand, top) => everyMove.filter((move) => hand.includes(rankOf(move)) && answers(move, top));
  const mayThrow = (hand, top) => !answersOf(hand, top).some((move) => rules.binding.includes(rankOf(move)));
  const nextThrow = (hand) => rules.thrown.find((rank) => hand.includes(rank));

  function deal(players, jokers, chance) {
    const deck = [...rules.decks[jokers]];
    const draw = () => takeAny(deck, chance);
    const hand = () =>
      [...rules.ownCards, ...Array.from({ length: rules.handSize }, draw)].sort((a, b) => a - b);
    return { hands: Array.from({ length: players }, hand), top: null, turn: 1 };
  }

  function handMoves(hand, top) {
    const laid = answersOf(hand, top);
    if (!mayThrow(hand, top)) return laid;
    const thrown = nextThrow(hand);
    return everyMove.filter((move) => laid.includes(move) || rankOf(move) === thrown);
  }

  function winner({ hands }) {
    const holders = hands.filter((hand) => hand.includes(rules.lastHolderWins));
    return holders.length === 1 ? hands.indexOf(holders[0]) + 1 : null;
  }

  function legalMoves(position) {
    return winner(position) ? [] : handMoves(position.hands[position.turn - 1], position.top);
  }

  function play(position, move) {
    const { rank, topAfter } = rules.moves[move];
    const hands = [...position.hands];
    const hand = hands[position.turn - 1];
    hands[position.turn - 1] = rules.endsHand.includes(rank)
      ? []
      : hand.filter((_, place) => place !== hand.indexOf(rank));
    let turn = position.turn;
    do turn = (turn % hands.length) + 1;
    while (!hands[turn - 1].length);
    return { hands, top: topAfter, turn };
  }

  return { rules, rankOf, movesOf, answers, answersOf, mayThrow, nextThrow, deal, handMoves, winner, legalMoves, play };
}
