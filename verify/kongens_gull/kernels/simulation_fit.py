"""Tries every threshold at once on recorded rounds.

Until a player leaves, a round goes the same way whatever their thresholds are. So it is enough to
record, for a player who never leaves, what each choice offered.
"""

import numpy as np

from verify.engines.compiled.jit import kernel
from verify.kongens_gull.kernels.simulation import NO_STEP, Small
from verify.kongens_gull.kernels.tables import Integers


@kernel
def totals_by_threshold(
    offers: Small, stayed: Small, thresholds: Integers, varied: int, never: int
) -> Integers:
    """The gold won in all rounds for each value, 0 to `never`, of `thresholds[varied]`.

    `stayed` is what each round gave for never leaving. Nobody can hold as much as `never`.
    """
    steps = np.zeros(never + 1, np.int64)
    for game in range(len(offers)):
        lowest_inside, last_haul = 0, stayed[game]
        for choice in range(offers.shape[1]):
            showing, held = offers[game, choice, 0], offers[game, choice, 1]
            haul = offers[game, choice, 2]
            if showing == NO_STEP:
                break
            if showing == varied:
                steps[lowest_inside] += haul
                lowest_inside = held + 1
                steps[lowest_inside] -= haul
            elif held >= thresholds[showing]:
                last_haul = haul
                break
        steps[lowest_inside] += last_haul
    return np.cumsum(steps)
