"""Ways to play, as the costs by which the kernels choose a move."""

from verify.cards import FACES, NUMBERS
from verify.delkonge.kernels.play.tables import Style
from verify.delkonge.play import players
from verify.delkonge.rules import Readings

# The sensible player's costs are whole numbers of quarters.
_QUARTERS = 4
_BEYOND_ANY_NUMBER = 5


def sensible(readings: Readings) -> Style:
    """The same player as `players.sensible_move`."""
    costs, _ = players.cost_tables(readings)
    return Style(
        cards={rank: round(cost * _QUARTERS) for rank, cost in costs.items()},
        spares={rank: round(costs[rank] * players.SPARE_SHARE * _QUARTERS) for rank in NUMBERS},
        values={},
        reply=round(players.REPLY_COST * _QUARTERS),
    )


def careless(readings: Readings) -> Style:
    """Lays any card that may be laid, but gives up a face card only when it must."""
    costs = sensible(readings).cards
    return Style({rank: costs[rank] for rank in FACES}, {}, {})


def practised(readings: Readings) -> Style:
    """Keeps answers to what the player before may hold, and aims at the next player's gaps.

    The advice expects its user to go on like this. The weights come from a coordinate search for
    the most wins against sensible players, under the standard rules.
    """
    costs = sensible(readings).cards
    cards = {rank: costs[rank] * (1 if rank in NUMBERS else _BEYOND_ANY_NUMBER) for rank in costs}
    return Style(
        cards, {}, {}, reply=-1, stuck=-70, stuck_with_ace=-80, last_cover=34, second_cover=8
    )
