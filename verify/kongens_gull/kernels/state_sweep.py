"""Counts the states of round 1, one sum of gold drawn at a time.

Each multiset of gold has a set of states, which follows from the sets of the multisets with one
card less: its *origins*. Very many multisets have the same origins, and are worked on as one.
"""

from functools import partial
from itertools import pairwise
from math import comb
from typing import NamedTuple

import numpy as np

from verify import budget
from verify.engines.compiled.jit import Threads
from verify.files import MIB
from verify.kongens_gull.kernels import state_sets as bits
from verify.kongens_gull.kernels import tables
from verify.kongens_gull.kernels.multisets import multisets
from verify.kongens_gull.kernels.state_sets import ABSENT, BITS, LANES, QUARTERS, Numbers, Words
from verify.kongens_gull.kernels.tables import Integers
from verify.kongens_gull.rules import Readings, Setup

_TASK_WORDS = 1 << 17
_FEWEST_TO_SPLIT = 4096
_UNSHARED = 0.95
"""With this share of a wide layer's sets distinct, the wider layers will share little too."""


class _Layer(NamedTuple):
    """The distinct sets for one sum of gold, as they are just before a card is drawn."""

    cells: Integers
    rows: Words
    union: Words
    """Of all the rows."""


class _Step(NamedTuple):
    """The rules that lead to a layer, as the kernels take them."""

    cells: Integers
    draws: list[tuple[int, Words, Words]]
    """The index of a rank, the rows that it is drawn from, and its moves."""
    departures: tuple[Words, Words]


class Sweep:
    def __init__(self, setup: Setup, readings: Readings, threads: Threads) -> None:
        self.players, self.threads = setup.players, threads
        self.gold = multisets(setup.gold)
        self.most_remainder = tables.most_remainder(setup.gold, setup.players, readings)
        self.tables = tables.build(readings, self.most_remainder)
        self.cell_shape = (setup.players + 1, self.most_remainder + 1, self.gold.total // BITS + 1)
        ranks = sum(copies > 0 for copies in setup.guards)
        self.weights = np.array([comb(ranks, showing) for showing in range(QUARTERS)])
        self.newest_matters = readings.after_guard == "kept"
        self.layers: dict[int, _Layer] = {}
        budget.reserve(int(self.gold.starts[-1]) * np.dtype(np.int32).itemsize)
        self.set_of = np.zeros(self.gold.starts[-1], np.int32)  # A multiset's row in its layer.

    def count(self) -> int:
        states = self._start()
        for total in range(1, self.gold.total + 1):
            if self.gold.with_sum(total):
                states += self._advance(total)
                self._look_ahead(total)
            self.layers.pop(total - int(self.gold.ranks[-1]), None)
            budget.checkpoint(f"{states:,} states, with up to {total} gold drawn")
        return states

    def _start(self) -> int:
        first = self._cell(np.array([self.players]), 0, 0)
        step = self._step(first, [])
        before_card = (step.cells == first).astype(np.uint64)[None]
        blocks = np.zeros((1, len(step.cells), LANES), np.uint64)
        counts = bits.complete(
            blocks, step.departures, self.weights, self.newest_matters, before_card
        )
        self.layers[0] = _Layer(step.cells, before_card, before_card[0])
        return int(counts[0])

    def _advance(self, total: int) -> int:
        """Makes the layer for this sum, and returns its number of states."""
        step = self._step_to(total)
        found = self.threads.map(partial(self._origins, total), self._highs(total))
        origins, origins_of = _joined(found)
        size = LANES * (_TASK_WORDS // (LANES * len(step.cells)) + 1)
        tasks = np.split(origins.view(np.int32), range(size, len(origins), size))
        made = self.threads.map(partial(self._sets, step), tasks)
        rows, row_of = _joined([(rows, numbers) for rows, numbers, _ in made])
        self.layers[total] = _Layer(step.cells, rows, np.bitwise_or.reduce(rows))
        self.set_of[self.gold.starts[total] : self.gold.starts[total + 1]] = row_of[origins_of]
        return int(np.concatenate([counts for _, _, counts in made]) @ np.bincount(origins_of))

    def _highs(self, total: int) -> list[Integers]:
        """The high parts in runs, one for each core, with about as many multisets in each."""
        first, size = self.gold.first[total], self.gold.with_sum(total)
        runs = budget.cores() if size >= _FEWEST_TO_SPLIT else 1
        cuts = np.searchsorted(first, first[0] + np.arange(runs) * size // runs)
        return [np.arange(*ends) for ends in pairwise(sorted({*cuts.tolist(), len(first)}))]

    def _origins(self, total: int, highs: Integers) -> tuple[Words, Numbers]:
        first = np.append(self.gold.first[total], self.gold.starts[total + 1])
        words = (len(self.gold.ranks) + 1) // 2
        origins = np.full((first[highs[-1] + 1] - first[highs[0]], 2 * words), ABSENT, np.int32)
        bits.origins(self.gold, total, highs, self.set_of, origins)
        rows = origins.view(np.uint64)
        numbers, found = bits.distinct(rows)
        return rows[:found], numbers

    def _sets(self, step: _Step, origins: Numbers) -> tuple[Words, Numbers, Integers]:
        blocks = np.zeros((-(-len(origins) // LANES), len(step.cells), LANES), np.uint64)
        for card, rows, moves in step.draws:
            bits.draw_gold(rows, origins[:, card].copy(), moves, blocks)
        before_card = np.zeros((len(origins), len(step.cells)), np.uint64)
        counts = bits.complete(
            blocks, step.departures, self.weights, self.newest_matters, before_card
        )
        numbers, found = bits.distinct(before_card)
        return before_card[:found].copy(), numbers, counts

    def _look_ahead(self, total: int) -> None:
        """Gives up now on what would fill the memory later."""
        rows, size = self.layers[total].rows, self.gold.with_sum(total)
        if size < _FEWEST_TO_SPLIT or len(rows) < _UNSHARED * size:
            return
        kept = np.convolve(np.diff(self.gold.starts)[total:], np.ones(self.gold.ranks[-1])).max()
        needed = kept * rows.nbytes / size
        if needed > budget.bytes_left() + sum(each.rows.nbytes for each in self.layers.values()):
            raise budget.give_up(
                "under these rules nearly every set of gold cards has states of its own, which "
                f"would take over {needed / MIB:,.0f} MiB, more than there is room for"
            )

    def _cell(self, inside: Integers, remainder: Integers | int, word: Integers | int) -> Integers:
        return np.asarray(np.ravel_multi_index((inside, remainder, word), self.cell_shape))

    def _step_to(self, total: int) -> _Step:
        draws = [
            (card, layer.rows, self._moves(layer, rank))
            for card, rank in enumerate(self.gold.ranks.tolist())
            if (layer := self.layers.get(total - rank))
        ]
        targets = np.concatenate([moves[:, 1] for _, _, moves in draws]).astype(np.int64)
        step = self._step(targets, draws)
        for _, _, moves in draws:
            moves[:, 1] = np.searchsorted(step.cells, moves[:, 1].astype(np.int64))
        return step

    def _moves(self, layer: _Layer, rank: int) -> Words:
        """Those that some set has a bit for. Their targets are cells, and not yet columns."""
        inside, remainder, word = np.unravel_index(layer.cells, self.cell_shape)
        words, up = np.divmod(self.tables.gold_each[inside, rank, remainder], BITS)
        # A remainder past the bound would take a card that is already drawn, so no set gets there.
        left = self.tables.gold_remainder[inside, rank, remainder].clip(max=self.most_remainder)
        target = self._cell(inside, left, word + words)
        fitting = ((1 << (BITS - up)) - 1).astype(np.uint64) * bits.EACH_QUARTER
        source, none = np.arange(len(up)), np.zeros_like(up)
        within = (source, target, fitting.view(np.int64), up, none)
        spilling = (source, target + 1, (~fitting).view(np.int64), none, BITS - up)
        moves: Words = np.concatenate([within, spilling], axis=1).T.copy().view(np.uint64)
        used: Words = moves[layer.union[moves[:, 0]] & moves[:, 2] != 0]
        return used

    def _step(self, drawn_to: Integers, draws: list[tuple[int, Words, Words]]) -> _Step:
        """Adds the cells that leavers reach, in the choices until the next gold card."""
        cells, pairs = np.unique(drawn_to), []
        for after_gold in (True, *[False] * (QUARTERS - 1)):
            pairs.append(self._departures(cells, after_gold))
            cells = np.unique(pairs[-1][:, 1])
        columns = [np.searchsorted(cells, each).astype(np.uint64) for each in pairs]
        return _Step(cells, draws, (columns[-1], columns[0]))

    def _departures(self, cells: Integers, after_gold: bool) -> Integers:
        """Pairs of cells, for every number of leavers from none to all but one."""
        inside, remainder, word = np.unravel_index(cells, self.cell_shape)
        source, leavers = np.nonzero(np.arange(self.players) < inside[:, None])
        left = self.tables.leaver_remainder[int(after_gold), leavers, remainder[source]]
        target = self._cell(inside[source] - leavers, left, word[source])
        return np.stack([cells[source], target], axis=1)


def _joined(parts: list[tuple[Words, Numbers]]) -> tuple[Words, Numbers]:
    """Each part has distinct rows, and numbers that point to them. The same for all together."""
    budget.reserve(sum(rows.nbytes for rows, _ in parts))
    rows = np.concatenate([rows for rows, _ in parts])
    moved, found = bits.distinct(rows)
    rows.resize((found, rows.shape[1]), refcheck=False)
    starts = np.cumsum([0, *(len(rows) for rows, _ in parts[:-1])])
    return rows, np.concatenate(
        [moved[start:][numbers] for start, (_, numbers) in zip(starts, parts, strict=True)]
    )
