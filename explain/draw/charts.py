"""Charts, and the graph of which values fit."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from html import escape
from itertools import count, cycle
from math import ceil, cos, floor, log10, sin, tau

from explain.document.blocks import Drawing
from explain.draw.svg import drawn, label, lettering, short, stack, text_width
from explain.draw.theme import GOLD, GOLD_DARK, GOLD_TINT, INK, LINE, MUTED, PURPLE, TEAL
from explain.language.norsk import number

Point = tuple[float, float]

_SIZE = 15
_PLOT_HEIGHT = 170
_TOP = 24
_BASE = _TOP + _PLOT_HEIGHT
_PURPLE = PURPLE.accent
_TEAL = TEAL.accent
_STROKES = ((_PURPLE, "none"), (GOLD_DARK, "9 6"), (_TEAL, "1 6"), (INK, "12 6 1 6"))

# 1 is the hub. Clockwise round it, values that fit each other are mostly neighbours.
_RING = (9, 3, 6, 12, 4, 8, 2, 10, 5, 7, 11, 13)
_HUB = (200.0, 165.0)
_SPOTS: dict[int, Point] = {1: _HUB} | {
    value: (_HUB[0] - 172 * cos(tau * hour / 12), _HUB[1] - 140 * sin(tau * hour / 12))
    for hour, value in enumerate(_RING, start=-1)
}
_SPOKE = "#b97d0a"


def bars(
    values: Sequence[tuple[str, float, str]],
    x_title: str,
    y_title: str,
    colour: str = _PURPLE,
    width: float = 420,
) -> Drawing:
    """Each value is a name, a height from zero up, and the words to write over the bar."""
    if not values or any(height < 0 for _, height, _ in values):
        raise ValueError("A bar chart needs at least one value, and none below zero.")
    widest = max(max(text_width(n, _SIZE), text_width(t, _SIZE, True)) for n, _, t in values)
    slot = max(width / len(values), widest + 6)
    thickness, tallest = min(slot * 0.68, 64), max(height for _, height, _ in values) or 1
    body = ""
    for place, (name, height, text) in enumerate(values):
        x, rise = slot * (place + 0.5), _PLOT_HEIGHT * height / tallest
        body += (
            f'<rect x="{short(x - thickness / 2)}" y="{short(_BASE - rise)}" '
            f'width="{short(thickness)}" height="{short(rise)}" rx="3" fill="{escape(colour)}"/>'
            + lettering(text, x, _BASE - rise - 12, _SIZE, bold=True)
            + lettering(name, x, _BASE + 15, _SIZE)
        )
    body += _line([(1, _BASE), (slot * len(values) - 1, _BASE)], MUTED, 1.5)
    return _titled(drawn(body, slot * len(values), _BASE + 26), x_title, y_title)


def lines(
    series: Mapping[str, Sequence[Point]],
    x_title: str,
    y_title: str,
    *,
    width: float = 430,
    y_label: Callable[[float], str] | None = None,
) -> Drawing:
    """Each line has its own dash, and its name at its end. The y axis includes zero."""
    if not series or not all(series.values()):
        raise ValueError("A line chart needs at least one line, and a point on each.")
    xs = _ticks([x for points in series.values() for x, _ in points])
    ys = _ticks([0, *(y for points in series.values() for _, y in points)])
    y_texts = [(y_label or _tick_text)(y) for y in ys]
    left = max(text_width(text, _SIZE) for text in y_texts) + 12
    names = max(text_width(name, _SIZE, bold=True) for name in series) + 16
    right = max(width - names, left + 200)

    def at(x: float, y: float) -> Point:
        across, up = (x - xs[0]) / (xs[-1] - xs[0]), (y - ys[0]) / (ys[-1] - ys[0])
        return left + across * (right - left), _BASE - up * (_BASE - 10)

    body = ""
    for y, text in zip(ys, y_texts, strict=True):
        body += _line([at(xs[0], y), at(xs[-1], y)], LINE if y else MUTED, 1 if y else 1.5)
        body += lettering(text, left - 8, at(xs[0], y)[1], _SIZE, anchor="end")
    for x in xs:
        across = at(x, 0)[0]
        body += _line([(across, _BASE), (across, _BASE + 5)], MUTED, 1.5)
        body += lettering(_tick_text(x), across, _BASE + 17, _SIZE)
    ends = _spread({name: at(*points[-1])[1] for name, points in series.items()})
    for (name, points), (colour, dash) in zip(series.items(), cycle(_STROKES)):
        path = [at(*point) for point in points]
        body += _line(path, colour, 3, dash)
        x = path[-1][0] + 10
        body += lettering(name, x, ends[name], _SIZE, bold=True, colour=colour, anchor="start")
    height = max(_BASE + 28, max(ends.values()) + _SIZE)
    return _titled(drawn(body, right + names, height), x_title, y_title)


def value_graph(edges: Iterable[tuple[int, int]], highlight: Collection[int] = ()) -> Drawing:
    """A line for each pair of different values. Those to 1 are thin, or they would hide all."""
    body = ""
    for low, high in sorted({(min(pair), max(pair)) for pair in edges if pair[0] != pair[1]}):
        colour, weight = (_SPOKE, 1.2) if low == 1 else (_TEAL, 3.5)
        if low in highlight and high in highlight:
            colour, weight = INK, 6
        body += (
            f'<path d="{_route(low, high)}" fill="none" stroke="{colour}" stroke-width="{weight}"/>'
        )
    for value, (x, y) in sorted(_SPOTS.items()):
        fill, rim, weight = (GOLD_TINT, _SPOKE, 2.5) if value == 1 else ("#fff", _TEAL, 2.5)
        if value in highlight:
            fill, rim, weight = GOLD, INK, 4
        body += (
            f'<circle cx="{short(x)}" cy="{short(y)}" r="21" fill="{fill}" stroke="{rim}" '
            f'stroke-width="{weight}"/>{lettering(str(value), x, y, 21, bold=True)}'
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


def _line(points: Sequence[Point], colour: str, weight: float, dash: str = "none") -> str:
    path = "L".join(_point(x, y) for x, y in points)
    dashes = "" if dash == "none" else f' stroke-dasharray="{dash}"'
    return (
        f'<path d="M{path}" fill="none" stroke="{colour}" stroke-width="{weight}" '
        f'stroke-linecap="round" stroke-linejoin="round"{dashes}/>'
    )


def _titled(plot: Drawing, x_title: str, y_title: str) -> Drawing:
    """The y title lies flat over its axis, where it is easier to read than on end."""
    over, under = (label(title, _SIZE, bold=True, colour=MUTED) for title in (y_title, x_title))
    return stack(over, stack(plot, under, gap=0), gap=4, align="left")


def _ticks(values: Sequence[float]) -> list[float]:
    """At most eight round numbers that span the values, and whole ones for whole values."""
    low, high = min(values), max(values)
    if high == low:
        high = low + 1
    whole = all(value == int(value) for value in values)
    start = 0 if whole else floor(log10(high - low)) - 1
    steps = (digit * 10.0**power for power in count(start) for digit in (1, 2, 5))
    step = next(step for step in steps if ceil(high / step) - floor(low / step) < 8)
    return [round(n * step, 10) for n in range(floor(low / step), ceil(high / step) + 1)]


def _tick_text(value: float) -> str:
    return number(value, next(n for n in count() if round(value, n) == value))


def _spread(heights: Mapping[str, float]) -> dict[str, float]:
    """Moves labels down until none overlaps the one above."""
    spread, free = {}, 0.0
    for name in sorted(heights, key=heights.__getitem__):
        spread[name] = max(heights[name], free)
        free = spread[name] + _SIZE + 2
    return spread
