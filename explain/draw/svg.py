"""Putting drawings together. Only presentation attributes are used, so every renderer agrees."""

import json
from collections.abc import Iterable, Sequence
from functools import cache
from html import escape
from typing import Literal

from explain.document.blocks import Drawing
from explain.draw.shapes import PREFIX, referred_to, shape
from explain.draw.theme import INK, LINE
from explain.resources import TEMPLATES

Align = Literal["start", "top", "left", "middle", "end", "bottom", "right"]
Anchor = Literal["start", "middle", "end"]
Direction = Literal["right", "down", "left", "up"]

_SHARE_BEFORE = {"start": 0, "top": 0, "left": 0, "middle": 0.5, "end": 1, "bottom": 1, "right": 1}
_DEGREES = {"right": 0, "down": 90, "left": 180, "up": 270}
_WIDEST_LETTER = 1100
_HALF_A_DIGIT = 0.35


def short(value: float, decimals: int = 1) -> str:
    return f"{round(value, decimals) + 0:g}"


def drawn(body: str, width: float, height: float) -> Drawing:
    return Drawing(body, round(width, 1), round(height, 1), referred_to(body))


def use(name: str, x: float = 0, y: float = 0, *, colour: str = "") -> str:
    """Markup for a shared shape."""
    at = "".join(f' {axis}="{short(value)}"' for axis, value in (("x", x), ("y", y)) if value)
    dressed = f' color="{escape(colour)}"' if colour else ""
    return f'<use href="#{PREFIX}{name}"{at}{dressed}/>'


def moved(body: str, x: float, y: float, *, scale: float = 1, turn: float = 0) -> str:
    steps = [f"translate({short(x)} {short(y)})"] if x or y else []
    steps += [f"rotate({short(turn)})"] if turn else []
    steps += [f"scale({short(scale, 3)})"] if scale != 1 else []
    return f'<g transform="{" ".join(steps)}">{body}</g>' if steps and body else body


def lettering(
    text: str,
    x: float,
    y: float,
    size: float = 16,
    *,
    bold: bool = False,
    colour: str = INK,
    anchor: Anchor = "middle",
) -> str:
    """Markup for one line, whose digits are centred on `y`."""
    weight = 800 if bold else 400
    return (
        f'<text x="{short(x)}" y="{short(y + size * _HALF_A_DIGIT)}" font-family="Nunito" '
        f'font-size="{short(size)}" font-weight="{weight}" text-anchor="{anchor}" '
        f'fill="{escape(colour)}">{escape(text, quote=False)}</text>'
    )


@cache
def letter_widths(bold: bool = False) -> dict[str, int]:
    """Thousandths of an em, from the `hmtx` tables of Nunito Regular and ExtraBold."""
    table = json.loads((TEMPLATES / "fonts" / "widths.json").read_text(encoding="utf-8"))
    groups = table["bold" if bold else "regular"]
    return {letter: int(width) for width, letters in groups.items() for letter in letters}


def text_width(text: str, size: float = 16, bold: bool = False) -> float:
    advances = letter_widths(bold)
    return sum(advances.get(letter, _WIDEST_LETTER) for letter in text) * size / 1000


def label(text: str, size: float = 16, bold: bool = False, colour: str = INK) -> Drawing:
    """Centred text. A line feed starts a new line."""
    lines = text.split("\n")
    width, leading = max(text_width(line, size, bold) for line in lines) + 4, size * 1.3
    body = "".join(
        lettering(line, width / 2, leading * (place + 0.5), size, bold=bold, colour=colour)
        for place, line in enumerate(lines)
    )
    return drawn(body, width, leading * len(lines))


def place(parts: Iterable[tuple[Drawing, float, float]]) -> Drawing:
    """Later parts lie on top. The whole grows to hold any that start above or left of zero."""
    placed = list(parts)
    left = min([0, *(x for _, x, _ in placed)])
    top = min([0, *(y for _, _, y in placed)])
    return Drawing(
        "".join(moved(part.body, x - left, y - top) for part, x, y in placed),
        round(max((x - left + part.width for part, x, _ in placed), default=0), 1),
        round(max((y - top + part.height for part, _, y in placed), default=0), 1),
        frozenset().union(*(part.symbols for part, _, _ in placed)),
    )


def row(*drawings: Drawing, gap: float = 12, align: Align = "middle") -> Drawing:
    height = max((part.height for part in drawings), default=0)
    parts, x = [], 0.0
    for part in drawings:
        parts.append((part, x, (height - part.height) * _SHARE_BEFORE[align]))
        x += part.width + gap
    return place(parts)


def stack(*drawings: Drawing, gap: float = 8, align: Align = "middle") -> Drawing:
    width = max((part.width for part in drawings), default=0)
    parts, y = [], 0.0
    for part in drawings:
        parts.append((part, (width - part.width) * _SHARE_BEFORE[align], y))
        y += part.height + gap
    return place(parts)


def grid(drawings: Sequence[Drawing], columns: int, gap: float = 12) -> Drawing:
    """Equal cells, filled row by row, with each drawing at the top centre of its own."""
    width = max((part.width for part in drawings), default=0)
    height = max((part.height for part in drawings), default=0)
    return place(
        (
            part,
            cell % columns * (width + gap) + (width - part.width) / 2,
            cell // columns * (height + gap),
        )
        for cell, part in enumerate(drawings)
    )


def scaled(drawing: Drawing, factor: float) -> Drawing:
    body = moved(drawing.body, 0, 0, scale=factor)
    return drawn(body, drawing.width * factor, drawing.height * factor)


def captioned(drawing: Drawing, text: str, size: float = 16, bold: bool = False) -> Drawing:
    return stack(drawing, label(text, size, bold), gap=4)


def arrow(direction: Direction = "right") -> Drawing:
    width, height = (34, 24) if direction in ("right", "left") else (24, 34)
    body = moved(use("arrow"), width / 2, height / 2, turn=_DEGREES[direction])
    return drawn(body, width, height)


def boxed(
    drawing: Drawing,
    padding: float = 10,
    fill: str = "#fff",
    stroke: str = LINE,
    radius: float = 12,
    dashed: bool = False,
) -> Drawing:
    width, height = drawing.width + 2 * padding, drawing.height + 2 * padding
    dashes = ' stroke-dasharray="6 5"' if dashed else ""
    frame = (
        f'<rect x="1" y="1" width="{short(width - 2)}" height="{short(height - 2)}" '
        f'rx="{short(radius)}" fill="{escape(fill)}" stroke="{escape(stroke)}" '
        f'stroke-width="1.5"{dashes}/>'
    )
    return drawn(frame + moved(drawing.body, padding, padding), width, height)


def definitions(symbols: Iterable[str]) -> str:
    """A `<defs>` element with these shapes and all that they use in turn, each once."""
    needed: set[str] = set()
    waiting = set(symbols)
    while waiting:
        name = waiting.pop()
        needed.add(name)
        waiting |= referred_to(shape(name)) - needed
    return f"<defs>{''.join(shape(name) for name in sorted(needed))}</defs>"


def standalone(drawing: Drawing) -> str:
    """A whole SVG file. No renderer accepts one without extent, so it is at least a unit big."""
    width, height = short(max(drawing.width, 1)), short(max(drawing.height, 1))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}">{definitions(drawing.symbols)}{drawing.body}</svg>'
    )
