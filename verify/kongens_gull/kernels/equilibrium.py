"""The equilibrium of one choice, compiled. It is tested against `best_play.reference`.

Outcomes go by how many of the others leave, so the first `inside` entries of an array are read.
Only `new_scratch` allocates.
"""

from math import sqrt

import numpy as np

from verify.engines.compiled.inner import inner
from verify.engines.compiled.jit import kernel
from verify.kongens_gull.kernels.tables import Floats
from verify.kongens_gull.moments import TIE
from verify.kongens_gull.rules import MOST_PLAYERS

_HALVINGS = 48
_PRECISION = 1e-14
# A row of scratch is a part of [0, 1] still to be searched: its coefficients, then these.
_START, _WIDTH = MOST_PLAYERS, MOST_PLAYERS + 1


@kernel
def new_scratch() -> Floats:
    """Working room for `lowest_equilibrium`. Each thread needs its own."""
    return np.empty((_HALVINGS + 2, _WIDTH + 1))


@kernel
def expected(by_leavers: Floats, inside: int, chance: float) -> float:
    """The mean outcome when each of the others leaves with this chance."""
    total, weight = float(by_leavers[0]), 1.0
    for k in range(1, inside):
        weight *= chance * ((inside - k) / k)
        total = total * (1 - chance) + weight * by_leavers[k]
    return total


@inner
def lowest_of_two(alone: float, together: float) -> float:
    """The chance of leaving, from what it gains alone and together with the other."""
    if alone <= TIE:
        return 0.0
    return 1.0 if together >= -TIE else alone / (alone - together)


@inner
def lowest_of_three(alone: float, with_one: float, with_both: float) -> float:
    """The same for three inside: the first root of a quadratic."""
    if alone <= TIE:
        return 0.0
    discriminant = with_one * with_one - alone * with_both
    if min(with_one, with_both) >= -TIE or discriminant < 0:
        return 1.0
    return alone / (alone - with_one + sqrt(discriminant))


@kernel
def lowest_equilibrium(leaving: Floats, staying: Floats, inside: int, scratch: Floats) -> float:
    """The least chance of leaving at which nobody gains by leaving more often."""
    alone = leaving[0] - staying[0]
    if alone <= TIE:
        return 0.0
    least = alone
    for k in range(inside):
        scratch[0, k] = leaving[k] - staying[k]
        least = min(least, scratch[0, k])
    if least >= -TIE:
        return 1.0
    if inside == 2:
        return lowest_of_two(alone, scratch[0, 1])
    if inside == 3:
        return lowest_of_three(alone, scratch[0, 1], scratch[0, 2])
    return _first_root(scratch, inside)


@inner
def _first_root(parts: Floats, count: int) -> float:
    """Halves [0, 1], left part first, until the Bernstein coefficients change sign just once."""
    parts[0, _START], parts[0, _WIDTH] = 0.0, 1.0
    top = 0
    while top >= 0:
        start, width = float(parts[top, _START]), float(parts[top, _WIDTH])
        if parts[top, 0] <= 0:
            return start
        changes = 0
        for k in range(1, count):
            changes += (parts[top, k] > 0) != (parts[top, k - 1] > 0)
        if changes == 0:
            top -= 1
        elif changes == 1 and parts[top, count - 1] < 0:
            return start + width * _only_root(parts, top, count)
        elif width <= 0.5**_HALVINGS:
            return start
        else:
            for k in range(count):
                parts[top + 1, k] = parts[top, 0]
                for j in range(count - 1 - k):
                    parts[top, j] = (parts[top, j] + parts[top, j + 1]) / 2
            parts[top, _START], parts[top, _WIDTH] = start + width / 2, width / 2
            top += 1
            parts[top, _START], parts[top, _WIDTH] = start, width / 2
    return 1.0


@inner
def _only_root(parts: Floats, row: int, count: int) -> float:
    """Newton's method, which bisects whenever a step would leave the bracket."""
    low, high, guess = 0.0, 1.0, 0.5
    for _ in range(2 * _HALVINGS):
        left, right, weight = float(parts[row, 0]), float(parts[row, 1]), 1.0
        for k in range(1, count - 1):
            weight *= guess * ((count - 1 - k) / k)
            left = left * (1 - guess) + weight * parts[row, k]
            right = right * (1 - guess) + weight * parts[row, k + 1]
        height, slope = left + guess * (right - left), (count - 1) * (right - left)
        if height > 0:
            low = guess
        else:
            high = guess
        step = height / slope if slope < 0 else 1.0
        if abs(step) < _PRECISION or high - low < _PRECISION:
            break
        guess = guess - step if low < guess - step < high else (low + high) / 2
    return guess
