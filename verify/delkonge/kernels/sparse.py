"""A sweep that lists the combinations of hands that occur. It suits any number of players.

The last seat is *packed*: its hands go 64 to a word, one bit each. A cell is a key and such a word.
The key has a field for each seat, with its hand, or for the packed seat the number of the word:

    | last mover | ... | next mover | mover | top |

Another seat's move does the same whatever the packed seat holds, so it is one OR of the word.

A layer is an array of cells. Those that differ only in the mover's field and the top lie together,
and no others can lead to the same cell. So a small scratch row finds all duplicates, with no hash
table. The mover's new field goes to the front, and one stable counting sort on it puts the layer in
order for the next mover.
"""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from verify import budget
from verify.delkonge.card_effects import TOPS
from verify.delkonge.kernels.tables import Integers, Tables, TurnTable
from verify.delkonge.kernels.tally import NO_GAME, TurnCount, total
from verify.engines.compiled.jit import Threads, kernel, popcount

_TOPS = len(TOPS)
_TOP_BITS = _TOPS.bit_length()
_TOP_MASK = (1 << _TOP_BITS) - 1
_WORD_BITS = 6
_BIT_MASK = (1 << _WORD_BITS) - 1
_CELL_BYTES = 16
_CELLS_PER_TASK = 1 << 15
_WORKING_BYTES_PER_STEP = 4 * 8 * _TOPS

# The columns of a layer, and those of the index of successors.
_KEY, _WORD = 0, 1
_START, _END, _MOVES = 0, 1, 2


class _Layout(NamedTuple):
    """How to read one turn's keys. The other seats go from the next mover to the last."""

    packed: bool
    """Whether the mover is the packed seat."""
    width: int
    outs: int
    front: int
    """Where the mover's new field goes."""
    widths: Integers
    others_outs: Integers
    moves_made: Integers
    packed_at: int
    """The packed seat's place among the others."""


class _Piece(NamedTuple):
    """What one task found."""

    cells: Integers
    sizes: Integers
    """How many of the cells have each new field."""
    tally: TurnCount


def sweep(tables: Tables, threads: Threads) -> Iterator[TurnCount]:
    """One tally for each turn."""
    seats = tables.seats
    # At most 42 bits in all, since one deck has to supply every hand.
    widths = [
        max(turn.hands_after for turn in tables.turns[seat::seats]).bit_length()
        for seat in range(seats)
    ]
    widths[-1] = max(widths[-1] - _WORD_BITS, 0)
    outs = [0] * seats
    cells = np.array([[tables.top, 1]])
    for number, turn in enumerate(tables.turns):
        mover = number % seats
        others = [(mover + step) % seats for step in range(1, seats)]
        layout = _Layout(
            packed=mover == seats - 1,
            width=widths[mover],
            outs=turn.outs,
            front=_TOP_BITS + sum(widths) - widths[mover],
            widths=np.array([widths[seat] for seat in others]),
            others_outs=np.array([outs[seat] for seat in others]),
            moves_made=tables.moves_made[others],
            packed_at=seats - 2 - mover,
        )
        index, targets = _successors(turn)
        longest = int((index[:, _END] - index[:, _START]).max())
        fields = (turn.hands_after >> _WORD_BITS * layout.packed) + 1
        expand = partial(_expand, layout, index, targets, longest, fields)
        pieces = threads.map(expand, _split(cells, _TOP_BITS + widths[mover]))
        del cells
        yield total([piece.tally for piece in pieces])
        cells = _merge(pieces, layout.front, threads)
        del pieces
        if not len(cells):
            return
        outs[mover] = turn.outs_after


def _split(cells: Integers, low_bits: int) -> list[Integers]:
    """Tasks of about equal size, never parting cells that differ only in `low_bits`."""
    keys = cells[:, _KEY]
    starts = np.searchsorted(keys, keys[::_CELLS_PER_TASK] >> low_bits << low_bits)
    return [cells[start:end] for start, end in pairwise([*starts, len(cells)]) if start < end]


def _successors(turn: TurnTable) -> tuple[Integers, Integers]:
    """Indexes the turn's steps by hand and top, and lists the hand and top that each leads to."""
    if (working_bytes := turn.tops.size * _WORKING_BYTES_PER_STEP) > 1 << 22:
        budget.reserve(working_bytes)
    step, top = np.nonzero(turn.tops[:, None] >> np.arange(_TOPS) & 1)
    source = np.repeat(np.arange(turn.hands), np.diff(turn.first))[step] << _TOP_BITS | top
    step = step[np.argsort(source, kind="stable")]
    lengths = np.bincount(source, minlength=turn.hands << _TOP_BITS)
    ends = np.cumsum(lengths)
    moves = np.cumsum(np.append(0, turn.is_move[step]))
    index = np.column_stack((ends - lengths, ends, moves[ends] - moves[ends - lengths]))
    return index, turn.hand[step] << _TOP_BITS | turn.top[step]


def _expand(
    layout: _Layout, index: Integers, targets: Integers, longest: int, fields: int, cells: Integers
) -> _Piece:
    """Plays the turn. No position has over `longest` steps, and new fields are below `fields`."""
    # Only the pages that are written to take up memory.
    found = np.empty((longest * (_bits(cells) if layout.packed else len(cells)), 2), np.int64)
    sizes = np.zeros(fields, np.int64)
    words, touched = np.zeros((2, fields << _TOP_BITS), np.int64)
    tally = _step(cells, layout, index, targets, found, sizes, words, touched)
    return _Piece(found[: sizes.sum()].copy(), sizes, TurnCount(*tally))


def _merge(pieces: list[_Piece], shift: int, threads: Threads) -> Integers:
    by_field = np.array([piece.sizes for piece in pieces]).T.ravel()
    starts = (np.cumsum(by_field) - by_field).reshape(-1, len(pieces)).T.copy()
    if len(pieces) > 1:
        budget.reserve(int(by_field.sum()) * _CELL_BYTES)
    cells = np.empty((by_field.sum(), 2), np.int64)
    threads.map(lambda i: _scatter(pieces[i].cells, shift, starts[i], cells), range(len(pieces)))
    return cells


@kernel
def _bits(cells: Integers) -> int:
    bits = 0
    for i in range(len(cells)):
        bits += popcount(cells[i, _WORD])
    return bits


@kernel
def _step(
    cells: Integers,
    layout: _Layout,
    index: Integers,
    targets: Integers,
    found: Integers,
    sizes: Integers,
    words: Integers,
    touched: Integers,
) -> tuple[int, int, int, int]:
    place = np.uint64  # Unsigned indexes spare numba's check for negative ones.
    positions, moves, fewest, most = 0, 0, NO_GAME, -NO_GAME
    low_bits = _TOP_BITS + layout.width
    at = written = 0
    while at < len(cells):
        others = rest = cells[place(at), _KEY] >> low_bits
        # Masks of the bits that have no shadow, and of those where all the others are out.
        counted, won = -1, -1
        measured, losers_moves = True, 0
        for seat in range(len(layout.widths)):
            field = rest & ((1 << layout.widths[seat]) - 1)
            rest >>= layout.widths[seat]
            if seat == layout.packed_at:
                # A seat has fewer than 64 ways to be out, so they all lie in its first word.
                out_bits = ((1 << layout.others_outs[seat]) - 1) * (field == 0)
                counted &= ~out_bits | 1
                won &= out_bits
            elif field >= layout.others_outs[seat]:
                won = 0
            elif field == 0:
                measured = False
            else:
                counted = 0
                losers_moves += layout.moves_made[seat, field]

        reached = ended = 0
        while at < len(cells) and cells[place(at), _KEY] >> low_bits == others:
            source = cells[place(at), _KEY] & ((1 << low_bits) - 1)
            word = cells[place(at), _WORD]
            at += 1
            ended |= word & won
            if layout.packed:
                first, top = source >> _TOP_BITS << _WORD_BITS, source & _TOP_MASK
                positions += popcount(word & counted & (-1 << (0 if first else layout.outs)))
                word &= ~won
                while word:
                    source = (first + popcount(~word & (word - 1))) << _TOP_BITS | top
                    word &= word - 1
                    moves += index[place(source), _MOVES] & counted
                    start, end = index[place(source), _START], index[place(source), _END]
                    for step in range(place(start), place(end)):
                        hand = targets[step] >> _TOP_BITS
                        target = place(hand >> _WORD_BITS << _TOP_BITS | targets[step] & _TOP_MASK)
                        touched[place(reached)] = target
                        reached += words[target] == 0
                        words[target] |= 1 << (hand & _BIT_MASK)
            else:
                positions += popcount(word & counted) * (source >> _TOP_BITS >= layout.outs)
                word &= ~won
                if word:
                    moves += index[place(source), _MOVES] * popcount(word & counted)
                    start, end = index[place(source), _START], index[place(source), _END]
                    for step in range(place(start), place(end)):
                        target = place(targets[step])
                        touched[place(reached)] = target
                        reached += words[target] == 0
                        words[target] |= word

        if ended and measured:
            if layout.packed:
                fewest, most = min(fewest, losers_moves), max(most, losers_moves)
            else:
                for shadow in range(1, layout.others_outs[layout.packed_at]):
                    if ended >> shadow & 1:
                        made = losers_moves + layout.moves_made[layout.packed_at, shadow]
                        fewest, most = min(fewest, made), max(most, made)

        for i in range(reached):
            field, top = touched[i] >> _TOP_BITS, touched[i] & _TOP_MASK
            found[place(written + i), _KEY] = field << layout.front | others << _TOP_BITS | top
            found[place(written + i), _WORD] = words[place(touched[i])]
            words[place(touched[i])] = 0
            sizes[place(field)] += 1
        written += reached
    return positions, moves, fewest, most


@kernel
def _scatter(piece: Integers, shift: int, starts: Integers, cells: Integers) -> None:
    for i in range(len(piece)):
        field = np.uint64(piece[i, _KEY] >> shift)
        to = np.uint64(starts[field])
        cells[to, _KEY], cells[to, _WORD] = piece[i, _KEY], piece[i, _WORD]
        starts[field] += 1
