"""Best play, from whichever solver suits the case: exact where that is feasible."""

from dataclasses import asdict, dataclass, replace

from verify.kongens_gull import moments
from verify.kongens_gull.best_play import exact
from verify.kongens_gull.best_play.reference import Choice
from verify.kongens_gull.rules import GOLD, STANDARD, Readings, Setup, Table
from verify.results import Json, Method

ALWAYS_EXACT_GOLD = 12
"""With at most this many gold cards, the exact solver is quick for any number of players."""
_ALWAYS_EXACT_PLAYERS = 3
"""Under the standard readings."""
_DECIMALS = 10


@dataclass(frozen=True)
class BestPlay:
    value: float
    """Each player's expected gold."""
    method: Method
    scope: str
    exploitability: float
    """The most that one player gains by departing from it, or an upper bound on that."""
    exploitability_scope: str
    rounds: int = 1
    thresholds: tuple[int | None, ...] = ()
    """For one player: the gold to leave from in round 1, with 1, 2 and 3 guards showing."""

    def to_json(self) -> Json:
        # Later digits depend on the processor's way of adding.
        return asdict(self) | {
            "value": round(self.value, _DECIMALS),
            "exploitability": round(self.exploitability, _DECIMALS),
            "thresholds": list(self.thresholds),
        }

    @classmethod
    def from_json(cls, data: Json) -> "BestPlay":
        return replace(cls(**data), thresholds=tuple(data["thresholds"]))


def alone(setup: Setup, readings: Readings) -> BestPlay:
    """One player, over all of `setup.rounds`."""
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
    """Round 1, with no abstraction."""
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


@dataclass(frozen=True)
class Advice:
    choice: Choice
    method: Method

    def to_json(self) -> Json:
        return {
            "leave_chance": round(float(self.choice.leave_chance), _DECIMALS),
            "leaving": round(float(self.choice.leaving), _DECIMALS),
            "staying": round(float(self.choice.staying), _DECIMALS),
            "method": self.method,
        }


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
