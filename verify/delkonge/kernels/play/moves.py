"""One turn: the legal moves, those that the mover's style prefers, and what a move does."""

from verify.cards import ACE
from verify.delkonge.kernels.play.tables import (
    ANSWERS,
    BINDING,
    CARD_COST,
    COPY_BITS,
    COVERS,
    DECK,
    ENDS_HAND,
    EVERY_COPY,
    FACE_RANKS,
    HAND,
    HIGH_MOVES,
    LACKS,
    LAST_COVER,
    LOW_MOVES,
    MOVES_MADE,
    MOVES_OF,
    NUMBER_CARDS,
    PLAYED,
    RANK,
    REPLIES,
    REPLY,
    SECOND_COVER,
    SPARE_COST,
    STILL_IN,
    STUCK,
    STUCK_WITH_ACE,
    STYLE,
    TOP,
    TOP_AFTER,
    TURN,
    VALUE,
    VALUE_COST,
    Words,
)
from verify.engines.compiled.chance import random_small
from verify.engines.compiled.jit import kernel, popcount


@kernel
def lowest_bit(word: int) -> int:
    return popcount((word & -word) - 1)


@kernel
def is_single(word: int) -> bool:
    return word & (word - 1) == 0


@kernel
def seat_after(still_in: int, seat: int) -> int:
    later = still_in & (-2 << seat)
    return lowest_bit(later if later else still_in)


@kernel
def legal_moves(table: Words, state: Words) -> int:
    hand, top = state[HAND + state[TURN]], state[TOP]
    hand |= hand >> 2 * COPY_BITS
    ranks = (hand | hand >> COPY_BITS) & 0xFFFF
    moves = table[LOW_MOVES, ranks & 255] | table[HIGH_MOVES, ranks >> 8]
    moves &= table[ANSWERS, top]
    if ranks & table[BINDING, top] == 0:
        moves |= table[MOVES_OF, lowest_bit(ranks & FACE_RANKS)]
    return int(moves)


@kernel
def cheapest(table: Words, state: Words, moves: int) -> int:
    """Those of the moves that cost least in the mover's style."""
    seat = state[TURN]
    hand, style = state[HAND + seat], state[STYLE + seat]
    if table[style, STUCK]:
        return _cheapest_with_foresight(table, state, moves)
    unseen = NUMBER_CARDS & ~(hand | state[PLAYED])
    least, best = 1 << 62, 0
    while moves:
        move = lowest_bit(moves)
        moves &= moves - 1
        cost = _plain_cost(table, style, hand, move, unseen)
        best = 1 << move if cost < least else best | (cost == least) << move
        least = min(least, cost)
    return best


@kernel
def _plain_cost(table: Words, style: int, hand: int, move: int, unseen: int) -> int:
    rank, value = table[RANK, move], table[VALUE, move]
    costs = CARD_COST if is_single(hand & EVERY_COPY << rank) else SPARE_COST
    replies = popcount(unseen & table[REPLIES, value] * EVERY_COPY)
    cost = table[style, costs + rank] + table[style, VALUE_COST + value]
    return int(cost + table[style, REPLY] * replies)


@kernel
def _cheapest_with_foresight(table: Words, state: Words, moves: int) -> int:
    """Of the other hands it reads only what all know: their sizes, and who still has the ace."""
    seat, deck = state[TURN], state[DECK]
    hand, style = state[HAND + seat], state[STYLE + seat]
    after = before = seat_after(state[STILL_IN], seat)
    while seat_after(state[STILL_IN], before) != seat:
        before = seat_after(state[STILL_IN], before)
    unseen, lacks = deck & ~(hand | state[PLAYED]), state[LACKS + after]
    may_follow = unseen & ~(lacks * EVERY_COPY)
    may_come = unseen & ~(state[LACKS + before] * EVERY_COPY)
    held, each = popcount(state[HAND + after] & deck), 1 / max(popcount(may_follow), 1)
    coming = popcount(state[HAND + before] & deck) / max(popcount(may_come), 1)
    stuck = table[style, STUCK_WITH_ACE if state[HAND + after] >> ACE & 1 else STUCK]

    # The numbers that at least one, two and three of the hand's cards answer.
    once = twice = thrice = 0
    cards = hand & NUMBER_CARDS
    while cards:
        covers = table[COVERS, lowest_bit(cards) % COPY_BITS]
        cards &= cards - 1
        once, twice, thrice = once | covers, twice | once & covers, thrice | twice & covers

    least, best = 1e18, 0
    while moves:
        move = lowest_bit(moves)
        moves &= moves - 1
        covers = table[COVERS, table[RANK, move]]
        replies = may_follow & table[REPLIES, table[VALUE, move]] * EVERY_COPY
        lost, weakened = covers & ~twice, covers & twice & ~thrice
        cost = float(_plain_cost(table, style, hand, move, unseen))
        cost += stuck * (1 - popcount(replies) * each) ** held
        cost += table[style, LAST_COVER] * coming * popcount(may_come & lost * EVERY_COPY)
        cost += table[style, SECOND_COVER] * coming * popcount(may_come & weakened * EVERY_COPY)
        best = 1 << move if cost < least else best | (cost == least) << move
        least = min(least, cost)
    return best


@kernel
def preferred(table: Words, state: Words) -> int:
    """The moves among which the mover's style picks at random."""
    moves = legal_moves(table, state)
    return moves if is_single(moves) else cheapest(table, state, moves)


@kernel
def pick(state: Words, moves: int, seed: int) -> int:
    """Each turn has its own random number, so one game's luck is the same under any rules."""
    if not is_single(moves):
        for _ in range(random_small(seed, state[MOVES_MADE], popcount(moves))):
            moves &= moves - 1
    return lowest_bit(moves)


@kernel
def make(table: Words, state: Words, move: int) -> None:
    """A seat that goes out keeps its cards in the state, since they stay unseen."""
    seat, top = state[TURN], state[TOP]
    copies = state[HAND + seat] & EVERY_COPY << table[RANK, move]
    card = copies & -copies
    state[HAND + seat] ^= card
    state[PLAYED] |= card
    state[LACKS + seat] |= 0 if table[ANSWERS, top] >> move & 1 else table[BINDING, top]
    state[STILL_IN] ^= table[ENDS_HAND, move] << seat
    state[TOP] = table[TOP_AFTER, move]
    state[TURN] = seat_after(state[STILL_IN], seat)
    state[MOVES_MADE] += 1


@kernel
def finish(table: Words, state: Words, seed: int, watched: int) -> None:
    """Plays on until the game ends, or until every seat in the set `watched` is out."""
    while not is_single(state[STILL_IN]) and state[STILL_IN] & watched:
        make(table, state, pick(state, preferred(table, state), seed))


@kernel
def copy_state(source: Words, target: Words) -> None:
    """A slice assignment would first check for overlap, which costs more than the copy."""
    for word in range(len(source)):
        target[word] = source[word]
