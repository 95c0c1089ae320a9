"""Backward induction over the gold left in the deck, while the other cards stand still."""

import numpy as np
from numpy.typing import NDArray

from verify.engines.compiled.jit import kernel
from verify.kongens_gull.kernels.multisets import Multisets
from verify.kongens_gull.kernels.tables import Floats

_index = np.uint64  # numba need not test an unsigned index for counting from the end.


@kernel
def add_multiple(into: Floats, copies: int, values: Floats) -> None:
    """Unlike `into += copies * values`, this needs no third array."""
    for index in range(len(values)):
        into[index] += copies * values[index]


@kernel
def induct(
    gold: Multisets,
    least: int,
    other_cards: int,
    base: Floats,
    leaving: Floats,
    others: Floats,
    excess: Floats,
    tie: float,
    leaves: NDArray[np.bool_],
    stays: NDArray[np.bool_],
) -> tuple[float, float]:
    """Solves every multiset with a sum of `least` or more.

    A value is `base[sum] + excess[multiset]`, and just `base[sum]` below `least`. On entry,
    `others[sum] + excess[multiset]` adds up what the other cards lead to. `leaves` and `stays`
    get the sums at which each is chosen. Returns what staying is worth with all the gold left,
    and the most that any one choice falls short of the better one.
    """
    offset = gold.starts[least]
    room = np.diff(gold.low_starts).max()
    worth = np.empty(room)
    low_cards = gold.low_copies.sum(axis=0)
    high_cards = gold.high_copies.sum(axis=0)
    is_low = gold.low_copies[:, -1] > 0
    staying = residual = 0.0
    for left in range(least, len(base)):
        for high in range(len(gold.high_sums)):
            if gold.high_sums[high] > left:
                break
            low = gold.low_starts[left - gold.high_sums[high]]
            size = gold.low_starts[left - gold.high_sums[high] + 1] - low
            if size == 0:
                continue
            here = gold.first[left, high] - offset
            for place in range(size):
                worth[place] = others[left] + excess[_index(here + place)]
            for card in range(len(gold.ranks)):
                after = left - gold.ranks[card]
                if after < 0:
                    break
                on_line, high_copies = base[after], gold.high_copies[card, high]
                first = gold.first[after, gold.high_less[card, high]] - offset
                if after < least:
                    for place in range(size):
                        copies = gold.low_copies[card, _index(low + place)] + high_copies
                        worth[place] += copies * on_line
                elif high_copies:
                    for place in range(size):
                        worth[place] += high_copies * (on_line + excess[_index(first + place)])
                elif is_low[card]:
                    for place in range(size):
                        part = _index(low + place)
                        less = excess[_index(first + gold.low_less[card, part])]
                        worth[place] += gold.low_copies[card, part] * (on_line + less)
            for place in range(size):
                cards = low_cards[_index(low + place)] + high_cards[high] + other_cards
                staying = worth[place] / cards if cards else leaving[left]
                if leaving[left] > staying + tie:
                    leaves[left] = True
                    excess[_index(here + place)] = leaving[left] - base[left]
                else:
                    stays[left] = True
                    excess[_index(here + place)] = staying - base[left]
                    residual = max(residual, leaving[left] - staying)
    return staying, residual
