"""The rules for sharing gold and jokers as arrays, filled in from `rules`."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from verify.cards import MOST_JOKERS
from verify.kongens_gull import rules
from verify.kongens_gull.rules import GOLD, MOST_PLAYERS, Cards, Readings

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]


class Tables(NamedTuple):
    """Shared between callers, so never written to. Kernels can take it whole."""

    gold_each: Integers
    """By players inside, gold card and remainder: what each of them gets."""
    gold_remainder: Integers
    """Likewise: what lies on the table afterwards."""
    leaver_each: Integers
    """By whether the newest card is gold (0 or 1), leavers and remainder: what each picks up."""
    leaver_remainder: Integers
    """Likewise: what they leave on the table."""
    jokers_taken: Integers
    """By leavers and jokers on the table."""


@lru_cache(maxsize=64)
def build(readings: Readings, most_remainder: int) -> Tables:
    """Tables for remainders from 0 to `most_remainder`. Entries may name larger remainders."""
    groups, remainders = range(MOST_PLAYERS + 1), range(most_remainder + 1)
    gold = np.zeros((2, len(groups), max(GOLD) + 1, len(remainders)), np.int64)
    leaver = np.zeros((2, 2, len(groups), len(remainders)), np.int64)
    for group in groups:
        for card in GOLD if group else ():
            shares = [rules.share_gold(card, left, group, readings) for left in remainders]
            gold[:, group, card] = np.transpose(shares)
        for after_gold in (False, True):
            shares = [
                rules.share_remainder(left, group, after_gold, readings) for left in remainders
            ]
            leaver[:, int(after_gold), group] = np.transpose(shares)
    jokers = [
        [rules.jokers_taken(on_table, group, readings) for on_table in range(MOST_JOKERS + 1)]
        for group in groups
    ]
    return Tables(gold[0], gold[1], leaver[0], leaver[1], np.array(jokers, np.int64))


def most_remainder(deck: Cards, inside: int, readings: Readings, remainder: int = 0) -> int:
    """A bound on the remainder for the rest of a round that has `remainder` on the table now."""
    if readings.remainder == "pooled":
        return max(remainder, inside - 1)
    groups = range(1, inside + 1)
    return remainder + sum(
        copies * max(rules.share_gold(card, 0, group, readings).remainder for group in groups)
        for card, copies in Counter(deck).items()
        if card in GOLD
    )
