"""The exact chance of winning against best players, on the plain rules. For small decks only."""

from collections import Counter
from functools import cache
from itertools import combinations
from math import prod

from verify import budget
from verify.kongens_gull import moments, rules
from verify.kongens_gull.best_play.reference import PlainSolver
from verify.kongens_gull.rules import Phase, Readings, Setup, Table
from verify.kongens_gull.wins.results import WinChance

ASSUMPTION = (
    "The others play for the most gold in each round, as best does, and you play on as well as "
    "can be."
)
_MOST_EFFORT = 20_000


def is_quick(table: Table, setup: Setup) -> bool:
    """Goes by the sets of cards that can be left, and the ways in which the seats can leave."""
    decks = prod(copies + 1 for copies in Counter(table.deck).values())
    return table.round == setup.rounds and decks * 4 ** len(table.inside) <= _MOST_EFFORT


def win_chance(table: Table, seat: int, setup: Setup, readings: Readings) -> WinChance:
    """Backward induction over every table that can follow a choice."""
    gold = PlainSolver(readings)

    def value(at: Table) -> float:
        return known(at._replace(drawn=tuple(sorted(at.drawn))))

    @cache
    def known(at: Table) -> float:
        budget.checkpoint()
        if (winners := rules.winners(at, setup)) is not None:
            return (seat in winners) / len(winners)
        if at.phase is Phase.ENDED:
            return value(rules.next_round(at, setup))
        if at.phase is Phase.DRAW:
            cards = Counter(at.deck).items()
            return sum(n * value(rules.draw(at, rank, readings)) for rank, n in cards) / len(
                at.deck
            )
        return max(after(at, ()), after(at, (seat,))) if seat in at.inside else after(at, ())

    def after(at: Table, own: tuple[int, ...]) -> float:
        chance = float(gold.choice(moments.moment_of(at, readings)).leave_chance)
        others = [other for other in at.inside if other != seat]
        return sum(
            weight * value(rules.choose(at, own + leavers, readings))
            for count in range(len(others) + 1)
            if (weight := chance**count * (1 - chance) ** (len(others) - count))
            for leavers in combinations(others, count)
        )

    return WinChance.exact(after(table, (seat,)), after(table, ()), ASSUMPTION)
