"""Backward induction over all pairs of hands, with one bit for each position.

A layer is the positions after some number of moves. A bit is set if the player who has just moved
can force a win. The bits lie in square *tiles*, one for each block of that player and each strip of
the player to move. A row is an arrival, and hand `h` of the strip is bit `h // 8` of word `h % 8`.

A move does the same whatever the other player holds, so it is one operation on a whole row. Then
the players change roles, which is a transpose of the tile. A strip of one layer is all that is read
to make the same strip's blocks in the layer before, so its tiles are used again at once.
"""

from collections import deque
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from verify import budget
from verify.delkonge.kernels.census_tables import STRIP, Answers, HandSet, Indices, answers
from verify.delkonge.kernels.tables import Integers
from verify.engines.compiled.jit import Threads, kernel

Words = NDArray[np.uint64]

BITS = 64
ROW_WORDS = STRIP // BITS
TILE_WORDS = STRIP * ROW_WORDS
_LINE_BYTES = STRIP // 8
_ALL = ~np.uint64(0)


class Layer(NamedTuple):
    words: Words
    tiles: Integers
    """By strip and block, where in `words` the tile begins."""


def bytes_needed(hand_sets: list[HandSet]) -> int:
    return _most_tiles(hand_sets) * STRIP * _LINE_BYTES


def after_opening(hand_sets: list[HandSet], threads: Threads) -> Layer:
    """The layer after the starter's first move."""
    words = _aligned(_most_tiles(hand_sets) * TILE_WORDS)
    free = deque(range(0, len(words), TILE_WORDS))
    pairs = list(_layers(hand_sets))
    # The player to move in the last layer has no step to take, so nothing later is read.
    later = np.empty((hand_sets[-1].strips, 0), np.int64)
    for done, (moved, to_move) in enumerate(pairs):
        budget.checkpoint(f"{done} of {len(pairs)} layers, from the end of the game")
        tiles = np.empty((to_move.strips, np.count_nonzero(moved.blocks)), np.int64)
        solve = partial(_solve_strip, Layer(words, later), tiles, free, moved, answers(to_move))
        threads.map(solve, range(moved.strips))
        later = tiles
    return Layer(words, later)


def _layers(hand_sets: list[HandSet]) -> Iterator[tuple[HandSet, HandSet]]:
    """Yields the hand sets of the last mover and of the next one, last layer first."""
    for moves in range(2 * (len(hand_sets) - 1), 0, -1):
        yield hand_sets[(moves + 1) // 2], hand_sets[moves // 2]


def _most_tiles(hand_sets: list[HandSet]) -> int:
    """Bounds the tiles in use at once. Each thread may hold a strip that it has not freed yet."""
    most = read_by_strip = 0
    for moved, to_move in _layers(hand_sets):
        written = np.cumsum(moved.blocks.sum(axis=1)) * to_move.strips
        unread = np.minimum(np.arange(moved.strips)[::-1] + budget.cores(), moved.strips)
        most = max(most, int((written + unread * read_by_strip).max()))
        read_by_strip = int(np.count_nonzero(moved.blocks))
    return most


def _aligned(size: int) -> Words:
    """Words that begin on a cache line, so that no row lies across two."""
    words = np.empty(size + ROW_WORDS, np.uint64)
    return words[-words.ctypes.data % _LINE_BYTES // words.itemsize :][:size]


def _solve_strip(
    later: Layer, tiles: Integers, free: deque[int], moved: HandSet, replies: Answers, strip: int
) -> None:
    tops = np.flatnonzero(moved.blocks[strip])
    taken = np.array([[free.pop() for _ in tops] for _ in tiles])
    _fill(later.words, later.tiles[strip], taken, tops, *replies, _aligned(TILE_WORDS))
    free.extend(later.tiles[strip].tolist())
    first_block = np.count_nonzero(moved.blocks[:strip])
    tiles[:, first_block : first_block + len(tops)] = taken


@kernel
def _fill(
    words: Words,
    later: Integers,
    taken: Integers,
    tops: Integers,
    first: Integers,
    row: Indices,
    arrival: Indices,
    tile: Words,
) -> None:
    """A player who has left a top wins unless some answer to it wins."""
    for strip in range(len(taken)):
        for column, top in enumerate(tops):
            tile[:] = _ALL
            # Unsigned indices spare numba its test for negative ones.
            for step in range(np.uint64(first[top, strip]), np.uint64(first[top, strip + 1])):
                block, place = divmod(np.int64(arrival[step]), STRIP)
                source, target = later[block] + place * ROW_WORDS, row[step] * ROW_WORDS
                for word in range(ROW_WORDS):
                    tile[np.uint64(target + word)] &= ~words[np.uint64(source + word)]
            _transpose(tile, words[taken[strip, column] :])


@kernel
def _transpose(tile: Words, target: Words) -> None:
    """First the bits of 64 interleaved squares side by side, and then the squares themselves."""
    _swap_quarters(tile, 32, np.uint64(0x00000000FFFFFFFF))
    _swap_quarters(tile, 16, np.uint64(0x0000FFFF0000FFFF))
    _swap_quarters(tile, 8, np.uint64(0x00FF00FF00FF00FF))
    _swap_quarters(tile, 4, np.uint64(0x0F0F0F0F0F0F0F0F))
    _swap_quarters(tile, 2, np.uint64(0x3333333333333333))
    _swap_quarters(tile, 1, np.uint64(0x5555555555555555))
    for start in range(0, TILE_WORDS, ROW_WORDS * ROW_WORDS):
        for row in range(ROW_WORDS):
            for word in range(ROW_WORDS):
                moved = tile[np.uint64(start + word * ROW_WORDS + row)]
                target[np.uint64(start + row * ROW_WORDS + word)] = moved


@kernel
def _swap_quarters(tile: Words, side: int, low_bits: np.uint64) -> None:
    span, shift = side * ROW_WORDS * ROW_WORDS, np.uint64(side)
    for start in range(0, TILE_WORDS, 2 * span):
        for offset in range(span):
            upper, lower = np.uint64(start + offset), np.uint64(start + span + offset)
            above, below = tile[upper], tile[lower]
            differing = (above >> shift ^ below) & low_bits
            tile[upper], tile[lower] = above ^ differing << shift, below ^ differing
