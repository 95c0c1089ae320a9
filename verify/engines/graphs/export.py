"""Turns a small game into a networkx graph, and writes that as DOT, GraphML or SVG."""

import io
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Generic, TypeAlias

from verify.engines.search.explore import StateGraph, TooManyStates, explore
from verify.errors import BadInput, unknown
from verify.files import require_writable
from verify.model import Move, State, TransitionSystem

if TYPE_CHECKING:
    import networkx as nx

Graph: TypeAlias = "nx.MultiDiGraph[int]"

MOST_STATES = {".dot": 200_000, ".graphml": 200_000, ".svg": 300}
"""Past these, a drawing is no longer legible, and other tools no longer open the file."""


@dataclass(frozen=True)
class Labels(Generic[State, Move]):
    """How a game writes its states and moves."""

    title: str
    state: Callable[[State], str] = str
    """May have several lines."""
    move: Callable[[Move], str] = str
    notation: Callable[[State], str] | None = None
    """The state as a command would take it, where the game has such a form."""
    legend: str = "Arrows are moves. A thick frame ends the game; a dashed one has moves left out."
    shows_start: bool = True


def file_format(path: Path, *others: str) -> str:
    """Checks an export's path before any work is done, and gives its ending."""
    if (ending := path.suffix.lower()) not in (endings := [*MOST_STATES, *others]):
        raise unknown("file ending", ending, endings)
    require_writable(path)
    return ending


def to_networkx(graph: StateGraph[State, Move], labels: Labels[State, Move]) -> Graph:
    """Nodes have `label`, `depth` and `kind` (inner, final or cut-off); edges have `label`."""
    import networkx as nx

    result: Graph = nx.MultiDiGraph(name=labels.title, legend=labels.legend)
    for index, state in enumerate(graph.states):
        kind = "cut-off" if index in graph.cut_off else "inner" if graph.edges[index] else "final"
        result.add_node(index, label=labels.state(state), depth=graph.depths[index], kind=kind)
        if labels.notation:
            result.nodes[index]["position"] = labels.notation(state)
    edges = ((source, *edge) for source, edges in enumerate(graph.edges) for edge in edges)
    for key, (source, move, target) in enumerate(edges):
        result.add_edge(source, target, key=key, label=labels.move(move))
    if not labels.shows_start:
        result.remove_node(0)
    return result


def render(
    model: TransitionSystem[State, Move],
    labels: Labels[State, Move],
    ending: str,
    depth: int | None = None,
) -> str:
    """Writes the states within `depth` moves of the start in the format that `ending` names."""
    from verify.engines.graphs.drawing import to_svg

    most = MOST_STATES[ending]
    try:
        graph = to_networkx(explore(model, depth=depth, most_states=most), labels)
    except TooManyStates as error:
        raise BadInput(
            f"This graph is too big for {ending}: the limit is {most:,} nodes. Add "
            f"--depth {error.depth_that_fits} to export as many steps as fit."
        ) from None
    writers: dict[str, Callable[[Graph], str]] = {
        ".dot": to_dot,
        ".graphml": to_graphml,
        ".svg": to_svg,
    }
    return writers[ending](graph)


def to_dot(graph: Graph) -> str:
    styles = {"inner": "", "final": ", peripheries=2", "cut-off": ", style=dashed"}
    lines = [f"digraph {_dot_text(graph.name)} {{", "  rankdir=LR;", "  node [shape=box];"]
    lines += (
        f"  {node} [label={_dot_text(data['label'])}{styles[data['kind']]}];"
        for node, data in graph.nodes(data=True)
    )
    lines += (
        f"  {source} -> {target} [label={_dot_text(data['label'])}];"
        for source, target, data in graph.edges(data=True)
    )
    return "\n".join([*lines, "}\n"])


def _dot_text(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'


def to_graphml(graph: Graph) -> str:
    import networkx as nx

    buffer = io.BytesIO()
    # Not write_graphml: its bytes depend on whether lxml happens to be installed.
    nx.write_graphml_xml(graph, buffer)
    return buffer.getvalue().decode()
