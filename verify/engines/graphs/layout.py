"""A layered layout for a directed graph without cycles: columns, an order in each, and heights."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import accumulate, combinations, pairwise
from statistics import fmean

import networkx as nx

_ORDERING_SWEEPS = 12
_PLACING_SWEEPS = 20


@dataclass(frozen=True)
class Layout:
    column: Mapping[int, int]
    middle: Mapping[int, float]
    """Each node's vertical centre. Waypoints have numbers below 0."""
    routes: list[list[int]]
    """For each edge, its source, a waypoint in every column that it crosses, and its target."""


def lay_out(
    heights: Mapping[int, float], edges: Iterable[tuple[int, int]], waypoint_height: float
) -> Layout:
    """`heights` holds the room that each node needs, its margin included."""
    edges = list(edges)
    graph: nx.DiGraph[int] = nx.DiGraph()
    graph.add_nodes_from(heights)
    graph.add_edges_from(edges)
    columns = [sorted(nodes) for nodes in nx.topological_generations(graph)]
    column = {node: number for number, nodes in enumerate(columns) for node in nodes}

    graph.clear_edges()
    routes = []
    for source, target in edges:
        route = [source]
        for number in range(column[source] + 1, column[target]):
            waypoint = -len(column)
            column[waypoint] = number
            columns[number].append(waypoint)
            route.append(waypoint)
        routes.append([*route, target])
        nx.add_path(graph, routes[-1])

    room = {node: heights.get(node, waypoint_height) for node in column}
    return Layout(column, _place(graph, _order(graph, columns), room), routes)


def _order(graph: "nx.DiGraph[int]", columns: list[list[int]]) -> list[list[int]]:
    """Sorts each column by where its neighbours stand, and keeps the order that crosses least."""
    best = (_crossings(graph, columns), columns)
    for sweep in range(_ORDERING_SWEEPS):
        columns = [list(nodes) for nodes in columns]
        neighbours = graph.succ if sweep % 2 else graph.pred
        place = {node: i / len(nodes) for nodes in columns for i, node in enumerate(nodes)}
        for nodes in reversed(columns) if sweep % 2 else columns:
            nodes.sort(key=lambda n: fmean([place[m] for m in neighbours[n]] or [place[n]]))
            place.update({node: i / len(nodes) for i, node in enumerate(nodes)})
        best = min(best, (_crossings(graph, columns), columns))
    return best[1]


def _crossings(graph: "nx.DiGraph[int]", columns: list[list[int]]) -> int:
    place = {node: i for nodes in columns for i, node in enumerate(nodes)}
    total = 0
    for nodes in columns:
        spans = sorted((place[source], place[target]) for source, target in graph.edges(nodes))
        total += sum(upper[1] > lower[1] for upper, lower in combinations(spans, 2))
    return total


def _place(
    graph: "nx.DiGraph[int]", columns: list[list[int]], room: Mapping[int, float]
) -> dict[int, float]:
    middle = dict.fromkeys(room, 0.0)
    for sweep in range(_PLACING_SWEEPS):
        for nodes in reversed(columns) if sweep % 2 else columns:
            targets = [
                fmean([middle[m] for m in nx.all_neighbors(graph, node)] or [0]) for node in nodes
            ]
            gaps = [(room[upper] + room[lower]) / 2 for upper, lower in pairwise(nodes)]
            middle.update(zip(nodes, _spread(targets, gaps), strict=True))
    top = min(middle[node] - room[node] / 2 for node in middle)
    return {node: y - top for node, y in middle.items()}


def _spread(targets: list[float], gaps: list[float]) -> list[float]:
    """Finds places nearest to `targets` that keep the order and gaps (isotonic regression)."""
    offsets = list(accumulate(gaps, initial=0.0))
    groups: list[list[float]] = []
    for target, offset in zip(targets, offsets, strict=True):
        groups.append([target - offset])
        while len(groups) > 1 and fmean(groups[-2]) > fmean(groups[-1]):
            groups[-2:] = [groups[-2] + groups[-1]]
    levels = [fmean(group) for group in groups for _ in group]
    return [level + offset for level, offset in zip(levels, offsets, strict=True)]
