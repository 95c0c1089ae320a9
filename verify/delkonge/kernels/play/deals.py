"""The ways to deal the unseen cards so that no seat gets a rank that its throws rule out.

The deals are counted and numbered, with suits told apart. A random number below the count thus
gives each of them the same chance, however few they are, and no deal is ever drawn and discarded.
"""

import numpy as np
from numpy.typing import NDArray

from verify.cards import JOKER, SUITS
from verify.delkonge.kernels.play.moves import copy_state, lowest_bit
from verify.delkonge.kernels.play.tables import (
    COPY_BITS,
    DECK,
    EVERY_COPY,
    HAND,
    HIDDEN,
    LACKS,
    PLAYED,
    SEATS,
    Words,
)
from verify.delkonge.rules import MOST_PLAYERS
from verify.engines.compiled.jit import kernel, popcount

Floats = NDArray[np.float64]


@kernel
def unseen_cards(state: Words) -> int:
    cards: int = state[DECK] & ~state[PLAYED]
    for seat in range(state[SEATS]):
        cards &= ~state[HAND + seat]
    return cards


@kernel
def count_deals(state: Words) -> Words:
    """By cards already placed and by the seats' needs, in how many ways the rest can be placed.

    A column has a digit for each seat's need. The count of all deals is thus entry [0, -1].
    """
    cards, columns = unseen_cards(state), 1
    for seat in range(state[SEATS]):
        columns *= state[HIDDEN + seat] + 1
    ways = np.zeros((popcount(cards) + 1, columns), np.int64)
    ways[-1, 0] = 1
    row = popcount(cards)
    for bit in range(SUITS * COPY_BITS - 1, 0, -1):
        if not cards >> bit & 1:
            continue
        row, rank = row - 1, bit % COPY_BITS
        for column in range(columns):
            ways[row, column] = ways[row + 1, column]
        place = 1
        for seat in range(state[SEATS]):
            span = place * (state[HIDDEN + seat] + 1)
            if span > place and not state[LACKS + seat] >> rank & 1:
                for first in range(0, columns, span):
                    for column in range(first + place, first + span):
                        ways[row, column] += ways[row + 1, column - place]
            place = span
    return ways


@kernel
def deal_numbered(state: Words, ways: Words, number: int, dealt: Words) -> None:
    """Writes to `dealt` the state with the hidden cards of the deal that has this number."""
    copy_state(state, dealt)
    cards, column, row = unseen_cards(state), ways.shape[1] - 1, 1
    while column:
        bit = lowest_bit(cards)
        cards &= cards - 1
        if number >= ways[row, column]:
            number -= ways[row, column]
            place = 1
            for seat in range(state[SEATS]):
                if dealt[HIDDEN + seat] and not state[LACKS + seat] >> bit % COPY_BITS & 1:
                    if number < ways[row, column - place]:
                        dealt[HAND + seat] |= 1 << bit
                        dealt[HIDDEN + seat] -= 1
                        column -= place
                        break
                    number -= ways[row, column - place]
                place *= state[HIDDEN + seat] + 1
        row += 1


@kernel
def list_deals(state: Words, most: int) -> tuple[Words, Floats]:
    """Lists by seat the hidden cards, without suits, and how many deals each row stands for.

    Gives no rows if that takes room for more than `most`.
    """
    cards = unseen_cards(state)
    rows, weights = np.zeros((most, MOST_PLAYERS), np.int64), np.ones(most)
    count = 1
    for seat in range(state[SEATS]):
        need = state[HIDDEN + seat]
        if need == 0:
            continue
        for rank in range(JOKER + 1):
            for row in range(0 if state[LACKS + seat] >> rank & 1 else count):
                free = cards & EVERY_COPY << rank
                for other in range(seat):
                    free &= ~rows[row, other]
                hand, weight, taken = rows[row, seat], weights[row], 0
                while free and popcount(hand) < need:
                    if count == most:
                        return rows[:0], weights[:0]
                    taken += 1
                    weight = weight * popcount(free) / taken
                    hand |= free & -free
                    free &= free - 1
                    copy_state(rows[row], rows[count])
                    rows[count, seat], weights[count] = hand, weight
                    count += 1
        kept = 0
        for row in range(count):
            if popcount(rows[row, seat]) == need:
                copy_state(rows[row], rows[kept])
                weights[kept] = weights[row]
                kept += 1
        count = kept
    return rows[:count], weights[:count]


@kernel
def add_hands(state: Words, hands: Words, dealt: Words) -> None:
    """Writes to `dealt` the state in which each seat's hidden cards include these."""
    copy_state(state, dealt)
    for seat in range(state[SEATS]):
        dealt[HAND + seat] |= hands[seat]
        dealt[HIDDEN + seat] -= popcount(hands[seat])
