"""Who gets how much gold, and which cards catch, for the page's script to look up.

The order of a round, the banking and the winner are written again in the script, and tests
replay its games through the rules.
"""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby

from verify.cards import JOKER, RANKS
from verify.kongens_gull import rules
from verify.kongens_gull.rules import GOLD, MOST_PLAYERS, ROUNDS, Readings, Setup, Shares
from verify.results import Json

_GROUPS = range(1, MOST_PLAYERS + 1)
_SETUP = Setup(jokers=True)
_START = rules.start(_SETUP)

Runs = list[tuple[int, int, int]]
"""The shares for every remainder from 0 up, in runs of remainders that give the same result.

A run is its length, what each thief gets, and how much the remainder changes.
"""


def rule_tables(readings: Readings) -> Json:
    lying = range(largest_remainder(readings) + 1)
    joining = _joining()
    return {
        "rounds": ROUNDS,
        "deck": _SETUP.deck,
        "joker": JOKER,
        "joining": joining,
        "jokerWorth": {round: rules.joker_worth(round) for round in range(1, ROUNDS + 1)},
        "jokersTaken": {
            group: [
                rules.jokers_taken(on_table, group, readings)
                for on_table in range(sum(map(len, joining.values())) + 1)
            ]
            for group in _GROUPS
        },
        "catchers": {
            shown: [rank for rank in RANKS if rules.catches(_START._replace(drawn=(shown,)), rank)]
            for shown in RANKS
        },
        "remainderJoins": rules.share_gold(1, 1, 2, readings).each > 0,
        "gold": {
            gold: {
                group: _runs(rules.share_gold(gold, r, group, readings) for r in lying)
                for group in _GROUPS
            }
            for gold in GOLD
        },
        "leaving": {
            moment: {
                group: _runs(rules.share_remainder(r, group, after_gold, readings) for r in lying)
                for group in _GROUPS
            }
            for moment, after_gold in (("afterGold", True), ("otherwise", False))
        },
        "carried": [_carried(remainder, readings) for remainder in lying],
    }


def largest_remainder(readings: Readings) -> int:
    """An upper bound. A card adds no more to the remainder than it leaves on an empty table."""
    a_round = sum(
        max(rules.share_gold(gold, 0, group, readings).remainder for group in _GROUPS)
        for gold in _SETUP.gold
    )
    ceiling = a_round + _carried(a_round * (ROUNDS - 1), readings)
    # Where the remainder is shared again, it stops growing long before that.
    largest = remainder = 0
    while remainder <= largest < ceiling:
        sharings = (rules.share_gold(g, remainder, n, readings) for g in GOLD for n in _GROUPS)
        largest = max(largest, *(shares.remainder for shares in sharings))
        remainder += 1
    return min(largest, ceiling)


def _runs(by_remainder: Iterable[Shares]) -> Runs:
    moves = ((each, after - before) for before, (each, after) in enumerate(by_remainder))
    return [(len(list(run)), *move) for move, run in groupby(moves)]


def _carried(remainder: int, readings: Readings) -> int:
    guard = rules.GUARDS[0]
    table = _START._replace(drawn=(guard,), remainder=remainder)
    return rules.next_round(rules.draw(table, guard, readings), _SETUP).remainder


def _joining() -> dict[int, list[int]]:
    """The cards that join the deck before each later round of a game with jokers."""
    joining, table = {}, _START
    while table.round < ROUNDS:
        before, table = table, rules.next_round(table, _SETUP)
        joining[table.round] = list((Counter(table.deck) - Counter(before.deck)).elements())
    return joining
