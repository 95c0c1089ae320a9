"""Which abstract states there are, and where each one's value is kept.

A *node* is a count and a sum of gold cards drawn. A *scene* is the state of the guards and the
jokers. Values lie in the order node, players inside, remainder, gold held, scene.

When every state does not fit, sums, gold held and large remainders are kept on a grid that is
wider the rarer the node is, and values between its points are interpolated.
"""

from collections import Counter
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from verify import budget
from verify.cards import JOKER, MOST_JOKERS
from verify.kongens_gull import rules
from verify.kongens_gull.kernels import tables
from verify.kongens_gull.kernels.tables import Floats, Integers, Tables
from verify.kongens_gull.moments import Moment
from verify.kongens_gull.rules import GOLD, GUARDS, MOST_PLAYERS, Cards, Readings

# The columns of `Grid.blocks`.
OFFSET, LEAST_HELD, HELD_STEP, HELD_POINTS, REMAINDER_POINTS = range(5)
# The columns of `Scenes.facts`. From AFTER_TAKING on: the scene once 0, 1 or 2 jokers are taken.
CARDS_LEFT, ON_TABLE, AFTER_TAKING = range(3)

_FINEST, _COARSEST, _WIDENING = 0.01, 40.0, 1.15
# These decide only where a limited number of states is spent. They were tuned for exploitability.
_RARITY_POWER = 0.25
_TYPICAL_COUNT, _COUNT_POWER = 5.5, 1.7
_HELD_FINENESS = 1.5
_EXACT_DIVISION_GROWTH = 0.12


class Grid(NamedTuple):
    blocks: Integers
    """By node and players inside: see the columns above."""
    remainder_place: Floats
    """By remainder: its place among `remainders`, with a fraction if it lies between two."""
    remainders: Integers
    node_place: Floats
    """By count and sum: likewise, its place among the nodes."""
    nodes: Integers
    """The count and the sum of each."""
    copies_left: Floats
    """By node and gold card: the mean number of copies that are still in the deck."""


class Scenes(NamedTuple):
    """Numbered so that a card always leads to a lower number, and so does taking a joker."""

    number: Integers
    """By the guards showing (bit 0 jack, 1 queen, 2 king), jokers in the deck and on the table."""
    facts: Integers
    """By scene: see the columns above. CARDS_LEFT counts guards and jokers."""
    draws: Integers
    """By scene and kind of card that neither is gold nor catches: its copies, the next scene."""


class Policy(NamedTuple):
    """The solved abstraction of one round. Shared between callers, so never written to."""

    values: Floats
    """What each player inside can expect at each chance node."""
    grid: Grid
    scenes: Scenes
    tables: Tables
    gold_cards: int
    joker_worth: int
    after_gold_matters: bool
    coarsened: bool
    """Whether some values are interpolated."""


def lay_out(moment: Moment, readings: Readings, most_states: int) -> Policy:
    """The finest grid that has at most so many states, with room for its values."""
    scenes = scenes_of(moment)
    coarseness = 0.0
    while True:
        budget.checkpoint()
        grid, states, coarsened = _grid(moment, readings, len(scenes.facts), coarseness)
        if states <= most_states or coarseness > _COARSEST:
            break
        coarseness = max(_FINEST, coarseness * max(_WIDENING, (states / most_states) ** 0.3))
    budget.reserve(states * np.dtype(np.float64).itemsize * 1.5)
    return Policy(
        np.empty(states),
        grid,
        scenes,
        tables.build(readings, len(grid.remainder_place) - 1),
        len(_gold(moment)),
        rules.joker_worth(moment.round),
        readings.after_guard == "kept",
        coarsened,
    )


def guard_bits(showing: Cards) -> int:
    return sum(1 << GUARDS.index(guard) for guard in showing)


def scenes_of(moment: Moment) -> Scenes:
    """Guard ranks with as many copies left are alike, so their scenes are one."""
    first_bits, first_jokers = guard_bits(moment.guards), moment.deck.count(JOKER)
    ranks = range(len(GUARDS))
    copies = [moment.deck.count(guard) + (guard in moment.guards) for guard in GUARDS]

    def kind(bits: int, in_deck: int, on_table: int) -> tuple[int, int, int, Cards]:
        showing = tuple(sorted(copies[rank] for rank in ranks if bits >> rank & 1))
        return in_deck, on_table, -len(showing), showing

    possible = [
        (bits, in_deck, on_table)
        for bits, in_deck in product(range(1 << len(GUARDS)), range(first_jokers + 1))
        for on_table in range(moment.jokers + first_jokers - in_deck + 1)
        if bits & first_bits == first_bits and all(copies[r] for r in ranks if bits >> r & 1)
    ]
    kinds = sorted({kind(*scene) for scene in possible})
    number = np.zeros((1 << len(GUARDS), MOST_JOKERS + 1, MOST_JOKERS + 1), np.int64)
    for scene in possible:
        number[scene] = kinds.index(kind(*scene))
    facts = np.zeros((len(kinds), AFTER_TAKING + MOST_JOKERS + 1), np.int64)
    draws = np.zeros((len(kinds), len(GUARDS) + 1, 2), np.int64)
    for bits, in_deck, on_table in possible:
        own = number[bits, in_deck, on_table]
        taking = [number[bits, in_deck, max(0, on_table - n)] for n in range(MOST_JOKERS + 1)]
        facts[own] = sum(copies) - bits.bit_count() + in_deck, on_table, *taking
        new = [(copies[r], number[bits | 1 << r, in_deck, on_table]) for r in ranks]
        new = [(0, 0) if bits >> r & 1 else new[r] for r in ranks]
        joker = (in_deck, number[bits, in_deck - 1, on_table + 1]) if in_deck else (0, 0)
        draws[own] = *sorted(new), joker
    return Scenes(number, facts, draws)


def _gold(moment: Moment) -> Cards:
    return tuple(card for card in moment.deck if card in GOLD)


def _grid(
    moment: Moment, readings: Readings, scenes: int, coarseness: float
) -> tuple[Grid, int, bool]:
    """The grid, its number of states, and whether it skips any."""
    gold = _gold(moment)
    nodes, node_place, spacing = _nodes(gold, coarseness)
    counts, sums = nodes[:, :1], nodes[:, 1:]
    first, inside = moment.inside, np.arange(1, moment.inside + 1)

    most_held = (sums + moment.remainder) // inside
    if readings.remainder == "pooled":
        # At most one remainder lies on the table or has been carried out for each size of group.
        unshared = np.cumsum(inside[::-1] - 1)[::-1]
        least_held = np.maximum(0, -((unshared - sums) // first))
        most_remainder = np.full_like(counts, max(moment.remainder, first - 1))
    else:
        least_held = np.zeros_like(most_held)
        most_remainder = moment.remainder + np.minimum(sums, counts * (first - 1))
    # Where only an exact division pays, neighbouring remainders differ much more.
    only_even = readings.leavers == "only-even"
    growth = _EXACT_DIVISION_GROWTH * coarseness if only_even else coarseness**0.5
    remainders = _remainders(moment.remainder, int(most_remainder.max()), growth)
    step = 1 + ((spacing[:, None] - 1) / (inside * _HELD_FINENESS)).astype(np.int64)

    blocks = np.zeros((len(nodes), first + 1, 5), np.int64)
    blocks[:, 1:, LEAST_HELD] = moment.held + least_held
    blocks[:, 1:, HELD_STEP] = step
    blocks[:, 1:, HELD_POINTS] = np.maximum(2, 1 - (least_held - most_held) // step)
    blocks[:, 1:, REMAINDER_POINTS] = 1 + np.searchsorted(remainders, most_remainder)
    sizes = blocks[:, :, HELD_POINTS] * blocks[:, :, REMAINDER_POINTS] * scenes
    blocks[:, :, OFFSET] = np.cumsum(sizes).reshape(sizes.shape) - sizes

    places = np.interp(np.arange(remainders[-1] + 1), remainders, np.arange(len(remainders)))
    copies_left = _sums(gold)[1][nodes[:, 0], nodes[:, 1]]
    coarsened = bool(spacing.max() > 1) or len(places) > len(remainders)
    grid = Grid(blocks, places, remainders, node_place, nodes, copies_left)
    return grid, int(sizes.sum()), coarsened


def _remainders(now: int, most: int, growth: float) -> Integers:
    """The remainder now, every one that a single division can leave, and then ever fewer."""
    points = list(range(min(most + 1, MOST_PLAYERS)))
    while points[-1] < most:
        points.append(points[-1] + max(1, int(points[-1] * growth)))
    return np.array(sorted({*points, now}), np.int64)


@lru_cache(maxsize=64)
def _nodes(gold: Cards, coarseness: float) -> tuple[Integers, Floats, Integers]:
    """The nodes, the place of each count and sum, and the spacing at each node."""
    chances = _sums(gold)[0]
    place = np.zeros(chances.shape)
    nodes: list[tuple[int, int]] = []
    spacing = []
    for drawn, row in enumerate(chances):
        sums = np.flatnonzero(row)
        rarity = (row[sums] * _lasting(drawn)) ** -_RARITY_POWER
        steps = np.clip(coarseness * rarity, 1, len(row)).astype(np.int64).tolist()
        kept = _spread(steps)
        places = len(nodes) + np.arange(len(kept))
        place[drawn] = np.interp(np.arange(len(row)), sums[kept], places)
        nodes += [(drawn, sums[index]) for index in kept]
        spacing += [steps[index] for index in kept]
    return np.array(nodes, np.int64), place, np.array(spacing)


def _lasting(drawn: int) -> float:
    """Roughly the chance that play goes on for so many gold cards."""
    return float(0.5 ** ((drawn / _TYPICAL_COUNT) ** _COUNT_POWER))


def _spread(steps: list[int]) -> list[int]:
    """Indices from the middle to both ends, each as far from the last as its step says."""
    last = len(steps) - 1
    if steps[last // 2] > max(1, 2 * last // 3):
        return [last // 2]
    kept = {0, last}
    for direction in (-1, 1):
        index = last // 2
        while 0 < index < last:
            kept.add(index)
            index += direction * steps[index]
    return sorted(kept)


@lru_cache(maxsize=16)
def _sums(gold: Cards) -> tuple[Floats, Floats]:
    """By count and sum: the chance of that sum, and the mean copies left of each gold card."""

    def ways(cards: list[int]) -> Floats:
        table = np.zeros((len(gold) + 1, sum(gold) + 1))
        table[0, 0] = 1
        for card in cards:
            table[1:, card:] += table[:-1, :-card].copy()
        return table

    every = ways(list(gold))
    copies_left = np.zeros((*every.shape, max(GOLD) + 1))
    for card, copies in Counter(gold).items():
        others = list(gold)
        others.remove(card)
        copies_left[:, :, card] = copies * ways(others) / np.maximum(every, 1)
    return every / every.sum(axis=1, keepdims=True), copies_left
