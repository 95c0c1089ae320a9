"""Who can force a win, with open hands, in every deal for two players without jokers."""

from verify.delkonge.results import Census
from verify.delkonge.rules import FULL_HAND_SIZE, STANDARD, Readings, Setup
from verify.errors import LimitReached


def every_deal(hand_size: int = FULL_HAND_SIZE, readings: Readings = STANDARD) -> Census:
    """Solves every deal. Raises `LimitReached` at the outset if that will not fit in memory."""
    setup = Setup(players=2, hand_size=hand_size)

    from verify.delkonge.kernels.census_report import solve

    try:
        return solve(setup.hand_size, readings).census()
    except LimitReached as limit:
        reason = f"{limit.reason}; a sample takes less: try --deals N, such as --deals 10000"
        raise LimitReached(reason, limit.covered) from None
