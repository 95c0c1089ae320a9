"""Runs the sweep of every two-player deal, and reads the census from it."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from verify import budget
from verify.cards import NUMBERS
from verify.delkonge.card_effects import TOPS
from verify.delkonge.kernels import census_sweep, census_tables, census_weigh
from verify.delkonge.kernels.census_sweep import Layer
from verify.delkonge.kernels.census_tables import HandSet, Steps
from verify.delkonge.kernels.census_weigh import Totals
from verify.delkonge.kernels.tables import MOVES, Integers
from verify.delkonge.notation import format_hand, format_move, format_position
from verify.delkonge.results import Census, CopiesHeld, Opening, Unbeatable
from verify.delkonge.rules import Move, Position, Readings
from verify.engines.compiled import jit
from verify.errors import BadInput, LimitReached
from verify.files import MIB

MOST_EXAMPLES = 10
"""How many unbeatable hands a census lists."""


@dataclass(frozen=True)
class Solved:
    """Every deal of one hand size."""

    hand_size: int
    dealt: HandSet
    openings: Steps
    layer: Layer

    def winning_moves(self, deal: Position) -> tuple[Move, ...]:
        """The openings by which the starter forces a win."""
        codes = [census_tables.code_of(hand) for hand in deal.hands]
        is_start = (len(codes), deal.top, deal.turn) == (2, None, 1)
        if not is_start or not np.isin(codes, self.dealt.codes).all():
            raise BadInput(
                f"{format_position(deal)} is not in the census. "
                f"Give the start of a game for two with hand size {self.hand_size} and no jokers."
            )
        starter, second = np.searchsorted(self.dealt.codes, codes).tolist()
        return tuple(
            MOVES[self.openings.move[step]]
            for step in np.flatnonzero(self.openings.hand == starter)
            if census_weigh.wins(self.layer, int(self.openings.arrival[step]), second)
        )

    def census(self) -> Census:
        budget.checkpoint("every deal solved, but not yet counted")
        with jit.threads() as threads:
            totals = census_weigh.weigh(self.dealt, self.openings, self.layer, threads)
        return Census(
            self.hand_size,
            deals=int(totals.deals.sum()),
            distinct_deals=totals.distinct_deals,
            starter_wins=int(totals.by_starter.sum()),
            distinct_hands=len(self.dealt.codes),
            unbeatable_starter=self._unbeatable(totals, lost=totals.deals - totals.by_starter),
            unbeatable_second=self._unbeatable(totals, lost=totals.by_second),
            holdings=self._holdings(totals),
            openings=self._openings(totals),
        )

    def _unbeatable(self, totals: Totals, lost: Integers) -> Unbeatable:
        found = np.flatnonzero(lost == 0)
        hands = map(census_tables.hand_of, self.dealt.codes[found].tolist())
        likeliest = sorted(zip((-totals.deals[found]).tolist(), hands, strict=True))
        examples = tuple(format_hand(hand) for _, hand in likeliest[:MOST_EXAMPLES])
        return Unbeatable(len(found), int(totals.deals[found].sum()), examples)

    def _holdings(self, totals: Totals) -> tuple[CopiesHeld, ...]:
        return tuple(
            CopiesHeld(rank, copies, int(totals.deals @ holds), int(totals.by_starter @ holds))
            for rank, held in zip(NUMBERS, census_weigh.numbers_held(self.dealt).T, strict=True)
            for copies in np.unique(held).tolist()
            for holds in [held == copies]
        )

    def _openings(self, totals: Totals) -> tuple[Opening, ...]:
        deals = totals.deals[self.openings.hand]
        openings = [
            Opening(format_move(move), int(deals @ opens), int(totals.by_opening @ opens))
            for column, move in enumerate(MOVES)
            if (opens := self.openings.move == column).any()
        ]
        return tuple(sorted(openings, key=lambda o: -Fraction(o.starter_wins, o.deals)))


def solve(hand_size: int, readings: Readings) -> Solved:
    hand_sets = census_tables.hand_sets(hand_size, readings)
    needed = census_sweep.bytes_needed(hand_sets)
    try:
        budget.reserve(needed)
    except LimitReached as limit:
        reason = f"{limit.reason} (about {needed / MIB:,.0f} MiB for the positions alone)"
        raise budget.give_up(reason) from None
    with jit.threads() as threads:
        layer = census_sweep.after_opening(hand_sets, threads)
    steps = hand_sets[0].steps
    on_empty_table = np.flatnonzero(steps.tops & 1 << TOPS.index(None))
    return Solved(hand_size, hand_sets[0], Steps(*(part[on_empty_table] for part in steps)), layer)
