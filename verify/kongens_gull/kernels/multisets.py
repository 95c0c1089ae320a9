"""Numbers the multisets of gold cards, in order of their sum, with no table of them all.

A multiset is a *low* part and a *high* part, each over half of the ranks. Its number is

    first[sum, high part] + the place of its low part among those with the same sum

so those that differ by one card are found in small tables, and lie close together in memory.
"""

from collections import Counter
from math import prod
from typing import NamedTuple

import numpy as np

from verify.kongens_gull.kernels.tables import Integers
from verify.kongens_gull.rules import Cards


class Multisets(NamedTuple):
    ranks: Integers
    starts: Integers
    """[sum]: the first number with that sum. One more entry closes the last."""
    first: Integers
    low_starts: Integers
    """[sum]: the first low part with that sum. One more entry closes the last."""
    low_copies: Integers
    """[rank's index, low part]"""
    low_less: Integers
    """[rank's index, low part]: its place after losing such a card. 0 if a low rank is missing."""
    high_sums: Integers
    high_copies: Integers
    high_less: Integers
    """[rank's index, high part]: the part after losing such a card, if it has one."""

    @property
    def total(self) -> int:
        return len(self.starts) - 2

    def with_sum(self, total: int) -> int:
        return int(self.starts[total + 1] - self.starts[total])


def multisets(gold: Cards) -> Multisets:
    counted = Counter(gold)
    ranks = np.array(list(counted), np.int64)
    copies = np.array(list(counted.values()), np.int64)
    is_low = np.arange(len(ranks)) < (len(ranks) + 1) // 2
    low_sums, low_copies, low_less = _parts(ranks, copies * is_low)
    high_sums, high_copies, high_less = _parts(ranks, copies * ~is_low)
    low_starts = np.searchsorted(low_sums, np.arange(sum(gold) + 2))
    places = np.arange(len(low_sums)) - low_starts[low_sums]
    needed = np.arange(sum(gold) + 1)[:, None] - high_sums
    sizes = np.where(needed >= 0, np.diff(low_starts)[needed], 0)
    first = sizes.cumsum().reshape(sizes.shape) - sizes
    starts = np.append(first[:, 0], sizes.sum())
    return Multisets(
        ranks,
        starts,
        first,
        low_starts,
        low_copies,
        np.ascontiguousarray(places[low_less] * ((low_copies > 0) | ~is_low[:, None])),
        high_sums,
        high_copies,
        high_less,
    )


def _parts(ranks: Integers, most: Integers) -> tuple[Integers, Integers, Integers]:
    """Every multiset with at most so many copies, by rising sum: sums, copies, one card less."""
    strides = (np.cumprod(most + 1) // (most + 1))[:, None]
    copies = np.arange(prod(most + 1)) // strides % (most + 1)[:, None]
    sums = ranks @ copies
    order = np.argsort(sums, kind="stable")
    copies = np.ascontiguousarray(copies[:, order])
    less = np.argsort(order)[order - strides * (copies > 0)]
    return sums[order], copies, np.ascontiguousarray(less)
