"""The exact symmetric equilibrium of one round. The method is in docs/methods/equilibrium.md."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf

from verify import budget
from verify.errors import BadInput
from verify.kongens_gull import moments, rules
from verify.kongens_gull.best_play import reference
from verify.kongens_gull.moments import Moment
from verify.kongens_gull.results import Equilibrium
from verify.kongens_gull.rules import GOLD, STANDARD, Readings, Setup

QUICK_EFFORT = 5e7
"""An `effort` that takes about two seconds."""
MOST_EFFORT = 2 * QUICK_EFFORT
"""Where `effort` stops counting, so that it stays cheap."""

# Listing a class's states and moves costs about as much as solving this many of its decks.
_DECKS_PER_LISTING = 10
# Beyond three inside, the chance of leaving is searched for, and a state costs more.
_CLOSED_FORM_INSIDE, _SEARCH_COST = 3, 3


@dataclass(frozen=True)
class ExactResult:
    value: float
    """Each player's expected gold in round 1."""
    exploitability: float
    """The most that one player can gain by playing otherwise while the others do not."""
    states: int
    """The choices that were solved. The others have values that follow from a proof."""


def solve(setup: Setup, readings: Readings = STANDARD) -> ExactResult:
    (result,) = _solve_waits([moments.moment_of(rules.start(setup), readings)], readings)
    return result


def choice(moment: Moment, readings: Readings = STANDARD) -> Equilibrium:
    """Best play at a choice in any round. Only what can follow it is solved."""
    partings = _partings(moment, readings)
    waits = _waits(partings)
    solved = dict(zip(waits, _solve_waits(waits, readings) if waits else (), strict=True))
    leaving = [float(parting.haul) for parting in partings[1:]]
    staying = [
        solved[rest].value if isinstance(rest, Moment) else float(rest) for _, rest in partings[:-1]
    ]
    chance = float(
        reference.lowest_equilibrium([a - b for a, b in zip(leaving, staying, strict=True)])
    )
    return Equilibrium(
        chance, reference.expected(leaving, chance), reference.expected(staying, chance)
    )


def effort(moment: Moment, readings: Readings = STANDARD, most: float = MOST_EFFORT) -> float:
    """The work of `choice`, in states, or infinity as soon as it is seen to be above `most`."""
    from verify.kongens_gull.kernels.exact import plan as exact_plan

    work, cost = 0.0, 1 if moment.inside <= _CLOSED_FORM_INSIDE else _SEARCH_COST
    if waits := _waits(_partings(moment, readings)):
        for plan in exact_plan.grow(waits, readings):
            work = float(cost * plan.stored().sum() + _DECKS_PER_LISTING * plan.spans.max())
            if work > most:
                return inf
    return work


def _partings(moment: Moment, readings: Readings) -> list[moments.Parting]:
    from verify.kongens_gull.kernels.exact.states import MOST_HELD

    gold = moment.held + moment.remainder + sum(card for card in moment.deck if card in GOLD)
    if gold > MOST_HELD:
        raise BadInput(f"A round cannot hold {gold} gold. Give a moment from a real game.")
    return [moments.parting(moment, leavers, readings) for leavers in range(moment.inside + 1)]


def _waits(partings: Sequence[moments.Parting]) -> list[Moment]:
    return [rest for _, rest in partings if isinstance(rest, Moment)]


def _solve_waits(waits: Sequence[Moment], readings: Readings) -> list[ExactResult]:
    from verify.kongens_gull.kernels.exact import plan as exact_plan
    from verify.kongens_gull.kernels.exact import sweep

    for plan in exact_plan.grow(waits, readings):
        states = int(plan.stored().sum())
        budget.checkpoint(f"none solved yet of at least {states:,} states")
        budget.reserve(sweep.bytes_needed(plan))
    solved = sweep.sweep(plan, waits[0].deck).tolist()
    return [ExactResult(value, max(regret, 0.0), states) for value, regret in solved]
