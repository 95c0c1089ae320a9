"""One round as the solvers see it: no banks, no seats, and no order among the cards drawn.

Each function goes through `rules`, so this is a view of the rules and not a second copy.
"""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from verify.cards import JOKER, Rank
from verify.kongens_gull import rules
from verify.kongens_gull.rules import Cards, Phase, Readings, Table

TIE = 1e-9
"""Leaving must be better than staying by more than this."""


class Moment(NamedTuple):
    """A decision node, where those inside choose, or a chance node, where a card is drawn next.

    The decision nodes of round 1 are the states that `states.count` counts.
    """

    deck: Cards
    guards: Cards
    """The guards that are showing."""
    inside: int
    held: int
    remainder: int
    after_gold: bool = False
    """Whether the newest card is gold. It is False wherever the readings ignore that."""
    jokers: int = 0
    """How many jokers lie on the table."""
    round: int = 1


def moment_of(table: Table, readings: Readings) -> Moment:
    matters = readings.after_guard == "kept" and table.phase is Phase.CHOICE
    return Moment(
        table.deck,
        table.guards,
        len(table.inside),
        table.held,
        table.remainder,
        matters and table.after_gold,
        table.jokers,
        table.round,
    )


def draws(moment: Moment, readings: Readings) -> Iterator[tuple[Rank, Fraction, Moment | None]]:
    """Yields each card that can come, its chance, and the next choice (None after a bust)."""
    table = _table(moment, Phase.DRAW)
    for rank, copies in Counter(moment.deck).items():
        after = rules.draw(table, rank, readings)
        following = moment_of(after, readings) if after.inside else None
        yield rank, Fraction(copies, len(moment.deck)), following


class ChoiceResult(NamedTuple):
    haul: int
    """What each leaver banks."""
    stayers: Moment | int
    """The chance node that the stayers reach or, if the round is over, what each of them banks."""


def after_choice(moment: Moment, leavers: int, readings: Readings) -> ChoiceResult:
    """Works out what happens at a choice where this many players leave."""
    after = rules.choose(_table(moment, Phase.CHOICE), range(1, leavers + 1), readings)
    haul = after.banked[0] if leavers else 0
    if after.inside:
        return ChoiceResult(haul, moment_of(after, readings))
    return ChoiceResult(haul, after.banked[-1] if leavers < moment.inside else 0)


def _table(moment: Moment, phase: Phase) -> Table:
    return Table(
        moment.round,
        phase,
        moment.deck,
        moment.guards + (JOKER,) * moment.jokers,
        tuple(range(1, moment.inside + 1)),
        moment.held,
        moment.remainder,
        (0,) * moment.inside,
        moment.after_gold,
    )
