"""Samples that repeat exactly, and their 95 % intervals."""

from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from hashlib import blake2b
from itertools import accumulate
from math import ceil, exp, floor, lgamma, log, sqrt
from statistics import NormalDist
from typing import NamedTuple

from verify.errors import BadInput
from verify.results import Json

CONFIDENCE = 0.95
_TAIL = (1 - CONFIDENCE) / 2
Z_95 = NormalDist().inv_cdf(1 - _TAIL)


class Batch(NamedTuple):
    size: int
    seed: int
    """Is below 2**63, so that a kernel can take it."""


def batches(count: int, size: int, seed: int, purpose: str = "") -> list[Batch]:
    """Splits a sample into parts with seeds of their own, to be drawn on any core in any order."""
    return [
        Batch(min(size, count - first), seed_for(f"{purpose}/{first}", seed))
        for first in range(0, count, size)
    ]


def seed_for(purpose: str, seed: int) -> int:
    """Derives a seed below 2**63 from any integer. Each purpose gets an independent one."""
    return int.from_bytes(blake2b(f"{purpose}/{seed}".encode(), digest_size=8).digest()) >> 1


@dataclass(frozen=True)
class Estimate:
    """What a sample gave, and a 95 % interval for the true figure."""

    value: float
    low: float
    high: float

    def to_json(self) -> Json:
        return {"value": self.value, "low": self.low, "high": self.high}


def rate(successes: int, trials: int) -> Estimate:
    """Estimates a share, with Wilson's interval, which is accurate near 0 and 1 too."""
    weight = trials + Z_95**2
    centre = (successes + Z_95**2 / 2) / weight
    reach = Z_95 * sqrt(successes * (trials - successes) / trials + Z_95**2 / 4) / weight
    return Estimate(
        successes / trials,
        centre - reach if successes else 0.0,
        centre + reach if successes < trials else 1.0,
    )


def mean(total: int, squares: int, count: int, unit: int = 1) -> Estimate:
    """Estimates a mean, divided by `unit`, from the sum and sum of squares of whole numbers.

    Whole numbers add up the same in any order. The interval is the normal approximation.
    """
    variance = (count * squares - total**2) / (count * (count - 1))
    value, reach = total / (count * unit), Z_95 * sqrt(variance / count) / unit
    return Estimate(value, value - reach, value + reach)


def fewest_for_quantile(share: Fraction) -> int:
    """Gives the smallest sample size that has order statistics on both sides of this quantile."""
    return ceil(log(_TAIL) / log(max(share, 1 - share)))


def quantile(counts: Mapping[int, int], share: Fraction) -> Estimate:
    """Estimates the value that `share` of a sample does not exceed. `counts` is its histogram.

    The interval lies between two order statistics, so it holds for any distribution.
    """
    values = sorted(counts)
    at_most = list(accumulate(counts[value] for value in values))
    size = sum(counts.values())
    if size < (fewest := fewest_for_quantile(share)):
        raise BadInput(f"A sample of {size} is too small for this interval. Try {fewest} or more.")
    ranks = (
        ceil(share * size),
        _binomial_quantile(size, float(share), _TAIL),
        _binomial_quantile(size, float(share), 1 - _TAIL) + 1,
    )
    return Estimate(*(values[bisect_left(at_most, rank)] for rank in ranks))


def _binomial_quantile(trials: int, chance: float, level: float) -> int:
    # What lies further below the mean than this weighs less than a rounding error.
    negligible = 10 * sqrt(trials * chance * (1 - chance)) + 40
    reached = 0.0
    for hits in range(max(0, floor(trials * chance - negligible)), trials):
        ways = lgamma(trials + 1) - lgamma(hits + 1) - lgamma(trials - hits + 1)
        reached += exp(ways + hits * log(chance) + (trials - hits) * log(1 - chance))
        if reached >= level:
            return hits
    return trials
