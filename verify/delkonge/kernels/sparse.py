"""A sweep that lists the combinations of hands that occur. It suits any number of players.

A layer is a sorted array of cells, each one combination of hands with all its tops:

    | last mover's hand | ... | next mover's hand | mover's hand | mask of tops |

Cells that differ only in the mover's hand lie together, and no others can lead to the same cell.
So a small scratch row finds all duplicates, with no hash table. The mover's new hand goes to the
front, and one stable counting sort on it puts the layer in order for the next mover.
"""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise

import numpy as np

from verify import budget
from verify.delkonge.card_effects import TOPS
from verify.delkonge.kernels.tables import Integers, Tables, TurnTable
from verify.delkonge.kernels.tally import NO_GAME, TurnCount, total
from verify.engines.compiled.jit import Threads, kernel, popcount

_TOP_BITS = len(TOPS)
_ALL_TOPS = (1 << _TOP_BITS) - 1
_CELL_BYTES = 8
_CELLS_PER_TASK = 1 << 17

# The rows of the array that describes the other seats, from the next mover to the last.
_WIDTH, _OUTS = 0, 1


def sweep(tables: Tables, threads: Threads) -> Iterator[TurnCount]:
    """One tally for each turn."""
    seats = tables.seats
    # At most 42 bits in all, since one deck has to supply every hand.
    widths = [
        max(turn.hands_after for turn in tables.turns[seat::seats]).bit_length()
        for seat in range(seats)
    ]
    outs = [0] * seats
    cells = np.array([1 << tables.top])
    for number, turn in enumerate(tables.turns):
        mover = number % seats
        others = [(mover + step) % seats for step in range(1, seats)]
        layout = np.array([[widths[seat] for seat in others], [outs[seat] for seat in others]])
        expand = partial(_expand, turn, widths[mover], layout, tables.moves_made[others])
        pieces = threads.map(expand, _split(cells, _TOP_BITS + widths[mover]))
        del cells
        yield total([tally for _, _, tally in pieces])
        cells = _merge(pieces, _TOP_BITS + sum(widths) - widths[mover], threads)
        del pieces
        if not len(cells):
            return
        outs[mover] = turn.outs_after


def _split(cells: Integers, low_bits: int) -> list[Integers]:
    """Tasks of about equal size, never parting cells that differ only in `low_bits`."""
    starts = np.searchsorted(cells, cells[::_CELLS_PER_TASK] >> low_bits << low_bits)
    return [cells[start:end] for start, end in pairwise([*starts, len(cells)]) if start < end]


def _expand(
    turn: TurnTable, width: int, layout: Integers, moves_made: Integers, cells: Integers
) -> tuple[Integers, Integers, TurnCount]:
    """The cells that these lead to, how many of them have each new hand, and the tally."""
    # Only the pages that are written to take up memory.
    found = np.empty(len(cells) * int(np.diff(turn.first).max()), np.int64)
    sizes, tops, touched = np.zeros((3, turn.hands_after + 1), np.int64)
    tally = _step(cells, turn, width, layout, moves_made, found, sizes, tops, touched)
    return found[: sizes.sum()].copy(), sizes, TurnCount(*tally)


def _merge(
    pieces: list[tuple[Integers, Integers, TurnCount]], shift: int, threads: Threads
) -> Integers:
    sizes = np.array([sizes for _, sizes, _ in pieces])
    by_hand = sizes.T.ravel()
    starts = (np.cumsum(by_hand) - by_hand).reshape(-1, len(pieces)).T.copy()
    if len(pieces) > 1:
        budget.reserve(int(by_hand.sum()) * _CELL_BYTES)
    cells = np.empty(by_hand.sum(), np.int64)
    threads.map(lambda i: _scatter(pieces[i][0], shift, starts[i], cells), range(len(pieces)))
    return cells


@kernel
def _step(
    cells: Integers,
    turn: TurnTable,
    width: int,
    layout: Integers,
    moves_made: Integers,
    found: Integers,
    sizes: Integers,
    tops: Integers,
    touched: Integers,
) -> tuple[int, int, int, int]:
    # Unsigned indexes spare numba's check for negative ones.
    index = np.uint64
    positions, moves, fewest, most = 0, 0, NO_GAME, -NO_GAME
    front = _TOP_BITS
    for seat in range(layout.shape[1]):
        front += layout[_WIDTH, seat]
    at = written = 0
    while at < len(cells):
        others = rest = cells[at] >> (_TOP_BITS + width)
        counted, won, measured, losers_moves = True, True, True, 0
        for seat in range(layout.shape[1]):
            hand = rest & ((1 << layout[_WIDTH, seat]) - 1)
            rest >>= layout[_WIDTH, seat]
            if hand >= layout[_OUTS, seat]:
                won = False
            elif hand == 0:
                measured = False
            else:
                counted = False
                losers_moves += moves_made[seat, hand]
        if won and measured:
            fewest, most = min(fewest, losers_moves), max(most, losers_moves)

        reached = 0
        while at < len(cells) and cells[index(at)] >> (_TOP_BITS + width) == others:
            mask = cells[index(at)] & _ALL_TOPS
            hand = cells[index(at)] >> _TOP_BITS & ((1 << width) - 1)
            at += 1
            positions += popcount(mask) * (counted & (hand >= turn.outs))
            if won:
                continue
            # No branch depends on the cards here: a misprediction costs more than a wasted step.
            for step in range(index(turn.first[index(hand)]), index(turn.first[index(hand + 1)])):
                legal = mask & turn.tops[step]
                moves += popcount(legal) * (counted & turn.is_move[step])
                after = turn.hand[step]
                before = tops[index(after)]
                tops[index(after)] = before | np.int64(legal != 0) << turn.top[step]
                touched[index(reached)] = after
                reached += (before == 0) & (legal != 0)

        for i in range(reached):
            after = touched[i]
            found[index(written + i)] = after << front | others << _TOP_BITS | tops[index(after)]
            sizes[index(after)] += 1
            tops[index(after)] = 0
        written += reached
    return positions, moves, fewest, most


@kernel
def _scatter(piece: Integers, shift: int, starts: Integers, cells: Integers) -> None:
    for cell in piece:
        hand = np.uint64(cell >> shift)
        cells[np.uint64(starts[hand])] = cell
        starts[hand] += 1
