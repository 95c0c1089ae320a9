"""Forced wins in any game, worked backwards from its endings. Endless play is no win."""

from collections import deque

from verify import budget
from verify.engines.search.explore import StateGraph, explore
from verify.engines.search.results import Solution
from verify.model import Model, Move, State


def solve(model: Model[State, Move]) -> Solution[Move]:
    return solve_graph(model, explore(model))


def solve_graph(model: Model[State, Move], graph: StateGraph[State, Move]) -> Solution[Move]:
    budget.checkpoint(f"all {len(graph.states):,} states found, but not yet solved")
    movers = [
        model.mover(state) if edges else None
        for state, edges in zip(graph.states, graph.edges, strict=True)
    ]
    endings: dict[int, list[int]] = {}
    for index, state in enumerate(graph.states):
        if graph.is_final(index) and (seat := model.winner(state)) is not None:
            endings.setdefault(seat, []).append(index)

    for seat, won in endings.items():
        needed = _moves_needed(graph, movers, seat, won)
        if 0 in needed:
            keeping = [move for move, target in graph.edges[0] if target in needed]
            line = _best_line(graph, movers, seat, needed)
            return Solution(seat, tuple(keeping) if movers[0] == seat else (), line)
    return Solution(None, ())


def _moves_needed(
    graph: StateGraph[State, Move], movers: list[int | None], seat: int, won: list[int]
) -> dict[int, int]:
    """Maps each state where `seat` can force a win to the number of its own moves needed."""
    needed = dict.fromkeys(won, 0)
    escapes = [len(edges) for edges in graph.edges]
    # The queue stays sorted by moves needed, so the first value that a state gets is right.
    queue = deque(won)
    while queue:
        budget.checkpoint()
        target = queue.popleft()
        for source in graph.predecessors[target]:
            if source in needed:
                continue
            escapes[source] -= 1
            if movers[source] == seat:
                needed[source] = needed[target] + 1
                queue.append(source)
            elif escapes[source] == 0:
                needed[source] = needed[target]
                queue.appendleft(source)
    return needed


def _best_line(
    graph: StateGraph[State, Move], movers: list[int | None], seat: int, needed: dict[int, int]
) -> tuple[Move, ...]:
    line = []
    index = 0
    while graph.edges[index]:
        choose = min if movers[index] == seat else max
        options = (edge for edge in graph.edges[index] if edge[1] in needed)
        move, index = choose(options, key=lambda edge: needed[edge[1]])
        line.append(move)
    return tuple(line)
