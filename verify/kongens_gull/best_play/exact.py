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
    (result,) = _solve_chance_nodes([moments.moment_of(rules.start(setup), readings)], readings)
    return result


def choice(moment: Moment, readings: Readings = STANDARD) -> Equilibrium:
    """Best play at a choice in any round. Only what can follow it is solved."""
    results = _choice_results(moment, readings)
    nodes = _chance_nodes(results)
    solved = dict(zip(nodes, _solve_chance_nodes(nodes, readings) if nodes else (), strict=True))
    leaving = [float(after_choice.haul) for after_choice in results[1:]]
    staying = [
        solved[rest].value if isinstance(rest, Moment) else float(rest) for _, rest in results[:-1]
    ]
    chance = float(
        reference.lowest_equilibrium([a - b for a, b in zip(leaving, staying, strict=True)])
    )
    return Equilibrium(
        chance, reference.expected(leaving, chance), reference.expected(staying, chance)
    )


def effort(moment: Moment, readings: Readings = STANDARD, most: float = MOST_EFFORT) -> float:
    """Estimates the work of `choice`, in states. Gives infinity once it exceeds `most`."""
    from verify.kongens_gull.kernels.exact import plan as exact_plan

    work, cost = 0.0, 1 if moment.inside <= _CLOSED_FORM_INSIDE else _SEARCH_COST
    if nodes := _chance_nodes(_choice_results(moment, readings)):
        for plan in exact_plan.grow(nodes, readings):
            work = float(cost * plan.stored().sum() + _DECKS_PER_LISTING * plan.spans.max())
            if work > most:
                return inf
    return work


def _choice_results(moment: Moment, readings: Readings) -> list[moments.ChoiceResult]:
    from verify.kongens_gull.kernels.exact.states import MOST_HELD

    gold = moment.held + moment.remainder + sum(card for card in moment.deck if card in GOLD)
    if gold > MOST_HELD:
        raise BadInput(f"A round cannot hold {gold} gold. Give a moment from a real game.")
    return [moments.after_choice(moment, leavers, readings) for leavers in range(moment.inside + 1)]


def _chance_nodes(results: Sequence[moments.ChoiceResult]) -> list[Moment]:
    return [rest for _, rest in results if isinstance(rest, Moment)]


def _solve_chance_nodes(nodes: Sequence[Moment], readings: Readings) -> list[ExactResult]:
    from verify.kongens_gull.kernels.exact import plan as exact_plan
    from verify.kongens_gull.kernels.exact import sweep

    for plan in exact_plan.grow(nodes, readings):
        states = int(plan.stored().sum())
        budget.checkpoint(f"none solved yet of at least {states:,} states")
        budget.reserve(sweep.bytes_needed(plan))
    solved = sweep.sweep(plan, nodes[0].deck).tolist()
    return [ExactResult(value, max(regret, 0.0), states) for value, regret in solved]
