"""The exact chance of winning for the last thief inside in the last round. Plain Python.

The other banks are final, so the thief leaves once that wins, and at a tie any further gold card
puts it ahead. No choice depends on which gold cards have come, beyond their number and their sum.
All sets with that number and sum are therefore equally likely, and one state stands for them all.
"""

from collections import Counter
from functools import cache

from verify import budget
from verify.cards import JOKER, Rank
from verify.kongens_gull import rules
from verify.kongens_gull.rules import GOLD, GUARDS, Cards, Readings, Table
from verify.kongens_gull.wins.results import WinChance

ASSUMPTION = "You are the last one inside, so only the cards decide. You play on as well as can be."


def win_chance(table: Table, readings: Readings) -> WinChance:
    """`table` is a choice in the last round, with one seat inside."""
    (seat,) = table.inside
    bank, others = table.banked[seat - 1], table.banked[: seat - 1] + table.banked[seat:]
    to_beat, worth = max(others, default=-1), rules.joker_worth(table.round)
    gold = tuple(rank for rank in table.deck if rank in GOLD)
    ways = _ways(gold)
    without = {card: _ways(gold[:at] + gold[at + 1 :]) for at, card in _first_places(gold)}
    copies = Counter(table.deck)

    def share(haul: int) -> float:
        if bank + haul == to_beat:
            return 1 / (1 + others.count(to_beat))
        return float(bank + haul > to_beat)

    def leaving(held: int, remainder: int, drawn: Cards, after_gold: bool) -> float:
        jokers = rules.jokers_taken(table.jokers + drawn.count(JOKER), 1, readings)
        picked_up = rules.share_remainder(remainder, 1, after_gold, readings).each
        return share(held + picked_up + jokers * worth)

    @cache
    def catches(drawn: Cards, rank: Rank) -> bool:
        return rules.catches(table._replace(drawn=table.drawn + drawn), rank)

    # `drawn` has the guards and the jokers that have come since `table`.
    @cache
    def at_choice(
        count: int, total: int, held: int, remainder: int, drawn: Cards, after_gold: bool
    ) -> float:
        now = leaving(held, remainder, drawn, after_gold)
        if now == 1 or count + len(drawn) == len(table.deck):
            return now
        return max(now, staying(count, total, held, remainder, drawn))

    @cache
    def staying(count: int, total: int, held: int, remainder: int, drawn: Cards) -> float:
        budget.checkpoint()
        chance = 0.0
        for card, sets in without.items():
            # The mean number of copies that are still in the deck.
            if left := copies[card] * sets[count, total] / ways[count, total]:
                each, lying = rules.share_gold(card, remainder, 1, readings)
                chance += left * at_choice(count + 1, total + card, held + each, lying, drawn, True)
        for rank in (*GUARDS, JOKER):
            if left := copies[rank] - drawn.count(rank):
                more = tuple(sorted((*drawn, rank)))
                chance += left * (
                    share(0)
                    if catches(drawn, rank)
                    else at_choice(count, total, held, remainder, more, False)
                )
        return chance / (len(table.deck) - count - len(drawn))

    leave = leaving(table.held, table.remainder, (), table.after_gold)
    stay = staying(0, 0, table.held, table.remainder, ()) if table.deck else leave
    return WinChance.exact(leave, stay, ASSUMPTION)


def _first_places(gold: Cards) -> list[tuple[int, Rank]]:
    return [(gold.index(card), card) for card in sorted(set(gold))]


def _ways(gold: Cards) -> Counter[tuple[int, int]]:
    """By number and sum: how many sets of these cards there are."""
    ways = Counter({(0, 0): 1})
    for card in gold:
        ways.update({(count + 1, total + card): n for (count, total), n in ways.items()})
    return ways
