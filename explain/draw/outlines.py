"""Drawings in black lines on white, which cost little ink and survive a copier."""

import re
from functools import cache

from explain.document.blocks import Drawing
from explain.draw.theme import CARD_RED, INK

PREFIX = "s-outline-"
"""Of the shared shapes' outlined twins."""

_BLACK, _WHITE, _GREY, _FAINT = "#000", "#fff", "#d4d4d4", "#888"
_WIDEST_LINE = 1.2
_WIDTH = re.compile(r'stroke-width="([\d.]+)"')
_TAG = re.compile(r"<(\w+)[^>]*>")
_PAINT = re.compile(r'\b(fill|stroke|color)="(#\w+)"')
_SHAPE_NAME = re.compile(r'((?:href="#|id="))s-')


def outlined(drawing: Drawing) -> Drawing:
    symbols = frozenset(PREFIX + name.removeprefix("s-") for name in drawing.symbols)
    return Drawing(in_outline(drawing.body), drawing.width, drawing.height, symbols)


def in_outline(markup: str) -> str:
    markup = _WIDTH.sub(lambda width: _thinner(float(width[1])), markup)
    markup = markup.replace('font-weight="800"', 'font-weight="400"')
    return _TAG.sub(lambda tag: _repainted(tag[0], tag[1]), markup)


def _thinner(width: float) -> str:
    return f'stroke-width="{min(_WIDEST_LINE, 0.6 * width):.2g}"'


@cache
def _lightness(colour: str) -> float:
    digits = colour[1:] if len(colour) > 4 else "".join(2 * digit for digit in colour[1:])
    red, green, blue = bytes.fromhex(digits)
    return (0.3 * red + 0.59 * green + 0.11 * blue) / 255


def _repainted(tag: str, name: str) -> str:
    """Light areas become white. Dark ones become grey, so that a filled dot still looks filled."""
    is_lettering = name == "text" or "font-family" in tag
    needs_edge = False

    def paint(found: re.Match[str]) -> str:
        nonlocal needs_edge
        part, colour = found.groups()
        if is_lettering:
            # Red suits stay apart from black ones by their shapes.
            new = _BLACK if part == "fill" else colour
        elif part == "stroke":
            # A faint line, as in a frame to fill in, must be dark enough for the copier to see.
            lightness = _lightness(colour)
            new = _BLACK if lightness < 0.6 else _FAINT if lightness < 0.99 else _WHITE
        elif colour == INK or (colour == CARD_RED and name == "use" and part == "fill"):
            new = _BLACK
        elif part == "color" or _lightness(colour) > 0.4:
            new = _WHITE
        else:
            new, needs_edge = _GREY, "stroke=" not in tag
        return f'{part}="{new}"'

    tag = _SHAPE_NAME.sub(rf"\1{PREFIX}", _PAINT.sub(paint, tag))
    return (
        tag.replace(" fill=", f' stroke="{_BLACK}" stroke-opacity=".7" fill=', 1)
        if needs_edge
        else tag
    )
