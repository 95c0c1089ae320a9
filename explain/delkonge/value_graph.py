"""A drawing of the values 1–13, with a line between those that fit."""

from collections.abc import Iterable
from math import cos, sin, tau

from explain.delkonge.artwork import PALETTE
from explain.document.blocks import Drawing
from explain.draw.svg import drawn, lettering, short
from explain.draw.theme import GOLD_TINT

# 1 is the hub. Clockwise round it, values that fit each other are mostly neighbours.
_RING = (9, 3, 6, 12, 4, 8, 2, 10, 5, 7, 11, 13)
_HUB = (200.0, 165.0)
_SPOTS: dict[int, tuple[float, float]] = {1: _HUB} | {
    value: (_HUB[0] - 172 * cos(tau * hour / 12), _HUB[1] - 140 * sin(tau * hour / 12))
    for hour, value in enumerate(_RING, start=-1)
}
_SPOKE = "#b97d0a"


def draw(edges: Iterable[tuple[int, int]]) -> Drawing:
    """A line for each pair of different values. Those to 1 are thin, or they would hide all."""
    body = ""
    for low, high in sorted({(min(pair), max(pair)) for pair in edges if pair[0] != pair[1]}):
        colour, weight = (_SPOKE, 1.2) if low == 1 else (PALETTE.accent, 3.5)
        body += (
            f'<path d="{_route(low, high)}" fill="none" stroke="{colour}" stroke-width="{weight}"/>'
        )
    for value, (x, y) in sorted(_SPOTS.items()):
        fill, rim = (GOLD_TINT, _SPOKE) if value == 1 else ("#fff", PALETTE.accent)
        body += (
            f'<circle cx="{short(x)}" cy="{short(y)}" r="21" fill="{fill}" stroke="{rim}" '
            f'stroke-width="2.5"/>{lettering(str(value), x, y, 21, bold=True)}'
        )
    return drawn(body, 2 * _HUB[0], 2 * _HUB[1])


def _route(low: int, high: int) -> str:
    """Straight to the hub or a neighbour, and else bent inwards, clear of the values between."""
    start, end = _SPOTS[low], _SPOTS[high]
    if low == 1 or abs(_RING.index(low) - _RING.index(high)) in (1, len(_RING) - 1):
        return f"M{_point(*start)}L{_point(*end)}"
    x, y = (0.32 * (a + b) + 0.36 * hub for a, b, hub in zip(start, end, _HUB, strict=True))
    return f"M{_point(*start)}Q{_point(x, y)} {_point(*end)}"


def _point(x: float, y: float) -> str:
    return f"{short(x)} {short(y)}"
