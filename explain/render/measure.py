"""How much room text and tables take on paper, in millimetres. No estimate is too small."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from explain.document.blocks import Rich, as_plain
from explain.draw.svg import letter_widths, text_width

POINT = 25.4 / 72
LEADING = 1.32
CELL_PADDING = 1.0
LONGEST_WORD = 20
"""From this many characters, a word in a name, a title or a cell may be broken anywhere."""

# Covers kerning, and browsers that round the width of each letter.
_MARGIN = 1.02
_RULE = 0.3
_WORD = re.compile(r"[^ \n]+ *|[ \n]")


@dataclass(frozen=True)
class Grid:
    """A table whose columns have their widths. The first cell of each row is its header."""

    caption: str
    header: tuple[Rich, ...]
    rows: tuple[tuple[Rich, ...], ...]
    widths: tuple[float, ...]
    size: float
    row_height: float
    """The least height of a row."""
    overview: bool = False

    @cached_property
    def height(self) -> float:
        def row_height(row: Sequence[Rich], bold: bool) -> float:
            return 2 * CELL_PADDING + max(
                text_height(cell, self.size, width - 2 * CELL_PADDING - _RULE, bold or not column)
                for column, (cell, width) in enumerate(zip(row, self.widths, strict=True))
            )

        caption = bold_height(self.caption, self.size, sum(self.widths)) + 1 if self.caption else 0
        body = sum(max(self.row_height, row_height(row, False)) + _RULE for row in self.rows)
        return caption + row_height(self.header, True) + 2 * _RULE + body


def in_font(text: str) -> bool:
    return letter_widths().keys() >= set(text)


def line_height(size: float) -> float:
    """`size` is in points, here and below."""
    return size * POINT * LEADING


def width_of(text: Rich, size: float, bold: bool = False) -> float:
    """The width of the text when it is set on one line."""
    return size * sum(_width(span.text, bold or span.style != "plain") for span in text)


def text_height(text: Rich, size: float, width: float, bold: bool = False) -> float:
    return _lines(_words(text, bold), width / size) * line_height(size)


def bold_height(text: str, size: float, width: float) -> float:
    """The height of a title or a label, which is set in bold."""
    return _lines(_measured(text, True), width / size) * line_height(size)


def column_widths(rows: Sequence[Sequence[Rich]], size: float, room: float) -> tuple[float, ...]:
    """Makes each column as wide as its cells. If there is no room, the widest ones wrap."""
    padding = 2 * CELL_PADDING + 2 * _RULE
    columns = list(zip(*rows, strict=True))
    wanted = [
        padding + max(width_of(cell, size, not at) for cell in column)
        for at, column in enumerate(columns)
    ]
    if sum(wanted) <= room:
        return tuple(wanted)
    needed = [
        padding + max(_widest_word(cell, size, not at) for cell in column)
        for at, column in enumerate(columns)
    ]
    if sum(needed) >= room:
        return tuple(needed)
    share = (room - sum(needed)) / (sum(wanted) - sum(needed))
    return tuple(low + share * (high - low) for low, high in zip(needed, wanted, strict=True))


def _widest_word(cell: Rich, size: float, bold: bool) -> float:
    bold = bold or any(span.style != "plain" for span in cell)
    words = as_plain(cell).split(" ")
    return size * max(_width(w if len(w) < LONGEST_WORD else w[:8], bold) for w in words)


@lru_cache(maxsize=1 << 14)
def _width(text: str, bold: bool) -> float:
    """The width of the text at a size of one point."""
    return text_width(text, POINT, bold) * _MARGIN


@lru_cache(maxsize=1 << 14)
def _measured(text: str, bold: bool) -> tuple[tuple[float, float], ...]:
    """The width of each word, and of the space after it."""
    return tuple(
        (0, math.inf)
        if word == "\n"
        else (bare := _width(word.rstrip(" "), bold), _width(word, bold) - bare)
        for word in _WORD.findall(text)
    )


def _words(text: Rich, bold: bool) -> Iterator[tuple[float, float]]:
    """A word may run through several spans, and arithmetic counts as one."""
    begun = 0.0
    for span in text:
        if span.style == "math":
            begun += _width(span.text, True)
            continue
        for word, space in _measured(span.text, bold or span.style == "strong"):
            begun += word
            if space:
                yield begun, space
                begun = 0
    if begun:
        yield begun, 0


def _lines(words: Iterable[tuple[float, float]], room: float) -> int:
    lines, used = 0, math.inf
    for word, space in words:
        if word > room:
            lines, used = lines + math.ceil(word / (0.85 * room)), math.inf
        elif used + word > room:
            lines, used = lines + 1, word + space
        else:
            used += word + space
    return lines
