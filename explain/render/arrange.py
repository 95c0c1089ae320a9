"""Gives each piece of a handout its shape on paper, and so its height, in millimetres."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from explain.document.blocks import Block, Callout, Figure, Listing, Rich, Table, rich
from explain.document.handout import Overview, Solution, Task
from explain.render.fitting import (
    Fitted,
    SizedFigure,
    TwoColumns,
    block_height,
    column_layouts,
    fit,
    fits,
    list_height,
    stack_height,
    stacked,
)
from explain.render.measure import (
    Grid,
    bold_height,
    column_widths,
    line_height,
    text_height,
    width_of,
)
from explain.render.sizes import BORDERS, MM, PT, Density

_SHORTEST_LINE = 22
_NUMBER_HEIGHT = 8.8
"""A task's number with the dots under it."""
_SUM_GAP = 1.5
"""Before each blank and each label in a sum."""
_KEY_UNIT, _KEY_PICTURE = 0.15, 62
_MOST_BESIDE_PICTURE = 14
"""In squares. A tall picture gets no more squared paper beside it than this."""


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
    sum_blanks: tuple[tuple[str, float], ...] = ()
    """The blanks that follow the prompt on its line: each label, and the length of its line."""


@dataclass(frozen=True)
class KeyEntry:
    """A solution in the key, with the method's picture on its right."""

    number: int
    prompt: Rich
    answer: Rich
    steps: tuple[Rich, ...]
    mistakes: tuple[Rich, ...]
    figure: SizedFigure | None
    words_width: float
    steps_width: float
    """If it is less than `words_width`, the mistakes stand beside the steps and not under them."""


def fits_in(piece: Task | Callout, density: Density, width: float) -> bool:
    """Whether the piece can share a row, in a cell of this width."""
    if isinstance(piece, Callout):
        return fits(piece.blocks, PT.box, width - 2 * MM.padding - BORDERS, 0.8 * density.unit)
    room = width - MM.gutter
    if piece.one_line:
        can_answer = bool(_sum_blanks(piece, room))
    else:
        can_answer = all(_label_width(label) + _SHORTEST_LINE <= room for label in piece.blanks)
    return can_answer and fits(_given(piece, density), PT.task, room, density.unit)


# The sheets of a set share their rules and examples.
@lru_cache(maxsize=256)
def box(callout: Callout, density: Density, width: float) -> tuple[Box, float]:
    """Shapes a callout, with its pictures and tables beside the words that follow them."""
    room, unit = width - 2 * MM.padding - BORDERS, 0.85 * density.unit
    blocks = callout.blocks
    shown = [at for at, block in enumerate(blocks) if isinstance(block, Figure | Table | Listing)]
    first, last = (shown[0], shown[-1] + 1) if shown else (0, 0)
    opening = tuple(fit(block, PT.box, room, unit) for block in blocks[:first])
    layouts = column_layouts(blocks[first:], last - first, PT.box, room, unit)
    columns = min(layouts, key=lambda columns: max(columns.heights(PT.box)))
    inside = stacked([stack_height(opening, PT.box, room), max(columns.heights(PT.box))])
    height = bold_height(callout.title, PT.task, room) + inside + 2 * MM.padding + BORDERS
    return Box(callout.title, callout.kind, opening, columns), height


def workspace(task: Task, density: Density, width: float) -> tuple[Workspace, float]:
    """Shapes a task in the arrangement that takes least height, and gives that height."""
    room, given = width - MM.gutter, _given(task, density)
    sum_blanks = _sum_blanks(task, room) if task.one_line else ()
    layouts = column_layouts(given, 0 if sum_blanks else len(given), PT.task, room, density.unit)
    shaped, body = min(
        (_with_room_to_work(task, one, density, sum_blanks) for one in layouts),
        key=lambda pair: pair[1],
    )
    prompt = line_height(PT.sum) if sum_blanks else text_height(task.prompt, PT.task, room)
    return shaped, max(_NUMBER_HEIGHT, stacked([prompt, body]))


def key_entry(solution: Solution) -> tuple[KeyEntry, float]:
    """The mistakes stand beside the steps where there is no picture, and else under them."""
    room, figure, drawn = MM.width - MM.gutter, None, 0.0
    if solution.picture:
        width = round(min(_KEY_PICTURE, solution.picture.drawing.width * _KEY_UNIT), 2)
        figure = SizedFigure(solution.picture, (), width)
        room -= _KEY_PICTURE + MM.column_gap
        drawn = block_height(figure, PT.key, width)
    steps, mistakes = solution.steps, solution.mistakes
    if figure or not mistakes:
        steps_width, working = room, list_height((*steps, *mistakes), PT.key, room)
    else:
        lengths = [sum(width_of(one, PT.key) for one in items) for items in (steps, mistakes)]
        steps_width = round(room * min(0.65, max(0.35, lengths[0] / sum(lengths))), -1)
        working = max(
            list_height(steps, PT.key, steps_width),
            list_height(mistakes, PT.key, room - steps_width - MM.column_gap),
        )
    words = text_height(solution.prompt, PT.key, room)
    words += text_height(solution.answer, PT.box, room, bold=True)
    entry = KeyEntry(
        solution.number,
        solution.prompt,
        solution.answer,
        steps,
        mistakes,
        figure,
        room,
        steps_width,
    )
    return entry, max(drawn, words + 2 * MM.item_gap + working)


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


def _given(task: Task, density: Density) -> tuple[Block, ...]:
    if task.picture and (density.keeps_support or not task.picture_may_go):
        return (Figure(task.picture), *task.blocks)
    return task.blocks


def _label_width(label: str) -> float:
    return width_of(rich(label), PT.task, True)


def _sum_blanks(task: Task, room: float) -> tuple[tuple[str, float], ...]:
    """Empty if they do not fit. Their lengths follow the sum, and so tell nothing of its answer."""
    asked = width_of(task.prompt, PT.sum)
    labels = sum(_label_width(label) + 2 * _SUM_GAP for label in task.blanks if label)
    shortest = [8 if label else max(10, asked / 2.2) for label in task.blanks]
    stretch = (room - asked - labels - _SUM_GAP * len(shortest)) / (sum(shortest) or math.inf)
    if stretch < 1:
        return ()
    lengths = (round(length * min(stretch, 1.7), 1) for length in shortest)
    return tuple(zip(task.blanks, lengths, strict=True))


def _with_room_to_work(
    task: Task, columns: TwoColumns, density: Density, sum_blanks: tuple[tuple[str, float], ...]
) -> tuple[Workspace, float]:
    room, asked = columns.right_width, () if sum_blanks else task.blanks
    left, right = columns.heights(PT.task)
    widths = [min(_label_width(b), room - _SHORTEST_LINE) for b in asked]
    widest = max(widths, default=0)
    most_across = max(1, int((room + MM.column_gap) / (widest + _SHORTEST_LINE + MM.column_gap)))
    blank_rows = math.ceil(len(asked) / most_across)
    across = math.ceil(len(asked) / blank_rows) if blank_rows else 1
    # Only where a label has a row to itself can it be long enough to wrap.
    labels = [bold_height(label, PT.task, room - _SHORTEST_LINE + 0.01) for label in asked]
    blanks = blank_rows * (MM.blank + max([0, *(label - line_height(PT.task) for label in labels)]))
    down = math.ceil(task.work_lines * density.work_line / MM.square)
    if task.one_line:
        # Long division takes a square for each line, however tight the sheet is.
        down = max(down, task.work_lines)
    if down:
        beside_picture = left - blanks - (right + MM.block_gap if right else 0)
        down = max(down, min(_MOST_BESIDE_PICTURE, int(beside_picture / MM.square)))
    height = max(left, stacked([right, down * MM.square + 0.3 * bool(down)]) + blanks)
    shaped = Workspace(
        task.number,
        task.level,
        task.level_label,
        task.prompt,
        columns,
        int(room / MM.square),
        down,
        tuple(zip(asked, widths, strict=True)),
        across,
        sum_blanks,
    )
    return shaped, height


def _filling(widths: Sequence[float], room: float) -> tuple[float, ...]:
    spare = room - sum(widths)
    if spare < 0:
        return tuple(width * room / sum(widths) for width in widths)
    return tuple(width + spare / len(widths) for width in widths)
