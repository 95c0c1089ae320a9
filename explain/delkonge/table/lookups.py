"""What each card does, and the sensible player's weights, for the page's script to look up.

Dealing, taking turns and finding the winner are written again in the script, and tests replay
its games through the rules.
"""

from verify.cards import KING, MOST_JOKERS, NUMBERS, RANKS, SUITS
from verify.delkonge import rules
from verify.delkonge.card_effects import TOPS, card_effects, moves_of
from verify.delkonge.play import players
from verify.delkonge.rules import Readings
from verify.results import Json

MOVES = tuple(move for rank in RANKS for move in moves_of(rank))
"""On the page, a move is its place in this list."""


def rule_tables(readings: Readings) -> Json:
    effects = card_effects(readings)
    return {
        "moves": [
            {
                "rank": move.rank,
                "value": move.value,
                "answers": [top for top in TOPS if top in effects.answers[move]],
                "topAfter": effects.top_after[move],
            }
            for move in MOVES
        ],
        "binding": sorted(effects.binding),
        "thrown": list(effects.thrown),
        "endsHand": sorted(effects.ends_hand),
        "lastHolderWins": KING,
        "ownCards": list(rules.OWN_CARDS),
        "handSize": rules.FULL_HAND_SIZE,
        "decks": [list(rules.Setup(jokers=count).deck) for count in range(MOST_JOKERS + 1)],
    }


def sensible_play(readings: Readings) -> Json:
    """The numbers that `players.sensible_move` weighs a move by."""
    costs, answering = players.cost_tables(readings)
    return {
        "costs": dict(costs),
        "answering": {top: list(ranks) for top, ranks in answering.items()},
        "spareShare": players.SPARE_SHARE,
        "replyCost": players.REPLY_COST,
        "numbers": list(NUMBERS),
        "copies": SUITS,
    }
