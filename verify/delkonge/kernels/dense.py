"""A sweep for three players, with one bit for each position that might occur.

An *arrival* is a hand of the last mover together with a top that they can have left. A layer is

    layer[mover's hand, word, arrival]     bit b of a word: the next mover holds hand 64 * word + b

A move does the same whatever the other two hold, so it is one OR of a whole row of words. Then the
seats change roles, which is a transpose of 64 by 64 bits. Both run on vector instructions.
"""

from collections.abc import Iterator
from functools import partial
from math import prod

import numpy as np
from numpy.typing import NDArray

from verify import budget
from verify.delkonge.card_effects import TOPS
from verify.delkonge.kernels.tables import Integers, Tables, TurnTable
from verify.delkonge.kernels.tally import NO_GAME, TurnCount, total
from verify.engines.compiled.jit import Threads, kernel, popcount

Words = NDArray[np.uint64]

SEATS = 3
_TOPS = len(TOPS)
_BITS = 64
_LANES = 32
_WORD_BYTES = 8
_ONE = np.uint64(1)


def bytes_needed(tables: Tables) -> int:
    """The most memory that `sweep` holds at once."""
    return sum(map(prod, _buffer_shapes(_shapes(tables)))) * _WORD_BYTES


def _buffer_shapes(shapes: list[tuple[int, int, int]]) -> tuple[tuple[int, int], tuple[int, int]]:
    """Room for two layers, and for what each thread has yet to transpose."""
    hands = max(hands for hands, _, _ in shapes)
    untransposed = max(_BITS * last_words * arrivals for _, last_words, arrivals in shapes)
    return (2, max(map(prod, shapes))), (min(budget.cores(), _words(hands)), untransposed)


def _shapes(tables: Tables) -> list[tuple[int, int, int]]:
    """Gives the shape of the layer after each turn."""
    hands, shapes = [1] * SEATS, []
    for number, turn in enumerate(tables.turns):
        mover, following, last = _roles(number)
        arrivals = int(np.count_nonzero(_arrivals(turn)))
        shapes.append((hands[following], _words(hands[last]), arrivals))
        hands[mover] = turn.hands_after
    return shapes


def sweep(tables: Tables, threads: Threads) -> Iterator[TurnCount]:
    """One tally for each turn."""
    shapes = _shapes(tables)
    # Buffers are used again, since the first write to fresh memory costs more than the search.
    layers, scratch = (np.empty(shape, np.uint64) for shape in _buffer_shapes(shapes))
    outs = [0] * SEATS
    layer = np.ones((1, 1, 1), np.uint64)
    last_hand, last_top = np.array([0]), np.array([tables.top])
    for number, (turn, shape) in enumerate(zip(tables.turns, shapes, strict=True)):
        mover, following, last = _roles(number)
        possible = _arrivals(turn)
        arrival = (np.cumsum(possible) - 1)[turn.hand * _TOPS + turn.top]
        after = layers[number % 2, : prod(shape)].reshape(shape)
        slots = (last_top * shape[1] * _BITS + last_hand).astype(np.uint64)
        seats = (outs[following], outs[last], tables.moves_made[following], tables.moves_made[last])
        advance = partial(_advance, layer, slots, turn, arrival, seats, after, scratch)
        yield total(threads.map(advance, range(min(len(scratch), layer.shape[1]))))
        layer = after
        last_hand, last_top = np.divmod(np.flatnonzero(possible), _TOPS)
        outs[mover] = turn.outs_after


def _roles(turn_number: int) -> tuple[int, int, int]:
    """The seats of the mover, the next mover and the last mover."""
    return turn_number % SEATS, (turn_number + 1) % SEATS, (turn_number + 2) % SEATS


def _words(bits: int) -> int:
    return -(-bits // _BITS)


def _arrivals(turn: TurnTable) -> NDArray[np.bool_]:
    """Whether the turn can end with each hand and top, flattened in that order."""
    possible = np.zeros(turn.hands_after * _TOPS, np.bool_)
    possible[turn.hand * _TOPS + turn.top] = True
    return possible


def _advance(
    layer: Words,
    slots: Words,
    turn: TurnTable,
    arrival: Integers,
    seats: tuple[int, int, Integers, Integers],
    after: Words,
    scratch: Words,
    thread: int,
) -> TurnCount:
    """Plays the turn for one thread's share of the next mover's hands, a word at a time."""
    _, last_words, arrivals = after.shape
    width = last_words * _BITS
    moved = scratch[thread, : arrivals * width].reshape(arrivals, width)
    rows, counts = np.zeros((_TOPS, width), np.uint64), np.zeros(_TOPS, np.int64)
    tile = np.zeros(_BITS * _LANES, np.uint64)
    tallies = []
    for word in range(thread, layer.shape[1], len(scratch)):
        moved.fill(0)
        tallies.append(
            _step(layer, word, slots, turn, arrival, *seats, rows, rows.ravel(), counts, moved)
        )
        _transpose(moved, word, tile, after)
    return total(tallies)


@kernel
def _step(
    layer: Words,
    word: int,
    slots: Words,
    turn: TurnTable,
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
            seen, size = np.uint64(0), 0
            for last in range(width):
                seen |= rows[top, last]
                size += popcount(rows[top, last] & counted)
            present |= int(seen != 0) << top
            # Take the shadows out of the count, and the games that the mover has won out of play.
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
    """Swaps the bits' seat with the columns' seat, for a few arrivals side by side."""
    index = np.uint64  # Spares numba's check for negative indexes, which stops vectorising.
    for start in range(0, len(moved), _LANES):
        lanes = min(_LANES, len(moved) - start)
        for last_word in range(after.shape[1]):
            for lane in range(lanes):
                for row in range(_BITS):
                    column = index(last_word * _BITS + row)
                    tile[index(row * _LANES + lane)] = moved[index(start + lane), column]
            # Swap the off-diagonal halves, then the quarters within each, down to single bits.
            half, mask = _BITS // 2, np.uint64(0xFFFF_FFFF)
            while half:
                shift, span = index(half), index(half * _LANES)
                for block in range(0, _BITS * _LANES, 2 * half * _LANES):
                    for upper in range(index(block), index(block) + span):
                        swapped = (tile[upper] >> shift ^ tile[upper + span]) & mask
                        tile[upper] ^= swapped << shift
                        tile[upper + span] ^= swapped
                half //= 2
                mask ^= mask << np.uint64(half)
            for row in range(min(_BITS, len(after) - word * _BITS)):
                hand = index(word * _BITS + row)
                for lane in range(lanes):
                    after[hand, last_word, index(start + lane)] = tile[index(row * _LANES + lane)]
