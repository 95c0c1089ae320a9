"""A simple rule for when to leave: one threshold of gold for each number of guards showing.

Followers of fixed thresholds all leave together, and hand the rest of the round to whoever stays.
So from its threshold on a follower leaves only on rolling a six, and one who is left alone stays
as long as a lone thief should.

The thresholds are those that lose the least gold to best play in round 1, over two tables: one
follower among best players, and one best player among followers.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, lru_cache

from verify import budget
from verify.engines.sampling import estimates
from verify.kongens_gull.play.players import Best, Strategy, Thumb
from verify.kongens_gull.results import RuleOfThumb, Thresholds, ThumbLimits
from verify.kongens_gull.rules import GUARDS, STANDARD, Readings, Setup

CHANCE = 1 / 6
"""A six on a die. The booklet and the screen say so in words."""
FITTED_ROUNDS = 20_000
MEASURED_ROUNDS = 200_000
_ROUND_NUMBER = 5
_EASY_TO_REMEMBER = (1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 60)


def rule_of_thumb(setup: Setup, readings: Readings = STANDARD, seed: int = 0) -> RuleOfThumb:
    """Fits the rule and measures its cost. `seed` affects the measurement, and never the rule."""
    from verify.kongens_gull.play import batches

    limits = fitted_limits(setup, readings)
    cards = estimates.seed_for("cost of the rule of thumb", seed)
    batch = batches.Batch(_first_round(setup), readings, MEASURED_ROUNDS, cards)

    def first_seat_gold(first: Strategy, others: Strategy) -> batches.Small:
        games = batch.trial()
        batch.play_round(games, batches.seating([first, *[others] * (setup.players - 1)], limits))
        return games.banked[:, 0]

    best, following = first_seat_gold(Best(), Best()), first_seat_gold(Thumb(), Best())
    return RuleOfThumb(
        limits.thresholds,
        limits.chance,
        limits.alone,
        cost=batches.mean(best - following),
        gold=batches.mean(following),
        best_gold=batches.mean(best),
        all_follow_gold=batches.mean(first_seat_gold(Thumb(), Thumb())),
        rounds=MEASURED_ROUNDS,
        fitted_rounds=FITTED_ROUNDS,
        seed=seed,
    )


def fitted_limits(setup: Setup, readings: Readings = STANDARD) -> ThumbLimits:
    return _fit(_first_round(setup), readings)


def _first_round(setup: Setup) -> Setup:
    return replace(setup, rounds=1, jokers=False)


@lru_cache(maxsize=64)
def _fit(setup: Setup, readings: Readings) -> ThumbLimits:
    from verify.kongens_gull.play import batches

    alone, others = _alone(setup), setup.players - 1
    if not others:
        return ThumbLimits(alone, 1.0, alone)
    batch = batches.Batch(setup, readings, FITTED_ROUNDS, estimates.seed_for("rule of thumb", 0))

    def lead(first: Strategy, rest: Strategy, limits: ThumbLimits) -> int:
        """How much more seat 1 takes than each of the others, times their number."""
        games = batch.trial()
        batch.play_round(games, batches.seating([first, *[rest] * others], limits))
        return setup.players * int(games.banked[:, 0].sum()) - int(games.banked.sum())

    def loss(thresholds: Thresholds) -> int:
        limits = ThumbLimits(thresholds, CHANCE, alone)
        return lead(Best(), Thumb(), limits) - lead(Thumb(), Best(), limits)

    start = [None if gold is None else gold // setup.players for gold in alone]
    return ThumbLimits(search(loss, start), CHANCE, alone)


def _alone(setup: Setup) -> Thresholds:
    """Where the next card's risk outweighs its gold for one who has taken all the gold drawn.

    Others have usually had a part of it, and less is then left, so the figure is rounded down.
    """
    copies = sorted(setup.guards, reverse=True)
    thresholds: list[int | None] = []
    for showing in range(len(GUARDS) + 1):
        dangers = sum(max(0, each - 1) for each in copies[:showing])
        gold = -(-sum(setup.gold) // (dangers + 1))
        rounded = gold - gold % _ROUND_NUMBER if gold > 2 * _ROUND_NUMBER else gold
        thresholds.append(rounded if dangers else None)
    return tuple(thresholds)


def search(loss: Callable[[Thresholds], int], start: Sequence[int | None]) -> Thresholds:
    """Moves one threshold at a time to the next easy number, for as long as that loses less."""
    steps, measured = _EASY_TO_REMEMBER, cache(loss)
    found = tuple(
        None if gold is None else min(steps, key=lambda step: abs(step - gold)) for gold in start
    )
    while True:
        before = found
        for showing, gold in enumerate(before):
            budget.checkpoint()
            if gold is not None:
                at = steps.index(gold)
                near = (gold, *steps[max(0, at - 1) : at + 2])
                found = min(
                    ((*found[:showing], one, *found[showing + 1 :]) for one in near), key=measured
                )
        if found == before:
            return found
