"""Whole games of Kongens gull on the kernel, against the same games on the plain rules."""

import random
from collections.abc import Sequence
from functools import cache, partial
from math import hypot

from benchmarks.harness import Measured, Row, measure
from verify.engines.sampling import estimates
from verify.engines.sampling.estimates import Estimate
from verify.errors import Disagreement
from verify.kongens_gull import moments, rules
from verify.kongens_gull.best_play import abstraction
from verify.kongens_gull.play.players import AtRandom, Best, Threshold
from verify.kongens_gull.play.simulate import simulate
from verify.kongens_gull.rules import STANDARD, Phase, Setup, Table

Seats = Sequence[Best | Threshold | AtRandom]

SETUP = Setup(players=4, jokers=True)
TABLES: dict[str, Seats] = {
    "Thresholds and random": (Threshold(10), Threshold(15), Threshold(20), AtRandom(0.1)),
    "Best play": (Best(),) * 4,
}
PLAIN_GAMES, KERNEL_GAMES = 2_000, 1_000_000
_WARM_UP_GAMES = 20_000

_policy = cache(abstraction.policy)


def run() -> list[Row]:
    rows = []
    for name, seats in TABLES.items():
        # Both sides find their kernels loaded and their policies solved.
        warm_up = partial(on_kernel, seats, _WARM_UP_GAMES)
        plain = measure(on_plain_rules, seats, PLAIN_GAMES, warm_up=partial(_warm_plain, seats))
        fast = measure(on_kernel, seats, KERNEL_GAMES, warm_up=warm_up)
        _require_agreement(plain.result, fast.result)
        ratio = (KERNEL_GAMES / fast.seconds) / (PLAIN_GAMES / plain.seconds)
        rows += [
            _row(f"{name}, plain rules", PLAIN_GAMES, plain),
            _row(f"{name}, kernel", KERNEL_GAMES, fast, ratio, floor=100),
        ]
    return rows


def on_kernel(seats: Seats, games: int) -> Estimate:
    """Seat 1's mean gold."""
    return simulate(SETUP, STANDARD, seats, games).seats[0].gold


def on_plain_rules(seats: Seats, games: int) -> Estimate:
    chance = random.Random(0)
    gold = [_plain_game(seats, chance).banked[0] for _ in range(games)]
    return estimates.mean(sum(gold), sum(amount**2 for amount in gold), games)


def _warm_plain(seats: Seats) -> None:
    on_kernel(seats, _WARM_UP_GAMES)
    on_plain_rules(seats, 300)


def _plain_game(seats: Seats, chance: random.Random) -> Table:
    table = _plain_round(rules.start(SETUP), seats, chance)
    while not rules.is_over(table, SETUP):
        table = _plain_round(rules.next_round(table, SETUP), seats, chance)
    return table


def _plain_round(table: Table, seats: Seats, chance: random.Random) -> Table:
    opening, best = moments.moment_of(table, STANDARD), 0.0
    policy = _policy(opening) if Best() in seats else None
    while table.phase is Phase.DRAW:
        table = rules.draw(table, chance.choice(table.deck))
        if table.phase is Phase.CHOICE:
            if policy is not None:
                now = moments.moment_of(table, STANDARD)
                best = float(abstraction.follow(policy, opening, now).leave_chance)
            leavers = [s for s in table.inside if _leaves(seats[s - 1], table.held, best, chance)]
            table = rules.choose(table, leavers)
    return table


def _leaves(
    strategy: Best | Threshold | AtRandom, held: int, best: float, chance: random.Random
) -> bool:
    if isinstance(strategy, Threshold):
        return held >= strategy.gold
    return chance.random() < (best if isinstance(strategy, Best) else strategy.chance)


def _require_agreement(plain: Estimate, fast: Estimate) -> None:
    """Twice the interval's reach is about four standard errors."""
    if abs(plain.value - fast.value) > hypot(plain.high - plain.low, fast.high - fast.low):
        raise Disagreement(f"The plain rules give seat 1 {plain}, but the kernel gives {fast}.")


def _row(
    name: str, games: int, timed: Measured[Estimate], ratio: float | None = None,
    floor: float | None = None,
) -> Row:  # fmt: skip
    work = f"{games:,} games, {games / timed.seconds:,.0f} a second"
    return Row(name, work, timed.seconds, timed.peak_mib, ratio, floor)
