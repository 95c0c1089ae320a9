"""Best play for one player alone, exactly, over one to four rounds.

A *situation* is a round with its guards and jokers, on the table and in the deck. The rules say
how situations follow each other, and each is solved for every multiset of gold that can be left.
With little gold left the best choice no longer depends on which cards it is, and the value is a
straight line in their sum. Only the multisets above that stretch are stored.
"""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from verify import budget
from verify.cards import JOKER
from verify.errors import BadInput
from verify.kongens_gull import rules
from verify.kongens_gull.kernels.tables import Floats
from verify.kongens_gull.moments import TIE
from verify.kongens_gull.rules import GOLD, GUARDS, STANDARD, Phase, Readings, Setup, Table

_Key = tuple[int, int, int, tuple[tuple[int, int], ...]]


@dataclass(frozen=True)
class SoloResult:
    value: float
    """Expected gold from all the rounds."""
    exploitability: float
    """A bound on what other play gains: each round's largest Bellman residual times its cards."""
    thresholds: tuple[int | None, ...]
    """The least gold from which to leave in round 1, with one, two and three guards showing.

    None where best play never leaves, or where the gold held does not decide it.
    """


def solve(setup: Setup, readings: Readings = STANDARD) -> SoloResult:
    """Maximises the gold from all of `setup.rounds`. A tie means stay."""
    if setup.players != 1:
        raise BadInput(f"This solver is for one player, not {setup.players}. Use --players 1.")
    solver = _Solver(setup, readings)
    table = rules.start(setup)
    first = solver.round(table._replace(deck=tuple(c for c in table.deck if c not in GOLD)))
    cards = len(setup.deck) + setup.jokers * len(rules.JOKER_ROUNDS)
    return SoloResult(first.value, cards * sum(solver.residuals.values()), tuple(first.thresholds))


class _Round(NamedTuple):
    value: float
    """Of this round and those after it."""
    thresholds: list[int | None]


class _Situation(NamedTuple):
    guards: int
    line: Floats
    """The value with no gold left, and its slope."""
    least: int
    """The value is on the line while less gold than this is left."""
    excess: Floats
    """Over the line, for the multisets from there on."""
    leaves: NDArray[np.bool_]
    """[gold left]: whether best play ever leaves there."""
    stays: NDArray[np.bool_]
    opening: float
    """What staying is worth before any gold has come."""


class _Solver:
    """Solves situations, whose tables hold no gold: a lone player gets each gold card whole."""

    def __init__(self, setup: Setup, readings: Readings) -> None:
        from verify.kongens_gull.kernels.multisets import multisets

        self.setup, self.readings = setup, readings
        self.gold = multisets(
            tuple(rules.share_gold(rank, 0, 1, readings).each for rank in setup.gold)
        )
        self.left = np.arange(self.gold.total + 1)
        self.possible = np.diff(self.gold.starts) > 0
        self.rounds: dict[_Key, _Round] = {}
        self.residuals: dict[int, float] = {}

    def round(self, table: Table) -> _Round:
        if (key := _key(table)) not in self.rounds:
            solved: dict[_Key, _Situation] = {}
            value = self._situation(table, solved).opening
            thresholds = [
                self._threshold([each for each in solved.values() if each.guards == guards])
                for guards in range(1, len(GUARDS) + 1)
            ]
            self.rounds[key] = _Round(value, thresholds)
        return self.rounds[key]

    def _later_rounds(self, table: Table) -> float:
        if table.round == self.setup.rounds:
            return 0.0
        return self.round(rules.next_round(table._replace(banked=(0,)), self.setup)).value

    def _situation(self, table: Table, solved: dict[_Key, _Situation]) -> _Situation:
        if (key := _key(table)) not in solved:
            gone = rules.choose(table, table.inside, self.readings)
            leaving = np.array([self.gold.total + gone.banked[0] + self._later_rounds(gone), -1.0])
            caught, following = 0.0, []
            for rank, copies in Counter(table.deck).items():
                after = rules.draw(table, rank, self.readings)
                if after.phase is Phase.ENDED:
                    caught += copies * self._later_rounds(after)
                else:
                    following.append((copies, self._situation(after, solved)))
            budget.checkpoint(f"{len(self.rounds)} of the decks that a round can start with")
            solved[key] = self._induct(table, leaving, caught, following)
        return solved[key]

    def _induct(
        self, table: Table, leaving: Floats, caught: float, following: list[tuple[int, _Situation]]
    ) -> _Situation:
        from verify.kongens_gull.kernels.solo import add_multiple, induct

        others = sum((n * after.line for n, after in following), np.array([caught, 0.0]))
        line, leave, holds = self._line(len(table.deck), leaving, others)
        least = min(
            [self.gold.total, *self.left[~holds][:1], *(after.least for _, after in following)]
        )
        size = int(self.gold.starts[-1] - self.gold.starts[least])
        budget.reserve(size * line.itemsize)
        excess = np.zeros(size)
        for copies, after in following:
            add_multiple(excess[-len(after.excess) :], copies, after.excess)
        on_line = self.possible & (self.left < least)
        leaves, stays = on_line & leave, on_line & (not leave)
        base, gone, rest = map(self._along, (line, leaving, others))
        opening, residual = induct(
            self.gold, int(least), len(table.deck), base, gone, rest, excess, TIE, leaves, stays
        )
        self.residuals[table.round] = max(
            self.residuals.get(table.round, 0.0),
            residual,
            float((gone - base)[on_line].max(initial=0.0)),
        )
        return _Situation(len(table.guards), line, int(least), excess, leaves, stays, opening)

    def _line(
        self, other_cards: int, leaving: Floats, others: Floats
    ) -> tuple[Floats, bool, NDArray[np.bool_]]:
        """The value of always making the choice that is best with no gold left.

        Also whether that choice is to leave, and for which sums it meets Bellman's equation.
        On a line, the gold cards together change the value by -slope * (gold left), however
        many they are, so the equation is one in the sum alone.
        """
        gain = self._along(other_cards * leaving - others) - self.left
        if gain[0] > TIE * other_cards:
            return leaving, True, gain > TIE * (other_cards + len(self.setup.gold))
        at_the_end = others[0] / other_cards if other_cards else leaving[0]
        staying = np.array([at_the_end, others[1] / (other_cards + 1)])
        return staying, False, self._along(leaving - staying) <= TIE

    def _along(self, line: Floats) -> Floats:
        values: Floats = line[0] + line[1] * self.left
        return values

    def _threshold(self, situations: list[_Situation]) -> int | None:
        leaves = [left for each in situations for left in self.left[each.leaves]]
        stays = [left for each in situations for left in self.left[each.stays]]
        if not leaves or (stays and min(stays) <= max(leaves)):
            return None
        return self.gold.total - int(max(leaves))


def _key(table: Table) -> _Key:
    """Guards differ only in how many of them there are, and where."""
    guards = sorted((table.drawn.count(guard), table.deck.count(guard)) for guard in GUARDS)
    return table.round, table.jokers, table.deck.count(JOKER), tuple(guards)
