"""A simple rule for when to leave: one threshold of gold for each number of guards showing.

The thresholds are those that win a player the most gold in round 1, on average over two tables: one
where the others play best, and one where all follow the same rule. The first table alone would not
do. Best players mix, so that many rules do nearly as well against them, and some of those do badly
when everyone follows them.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache, partial

from verify import budget
from verify.engines.sampling import estimates
from verify.kongens_gull.play.players import Best, Strategy, Thumb
from verify.kongens_gull.results import RuleOfThumb, Thresholds
from verify.kongens_gull.rules import GUARDS, STANDARD, Readings, Setup

Totals = Callable[[Sequence[int], int], list[int]]
"""Given thresholds and one to vary: the gold won in a sample for each value. The last is never."""

FITTED_ROUNDS = 100_000
MEASURED_ROUNDS = 200_000
_ROUND_NUMBER = 5
_ROUNDING_TOLERANCE = 0.001
"""The share of the gold that may be given up to make one threshold easier to remember."""


def rule_of_thumb(setup: Setup, readings: Readings = STANDARD, seed: int = 0) -> RuleOfThumb:
    """Fits the rule and measures its cost. `seed` affects the measurement, and never the rule."""
    from verify.kongens_gull.play import batches

    thresholds = fitted_thresholds(setup, readings)
    cards = estimates.seed_for("cost of the rule of thumb", seed)

    def first_seat_gold(first: Strategy, others: Strategy) -> batches.Small:
        seats = batches.seating([first, *[others] * (setup.players - 1)], thresholds)
        played = batches.play(_first_round(setup), readings, seats, MEASURED_ROUNDS, cards)
        return played.banked[:, 0]

    best, following = first_seat_gold(Best(), Best()), first_seat_gold(Thumb(), Best())
    return RuleOfThumb(
        thresholds,
        cost=batches.mean(best - following),
        gold=batches.mean(following),
        best_gold=batches.mean(best),
        all_follow_gold=batches.mean(first_seat_gold(Thumb(), Thumb())),
        rounds=MEASURED_ROUNDS,
        fitted_rounds=FITTED_ROUNDS,
        seed=seed,
    )


def fitted_thresholds(setup: Setup, readings: Readings = STANDARD) -> Thresholds:
    return _fit(_first_round(setup), readings)


def _first_round(setup: Setup) -> Setup:
    return replace(setup, rounds=1, jokers=False)


@lru_cache(maxsize=64)
def _fit(setup: Setup, readings: Readings) -> Thresholds:
    from verify.kongens_gull.play import batches

    seed, never = estimates.seed_for("rule of thumb", 0), sum(setup.gold) + 1
    recorded = [
        batches.record_offers(setup, readings, followers, FITTED_ROUNDS, seed)
        for followers in {1, setup.players}
    ]
    return search(partial(batches.totals, recorded, never), never)


def search(totals: Totals, never: int) -> Thresholds:
    """Moves one threshold at a time to its best value until none moves, and then rounds them."""
    thresholds = [never] * (len(GUARDS) + 1)
    moved = True
    while moved:
        moved = False
        for showing in reversed(range(len(thresholds))):
            budget.checkpoint()
            gold = totals(thresholds, showing)
            if max(gold) > gold[thresholds[showing]]:
                thresholds[showing], moved = _best(gold, range(never + 1)), True
    for showing in range(len(thresholds)):
        thresholds[showing] = _rounded(totals(thresholds, showing))
    return tuple(None if threshold == never else threshold for threshold in thresholds)


def _rounded(gold: list[int]) -> int:
    """Prefers "never", and then a multiple of five, if it is nearly as good as the best value."""
    values = range(len(gold))
    candidates = (values[-1], _best(gold, values[::_ROUND_NUMBER]), _best(gold, values))
    return next(
        value for value in candidates if gold[value] >= (1 - _ROUNDING_TOLERANCE) * max(gold)
    )


def _best(gold: list[int], values: range) -> int:
    """A tie goes to staying longer, as it does in best play."""
    return max(reversed(values), key=gold.__getitem__)
