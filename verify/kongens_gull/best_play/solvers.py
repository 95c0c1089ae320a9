"""Best play, from whichever solver suits the case: exact where that is feasible."""

from dataclasses import replace

from verify.kongens_gull import moments
from verify.kongens_gull.best_play import exact
from verify.kongens_gull.results import Advice, BestPlay
from verify.kongens_gull.rules import GOLD, STANDARD, Readings, Setup, Table

ALWAYS_EXACT_GOLD = 12
"""With at most this many gold cards, the exact solver is quick for any number of players."""
_ALWAYS_EXACT_PLAYERS = 3
"""Under the standard readings, the exact solver handles the full deck for this many."""


def alone(setup: Setup, readings: Readings) -> BestPlay:
    """Solves the game for one player, over all of `setup.rounds`."""
    from verify.kongens_gull.best_play import solo

    solved = solo.solve(setup, readings)
    return BestPlay(
        solved.value,
        "enumerated",
        "exact, by backward induction over every set of cards",
        solved.exploitability,
        "No other play gains more than that, as the solution's largest residual shows.",
        setup.rounds,
        solved.thresholds,
    )


def first_round(setup: Setup, readings: Readings, seed: int) -> BestPlay:
    if setup.players == 1 or len(setup.gold) <= ALWAYS_EXACT_GOLD:
        return exactly(setup, readings)
    if setup.players <= _ALWAYS_EXACT_PLAYERS and readings == STANDARD:
        return exactly(setup, readings)
    from verify.kongens_gull.best_play import abstraction, exploitability

    solved = abstraction.solve(setup, readings)
    gain = exploitability.bound(setup, readings, seed)
    return BestPlay(solved.value, "abstracted", solved.scope, gain.most, gain.sentence)


def exactly(setup: Setup, readings: Readings) -> BestPlay:
    """Solves round 1 with no abstraction."""
    if setup.players == 1:
        return alone(replace(setup, rounds=1), readings)
    solved = exact.solve(setup, readings)
    return BestPlay(
        solved.value,
        "enumerated",
        "the exact equilibrium, by backward induction",
        solved.exploitability,
        "Nobody gains more than that by departing from it, as the best response shows.",
    )


def advise(table: Table, readings: Readings, *, insist_on_exact: bool = False) -> Advice:
    """Best play for this round, at a choice."""
    moment = moments.moment_of(table, readings)
    if (
        insist_on_exact
        or moment.inside == 1
        or sum(rank in GOLD for rank in moment.deck) <= ALWAYS_EXACT_GOLD
        or exact.effort(moment, readings, exact.QUICK_EFFORT) <= exact.QUICK_EFFORT
    ):
        return Advice(exact.choice(moment, readings), "enumerated")
    from verify.kongens_gull.best_play import abstraction

    return Advice(abstraction.choice(moment, readings), "abstracted")
