"""A sweep for three players, with one bit for each position that might occur.

An *arrival* is a hand of the last mover together with a top that they can have left. A layer is

    layer[mover's hand, word, arrival]     bit b of a word: the next mover holds hand 64 * word + b

A move does the same whatever the other two hold, so it is one OR of a whole row of words. Then the
seats change roles, which is a transpose of 64 by 64 bits. Both run on vector instructions.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.typing import NDArray

from verify.delkonge.kernels.tally import NO_GAME, Tally, total
from verify.delkonge.tables import TOPS, Integers, Tables, Turn
from verify.engines import budget
from verify.engines.jit import Threads, kernel, popcount

Words = NDArray[np.uint64]

SEATS = 3
_TOPS = len(TOPS)
_BITS = 64
_WORD_BYTES = 8
_ONE = np.uint64(1)


def bytes_needed(tables: Tables) -> int:
    """The most memory that `sweep` holds at once."""
    hands = [1] * SEATS
    layer = scratch = 0
    for number, turn in enumerate(tables.turns):
        mover = number % SEATS
        hands[mover] = turn.hands_after
        row = _words(hands[mover - 1]) * np.count_nonzero(_arrivals(turn))
        layer = max(layer, _words(hands[mover - 2]) * _BITS * int(row))
        scratch = max(scratch, _BITS * int(row))
    return (2 * layer + budget.cores() * scratch) * _WORD_BYTES


def sweep(tables: Tables, threads: Threads) -> Iterator[Tally]:
    """One tally for each turn."""
    hands, outs = [1] * SEATS, [0] * SEATS
    layer = np.ones((1, 1, 1), np.uint64)
    last_hand, last_top = np.array([0]), np.array([tables.top])
    for number, turn in enumerate(tables.turns):
        mover, following, last = ((number + step) % SEATS for step in range(SEATS))
        possible = _arrivals(turn)
        arrival = (np.cumsum(possible) - 1)[turn.hand * _TOPS + turn.top]
        words, last_words = _words(hands[following]), _words(hands[last])
        after = np.empty((words * _BITS, last_words, np.count_nonzero(possible)), np.uint64)
        slots = (last_top * last_words * _BITS + last_hand).astype(np.uint64)
        seats = (outs[following], outs[last], tables.moves_made[following], tables.moves_made[last])
        advance = partial(_advance, layer, slots, turn, arrival, seats, after)
        yield total(threads.map(advance, range(words)))
        layer = after
        last_hand, last_top = np.divmod(np.flatnonzero(possible), _TOPS)
        hands[mover], outs[mover] = turn.hands_after, turn.outs_after


def _words(bits: int) -> int:
    return -(-bits // _BITS)


def _arrivals(turn: Turn) -> NDArray[np.bool_]:
    """Whether the turn can end with each hand and top, flattened in that order."""
    possible = np.zeros(turn.hands_after * _TOPS, np.bool_)
    possible[turn.hand * _TOPS + turn.top] = True
    return possible


def _advance(
    layer: Words,
    slots: Words,
    turn: Turn,
    arrival: Integers,
    seats: tuple[int, int, Integers, Integers],
    after: Words,
    word: int,
) -> tuple[int, int, int, int]:
    """Plays the turn for one word of the next mover's hands, and fills their part of `after`."""
    _, last_words, arrivals = after.shape
    rows = np.zeros((_TOPS, last_words * _BITS), np.uint64)
    moved = np.zeros((arrivals, last_words * _BITS), np.uint64)
    counts = np.zeros(_TOPS, np.int64)
    tally = _step(layer, word, slots, turn, arrival, *seats, rows, rows.ravel(), counts, moved)
    _transpose(moved, word, np.zeros((_BITS, _BITS), np.uint64), after)
    return tally


@kernel
def _step(
    layer: Words,
    word: int,
    slots: Words,
    turn: Turn,
    arrival: Integers,
    next_outs: int,
    last_outs: int,
    next_moves_made: Integers,
    last_moves_made: Integers,
    rows: Words,
    flat_rows: Words,
    counts: Integers,
    moved: Words,
) -> tuple[int, int, int, int]:
    positions, moves, fewest, most = 0, 0, NO_GAME, -NO_GAME
    # A seat has fewer than 64 ways to be out, so they all lie in its first word.
    out_bits = (_ONE << np.uint64(next_outs if word == 0 else 0)) - _ONE
    counted = ~out_bits | _ONE
    width = rows.shape[1]
    for hand in range(turn.first.size - 1):
        for i in range(len(slots)):
            flat_rows[slots[i]] = layer[hand, word, i]

        present = 0
        for top in range(_TOPS):
            seen, size, won = np.uint64(0), 0, np.uint64(0)
            for last in range(width):
                seen |= rows[top, last]
                size += popcount(rows[top, last] & counted)
            present |= np.int64(seen != 0) << top
            for last in range(last_outs if seen else 0):
                won = rows[top, last] & out_bits
                if last == 0:
                    positions += popcount(won & _ONE)
                    size -= popcount(won & _ONE)
                else:
                    size -= popcount(rows[top, last] & counted)
                    for shadow in range(1, next_outs if won else 0):
                        if won >> np.uint64(shadow) & _ONE:
                            made = last_moves_made[last] + next_moves_made[shadow]
                            fewest, most = min(fewest, made), max(most, made)
                rows[top, last] ^= won
            counts[top] = size
            positions += size * (hand >= turn.outs)

        for step in range(turn.first[hand], turn.first[hand + 1]):
            legal, target = turn.tops[step] & present, arrival[step]
            while legal:
                top = popcount((legal & -legal) - 1)
                legal &= legal - 1
                moves += counts[top] * turn.is_move[step]
                for last in range(width):
                    moved[target, last] |= rows[top, last]
    return positions, moves, fewest, most


@kernel
def _transpose(moved: Words, word: int, tile: Words, after: Words) -> None:
    """Swaps the bits' seat with the columns' seat, for 64 arrivals side by side."""
    index = np.uint64  # Spares numba's check for negative indexes, which stops vectorising.
    for start in range(0, len(moved), _BITS):
        lanes = min(_BITS, len(moved) - start)
        for last_word in range(after.shape[1]):
            for lane in range(lanes):
                for row in range(_BITS):
                    tile[row, lane] = moved[start + lane, index(last_word * _BITS + row)]
            # Swap the off-diagonal halves, then the quarters within each, down to single bits.
            half, mask = _BITS // 2, np.uint64(0xFFFF_FFFF)
            while half:
                shift = np.uint64(half)
                for low in range(_BITS):
                    if not low & half:
                        upper, lower = tile[low], tile[low + half]
                        for lane in range(len(upper)):
                            swapped = (upper[lane] >> shift ^ lower[lane]) & mask
                            upper[lane] ^= swapped << shift
                            lower[lane] ^= swapped
                half //= 2
                mask ^= mask << np.uint64(half)
            for row in range(_BITS):
                for lane in range(lanes):
                    after[word * _BITS + row, last_word, index(start + lane)] = tile[row, lane]
