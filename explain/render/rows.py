"""Puts the pieces of a page side by side where that saves height, and keeps their order."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from explain.document.blocks import Callout, Heading
from explain.document.handout import Overview, Piece, Solution, Task
from explain.render import arrange
from explain.render.arrange import Box, KeyEntry, Workspace
from explain.render.fitting import Fitted, SizedFigure, block_height, fit
from explain.render.sizes import MM, PT, Density

_FEWEST_NEW_LINES = 4


@dataclass(frozen=True)
class Squares:
    """Squared paper with a title."""

    title: str
    across: int
    down: int


Shape = Fitted | Box | Workspace | KeyEntry | Squares


@dataclass(frozen=True)
class Row:
    cells: tuple[Shape, ...]
    width: float
    """Of each cell."""
    height: float
    above: float
    """The gap, which has a dotted line in it if the row is `ruled`."""
    ruled: bool = False

    @property
    def leads_on(self) -> bool:
        """Whether it ends in a heading, rules or an example, which belong with what follows."""
        return isinstance(self.cells[-1], Heading | Box)

    @property
    def has_squares(self) -> bool:
        return any(isinstance(cell, Workspace) and cell.squares_down for cell in self.cells)

    def figures(self) -> Iterator[SizedFigure]:
        for cell in self.cells:
            inner: tuple[Shape | None, ...] = (cell,)
            if isinstance(cell, Box | Workspace):
                opening = cell.opening if isinstance(cell, Box) else ()
                inner = (*opening, *cell.columns.left, *cell.columns.right)
            elif isinstance(cell, KeyEntry):
                inner = (cell.figure,)
            yield from (one for one in inner if isinstance(one, SizedFigure))

    def with_another_line(self) -> "Row":
        cells = tuple(_deeper(cell, 1) for cell in self.cells)
        return replace(self, cells=cells, height=self.height + MM.square)


class _Shaped(NamedTuple):
    shape: Shape
    height: float


class _Way(NamedTuple):
    """A way to set the pieces up to some place."""

    used: float
    """Of the last page."""
    rows: tuple[tuple[int, int, int], ...]
    """Each row's first piece, the piece after its last, and its number of columns."""


class _Cells:
    """The pieces, each shaped for a row of one, two or three when that is first asked for."""

    def __init__(self, pieces: Sequence[Piece], density: Density, page: float) -> None:
        self.pieces, self.density, self.page = pieces, density, page
        self._shaped: dict[tuple[int, int], _Shaped] = {}
        self.sums = {at for at, one in enumerate(pieces) if isinstance(one, Task) and one.one_line}
        # A page whose rows have now two sums and now three is hard to follow.
        self.three = density.across == 3 and all(self._fits(at, 3) for at in self.sums)
        self._has_tasks = any(isinstance(one, Task) for one in pieces)
        self._halves = {at for at in range(len(pieces)) if self._fits(at, 2)}

    def width(self, across: int) -> float:
        return round((MM.width / self.density.zoom + MM.cell_gap) / across - MM.cell_gap, 2)

    def rows_from(self, start: int) -> Iterator[tuple[int, int]]:
        """Where a row that starts here can end, and its number of columns. The fullest is first."""
        if self.three and {start, start + 1} <= self.sums:
            yield start + 2 + (start + 2 in self.sums), 3
        elif {start, start + 1} <= self._halves and self._may_end_row(start + 1):
            yield start + 2, 2
        yield start + 1, 1

    def _may_end_row(self, at: int) -> bool:
        """An example never does, where it would seem to belong to the wrong task."""
        return not (isinstance(self.pieces[at], Callout) and self._has_tasks)

    def shaped(self, start: int, end: int, across: int) -> list[_Shaped]:
        for at in range(start, end):
            if (at, across) not in self._shaped:
                shaped = _shape(self.pieces[at], self.density, self.width(across), self.page)
                self._shaped[at, across] = shaped
        return [self._shaped[at, across] for at in range(start, end)]

    def _fits(self, at: int, across: int) -> bool:
        piece = self.pieces[at]
        if not isinstance(piece, Task | Callout):
            return False
        return arrange.fits_in(piece, self.density, self.width(across))


def rows(pieces: Sequence[Piece], density: Density, first: float, later: float) -> list[Row]:
    """The rows that take fewest pages, when the first page and the later ones have this room."""
    cells = _Cells(pieces, density, first)
    # For each place, and each number of pages up to it: the way that leaves most room.
    ways: list[dict[int, _Way]] = [{1: _Way(-density.gap, ())}, *({} for _ in pieces)]
    for start in range(len(pieces)):
        may_turn = start > 0 and not isinstance(pieces[start - 1], Callout | Heading)
        for end, across in cells.rows_from(start):
            height = max(cell.height for cell in cells.shaped(start, end, across))
            for pages, way in sorted(ways[start].items())[:2]:
                used = way.used + density.gap + height
                fits = used <= (first if pages == 1 else later) or not start
                turned = (pages + (1 if may_turn else 2), height)
                for count, filled in ((pages, used), turned) if fits else (turned,):
                    if count not in ways[end] or filled < ways[end][count].used - 0.01:
                        ways[end][count] = _Way(filled, (*way.rows, (start, end, across)))
    best = ways[-1][min(ways[-1])]
    return [_row(cells.shaped(*row), cells.width(row[2]), density) for row in best.rows]


def _shape(piece: Piece, density: Density, width: float, page: float) -> _Shaped:
    match piece:
        case Task():
            return _Shaped(*arrange.workspace(piece, density, width))
        case Callout():
            return _Shaped(*arrange.box(piece, density, width))
        case Solution():
            return _Shaped(*arrange.key_entry(piece))
        case Overview():
            grid = arrange.overview(piece, page)
            return _Shaped(grid, grid.height)
    block = fit(piece, PT.box, width, density.unit)
    return _Shaped(block, block_height(block, PT.box, width))


def _row(cells: Sequence[_Shaped], width: float, density: Density) -> Row:
    """A task that is lower than its neighbour gets more squared paper."""
    height = max(cell.height for cell in cells)
    shapes = tuple(_deeper(cell.shape, int((height - cell.height) / MM.square)) for cell in cells)
    match shapes[0]:
        case Workspace() | Box():
            above = density.gap
        case KeyEntry():
            above = 3.2
        case Heading():
            above = 5
        case _:
            above = MM.block_gap
    return Row(shapes, width, height, above)


def _deeper(shape: Shape, lines: int) -> Shape:
    if not (lines and isinstance(shape, Workspace)):
        return shape
    if shape.squares_down:
        return replace(shape, squares_down=shape.squares_down + lines)
    if lines >= _FEWEST_NEW_LINES and not (shape.columns.left or shape.columns.right):
        # One line's height goes to the gap above the paper.
        return replace(shape, squares_down=lines - 1)
    return shape
