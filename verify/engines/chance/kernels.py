"""The compiled loops of interval iteration. docs/methods/chance.md gives the argument."""

import heapq
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from verify.engines.compiled.jit import kernel

Indices = NDArray[np.int64]
Numbers = NDArray[np.float64]
Flags = NDArray[np.bool_]

EPSILON = 2.0**-52
"""Twice the relative error of one operation on floats."""


class Arena(NamedTuple):
    """A game's graph as arrays. The edges of state `s` are `starts[s]` to `starts[s + 1]`."""

    starts: Indices
    targets: Indices
    probabilities: Numbers
    is_chance: Flags
    source_starts: Indices
    sources: Indices
    component: Indices
    """Each state's strongly connected component. No edge leads to a higher one."""
    order: Indices
    """The states by component, and within one with successors first where that is possible."""
    component_starts: Indices
    has_trap: Flags
    """For each component, whether play may be able to stay in it for ever."""


@kernel
def components(starts: Indices, targets: Indices) -> tuple[Indices, Indices]:
    """Tarjan's algorithm. Gives each state's component, and the states as the search left them."""
    size = len(starts) - 1
    component, number = np.full(size, -1, np.int64), np.full(size, -1, np.int64)
    low, finished = np.empty(size, np.int64), np.empty(size, np.int64)
    path, unplaced = np.empty(size, np.int64), np.empty(size, np.int64)
    next_edge = starts.copy()
    depth = numbered = done = waiting = found = 0
    path[0] = 0
    while depth >= 0:
        state = path[depth]
        if number[state] < 0:
            number[state] = low[state] = numbered
            unplaced[waiting] = state
            numbered += 1
            waiting += 1
        if next_edge[state] < starts[state + 1]:
            target = targets[next_edge[state]]
            if number[target] < 0:
                depth += 1
                path[depth] = target
                continue
            if component[target] < 0:
                low[state] = min(low[state], low[target])
            next_edge[state] += 1
            continue
        finished[done] = state
        done += 1
        depth -= 1
        if low[state] == number[state]:
            while component[state] < 0:
                waiting -= 1
                component[unplaced[waiting]] = found
            found += 1
    return component, finished


@kernel
def tighten(
    arena: Arena,
    upper: Numbers,
    maximises: Flags,
    scale: float,
    part: int,
    sweeps: int,
    most_sweeps: int,
    most_work: int,
) -> tuple[int, int, int]:
    """Lowers the upper bounds, one component after another, until they no longer move.

    It goes on from component `part`, which has had `sweeps`, and pauses after `most_work` steps.
    Gives the component and the sweeps to go on from, and the steps taken.
    """
    work = 0
    while part < len(arena.has_trap) and work < most_work:
        states = arena.order[arena.component_starts[part] : arena.component_starts[part + 1]]
        moved = False
        for state in states:
            first, last = arena.starts[state], arena.starts[state + 1]
            work += 1 + last - first
            if first == last:
                continue
            if arena.is_chance[state]:
                # This margin is more than all the rounding in the probabilities and in their sum.
                bound = (last - first + 8) * EPSILON * scale
                for edge in range(first, last):
                    bound += arena.probabilities[edge] * upper[arena.targets[edge]]
            else:
                bound = upper[arena.targets[first]]
                for edge in range(first + 1, last):
                    other = upper[arena.targets[edge]]
                    bound = max(bound, other) if maximises[state] else min(bound, other)
            if bound < upper[state]:
                upper[state] = bound
                moved = True
        if arena.has_trap[part]:
            moved |= _deflate(arena, upper, maximises, states)
            work += 50 * len(states)
        sweeps += 1
        if not moved or sweeps >= most_sweeps:
            part, sweeps = part + 1, 0
    return part, sweeps, work


@kernel
def _deflate(arena: Arena, upper: Numbers, maximises: Flags, states: Indices) -> bool:
    """Lowers bounds that only hold each other up round a loop, since endless play pays 0.

    A state is worth more than 0 only if the maximiser, with luck, can force play out of the
    component through states that are all worth as much. The widest such ways are found first.
    """
    part = arena.component[states[0]]
    waiting = {}
    heap = [(0.0, states[0])]
    for state in states:
        first, last = arena.starts[state], arena.starts[state + 1]
        waiting[state] = 1 if maximises[state] or arena.is_chance[state] else last - first
        for target in arena.targets[first:last]:
            if arena.component[target] != part:
                heapq.heappush(heap, (-upper[target], state))
    moved = False
    while heap[0][0] < 0:
        negated, state = heapq.heappop(heap)
        waiting[state] -= 1
        if waiting[state] == 0:
            if -negated < upper[state]:
                upper[state] = -negated
                moved = True
            for edge in range(arena.source_starts[state], arena.source_starts[state + 1]):
                if arena.component[arena.sources[edge]] == part:
                    heapq.heappush(heap, (-upper[state], arena.sources[edge]))
    for state in states:
        if waiting[state] > 0 and upper[state] > 0:
            upper[state] = 0.0
            moved = True
    return moved
