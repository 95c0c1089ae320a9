"""The lines, blanks and coins that the methods' pictures are made of."""

import re

from explain.document.blocks import Drawing
from explain.draw import svg
from explain.draw.svg import short
from explain.draw.theme import INK, MUTED
from explain.language.norsk import number

ACCENT = "#1f5f8b"
"""What the method adds is drawn in this colour, and what was given in ink."""
TINT = "#e9f2f8"
FAINT = "#b9bec9"

_COIN = 22
_GAP_AFTER_FIVE = 8


def line(x1: float, y1: float, x2: float, y2: float, colour: str = INK, width: float = 1.6) -> str:
    path = f"M{short(x1)} {short(y1)}L{short(x2)} {short(y2)}"
    return f'<path d="{path}" stroke="{colour}" stroke-width="{width:g}" fill="none"/>'


def box(x: float, y: float, width: float, height: float, fill: str, stroke: str = INK) -> str:
    return (
        f'<rect x="{short(x)}" y="{short(y)}" width="{short(width)}" height="{short(height)}" '
        f'rx="3" fill="{fill}" stroke="{stroke}" stroke-width="1.4"/>'
    )


def ring(x: float, y: float, radius: float) -> str:
    circle = f'cx="{short(x)}" cy="{short(y)}" r="{short(radius)}"'
    return f'<circle {circle} fill="none" stroke="{ACCENT}" stroke-width="1.8"/>'


def number_or_blank(value: int | None, x: float, y: float, width: float, colour: str = INK) -> str:
    """A number centred on the point, or a box to write it in."""
    if value is None:
        return box(x - width / 2, y - 16, width, 32, "#fff", MUTED)
    return svg.lettering(number(value), x, y, 21, bold=True, colour=colour)


def counters(amount: int, per_row: int = 10, *, is_gold: bool) -> Drawing:
    """Coins or plain dots in rows, with a gap after every fifth so that they are easy to count."""

    def centre(column: int) -> float:
        return (column + 0.5) * _COIN + column // 5 * _GAP_AFTER_FIVE

    spots = [divmod(coin, per_row) for coin in range(amount)]
    one = svg.use("coin") if is_gold else f'<circle r="8.5" fill="{ACCENT}"/>'
    body = "".join(svg.moved(one, centre(column), (row + 0.5) * _COIN) for row, column in spots)
    width = centre(min(amount, per_row) - 1) + _COIN / 2 if amount else 0
    return svg.drawn(body, width, -(-amount // per_row) * _COIN)


def padded(drawing: Drawing, width: float, height: float) -> Drawing:
    """The drawing at the top centre of an area of at least this size."""
    width, height = max(width, drawing.width), max(height, drawing.height)
    return svg.drawn(svg.moved(drawing.body, (width - drawing.width) / 2, 0), width, height)


def set_apart(remainder: Drawing) -> Drawing:
    """«rest» is the same word in both written standards, so the picture needs no language."""
    return svg.captioned(svg.boxed(remainder, 6, stroke=MUTED, dashed=True), "rest", 17)


def equation(text: str) -> Drawing:
    """Arithmetic in large type, with a box for each question mark."""
    gap = svg.drawn(box(1, 1, 34, 38, "#fff", MUTED), 36, 40)
    pieces = (piece.strip() for piece in re.split(r"(\?)", text))
    return svg.row(*(gap if p == "?" else svg.label(p, 28, bold=True) for p in pieces if p), gap=4)
