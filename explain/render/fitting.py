"""Gives blocks their widths, alone or in two columns, and so their heights, in millimetres."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from explain.document.blocks import (
    Block,
    Figure,
    Heading,
    Items,
    Listing,
    Paragraph,
    Picture,
    Rich,
    Table,
)
from explain.render.measure import (
    POINT,
    Grid,
    bold_height,
    column_widths,
    line_height,
    text_height,
    width_of,
)
from explain.render.sizes import BORDERS, MM, PT

_NARROWEST_COLUMN, _USUAL_LEFT = 56, 74
_FORM_ROW_UNITS, _FORM_COLUMN = 40, 17
_MONOSPACE = 0.62
_SMALLEST_UNIT = 0.135
"""The millimetres for a drawing's unit below which a pupil can no longer write in it."""


@dataclass(frozen=True)
class SizedFigure:
    picture: Picture
    caption: Rich
    width: float


Fitted = Paragraph | Heading | Items | Listing | SizedFigure | Grid
"""A block whose width has been decided."""


@dataclass(frozen=True)
class TwoColumns:
    """Blocks in two columns, or in the right one alone, which then has all the width."""

    left: tuple[Fitted, ...]
    left_width: float
    right: tuple[Fitted, ...]
    right_width: float

    def heights(self, size: float) -> tuple[float, float]:
        return (
            stack_height(self.left, size, self.left_width),
            stack_height(self.right, size, self.right_width),
        )


def fit(block: Block, size: float, room: float, unit: float) -> Fitted:
    match block:
        case Figure(picture, caption):
            return SizedFigure(picture, caption, round(min(room, picture.drawing.width * unit), 2))
        case Table():
            return _table(block, min(size, PT.box), room, unit)
        case Paragraph() | Heading() | Items() | Listing():
            return block
    raise TypeError(f"A sheet cannot hold a {type(block).__name__} here.")


def block_height(block: Fitted, size: float, room: float) -> float:
    match block:
        case Paragraph(text, role):
            return text_height(text, PT.small if role == "small" else size, room)
        case Heading(text):
            return bold_height(text, PT.task, room)
        case Items(items):
            return list_height(items, size, room)
        case Listing(code):
            across = max(1, int((room - MM.padding - 1) / (_MONOSPACE * PT.code * POINT)))
            lines = sum(1 + 2 * (max(0, len(line) - 1) // across) for line in code.split("\n"))
            return lines * line_height(PT.code)
        case SizedFigure(picture, caption, width):
            drawing = picture.drawing
            drawn = width * drawing.height / max(drawing.width, 1)
            return drawn + text_height(caption, PT.small, room)
        case Grid():
            return block.height


def stack_height(blocks: Sequence[Fitted], size: float, room: float) -> float:
    return stacked([block_height(block, size, room) for block in blocks])


def column_layouts(
    blocks: Sequence[Block], most_left: int, size: float, room: float, unit: float
) -> Iterator[TwoColumns]:
    """Each way to put some of the first blocks on the left, where there is room."""
    widest = room - MM.column_gap - _NARROWEST_COLUMN
    for count in range(most_left if widest > MM.gutter * 2 else 0, 0, -1):
        if any(_shrinks_too_much(block, widest, unit) for block in blocks[:count]):
            continue
        if widest < _NARROWEST_COLUMN and not all(isinstance(b, Figure) for b in blocks[:count]):
            continue
        left = tuple(fit(block, size, widest, unit) for block in blocks[:count])
        wanted = max(_natural_width(block, size, widest) for block in left)
        if wanted > widest + 0.01:
            continue
        # The usual width comes first, so that the columns line up where that costs no height.
        for taken in dict.fromkeys((max(wanted, min(_USUAL_LEFT, widest)), wanted)):
            rest = _whole_squares(room - MM.column_gap - taken)
            right = tuple(fit(block, size, rest, unit) for block in blocks[count:])
            if all(_natural_width(block, size, rest) <= rest for block in right):
                yield TwoColumns(left, round(room - MM.column_gap - rest, 2), right, rest)
    yield TwoColumns((), 0, tuple(fit(block, size, room, unit) for block in blocks), room)


def fits(blocks: Sequence[Block], size: float, room: float, unit: float) -> bool:
    """Whether the blocks can stand under each other in a column this narrow."""
    return not any(
        _shrinks_too_much(block, room, unit)
        or (
            isinstance(block, Table | Listing)
            and _natural_width(fit(block, size, room, unit), size, room) > room + 0.01
        )
        for block in blocks
    )


def _whole_squares(room: float) -> float:
    return MM.square * ((room - BORDERS / 2) // MM.square) + BORDERS / 2


def _shrinks_too_much(block: Block, room: float, unit: float) -> bool:
    least = min(unit, max(0.8 * unit, _SMALLEST_UNIT))
    return isinstance(block, Figure) and least * block.picture.drawing.width > room


def _natural_width(block: Fitted, size: float, room: float) -> float:
    match block:
        case SizedFigure():
            return max(block.width, min(room, width_of(block.caption, PT.small)))
        case Grid():
            return round(sum(block.widths), 2)
        case Listing(code):
            longest = max(map(len, code.split("\n")))
            return (longest + 1) * _MONOSPACE * PT.code * POINT + MM.padding + 1
        case Items(items):
            return min(room, MM.indent + max((width_of(one, size) for one in items), default=0) + 1)
        case Paragraph(text):
            return min(room, width_of(text, size) + 1)
        case Heading():
            return room


# Each way to arrange a task asks for its table again.
@lru_cache(maxsize=64)
def _table(table: Table, size: float, room: float, unit: float) -> Grid:
    # The header is bold, which its widths must allow for.
    header = tuple(tuple(replace(span, style="strong") for span in cell) for cell in table.header)
    widths = column_widths((header, *table.rows), size, room)
    form = table.look == "form"
    roomy = tuple(max(width + 2, _FORM_COLUMN if form else 0) for width in widths)
    if sum(roomy) <= room:
        widths = roomy
    elif sum(widths) <= room:
        share = (room - sum(widths)) / (sum(roomy) - sum(widths))
        widths = tuple(low + share * (high - low) for low, high in zip(widths, roomy, strict=True))
    row_height = round(_FORM_ROW_UNITS * unit, 1) if form else 0
    return Grid(table.caption, table.header, table.rows, widths, size, row_height)


def list_height(items: Sequence[Rich], size: float, room: float) -> float:
    lines = sum(text_height(item, size, room - MM.indent) for item in items)
    return lines + MM.item_gap * max(0, len(items) - 1)


def stacked(heights: Sequence[float]) -> float:
    present = [height for height in heights if height]
    return sum(present) + MM.block_gap * max(0, len(present) - 1)
