"""A sample of what `rules.py` does, by which stored results tell that it has been edited."""

from collections.abc import Iterator
from itertools import product
from random import Random

from verify.cards import Rank
from verify.kongens_gull import rules
from verify.kongens_gull.rules import STANDARD, Phase, Readings, Setup, Table

Step = Rank | tuple[int, ...] | None
"""A card, the seats that leave, or None for the next round."""

_CHANCE_OF_LEAVING = 0.15


def behaviour() -> Iterator[object]:
    """Takes a few milliseconds, since it is asked for whenever a stored result is loaded."""
    groups = range(1, rules.MOST_PLAYERS + 1)
    for remainder, group in product(range(rules.MOST_PLAYERS), groups):
        yield [rules.share_gold(gold, remainder, group) for gold in rules.GOLD]
        yield [rules.share_remainder(remainder, group, gold) for gold in (False, True)]
    yield [rules.jokers_taken(shown, group) for shown, group in product(range(3), groups)]
    yield [rules.joker_worth(round) for round in range(2, rules.ROUNDS + 1)]
    for players in (rules.FEWEST_PLAYERS, rules.MOST_PLAYERS):
        setup = Setup(players, jokers=True)
        for table, step in random_game(setup, STANDARD, players):
            yield step, len(table.deck), table.inside, table.held, table.remainder, table.banked


def random_game(setup: Setup, readings: Readings, seed: int) -> Iterator[tuple[Table, Step]]:
    chance, table = Random(seed), rules.start(setup)
    while not rules.is_over(table, setup):
        step: Step = None
        if table.phase is Phase.DRAW:
            step = table.deck[int(chance.random() * len(table.deck))]
        elif table.phase is Phase.CHOICE:
            step = tuple(seat for seat in table.inside if chance.random() < _CHANCE_OF_LEAVING)
        yield table, step
        table = after(table, step, setup, readings)


def after(table: Table, step: Step, setup: Setup, readings: Readings) -> Table:
    if step is None:
        return rules.next_round(table, setup)
    if isinstance(step, tuple):
        return rules.choose(table, step, readings)
    return rules.draw(table, step, readings)
