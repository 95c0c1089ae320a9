"""Weighs each deal of the hidden cards by how likely it makes the others' moves so far.

A seat is taken to have chosen in its style, which may read its own hand and the cards played, and
now and then at random. A deal's weight is thus a product with one factor for each hand.
"""

import numpy as np

from verify.cards import SUITS
from verify.delkonge.kernels.play.deals import (
    Floats,
    add_hands,
    deal_numbered,
    list_deals,
    unseen_cards,
)
from verify.delkonge.kernels.play.moves import (
    cheapest,
    copy_state,
    is_single,
    legal_moves,
    lowest_bit,
    seat_after,
)
from verify.delkonge.kernels.play.tables import (
    COPY_BITS,
    DECK,
    ENDS_HAND,
    EVERY_COPY,
    HAND,
    HIDDEN,
    LACKS,
    PLAYED,
    RANK,
    SEATS,
    STATE_WORDS,
    TOP,
    TOP_AFTER,
    TURN,
    Words,
)
from verify.engines.compiled.borrowing import borrowed
from verify.engines.compiled.chance import random_below, random_small, random_word
from verify.engines.compiled.jit import kernel, popcount

# Columns of a past turn. The last two are the cards that the mover has played from this turn on,
# and the cards that anyone had played before it.
MOVER, TOP_MET, MOVE_MADE, _SPENT, _GONE = range(5)
RANDOM_SHARE = 0.05
"""Of a seat's moves. It leaves some weight to every deal on which the moves were legal."""
BURN_IN = 100
"""The steps that a chain takes before its first deal is used."""
_SWAPS_FOR_A_CARD = 2
_REMEMBERED = 4096

# The table, the mover's view, its `count_deals`, the past turns, the factors found so far, and
# rows for the chain's deal, a proposed deal, a past turn, the unseen cards and who has each.
Chain = tuple[Words, Words, Words, Words, Floats, Words]
DEAL, _PROPOSED, _THEN, _CARDS, _HOLDERS = range(5)
_NOBODY = -1


@kernel
def past_turns(table: Words, view: Words, line: Words) -> Words:
    """Has a row for each move in `line`, which holds the moves that led to `view`."""
    past = np.empty((len(line), 5), np.int64)
    seat, top, still_in = 0, 0, (1 << view[SEATS]) - 1
    for turn in range(len(line)):
        move = line[turn]
        past[turn, MOVER], past[turn, TOP_MET], past[turn, MOVE_MADE] = seat, top, move
        still_in ^= table[ENDS_HAND, move] << seat
        seat, top = seat_after(still_in, seat), table[TOP_AFTER, move]
    gone, spent = view[PLAYED] & view[DECK], np.zeros(view[SEATS], np.int64)
    for turn in range(len(line) - 1, -1, -1):
        rank = table[RANK, line[turn]]
        copies = gone & EVERY_COPY << rank
        card = copies & -copies if copies else 1 << rank
        gone &= ~card
        spent[past[turn, MOVER]] |= card
        past[turn, _SPENT], past[turn, _GONE] = spent[past[turn, MOVER]], gone
    return past


@kernel
def _likelihood(table: Words, past: Words, seat: int, hand: int, then: Words) -> float:
    """The chance of the seat's moves if it holds `hand` now. `then` is a state to write in."""
    chance, then[TURN] = 1.0, seat
    for turn in range(len(past)):
        if past[turn, MOVER] != seat:
            continue
        then[HAND + seat] = hand | past[turn, _SPENT]
        then[TOP], then[PLAYED] = past[turn, TOP_MET], past[turn, _GONE]
        legal = legal_moves(table, then)
        if not is_single(legal):
            liked = cheapest(table, then, legal)
            in_style = (liked >> past[turn, MOVE_MADE] & 1) / popcount(liked)
            chance *= (1 - RANDOM_SHARE) * in_style + RANDOM_SHARE / popcount(legal)
    return chance


@kernel
def weighed_deals(table: Words, view: Words, past: Words, most: int) -> tuple[Words, Floats]:
    """The rows of `list_deals`, and each one's chance given the moves so far."""
    table, view, past = borrowed((table, view, past))
    deals, weights = list_deals(view, most)
    dealt, total = view.copy(), 0.0
    for row in range(len(deals)):
        add_hands(view, deals[row], dealt)
        for seat in range(view[SEATS]):
            if view[HIDDEN + seat]:
                weights[row] *= _likelihood(table, past, seat, dealt[HAND + seat], dealt)
        total += weights[row]
    for row in range(len(deals)):
        weights[row] /= total
    return deals, weights


@kernel
def _factor(table: Words, past: Words, known: Floats, seat: int, hand: int, then: Words) -> float:
    """`_likelihood`, remembered by how many cards of each rank the hand has."""
    low, high = hand & 0xFFFFFFFF, hand >> 2 * COPY_BITS
    odd, pairs = low ^ high, low & high
    ones = (odd ^ odd >> COPY_BITS) & 0xFFFF
    twos = (pairs ^ pairs >> COPY_BITS ^ odd & odd >> COPY_BITS) & 0xFFFF
    fours = pairs & pairs >> COPY_BITS
    key = ((seat << COPY_BITS | fours) << COPY_BITS | twos) << COPY_BITS | ones
    row = random_word(key, 0) & _REMEMBERED - 1
    if known[row, 0] != key:
        known[row, 0], known[row, 1] = key, _likelihood(table, past, seat, hand, then)
    return float(known[row, 1])


@kernel
def _accepts(ratio: float, seed: int, place: int) -> bool:
    return ratio >= 1 or random_word(seed, place) < ratio * 2.0**63


@kernel
def step(chain: Chain, seed: int) -> None:
    """Moves the chain on by Metropolis' rule, so it visits each deal in proportion to its weight.

    It is offered a whole new deal, since swaps alone may not reach them all, and then swaps.
    """
    table, view, ways, past, known, room = borrowed(chain)
    deal, proposed, then = room[DEAL], room[_PROPOSED], room[_THEN]
    cards, holders = room[_CARDS], room[_HOLDERS]
    deal_numbered(view, ways, random_below(random_word(seed, 0), ways[0, -1]), proposed)
    ratio = 1.0
    for seat in range(view[SEATS]):
        if view[HIDDEN + seat]:
            ratio *= _factor(table, past, known, seat, proposed[HAND + seat], then)
            ratio /= _factor(table, past, known, seat, deal[HAND + seat], then)
    if _accepts(ratio, seed, 1):
        copy_state(proposed, deal)

    unseen, size, held = unseen_cards(view), 0, 0
    for seat in range(view[SEATS] + 1):
        holder = seat if seat < view[SEATS] else _NOBODY
        own = unseen if holder == _NOBODY else unseen & deal[HAND + seat]
        unseen, held = unseen ^ own, size
        while own:
            cards[size], holders[size] = lowest_bit(own), holder
            own, size = own & own - 1, size + 1
    for swap in range(1, _SWAPS_FOR_A_CARD * held + 1):
        one, other = random_small(seed, 3 * swap, held), random_small(seed, 3 * swap + 1, size)
        giver, taker = holders[one], holders[other]
        given, taken = cards[one] % COPY_BITS, cards[other] % COPY_BITS
        if giver == taker or given == taken or view[LACKS + giver] >> taken & 1:
            continue
        if taker != _NOBODY and view[LACKS + taker] >> given & 1:
            continue
        both, ratio = 1 << cards[one] | 1 << cards[other], 1.0
        for seat in (giver, taker):
            if seat != _NOBODY:
                ratio *= _factor(table, past, known, seat, deal[HAND + seat] ^ both, then)
                ratio /= _factor(table, past, known, seat, deal[HAND + seat], then)
        if _accepts(ratio, seed, 3 * swap + 2):
            deal[HAND + giver] ^= both
            if taker != _NOBODY:
                deal[HAND + taker] ^= both
            cards[one], cards[other] = cards[other], cards[one]


@kernel
def start_chain(table: Words, view: Words, ways: Words, past: Words, seed: int) -> Chain:
    """A chain of deals that agree with every throw. Its last array has the deal in row DEAL."""
    room = np.zeros((5, max(STATE_WORDS, SUITS * COPY_BITS)), np.int64)
    copy_state(view, room[_THEN])
    deal_numbered(view, ways, random_below(random_word(seed, BURN_IN), ways[0, -1]), room[DEAL])
    chain = table, view, ways, past, np.zeros((_REMEMBERED, 2)), room
    for number in range(BURN_IN):
        step(chain, random_word(seed, number))
    return chain
