"""Breadth-first enumeration of a game, one state at a time."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Generic

from verify import budget
from verify.engines.search.results import GraphSize
from verify.model import Move, State, TransitionSystem

_SECONDS_BETWEEN_REPORTS = 0.02


class TooManyStates(Exception):
    """The graph has more states than the caller has use for."""

    def __init__(self, depth_that_fits: int) -> None:
        super().__init__(depth_that_fits)
        self.depth_that_fits = depth_that_fits


@dataclass(frozen=True)
class StateGraph(Generic[State, Move]):
    """States are numbered in the order found, which is by depth. The initial one is 0."""

    states: list[State]
    edges: list[list[tuple[Move, int]]]
    depths: list[int]
    cut_off: frozenset[int]
    """States at the depth limit whose moves were not followed."""
    found: int | None = None
    """The state at which the search was told to stop. The graph is then incomplete."""

    def is_final(self, index: int) -> bool:
        return not self.edges[index] and index not in self.cut_off

    @cached_property
    def predecessors(self) -> list[list[int]]:
        """For each state, the source of every move that leads to it."""
        sources: list[list[int]] = [[] for _ in self.states]
        for source, edges in enumerate(self.edges):
            for _, target in edges:
                sources[target].append(source)
        return sources

    @cached_property
    def size(self) -> GraphSize:
        endings = (depth for index, depth in enumerate(self.depths) if self.is_final(index))
        return GraphSize(
            positions=len(self.states),
            moves=sum(map(len, self.edges)),
            shortest=next(endings, None),
            longest=self._longest(),
        )

    def _longest(self) -> int | None:
        """Works back from the endings, and so never reaches a state that can lead to a cycle."""
        waiting = [len(edges) for edges in self.edges]
        longest = [0] * len(self.states)
        ready = [index for index, count in enumerate(waiting) if count == 0]
        while ready:
            target = ready.pop()
            for source in self.predecessors[target]:
                longest[source] = max(longest[source], longest[target] + 1)
                waiting[source] -= 1
                if waiting[source] == 0:
                    ready.append(source)
        return None if waiting[0] else longest[0]


def explore(
    model: TransitionSystem[State, Move],
    *,
    depth: int | None = None,
    most_states: int | None = None,
    until: Callable[[State], bool] | None = None,
) -> StateGraph[State, Move]:
    """Finds every state that play can reach, or those within `depth` moves of the start."""
    states = [model.initial()]
    numbers = {states[0]: 0}
    depths = [0]
    edges: list[list[tuple[Move, int]]] = []
    cut_off: set[int] = set()
    report_due = 0.0
    for index, state in enumerate(states):
        if time.monotonic() >= report_due:
            report_due = time.monotonic() + _SECONDS_BETWEEN_REPORTS
            budget.checkpoint(_covered(depths))
        if until and until(state):
            return StateGraph(states, edges, depths, frozenset(cut_off), found=index)
        edges.append([])
        for move in model.moves(state):
            if depths[index] == depth:
                cut_off.add(index)
                break
            successor = model.play(state, move)
            number = numbers.setdefault(successor, len(states))
            if number == len(states):
                if number == most_states:
                    budget.checkpoint(_covered(depths))
                    raise TooManyStates(depths[index])
                states.append(successor)
                depths.append(depths[index] + 1)
            edges[index].append((move, number))
    budget.checkpoint(_covered(depths))
    return StateGraph(states, edges, depths, frozenset(cut_off))


def _covered(depths: list[int]) -> str:
    if len(depths) == 1:
        return "the initial state"
    return f"{len(depths):,} states, {depths[-1]:,} move{'s' * (depths[-1] != 1)} deep"
