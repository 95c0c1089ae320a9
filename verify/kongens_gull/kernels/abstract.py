"""Backward induction over the abstract states, and the choice at any concrete state."""

from typing import NamedTuple

import numpy as np

from verify import budget
from verify.engines.compiled.inner import inner
from verify.engines.compiled.jit import kernel, threads
from verify.kongens_gull.kernels import equilibrium
from verify.kongens_gull.kernels.abstract_grid import (
    AFTER_TAKING,
    CARDS_LEFT,
    HELD_POINTS,
    HELD_STEP,
    LEAST_HELD,
    OFFSET,
    ON_TABLE,
    REMAINDER_POINTS,
    Policy,
)
from verify.kongens_gull.kernels.tables import Floats, Integers, Tables
from verify.kongens_gull.moments import TIE
from verify.kongens_gull.rules import MOST_PLAYERS

_STATES_PER_TASK = 20_000


class Scratch(NamedTuple):
    leaving: Floats
    """By how many of the others leave."""
    staying: Floats
    roots: Floats


@kernel
def new_scratch() -> Scratch:
    """Working room for `choose`. Each thread needs its own."""
    return Scratch(np.empty(MOST_PLAYERS), np.empty(MOST_PLAYERS), equilibrium.new_scratch())


def fill(policy: Policy) -> None:
    """Computes `policy.values`, from the last gold card back to the first."""
    counts = policy.grid.nodes[:, 0]
    starts = np.append(policy.grid.blocks[:, 0, OFFSET], len(policy.values))
    later = np.empty(0)
    with threads() as pool:
        for count in range(policy.gold_cards, -1, -1):
            first, end = np.searchsorted(counts, (count, count + 1))
            choices = np.empty(starts[end] - starts[first])
            parts = min(end - first, 1 + len(choices) // _STATES_PER_TASK, 4 * budget.cores())
            room = policy.grid.blocks[first:end, :, HELD_POINTS].max() * len(policy.scenes.facts)
            pool.map(
                lambda task: _solve_nodes(*task),
                [(policy, first, end, part, parts, room, later, choices) for part in range(parts)],
            )
            later = choices
            solved = len(policy.values) - starts[first]
            budget.checkpoint(f"{solved:,} of {len(policy.values):,} abstract states")


@kernel
def _solve_nodes(
    policy: Policy, first: int, end: int, part: int, parts: int, room: int, later: Floats,
    choices: Floats,
) -> None:  # fmt: skip
    """One part of the nodes with the same count.

    `later` holds the values of the choices just after one more gold card, and `choices` gets those
    of this count. Both are laid out like their stretch of `policy.values`. `room` is the most
    values that one node has for one number inside and one remainder.
    """
    grid, tables, values = policy.grid, policy.tables, policy.values
    blocks, places, copies_left = grid.blocks, grid.remainder_place, grid.copies_left
    facts, draws = policy.scenes.facts, policy.scenes.draws
    scenes, newest_cards = len(facts), 2 if policy.after_gold_matters else 1
    own_start = blocks[first, 0, OFFSET]
    later_start = own_start + len(choices)
    # Row 0 is the sum over gold cards. The others are for staying, by after_gold and leavers.
    rows = np.empty((2 * MOST_PLAYERS, room))
    after_other_card = np.zeros(scenes)
    leaving, staying, roots = new_scratch()
    leaver_each, leaver_remainder = tables.leaver_each, tables.leaver_remainder
    jokers_taken = tables.jokers_taken

    for node in range(first + part, end, parts):
        count, total = grid.nodes[node, 0], grid.nodes[node, 1]
        gold_left = policy.gold_cards - count
        for inside in range(1, blocks.shape[1]):
            least, step = blocks[node, inside, LEAST_HELD], blocks[node, inside, HELD_STEP]
            points, index = blocks[node, inside, HELD_POINTS], blocks[node, inside, OFFSET]
            for point in range(blocks[node, inside, REMAINDER_POINTS]):
                remainder = grid.remainders[point]
                _clear(rows, 0, points * scenes)
                for card in range(copies_left.shape[1]):
                    if copies_left[node, card] == 0:
                        continue
                    held = least + tables.gold_each[inside, card, remainder]
                    left = tables.gold_remainder[inside, card, remainder]
                    _add(
                        rows, 0, copies_left[node, card], later, later_start, blocks,
                        grid.node_place[count + 1, total + card], inside,
                        places[min(left, len(places) - 1)], held, step, points, scenes,
                    )  # fmt: skip
                for after_gold in range(newest_cards):
                    for leavers in range(1, inside):
                        row = after_gold * MOST_PLAYERS + leavers
                        _clear(rows, row, points * scenes)
                        left = leaver_remainder[after_gold, leavers, remainder]
                        _add(
                            rows, row, 1.0, values, 0, blocks, float(node), inside - leavers,
                            places[left], least, step, points, scenes,
                        )  # fmt: skip

                for at in range(points):
                    held = least + at * step
                    for scene in range(scenes):
                        expected = rows[0, at * scenes + scene]
                        for kind in range(draws.shape[1]):
                            expected += (
                                draws[scene, kind, 0] * after_other_card[draws[scene, kind, 1]]
                            )
                        cards_left = gold_left + facts[scene, CARDS_LEFT]
                        expected /= max(1, cards_left)
                        on_table = facts[scene, ON_TABLE]
                        for after_gold in range(newest_cards):
                            alone = held + leaver_each[after_gold, 1, remainder]
                            alone += jokers_taken[1, on_table] * policy.joker_worth
                            value = expected
                            if cards_left == 0 or alone - expected > TIE:
                                leaving[0], staying[0] = alone, expected
                                for k in range(1, inside):
                                    leaving[k] = held + leaver_each[after_gold, k + 1, remainder]
                                    leaving[k] += jokers_taken[k + 1, on_table] * policy.joker_worth
                                    rest = facts[scene, AFTER_TAKING + jokers_taken[k, on_table]]
                                    row = after_gold * MOST_PLAYERS + k
                                    staying[k] = rows[row, at * scenes + rest]
                                for k in range(inside if cards_left == 0 else 0):
                                    staying[k] = held + _last_share(
                                        tables, policy.joker_worth, inside, k, remainder,
                                        after_gold, on_table,
                                    )  # fmt: skip
                                chance = equilibrium.lowest_equilibrium(
                                    leaving, staying, inside, roots
                                )
                                value = equilibrium.expected(
                                    leaving if chance > 0 else staying, inside, chance
                                )
                            if after_gold == 0:
                                after_other_card[scene] = value
                        values[index], choices[index - own_start] = expected, value
                        index += 1


@inner
def _clear(rows: Floats, row: int, length: int) -> None:
    # Assigning to a slice does the same, and takes longer to compile.
    for place in range(length):
        rows[row, place] = 0


@inner
def _add(
    rows: Floats, row: int, weight: float, values: Floats, start: int, blocks: Integers,
    node_place: float, inside: int, remainder_place: float, held: int, step: int, points: int,
    scenes: int,
) -> None:  # fmt: skip
    """Adds to a row the values of every scene at `points` amounts held, `step` apart."""
    for node in range(int(node_place), int(np.ceil(node_place)) + 1):
        least, own_step = blocks[node, inside, LEAST_HELD], blocks[node, inside, HELD_STEP]
        own_points = blocks[node, inside, HELD_POINTS]
        place = min(remainder_place, blocks[node, inside, REMAINDER_POINTS] - 1)
        for point in range(int(place), int(np.ceil(place)) + 1):
            share = weight * (1 - abs(node_place - node)) * (1 - abs(place - point))
            base = blocks[node, inside, OFFSET] - start + point * own_points * scenes
            for at in range(points):
                where = float(held + at * step - least)
                if own_step > 1:
                    where /= own_step
                below = min(max(int(where), 0), own_points - 2)
                within = min(max(where - below, 0.0), 1.0)
                beyond = where - below - within
                source, target = np.uint64(base + below * scenes), np.uint64(at * scenes)
                width = np.uint64(scenes)
                for scene in range(width):
                    low, high = values[source + scene], values[source + width + scene]
                    rows[np.uint64(row), target + scene] += share * _along(
                        low, high, within, beyond, own_step
                    )


@inner
def _along(low: float, high: float, within: float, beyond: float, step: int) -> float:
    """Interpolates between two points, or extrapolates past them with a slope from 0 to 1."""
    return low + within * (high - low) + beyond * min(max(high - low, 0.0), step)


@inner
def _interpolate(
    values: Floats, blocks: Integers, node_place: float, inside: int, remainder_place: float,
    held: int, scene: int, scenes: int,
) -> float:  # fmt: skip
    """Reads one state's value from the grid, as `_add` does for a whole row."""
    total = 0.0
    for node in range(int(node_place), int(np.ceil(node_place)) + 1):
        step, points = blocks[node, inside, HELD_STEP], blocks[node, inside, HELD_POINTS]
        where = (held - blocks[node, inside, LEAST_HELD]) / max(step, 1)
        below = min(max(int(where), 0), points - 2)
        within = min(max(where - below, 0.0), 1.0)
        place = min(remainder_place, blocks[node, inside, REMAINDER_POINTS] - 1)
        for point in range(int(place), int(np.ceil(place)) + 1):
            index = blocks[node, inside, OFFSET] + (point * points + below) * scenes + scene
            value = _along(
                values[index], values[index + scenes], within, where - below - within, step
            )
            total += (1 - abs(node_place - node)) * (1 - abs(place - point)) * value
    return total


@inner
def _last_share(
    tables: Tables, joker_worth: int, inside: int, leavers: int, remainder: int, after_gold: int,
    on_table: int,
) -> int:  # fmt: skip
    """What a stayer picks up when the deck is empty, and the stayers leave together next."""
    left = tables.leaver_remainder[after_gold, leavers, remainder]
    lying = on_table - tables.jokers_taken[leavers, on_table]
    jokers = tables.jokers_taken[inside - leavers, lying]
    return int(tables.leaver_each[after_gold, inside - leavers, left] + jokers * joker_worth)


@kernel
def before_card(
    policy: Policy, count: int, total: int, scene: int, inside: int, held: int, remainder: int
) -> float:
    """What each player inside can expect at a chance node."""
    grid = policy.grid
    return _interpolate(
        policy.values, grid.blocks, grid.node_place[count, total], inside,
        grid.remainder_place[remainder], held, scene, len(policy.scenes.facts),
    )  # fmt: skip


@kernel
def choose(
    policy: Policy, scratch: Scratch, count: int, total: int, scene: int, inside: int, held: int,
    remainder: int, after_gold: bool,
) -> tuple[float, float, float]:  # fmt: skip
    """The chance of leaving, and what leaving and staying are worth."""
    leaving, staying, roots = scratch
    facts, tables, gold = policy.scenes.facts, policy.tables, int(after_gold)
    on_table = facts[scene, ON_TABLE]
    is_last = count == policy.gold_cards and facts[scene, CARDS_LEFT] == 0
    values, blocks, places = policy.values, policy.grid.blocks, policy.grid.remainder_place
    node_place = policy.grid.node_place[count, total]
    for k in range(inside):
        jokers = tables.jokers_taken[k + 1, on_table] * policy.joker_worth
        leaving[k] = held + tables.leaver_each[gold, k + 1, remainder] + jokers
        if is_last:
            staying[k] = held + _last_share(
                tables, policy.joker_worth, inside, k, remainder, gold, on_table
            )
        else:
            rest = facts[scene, AFTER_TAKING + tables.jokers_taken[k, on_table]]
            place = places[tables.leaver_remainder[gold, k, remainder]]
            staying[k] = _interpolate(
                values, blocks, node_place, inside - k, place, held, rest, len(facts)
            )
        if leaving[0] - staying[0] <= TIE:
            return 0.0, leaving[0], staying[0]
    chance = equilibrium.lowest_equilibrium(leaving, staying, inside, roots)
    return (
        chance,
        equilibrium.expected(leaving, inside, chance),
        equilibrium.expected(staying, inside, chance),
    )
