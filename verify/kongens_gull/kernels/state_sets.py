"""Sets of states as rows of bits, and the few things that the count does with them.

A row has one word for each *cell*: a number inside, a remainder and 16 neighbouring amounts held.

    | three guards showing | two guards | one guard | no guard |     16 bits each, one an amount

So a gold card shifts bits within each quarter, a guard shifts the word by a quarter, and leavers
take it to another cell. Which cell, and how far, comes from the rules as arguments. Rows are
worked on as `blocks[block, cell, lane]`, so that one vector instruction serves several.
"""

import numpy as np
from numpy.typing import NDArray

from verify.engines.compiled.jit import kernel, popcount
from verify.kongens_gull.kernels.multisets import Multisets
from verify.kongens_gull.kernels.tables import Integers

Words = NDArray[np.uint64]
Numbers = NDArray[np.int32]

BITS, QUARTERS = 16, 4
EACH_QUARTER = np.uint64(0x0001_0001_0001_0001)
LANES = 32
ABSENT = -1
_QUARTER = np.uint64((1 << BITS) - 1)
_MIX = np.uint64(0x9E37_79B9_7F4A_7C15)


@kernel
def distinct(rows: Words) -> tuple[Numbers, int]:
    """Moves the distinct rows to the front. Returns where each row went, and how many they are."""
    size = 2
    while size < 2 * len(rows):
        size *= 2
    slots = np.full(size, ABSENT, np.int32)
    numbers = np.empty(len(rows), np.int32)
    width, found = rows.shape[1], 0
    for index in range(len(rows)):
        mixed = np.uint64(0)
        for column in range(width):
            word = rows[index, column]
            mixed += (word ^ word >> np.uint64(29)) * _MIX * np.uint64(2 * column + 1)
        slot = np.int64((mixed ^ mixed >> np.uint64(32)) * _MIX >> np.uint64(32)) & (size - 1)
        while slots[slot] != ABSENT:
            other, differences = slots[slot], np.uint64(0)
            for column in range(width):
                differences |= rows[index, column] ^ rows[other, column]
            if not differences:
                break
            slot = (slot + 1) & (size - 1)
        if slots[slot] == ABSENT:
            slots[slot] = found
            if found < index:
                for column in range(width):
                    rows[found, column] = rows[index, column]
            found += 1
        numbers[index] = slots[slot]
    return numbers, found


@kernel
def origins(gold: Multisets, total: int, highs: Integers, set_of: Numbers, into: Numbers) -> None:
    """For the multisets with this sum and these high parts: the set before each last card."""
    start = gold.first[total, highs[0]]
    for high in highs:
        if gold.high_sums[high] > total:
            break
        low = gold.low_starts[total - gold.high_sums[high]]
        size = gold.low_starts[total - gold.high_sums[high] + 1] - low
        here = gold.first[total, high] - start
        for card in range(len(gold.ranks)):
            if gold.ranks[card] > total or size == 0:
                break
            first = gold.first[total - gold.ranks[card], gold.high_less[card, high]]
            high_copies = gold.high_copies[card, high]
            for place in range(size):
                part = np.uint64(low + place)
                if gold.low_copies[card, part] + high_copies:
                    before = np.uint64(first + gold.low_less[card, part])
                    into[np.uint64(here + place), card] = set_of[before]


@kernel
def draw_gold(rows: Words, chosen: Numbers, moves: Words, blocks: Words) -> None:
    """Adds to each lane what a card makes of its chosen row.

    A move is a source cell, a target cell, the bits that it takes, and shifts up and down.
    """
    lanes = np.empty((rows.shape[1], LANES), np.uint64)
    for block in range(len(blocks)):
        lanes[:] = 0
        for lane in range(min(LANES, len(chosen) - block * LANES)):
            row = chosen[block * LANES + lane]
            if row != ABSENT:
                for cell in range(rows.shape[1]):
                    lanes[cell, lane] = rows[row, cell]
        for move in range(len(moves)):
            source, target, taken = moves[move, 0], moves[move, 1], moves[move, 2]
            up, down = moves[move, 3], moves[move, 4]
            for lane in range(blocks.shape[2]):
                blocks[block, target, lane] |= (lanes[source, lane] & taken) << up >> down


@kernel
def complete(
    blocks: Words,
    departures: tuple[Words, Words],
    weights: Integers,
    newest_matters: bool,
    before_card: Words,
) -> Integers:
    """From the choices after a gold card, adds to `before_card` all that can precede the next one.

    `departures` has pairs of cells, after a guard and after gold. Returns the number of choices
    in each lane, with a weight for each number of guards showing.
    """
    cells = blocks.shape[1]
    counts = np.zeros(len(blocks) * LANES, np.int64)
    reached, after_guard = np.empty((cells, LANES), np.uint64), np.empty((cells, LANES), np.uint64)
    for block in range(len(blocks)):
        after_gold, rows = blocks[block], before_card[block * LANES : (block + 1) * LANES]
        for lane in range(len(rows)):
            for cell in range(cells):
                reached[cell, lane] = rows[lane, cell]
        _depart(after_gold, departures[1], reached)
        for _ in range(QUARTERS - 1):
            for cell in range(cells):
                for lane in range(LANES):
                    after_guard[cell, lane] = reached[cell, lane] << np.uint64(BITS)
            _depart(after_guard, departures[0], reached)
        for lane in range(len(rows)):
            for cell in range(cells):
                rows[lane, cell] = reached[cell, lane]
        found = counts[block * LANES : (block + 1) * LANES]
        if newest_matters:
            _tally(after_gold, weights, found)
            _tally(after_guard, weights, found)
        else:
            _tally(after_gold | after_guard, weights, found)
    return counts[: len(before_card)]


@kernel
def _depart(choices: Words, departures: Words, reached: Words) -> None:
    for pair in range(len(departures)):
        source, target = departures[pair, 0], departures[pair, 1]
        for lane in range(choices.shape[1]):
            reached[target, lane] |= choices[source, lane]


@kernel
def _tally(choices: Words, weights: Integers, counts: Integers) -> None:
    for guards in range(QUARTERS):
        quarter, weight = _QUARTER << np.uint64(BITS * guards), weights[guards]
        for cell in range(len(choices)):
            for lane in range(len(counts)):
                counts[lane] += weight * popcount(choices[cell, lane] & quarter)
