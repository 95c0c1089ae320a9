"""What the players have at a moment, as one integer, and how cards and choices change it.

    | remainder | newest card is gold: 1 | jokers on the table: 2 | inside - 1: 3 | held: 10 |

`arrive` makes the two cuts that docs/methods/equilibrium.md proves exact.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from verify.cards import JOKER
from verify.engines.compiled.jit import kernel
from verify.kongens_gull import rules
from verify.kongens_gull.kernels import tables
from verify.kongens_gull.kernels.exact.decks import BUSTS, CARDS, FIRST_BUSTS, JOKERS, TOP_GOLD
from verify.kongens_gull.kernels.tables import Integers
from verify.kongens_gull.moments import Moment
from verify.kongens_gull.rules import MOST_PLAYERS, Readings

_INSIDE, _JOKERS, _AFTER_GOLD, _REMAINDER = 10, 13, 15, 16
MOST_HELD = (1 << _INSIDE) - 1
SETTLED = -1
"""In place of a choice whose value is known without solving it."""

# The rules are one array, by remainder, players and column, since kernels pass that on cheaply.
# Shares are offset by the gold card, or by whether the newest card is gold.
_GOLD_EACH, _GOLD_LEFT = 0, TOP_GOLD + 1
_LEAVER_EACH = 2 * (TOP_GOLD + 1)
_LEAVER_LEFT = _LEAVER_EACH + 2
_JOKERS_TAKEN = _LEAVER_LEFT + 2  # Offset by the jokers on the table.
_JOKER_WORTH, _MARKS_GOLD, _MOST_FORGONE = range(_JOKERS_TAKEN + 3, _JOKERS_TAKEN + 6)
RuleTable = Integers


class DeckSummary(NamedTuple):
    """What all the decks of a class have in common."""

    cards: int
    prizes: int
    """The gold in the deck, with the worth of its jokers."""
    busts: int
    first_busts: int


def rule_table(nodes: Sequence[Moment], readings: Readings) -> RuleTable:
    """The tables for all that can follow these nodes, which have the same deck."""
    deck, worth = nodes[0].deck, rules.joker_worth(nodes[0].round)
    most = max(tables.most_remainder(deck, w.inside, readings, w.remainder) for w in nodes)
    shares = tables.build(readings, most)
    game = np.zeros((most + 1, MOST_PLAYERS + 1, _MOST_FORGONE + 1), np.int64)
    game[..., :_JOKERS_TAKEN] = np.concatenate(
        [
            shares.gold_each.transpose(2, 0, 1),
            shares.gold_remainder.transpose(2, 0, 1),
            shares.leaver_each.T,
            shares.leaver_remainder.T,
        ],
        axis=2,
    )
    game[..., _JOKERS_TAKEN:_JOKER_WORTH] = shares.jokers_taken
    game[..., _JOKER_WORTH] = worth
    game[..., _MARKS_GOLD] = (shares.leaver_each[0] != shares.leaver_each[1]).any()
    forgone = _most_forgone(shares, deck.count(JOKER) + max(w.jokers for w in nodes), worth)
    for inside in range(1, max(w.inside for w in nodes) + 1):
        for now in range(most + 1):
            later = min(most, tables.most_remainder(deck, inside, readings, now))
            game[now, inside, _MOST_FORGONE] = forgone[:inside, : later + 1].max()
    return game


def _most_forgone(shares: tables.Tables, jokers: int, worth: int) -> Integers:
    """By others who leave, and remainder: how much more they leave than joining them gives."""
    left_less_taken = (shares.leaver_remainder[:, :-1] - shares.leaver_each[:, 1:]).max(axis=0)
    taken = shares.jokers_taken[:, : jokers + 1]
    jokers_forgone = (np.arange(jokers + 1) - taken[:-1] - taken[1:]).max(axis=1)
    forgone: Integers = np.maximum(left_less_taken + worth * jokers_forgone[:, None], 0)
    return forgone


@kernel
def state_count(game: RuleTable) -> int:
    """One more than the highest state."""
    return len(game) << _REMAINDER


@kernel
def summary_of(game: RuleTable, sides: Integers, count: int, gold: int, side: int) -> DeckSummary:
    prizes = gold + sides[side, JOKERS] * game[0, 0, _JOKER_WORTH]
    return DeckSummary(
        count + sides[side, CARDS], prizes, sides[side, BUSTS], sides[side, FIRST_BUSTS]
    )


@kernel
def pack(held: int, inside: int, jokers: int, after_gold: int, remainder: int) -> int:
    table = remainder << _REMAINDER | after_gold << _AFTER_GOLD | jokers << _JOKERS
    return table | (inside - 1) << _INSIDE | held


@kernel
def inside_of(state: int) -> int:
    return (state >> _INSIDE & 7) + 1


@kernel
def _unpack(state: int) -> tuple[int, int, int, int, int]:
    jokers, after_gold = state >> _JOKERS & 3, state >> _AFTER_GOLD & 1
    return state & MOST_HELD, inside_of(state), jokers, after_gold, state >> _REMAINDER


@kernel
def haul(game: RuleTable, state: int, leavers: int) -> int:
    """What each of so many leavers banks."""
    held, _, jokers, after_gold, remainder = _unpack(state)
    each: int = game[remainder, leavers, _LEAVER_EACH + after_gold]
    taken: int = game[0, leavers, _JOKERS_TAKEN + jokers] * game[0, 0, _JOKER_WORTH]
    return held + each + taken


@kernel
def stayers(game: RuleTable, state: int, leavers: int, cards: int) -> int:
    """The stayers' chance node. The newest card matters to them only if it was the last."""
    held, inside, jokers, after_gold, remainder = _unpack(state)
    return pack(
        held,
        inside - leavers,
        jokers - game[0, leavers, _JOKERS_TAKEN + jokers],
        after_gold if cards == 0 else 0,
        game[remainder, leavers, _LEAVER_LEFT + after_gold],
    )


@kernel
def arrive(
    game: RuleTable, node: int, card: int, new_jokers: int, summary: DeckSummary
) -> tuple[int, int]:
    """The choice after a safe card (0 unless it is gold), and gold to add to that choice's value.

    `summary` is that of the deck without the card.
    """
    held, inside, jokers, after_gold, remainder = _unpack(node)
    if card:
        held += game[remainder, inside, _GOLD_EACH + card]
        remainder = game[remainder, inside, _GOLD_LEFT + card]
        after_gold = game[0, 0, _MARKS_GOLD]
    if remainder >= len(game):  # Only by mixing the cards of different decks in a class.
        return SETTLED, 0
    state = pack(held, inside, jokers + new_jokers, after_gold, remainder)
    if summary.busts:
        if _leaving_dominates(game, state, summary):
            return SETTLED, haul(game, state, inside)
        return state, 0
    enough = 0
    if summary.first_busts:
        at_stake = summary.prizes + summary.cards * game[remainder, inside, _MOST_FORGONE]
        enough = at_stake // summary.first_busts + 1
    safe = max(held - enough, 0)
    return state - safe, safe


@kernel
def _leaving_dominates(game: RuleTable, state: int, summary: DeckSummary) -> bool:
    """Whether leaving beats staying even for one who would get all that is left, alone."""
    for others in range(inside_of(state)):
        held, _, jokers, _, remainder = _unpack(stayers(game, state, others, summary.cards))
        stake = held + remainder + jokers * game[0, 0, _JOKER_WORTH]
        staying = (summary.cards - summary.busts) * stake + summary.prizes
        leaving = summary.cards * haul(game, state, others + 1)
        if summary.busts * stake < summary.prizes or leaving <= staying:
            return False
    return True
