"""Adds up the solved deals, each as many times as the cards can give it."""

from functools import partial
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from verify.cards import NUMBERS, RANKS, SUITS
from verify.delkonge.kernels.census_sweep import BITS, ROW_WORDS, Layer, Words
from verify.delkonge.kernels.census_tables import STRIP, HandSet, Steps, copies
from verify.delkonge.kernels.tables import Integers
from verify.engines.compiled.jit import Threads, kernel

Ways = NDArray[np.int32]

_CHOOSE = np.array([[comb(cards, k) for k in range(SUITS + 1)] for cards in range(SUITS + 1)])
_THIRDS = 3
# The place in its strip of the hand at each bit of a row, word by word.
_HAND_AT = np.arange(STRIP).reshape(BITS, ROW_WORDS).T.ravel()
_ONE = np.uint64(1)


class Totals(NamedTuple):
    """Counts of deals with the cards told apart. Even all of them are far below 2**63."""

    distinct_deals: int
    deals: Integers
    """By either player's hand."""
    by_starter: Integers
    """The starter's wins by their own hand."""
    by_second: Integers
    """The starter's wins by the other player's hand."""
    by_opening: Integers


def numbers_held(dealt: HandSet) -> Integers:
    """Gives the copies held, indexed by hand and number card."""
    return copies(dealt.codes)[:, [RANKS.index(rank) for rank in NUMBERS]]


def weigh(dealt: HandSet, openings: Steps, layer: Layer, threads: Threads) -> Totals:
    held = numbers_held(dealt)
    ways = _CHOOSE[SUITS, held].prod(axis=1)
    first = np.searchsorted(openings.hand, np.arange(len(held) + 1))
    # A pair's weight is a product over the ranks. It is looked up for a third of them at a time.
    thirds = held.reshape(len(held), _THIRDS, -1)
    patterns, pattern = np.unique(thirds.reshape(-1, thirds.shape[2]), axis=0, return_inverse=True)
    pattern = pattern.reshape(len(held), _THIRDS)
    ways_left = _CHOOSE[SUITS - patterns[:, None], patterns].prod(axis=2)
    weigh_strip = partial(_weigh_strip, layer, first, openings.arrival, ways, pattern, ways_left)
    distinct, deals, by_starter, by_second, by_opening = zip(
        *threads.map(weigh_strip, range(dealt.strips)), strict=True
    )
    return Totals(
        sum(distinct),
        np.sum(deals, axis=0),
        np.sum(by_starter, axis=0),
        np.concatenate(by_second)[: len(held)],
        np.sum(by_opening, axis=0),
    )


def wins(layer: Layer, arrival: int, second: int) -> bool:
    """Whether the starter's opening forces a win against the other player's hand."""
    (block, row), (strip, place) = divmod(arrival, STRIP), divmod(second, STRIP)
    bit, word = divmod(place, ROW_WORDS)
    return bool(int(layer.words[layer.tiles[strip, block] + row * ROW_WORDS + word]) >> bit & 1)


def _weigh_strip(
    layer: Layer,
    first: Integers,
    arrival: Integers,
    ways: Integers,
    pattern: Integers,
    ways_left: Integers,
    strip: int,
) -> Totals:
    """The deals in which the second player's hand is in this strip."""
    seconds = strip * STRIP + _HAND_AT
    exists = seconds < len(ways)
    factors = np.zeros((_THIRDS, len(ways_left), STRIP), np.int32)
    factors[:, :, exists] = ways_left[:, pattern[seconds[exists]]].transpose(2, 0, 1)
    rows = layer.tiles[strip, arrival // STRIP] + arrival % STRIP * ROW_WORDS
    sums = [np.zeros(size, np.int64) for size in (len(ways), len(ways), STRIP, len(arrival))]
    deals, by_starter, by_bit, by_opening = sums
    distinct = _add_up(
        layer.words, rows, first, ways, pattern, factors, deals, by_starter, by_bit, by_opening
    )
    return Totals(distinct, deals, by_starter, by_bit[np.argsort(_HAND_AT)], by_opening)


@kernel
def _add_up(
    words: Words,
    rows: Integers,
    first: Integers,
    ways: Integers,
    pattern: Integers,
    factors: Ways,
    deals: Integers,
    by_starter: Integers,
    by_bit: Integers,
    by_opening: Integers,
) -> int:
    distinct = 0
    weights, won = np.empty(STRIP, np.int64), np.empty(ROW_WORDS, np.uint64)
    for hand, own_ways in enumerate(ways):
        low, middle, high = pattern[hand, 0], pattern[hand, 1], pattern[hand, 2]
        total = 0
        for bit in range(STRIP):
            weight = factors[0, low, bit] * factors[1, middle, bit] * factors[2, high, bit]
            weights[bit] = weight * own_ways
            total += weight * own_ways
            distinct += weight > 0
        if not total:
            continue
        deals[hand] = total
        won[:] = 0
        for opening in range(first[hand], first[hand + 1]):
            row = words[rows[opening] : rows[opening] + ROW_WORDS]
            by_opening[opening] = _weight_of(row, weights)
            for word in range(ROW_WORDS):
                won[word] |= row[word]
        by_starter[hand] = _weight_of(won, weights)
        for word in range(ROW_WORDS):
            bits = won[word]
            for bit in range(BITS):
                if bits >> np.uint64(bit) & _ONE:
                    by_bit[word * BITS + bit] += weights[word * BITS + bit]
    return distinct


@kernel
def _weight_of(row: Words, weights: Integers) -> int:
    total = 0
    for word in range(ROW_WORDS):
        bits = row[word]
        for bit in range(BITS):
            total += weights[word * BITS + bit] & -np.int64(bits >> np.uint64(bit) & _ONE)
    return total
