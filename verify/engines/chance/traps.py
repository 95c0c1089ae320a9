"""Decides whether play ends with probability 1. Only which outcomes are possible matters."""

from collections.abc import Container

from verify import budget
from verify.engines.chance.results import Trap
from verify.engines.search.explore import StateGraph
from verify.engines.search.traces import shortest_to
from verify.model import Move, State


def trapped(graph: StateGraph[State, Move], chance_states: Container[State]) -> list[bool]:
    """Marks the states from which the seats can avoid every ending, however chance falls.

    Works back from the endings. A state is free if one outcome of chance, or every move of a seat,
    leads to a free state.
    """
    waiting = [
        1 if state in chance_states else len(edges)
        for state, edges in zip(graph.states, graph.edges, strict=True)
    ]
    free = [index for index, count in enumerate(waiting) if count == 0]
    while free:
        budget.checkpoint()
        for source in graph.predecessors[free.pop()]:
            waiting[source] -= 1
            if waiting[source] == 0:
                free.append(source)
    return [count > 0 for count in waiting]


def nearest_trap(
    graph: StateGraph[State, Move], chance_states: Container[State]
) -> Trap[State, Move] | None:
    inside = trapped(graph, chance_states)
    if True not in inside:
        return None
    entry = index = inside.index(True)
    stem = shortest_to(graph, entry)
    states, moves = list(stem.states), list(stem.moves)
    seen: dict[int, int] = {}
    while index not in seen:
        seen[index] = len(moves)
        staying = [edge for edge in graph.edges[index] if inside[edge[1]]]
        move, index = next((edge for edge in staying if edge[1] in seen), staying[0])
        states.append(graph.states[index])
        moves.append(move)
    return Trap(
        tuple(states),
        tuple(moves),
        seen[index],
        trap_start=len(stem.moves),
        can_end=_can_end(graph, entry),
    )


def _can_end(graph: StateGraph[State, Move], start: int) -> bool:
    found, waiting = {start}, [start]
    while waiting:
        budget.checkpoint()
        if graph.is_final(index := waiting.pop()):
            return True
        unseen = {target for _, target in graph.edges[index]} - found
        found |= unseen
        waiting += unseen
    return False
