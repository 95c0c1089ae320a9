"""Draws the variants as SVG: all of them by gap and skill, and the best seat by seat."""

from collections.abc import Iterator
from html import escape
from math import ceil, floor

from verify.delkonge.play.results import Balance, Measured
from verify.delkonge.rules import FULL_HAND_SIZE

_WIDTH, _LEFT, _RIGHT = 860, 70, 700
_PLOT_TOP, _PLOT_BOTTOM = 80, 380
_ROWS_TOP, _ROW, _BARS_LEFT, _BARS_WIDTH = 490, 26, 500, 240
_TICK = 0.05
# Viridis, which keeps its order in grey and for colour-blind readers.
_BY_HAND_SIZE = (
    "#fde725", "#addc30", "#5ec962", "#28ae80", "#21918c",
    "#2c728e", "#3b528b", "#472d7b", "#440154",
)  # fmt: skip
_BY_SEAT = ("#dbe7f3", "#b3cde6", "#f6dfb8", "#eec07a")
_STYLE = """
text { font: 12px system-ui, "Segoe UI", "DejaVu Sans", sans-serif; fill: #1d2733 }
.title { font-size: 16px; font-weight: bold }
.strong { font-weight: bold }
.grid { stroke: #e1e5ea }
.ring { fill: none; stroke: #c2185b; stroke-width: 2 }
"""


def to_svg(found: Balance) -> str:
    players = found.in_force.setup.players
    title = f"Delkonge for {players} players: which variant is fairest?"
    height = _ROWS_TOP + _ROW * len(found.remeasured) + 10
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {height}" role="img">',
        f"<title>{title}</title><style>{_STYLE}</style>",
        f'<rect width="{_WIDTH}" height="{height}" fill="#fff"/>',
        _text(title, 20, 28, kind="title"),
        *_scatter(found),
        *_seat_bars(found),
        "</svg>",
    ]
    return "\n".join(parts) + "\n"


def _scatter(found: Balance) -> Iterator[str]:
    shown = (*found.ranked, *found.remeasured)
    last_x = max(ceil(max(one.seats.gap.value for one in shown) / _TICK), 1)
    first_y = min(floor(min(one.skill.value for one in shown) / _TICK), 0)
    last_y = max(ceil(max(one.skill.value for one in shown) / _TICK), 1)

    def x_of(gap: float) -> float:
        return _LEFT + (_RIGHT - _LEFT) * gap / _TICK / last_x

    def y_of(skill: float) -> float:
        share = (skill / _TICK - first_y) / (last_y - first_y)
        return _PLOT_BOTTOM - (_PLOT_BOTTOM - _PLOT_TOP) * share

    def circle(one: Measured, look: str) -> str:
        centre = f'cx="{x_of(one.seats.gap.value):.1f}" cy="{y_of(one.skill.value):.1f}"'
        return f"<circle {centre} {look}><title>{escape(str(one.variant))}</title></circle>"

    sample = f"a sample of {found.ranked[0].seats.games:,} games between sensible players"
    yield _text(f"Each dot is a variant, from {sample}. Top left is best.", 20, 48)
    yield _text("Skill: points over an even share", 20, _PLOT_TOP - 12, kind="strong")
    for tick in range(last_x + 1):
        x = x_of(tick * _TICK)
        yield f'<path class="grid" d="M{x:.1f} {_PLOT_TOP}V{_PLOT_BOTTOM}"/>'
        yield _text(_points(tick * _TICK), x, _PLOT_BOTTOM + 16, "middle")
    for tick in range(first_y, last_y + 1):
        y = y_of(tick * _TICK)
        yield f'<path class="grid" d="M{_LEFT} {y:.1f}H{_RIGHT}"/>'
        yield _text(_points(tick * _TICK), _LEFT - 10, y + 4, "end")
    axis = "Gap between the best and the worst seat, in percentage points"
    yield _text(axis, (_LEFT + _RIGHT) / 2, _PLOT_BOTTOM + 36, "middle", "strong")
    for one in found.ranked:
        yield circle(one, f'r="4" fill="{_BY_HAND_SIZE[one.variant.setup.hand_size - 1]}"')
    in_force = next(one for one in found.remeasured if one.variant == found.in_force)
    yield circle(in_force, 'r="9" class="ring"')

    x = _RIGHT + 36
    yield _text("Cards dealt", x - 6, _PLOT_TOP + 4, kind="strong")
    for size, colour in enumerate(_BY_HAND_SIZE, 1):
        y = _PLOT_TOP + 20 * size
        yield f'<circle cx="{x}" cy="{y}" r="5" fill="{colour}"/>' + _text(str(size), x + 16, y + 4)
    y = _PLOT_TOP + 20 * (FULL_HAND_SIZE + 2)
    yield f'<circle class="ring" cx="{x}" cy="{y}" r="9"/>' + _text("rules in force", x + 16, y + 4)


def _seat_bars(found: Balance) -> Iterator[str]:
    games, y = found.remeasured[0].seats.games, _ROWS_TOP - 12
    yield _text(f"The best again, on {games:,} fresh games each", 20, y - 20, kind="title")
    yield _text("Each seat's chance in %, seat 1 first", _BARS_LEFT, y, kind="strong")
    yield _text("Gap (95 %)", _WIDTH - 20, y, "end", "strong")
    for row, one in enumerate(found.remeasured):
        y, x = _ROWS_TOP + _ROW * row, float(_BARS_LEFT)
        in_force = one.variant == found.in_force
        name = f"{'In force: ' * in_force}{one.variant}"
        # A name with many house rules is set smaller, so that it ends before the bars.
        size = min(12, (_BARS_LEFT - 30) / (0.58 * len(name)))
        yield _text(name, 20, y + 15, kind="strong" * in_force, size=size)
        for chance, colour in zip(one.seats.chances, _BY_SEAT, strict=False):
            width = _BARS_WIDTH * chance.value
            box = f'x="{x:.1f}" y="{y}" width="{width:.1f}" height="{_ROW - 5}"'
            yield f'<rect {box} fill="{colour}" stroke="#fff"/>'
            yield _text(_points(chance.value), x + width / 2, y + 15, "middle")
            x += width
        gap = one.seats.gap
        yield _text(f"{gap.low * 100:.1f}–{gap.high * 100:.1f}", _WIDTH - 20, y + 15, "end")


def _points(share: float) -> str:
    return f"{share * 100:.0f}"


def _text(
    words: str, x: float, y: float, anchor: str = "start", kind: str = "", size: float | None = None
) -> str:
    look = f' class="{kind}"' * bool(kind) + (f' style="font-size:{size:.1f}px"' if size else "")
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}"{look}>{escape(words)}</text>'
