"""Shortest lines of play in an explored graph: to a given state, or round a cycle."""

from collections import deque
from dataclasses import dataclass
from itertools import pairwise
from typing import Generic

from verify import budget
from verify.engines.search.explore import StateGraph
from verify.model import Move, State
from verify.results import Json


@dataclass(frozen=True)
class Trace(Generic[State, Move]):
    """A line of play from the start. `moves[i]` leads from `states[i]` to `states[i + 1]`."""

    states: tuple[State, ...]
    moves: tuple[Move, ...]
    cycle_start: int | None = None
    """In endless play, the index of the earlier state that the last one repeats."""

    def to_json(self) -> Json:
        return {
            "states": [str(state) for state in self.states],
            "moves": [str(move) for move in self.moves],
            "cycle_start": self.cycle_start,
        }


def shortest_to(graph: StateGraph[State, Move], target: int) -> Trace[State, Move]:
    return _trace(graph, _route_to(graph, target))


def shortest_cycle(graph: StateGraph[State, Move]) -> Trace[State, Move] | None:
    """Finds the shortest line of play that repeats a state, if there is one."""
    best: list[int] | None = None
    fewest = len(graph.states) + 1
    for entry, depth in enumerate(graph.depths):
        if depth + 1 >= fewest:
            break
        if loop := _loop_through(graph, entry, fewest - depth - 1):
            best, fewest = loop, depth + len(loop)
    if best is None:
        return None
    stem = _route_to(graph, best[-1])
    return _trace(graph, stem + best, cycle_start=len(stem) - 1)


def _loop_through(graph: StateGraph[State, Move], entry: int, most_moves: int) -> list[int] | None:
    """Lists the states after `entry` on its shortest cycle, which ends with `entry` again.

    A cycle is best entered at the state that was found first, so earlier ones are left out.
    """
    onward = {entry: entry}
    queue = deque([(entry, 1)])
    while queue:
        budget.checkpoint()
        state, moves = queue.popleft()
        for source in graph.predecessors[state]:
            if source == entry:
                loop = [state]
                while loop[-1] != entry:
                    loop.append(onward[loop[-1]])
                return loop
            if source > entry and source not in onward and moves < most_moves:
                onward[source] = state
                queue.append((source, moves + 1))
    return None


def _route_to(graph: StateGraph[State, Move], target: int) -> list[int]:
    route = [target]
    while route[-1]:
        # The first predecessor is the one from which breadth-first search found the state.
        route.append(graph.predecessors[route[-1]][0])
    return route[::-1]


def _trace(
    graph: StateGraph[State, Move], route: list[int], cycle_start: int | None = None
) -> Trace[State, Move]:
    moves = (
        next(move for move, reached in graph.edges[source] if reached == target)
        for source, target in pairwise(route)
    )
    return Trace(tuple(graph.states[index] for index in route), tuple(moves), cycle_start)
