"""How many states round 1 has: the choices of `moments`, counted without listing them."""

from verify.kongens_gull.rules import STANDARD, Readings, Setup


def count(setup: Setup, readings: Readings = STANDARD) -> int:
    """Exact. Raises `LimitReached` if the sets of states do not fit in memory."""
    from verify.engines.compiled.jit import threads
    from verify.kongens_gull.kernels.states_sweep import Sweep

    with threads() as pool:
        return Sweep(setup, readings, pool).count()
