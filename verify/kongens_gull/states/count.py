"""Counts the states of round 1, which are the choices of `moments`."""

from verify.engines.search.explore import explore
from verify.errors import Disagreement
from verify.kongens_gull.results import StateCount
from verify.kongens_gull.rules import STANDARD, Readings, Setup
from verify.kongens_gull.states.graph import FirstRound

MOST_LISTED = 30_000
"""Up to this many states, listing them as well takes only a second or two."""


def sweep(setup: Setup, readings: Readings = STANDARD) -> int:
    """Counts on the compiled kernels. Raises `LimitReached` if the sets do not fit in memory."""
    from verify.engines.compiled.jit import threads
    from verify.kongens_gull.kernels.state_sweep import Sweep

    with threads() as pool:
        return Sweep(setup, readings, pool).count()


def count(setup: Setup, readings: Readings) -> StateCount:
    """Counts the states, and confirms a small count by listing them on the plain rules."""
    counted = sweep(setup, readings)
    if counted > MOST_LISTED:
        return StateCount(counted, listed=False)
    if (listed := len(explore(FirstRound(setup, readings)).states) - 1) != counted:
        raise Disagreement(f"The kernel counts {counted} states, and the plain rules {listed}.")
    return StateCount(counted, listed=True)
