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

    The advice expects its user to go on like this. The weights were fitted by stochastic
    approximation (SPSA), for the most wins against sensible players under the standard rules.
    """
    numbers = {2: 35, 3: 55, 4: 50, 5: -10, 6: 50, 7: 0, 8: 0, 9: 15, 10: -15}
    others = {rank: cost * _BEYOND_ANY_NUMBER for rank, cost in sensible(readings).cards.items()}
    return Style(
        cards=others | numbers,
        spares={rank: cost - 27 for rank, cost in numbers.items()},
        values={},
        reply=8,
        stuck=-165,
        stuck_with_ace=-115,
        last_cover=70,
        second_cover=18,
    )
