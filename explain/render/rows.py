"""Puts the pieces of a page side by side where that saves height, and keeps their order."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from explain.document.blocks import Callout, Heading
from explain.document.handout import Overview, Piece, Solution, Task
from explain.render import arrange
from explain.render.arrange import Box, KeyEntry, Workspace
from explain.render.fitting import Fitted, SizedFigure, block_height, fit
from explain.render.sizes import MM, PT, Density

_LATE_EXAMPLE = 10
"""An example ends a row, with its task on the next, only to save this many millimetres."""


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


def rows(pieces: Sequence[Piece], density: Density, page: float) -> list[Row]:
    """The rows that take least height in all. `page` is the height of an empty page."""
    whole = MM.width / density.zoom

    def width_of(across: int) -> float:
        return round((whole + MM.cell_gap) / across - MM.cell_gap, 2)

    @cache
    def shaped(at: int, across: int) -> _Shaped | None:
        piece, width = pieces[at], width_of(across)
        if across > 1 and not (
            isinstance(piece, Task | Callout) and arrange.fits_in(piece, density, width)
        ):
            return None
        return _shape(piece, density, width, page)

    # A page whose rows have now two sums and now three is hard to follow.
    sums = [at for at, piece in enumerate(pieces) if isinstance(piece, Task) and piece.one_line]
    narrow = density.across if all(shaped(at, density.across) for at in sums) else 2

    # The least height of the pieces from each place on, and the first row's count and columns.
    best = {len(pieces): (0.0, 0, 0)}
    for start in reversed(range(len(pieces))):
        ways = []
        for count, across in ((1, 1), (2, 2), *([(narrow, narrow)] if narrow > 2 else [])):
            places = range(start, start + count)
            if places.stop > len(pieces) or (across > 2 and not set(places) <= set(sums)):
                continue
            if all(cells := [shaped(at, across) for at in places]):
                late = isinstance(pieces[start], Task) and isinstance(pieces[places[-1]], Callout)
                height = max(cell.height for cell in cells if cell) + late * _LATE_EXAMPLE
                ways.append((round(height + density.gap + best[places.stop][0], 3), -count, across))
        height, count, across = min(ways)
        best[start] = height, -count, across

    found: list[Row] = []
    start = 0
    while start < len(pieces):
        _, count, across = best[start]
        if across == 2 and found and len(found[-1].cells) == 3 and {start, start + 1} <= set(sums):
            across = 3
        chosen = [cell for at in range(start, start + count) if (cell := shaped(at, across))]
        found.append(_row(chosen, width_of(across), density))
        start += count
    return found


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
    if lines and isinstance(shape, Workspace) and shape.squares_down:
        return replace(shape, squares_down=shape.squares_down + lines)
    return shape
