"""Brute force on the plain rules, for the tests of the proofs."""

from itertools import combinations

from verify.kongens_gull import rules
from verify.kongens_gull.rules import Phase


def in_order(table):
    return table._replace(drawn=tuple(sorted(table.drawn)))


def steps(table, setup, readings):
    """Each step that the plain rules allow: its card, its leavers and where it leads."""
    if table.phase is Phase.DRAW:
        for rank in sorted(set(table.deck)):
            yield rank, (), in_order(rules.draw(table, rank, readings))
    elif table.phase is Phase.CHOICE:
        for size in range(len(table.inside) + 1):
            for seats in combinations(table.inside, size):
                yield None, seats, rules.choose(table, seats, readings)
    elif not rules.is_over(table, setup):
        yield None, (), rules.next_round(table, setup)


def reachable(setup, readings):
    """Every table, with the banks emptied, since no rule looks at them."""
    seen = {rules.start(setup)}
    waiting = list(seen)
    while waiting:
        table = waiting.pop()
        yield table
        for *_, after in steps(table, setup, readings):
            if (after := after._replace(banked=(0,) * setup.players)) not in seen:
                seen.add(after)
                waiting.append(after)
