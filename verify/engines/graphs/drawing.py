"""Draws a game graph as SVG, from left to right, with no outside program."""

from dataclasses import dataclass
from html import escape
from itertools import pairwise
from typing import TYPE_CHECKING

from verify.engines.graphs.layout import Layout, lay_out

if TYPE_CHECKING:
    import networkx as nx

# The text is monospaced, so its width is known without measuring a font.
_CHARACTER, _LINE, _PADDING = 7.3, 15, 7
_NODE_GAP, _CURVE, _MARGIN, _HEADER = 14, 90, 20, 58
_STYLE = """
text { font: 12px ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace; fill: #1d2733;
  white-space: pre }
.title, .move { font-weight: bold }
.move { fill: #8a3b00 }
.edge { fill: none; stroke: #66727f; stroke-width: 1.1 }
.inner, .cut-off { fill: #f3f6fa; stroke: #3d4b5c }
.cut-off { fill: #fff; stroke-dasharray: 4 3 }
.final { fill: #e3f4e4; stroke: #1c6b2c; stroke-width: 2.5 }
"""


@dataclass(frozen=True)
class _Geometry:
    layout: Layout
    lefts: list[float]
    widths: list[float]

    def left(self, node: int) -> float:
        return self.lefts[self.layout.column[node]]

    def width(self, node: int) -> float:
        return self.widths[self.layout.column[node]]

    def middle(self, node: int) -> float:
        return _HEADER + self.layout.middle[node]


def to_svg(graph: "nx.MultiDiGraph[int]") -> str:
    texts = {node: data["label"].split("\n") for node, data in graph.nodes(data=True)}
    edges = [(source, target, data["label"]) for source, target, data in graph.edges(data=True)]
    heights = {
        node: max(len(lines) * _LINE + 2 * _PADDING, graph.in_degree(node) * _LINE)
        for node, lines in texts.items()
    }
    room = {node: height + _NODE_GAP for node, height in heights.items()}
    layout = lay_out(room, [edge[:2] for edge in edges], _NODE_GAP)

    widths = [0.0] * (max(layout.column.values()) + 1)
    for node, lines in texts.items():
        column = layout.column[node]
        widths[column] = max(widths[column], _text_width(lines) + 2 * _PADDING)
    label_room = _text_width([label for *_, label in edges]) + 2 * _PADDING + 6
    lefts = [_MARGIN + sum(widths[:i]) + i * (_CURVE + label_room) for i in range(len(widths))]
    geometry = _Geometry(layout, lefts, widths)

    arrivals = _arrivals(geometry)
    shapes = [
        _edge(geometry, route, arrival, label, label_room)
        for route, arrival, (*_, label) in zip(layout.routes, arrivals, edges, strict=True)
    ]
    shapes += [
        _node(geometry, node, lines, heights[node], graph.nodes[node]["kind"])
        for node, lines in texts.items()
    ]
    legend = graph.graph["legend"]
    width = max(lefts[-1] + widths[-1], _MARGIN + _text_width([graph.name, legend])) + _MARGIN
    height = _HEADER + max(y + room.get(node, 0) / 2 for node, y in layout.middle.items()) + _MARGIN
    return _document(graph.name, legend, width, height, shapes)


def _text_width(lines: list[str]) -> float:
    return max(map(len, lines), default=0) * _CHARACTER


def _arrivals(geometry: _Geometry) -> list[float]:
    """Gives each edge its own height at its target, so that no two labels overlap."""
    routes = geometry.layout.routes
    by_target: dict[int, list[int]] = {}
    for index in sorted(range(len(routes)), key=lambda i: geometry.middle(routes[i][-2])):
        by_target.setdefault(routes[index][-1], []).append(index)
    arrivals = [0.0] * len(routes)
    for target, indices in by_target.items():
        for slot, index in enumerate(indices):
            arrivals[index] = geometry.middle(target) + (slot - (len(indices) - 1) / 2) * _LINE
    return arrivals


def _edge(
    geometry: _Geometry, route: list[int], arrival: float, label: str, label_room: float
) -> str:
    y = geometry.middle(route[0])
    path = f"M{geometry.left(route[0]) + geometry.width(route[0]):.0f} {y:.0f}"
    for before, node in pairwise(route):
        start = geometry.left(before) + geometry.width(before)
        last = node == route[-1]
        next_y = arrival if last else geometry.middle(node)
        bend = start + _CURVE / 2
        stop = geometry.left(node) + (0 if last else geometry.width(node))
        path += f"C{bend:.0f} {y:.0f} {bend:.0f} {next_y:.0f} {start + _CURVE:.0f} {next_y:.0f}"
        path += f"H{stop:.0f}"
        y = next_y
    x = geometry.left(route[-1]) - label_room + _PADDING
    return (
        f'<path class="edge" d="{path}" marker-end="url(#arrow)"/>'
        f'<rect x="{x - 2:.0f}" y="{y - 6:.0f}" width="{_text_width([label]) + 4:.0f}" '
        f'height="12" fill="#fff"/><text class="move" x="{x:.0f}" y="{y + 4:.0f}">'
        f"{escape(label)}</text>"
    )


def _node(geometry: _Geometry, node: int, lines: list[str], height: float, kind: str) -> str:
    left, middle = geometry.left(node), geometry.middle(node)
    first = middle - (len(lines) - 1) * _LINE / 2 + 4
    text = "".join(
        f'<text x="{left + _PADDING:.0f}" y="{first + i * _LINE:.0f}">{escape(line)}</text>'
        for i, line in enumerate(lines)
    )
    return (
        f'<g id="n{node}"><rect class="{kind}" x="{left:.0f}" y="{middle - height / 2:.0f}" '
        f'width="{geometry.width(node):.0f}" height="{height:.0f}" rx="6"/>{text}</g>'
    )


def _document(title: str, legend: str, width: float, height: float, shapes: list[str]) -> str:
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{height:.0f}" '
            f'viewBox="0 0 {width:.0f} {height:.0f}" role="img" xml:space="preserve">',
            f"<title>{escape(title)}</title><style>{_STYLE}</style>",
            '<marker id="arrow" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="7" '
            'markerHeight="7" orient="auto"><path d="M0 0L8 4L0 8z" fill="#66727f"/></marker>',
            '<rect width="100%" height="100%" fill="#fff"/>',
            f'<text class="title" x="{_MARGIN}" y="24">{escape(title)}</text>',
            f'<text x="{_MARGIN}" y="42">{escape(legend)}</text>',
            *shapes,
            "</svg>\n",
        ]
    )
