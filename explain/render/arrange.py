"""Gives each piece of a handout its shape on paper, and so its height, in millimetres."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from explain.document.blocks import (
    Block,
    Callout,
    Figure,
    Heading,
    Items,
    Listing,
    Paragraph,
    Picture,
    Rich,
    Table,
    rich,
)
from explain.document.handout import Overview, Solution, Task
from explain.render.measure import (
    POINT,
    Grid,
    bold_height,
    column_widths,
    line_height,
    text_height,
    width_of,
)


class Lengths(NamedTuple):
    """In millimetres. The HTML and the Typst templates both get these."""

    width: float = 180
    gutter: float = 10
    """Left of a task, for its number."""
    column_gap: float = 5
    block_gap: float = 2
    item_gap: float = 0.5
    indent: float = 4.5
    padding: float = 3
    square: float = 5
    blank: float = 9
    name: float = 76


class Sizes(NamedTuple):
    """The sizes of text, in points."""

    title: float = 19
    task: float = 11
    box: float = 9.5
    code: float = 9.5
    key: float = 8
    small: float = 8.5


MM, PT = Lengths(), Sizes()

_NARROWEST_COLUMN, _USUAL_LEFT = 62, 74
_STEP_WIDTHS = (80, 60, 100, 115)
_SHORTEST_LINE = 24
_FORM_ROW_UNITS, _FORM_COLUMN = 40, 17
_MONOSPACE = 0.62
_BORDERS = 0.8


class Density(NamedTuple):
    """How tightly a sheet is set."""

    unit: float
    """The millimetres that one unit of a drawing takes."""
    work_line: float
    """The millimetres of squared paper for each line of working."""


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


@dataclass(frozen=True)
class Box:
    """A callout: blocks across its whole width, and then blocks in two columns."""

    title: str
    kind: str
    opening: tuple[Fitted, ...]
    columns: TwoColumns


@dataclass(frozen=True)
class Workspace:
    """A task, with squared paper and its lines to answer on at the foot of the right column."""

    number: int
    level: int | None
    level_label: str
    prompt: Rich
    columns: TwoColumns
    squares_across: int
    squares_down: int
    blanks: tuple[tuple[str, float], ...]
    """Each label, and its width."""
    blanks_across: int


@dataclass(frozen=True)
class KeyEntry:
    """A solution in the key, with its steps beside the common mistakes."""

    solution: Solution
    steps_width: float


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
            return _list_height(items, size, room)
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
    return _stacked([block_height(block, size, room) for block in blocks])


def box(callout: Callout, density: Density) -> tuple[Box, float]:
    """Shapes a callout, with its pictures and tables beside the words that follow them."""
    room, unit = MM.width - 2 * MM.padding - _BORDERS, 0.85 * density.unit
    blocks = callout.blocks
    shown = [at for at, block in enumerate(blocks) if isinstance(block, Figure | Table | Listing)]
    first, last = (shown[0], shown[-1] + 1) if shown else (0, 0)
    opening = tuple(fit(block, PT.box, room, unit) for block in blocks[:first])
    layouts = _column_layouts(blocks[first:], last - first, PT.box, room, unit)
    columns = min(layouts, key=lambda columns: max(columns.heights(PT.box)))
    inside = _stacked([stack_height(opening, PT.box, room), max(columns.heights(PT.box))])
    height = bold_height(callout.title, PT.task, room) + inside + 2 * MM.padding + _BORDERS
    return Box(callout.title, callout.kind, opening, columns), height


def workspace(task: Task, density: Density) -> tuple[Workspace, float]:
    """Shapes a task in the arrangement that takes least height, and gives that height."""
    room = MM.width - MM.gutter
    given = (*([Figure(task.picture)] if task.picture else []), *task.blocks)
    layouts = _column_layouts(given, len(given), PT.task, room, density.unit)
    shaped, body = min(
        (_with_room_to_work(task, s, density) for s in layouts), key=lambda pair: pair[1]
    )
    prompt = text_height(task.prompt, PT.task, room)
    return shaped, max(MM.gutter + 1, prompt + MM.block_gap + body)


def key_entry(solution: Solution) -> tuple[KeyEntry, float]:
    """The steps and the mistakes share the width so that they take least height."""
    room = MM.width - MM.gutter

    def height_at(steps: float) -> float:
        mistakes = _list_height(solution.mistakes, PT.key, room - steps - MM.column_gap)
        return max(_list_height(solution.steps, PT.key, steps), mistakes)

    width = min(_STEP_WIDTHS, key=height_at) if solution.mistakes else room
    words = text_height(solution.prompt, PT.key, room) + text_height(solution.answer, PT.box, room)
    return KeyEntry(solution, width), words + 2 * MM.item_gap + height_at(width)


def overview(table: Overview, room: float) -> Grid:
    """Sets the table in the largest type that fits `room`, with no word wider than its column."""
    header = tuple(map(rich, table.header))
    rows = tuple(tuple(map(rich, row)) for row in table.rows)
    for half_points in range(2 * int(PT.box), 7, -1):
        size = half_points / 2
        widths = column_widths((header, *rows), size, MM.width)
        grid = Grid(table.caption, header, rows, _filling(widths, MM.width), size, 6, overview=True)
        if sum(widths) <= MM.width + 0.01 and grid.height <= room:
            break
    return grid


def _with_room_to_work(
    task: Task, columns: TwoColumns, density: Density
) -> tuple[Workspace, float]:
    room = columns.right_width
    left, right = columns.heights(PT.task)
    widths = [min(width_of(rich(b), PT.task, True), room - _SHORTEST_LINE) for b in task.blanks]
    widest = max(widths, default=0)
    most_across = max(1, int((room + MM.column_gap) / (widest + _SHORTEST_LINE + MM.column_gap)))
    blank_rows = math.ceil(len(task.blanks) / most_across)
    across = math.ceil(len(task.blanks) / blank_rows) if blank_rows else 1
    # Only where a label has a row to itself can it be long enough to wrap.
    labels = [bold_height(label, PT.task, room - _SHORTEST_LINE + 0.01) for label in task.blanks]
    blanks = blank_rows * (MM.blank + max([0, *(label - line_height(PT.task) for label in labels)]))
    down = math.ceil(task.work_lines * density.work_line / MM.square)
    if down:
        beside_picture = left - blanks - (right + MM.block_gap if right else 0)
        down = max(down, int(beside_picture / MM.square))
    height = max(left, _stacked([right, down * MM.square + 0.3 * bool(down)]) + blanks)
    shaped = Workspace(
        task.number,
        task.level,
        task.level_label,
        task.prompt,
        columns,
        int(room / MM.square),
        down,
        tuple(zip(task.blanks, widths, strict=True)),
        across,
    )
    return shaped, height


def _column_layouts(
    blocks: Sequence[Block], most_left: int, size: float, room: float, unit: float
) -> Iterator[TwoColumns]:
    """Each way to put some of the first blocks on the left, where there is room."""
    widest = room - MM.column_gap - _NARROWEST_COLUMN
    for count in range(most_left, 0, -1):
        if any(_shrinks_too_much(block, widest, unit) for block in blocks[:count]):
            continue
        left = tuple(fit(block, size, widest, unit) for block in blocks[:count])
        wanted = max(_natural_width(block, size, widest) for block in left)
        if wanted > widest + 0.01:
            continue
        # The usual width comes first, so that the columns line up where that costs no height.
        for taken in dict.fromkeys((max(wanted, _USUAL_LEFT), wanted)):
            rest = _whole_squares(room - MM.column_gap - taken)
            right = tuple(fit(block, size, rest, unit) for block in blocks[count:])
            if all(_natural_width(block, size, rest) <= rest for block in right):
                yield TwoColumns(left, round(room - MM.column_gap - rest, 2), right, rest)
    yield TwoColumns((), 0, tuple(fit(block, size, room, unit) for block in blocks), room)


def _whole_squares(room: float) -> float:
    return MM.square * ((room - _BORDERS / 2) // MM.square) + _BORDERS / 2


def _shrinks_too_much(block: Block, room: float, unit: float) -> bool:
    return isinstance(block, Figure) and 0.8 * unit * block.picture.drawing.width > room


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


def _filling(widths: Sequence[float], room: float) -> tuple[float, ...]:
    spare = room - sum(widths)
    if spare < 0:
        return tuple(width * room / sum(widths) for width in widths)
    return tuple(width + spare / len(widths) for width in widths)


def _list_height(items: Sequence[Rich], size: float, room: float) -> float:
    lines = sum(text_height(item, size, room - MM.indent) for item in items)
    return lines + MM.item_gap * max(0, len(items) - 1)


def _stacked(heights: Sequence[float]) -> float:
    present = [height for height in heights if height]
    return sum(present) + MM.block_gap * max(0, len(present) - 1)
