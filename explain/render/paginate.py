"""Breaks a handout into A4 pages.

Browsers cannot be told to start on a new sheet of paper, and Typst is fastest when it need not
look back. So the pages are decided here, and the HTML and the PDF have the same ones.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from explain.document.blocks import Callout, Heading
from explain.document.handout import Handout, Overview, Part, Piece, Solution, Task
from explain.language.norsk import Language
from explain.render import arrange
from explain.render.arrange import MM, PT, Box, Density, Fitted, KeyEntry, Workspace
from explain.render.measure import bold_height
from verify import budget

# The templates have 268 mm between the top margin and the footer.
_HEIGHT = 265
_UNDER_HEAD = 6.5
"""The rule under a page's head, with the room around it."""
_NAME_LINE = 9
_NAME_LABEL = 14
_MOST_EXTRA_SQUARES = 3
_MOST_EXTRA_GAP = 4

_ROOMY, _TIGHT = Density(unit=0.2, work_line=7), Density(unit=0.17, work_line=5)


@dataclass(frozen=True)
class Squares:
    """A page's worth of squared paper."""

    title: str
    across: int
    down: int


@dataclass(frozen=True)
class Placed:
    piece: Fitted | Box | Workspace | KeyEntry | Squares
    above: float
    """The gap, which has a dotted line in it between two tasks or two solutions."""
    ruled: bool = False


@dataclass(frozen=True)
class PagedPart:
    language: Language
    title: str
    footer: str
    name_label: str
    name: str
    pages: tuple[tuple[Placed, ...], ...]


class _Shaped(NamedTuple):
    piece: Fitted | Box | Workspace | KeyEntry
    height: float
    above: float


_Pages = list[Sequence[_Shaped]]


def paginate(handout: Handout) -> tuple[PagedPart, ...]:
    return tuple(_paged(part) for part in handout.parts)


def _paged(part: Part) -> PagedPart:
    budget.checkpoint()
    first = _HEIGHT - _head_height(part, PT.title)
    later = _HEIGHT - _head_height(part, PT.box)

    def pages_at(density: Density) -> _Pages:
        pieces = [_shape(piece, density, first) for piece in part.pieces]
        return _break(pieces, first, later, even=bool(part.name_label))

    pages = pages_at(_ROOMY)
    if part.name_label and len(pages) > 2:
        # Smaller pictures are worth it only where they save a sheet of paper.
        pages = min(pages, pages_at(_TIGHT), key=lambda pages: (len(pages) + 1) // 2)
    placed = [
        _place(page, (later if number else first) if part.name_label else 0)
        for number, page in enumerate(pages)
    ]
    if part.spare_page_title and len(placed) % 2:
        room = later - bold_height(part.spare_page_title, PT.task, MM.width) - MM.block_gap
        squares = Squares(part.spare_page_title, int(MM.width / MM.square), int(room / MM.square))
        placed.append((Placed(squares, 0),))
    return PagedPart(
        part.language, part.title, part.footer, part.name_label, part.name, tuple(placed)
    )


def _head_height(part: Part, size: float) -> float:
    if not part.name_label:
        return bold_height(part.title, size, MM.width) + _UNDER_HEAD
    title = bold_height(part.title, size, MM.width - MM.name - MM.column_gap)
    name = bold_height(part.name, min(size, PT.task), MM.name - _NAME_LABEL)
    return max(title, name, _NAME_LINE if size == PT.title else 0) + _UNDER_HEAD


def _shape(piece: Piece, density: Density, page: float) -> _Shaped:
    match piece:
        case Task():
            return _Shaped(*arrange.workspace(piece, density), above=6)
        case Callout():
            return _Shaped(*arrange.box(piece, density), above=3)
        case Solution():
            return _Shaped(*arrange.key_entry(piece), above=3.2)
        case Overview():
            grid = arrange.overview(piece, page)
            return _Shaped(grid, grid.height, above=3)
    block = arrange.fit(piece, PT.box, MM.width, density.unit)
    above = 5 if isinstance(block, Heading) else MM.block_gap
    return _Shaped(block, arrange.block_height(block, PT.box, MM.width), above)


def _break(pieces: Sequence[_Shaped], first: float, later: float, even: bool) -> _Pages:
    """Uses as few pages as possible. With `even` they are equally full, else the last is short."""
    # The best way to set the first n pieces, by n: its pages, its waste and its breaks.
    best: dict[int, tuple[int, float, tuple[int, ...]]] = {0: (0, 0, (0,))}
    for start in range(len(pieces)):
        count, waste, breaks = best[start]
        for end in range(start + 1, len(pieces) + 1):
            spare = (later if start else first) - _height(pieces[start:end])
            if spare < 0 and end > start + 1:
                break
            last = end == len(pieces)
            stranded = isinstance(pieces[end - 1].piece, Heading) and not last
            wasted = 0 if last and not even else spare**2
            way = (count + 1 + stranded, waste + wasted, (*breaks, end))
            best[end] = min(best.get(end, way), way)
    _, _, breaks = best[len(pieces)]
    return [pieces[start:end] for start, end in pairwise(breaks)] or [()]


def _height(page: Sequence[_Shaped]) -> float:
    return sum(one.above + one.height for one in page) - page[0].above if page else 0


def _place(page: Sequence[_Shaped], fill: float) -> tuple[Placed, ...]:
    """Fills the page to the height `fill`: first with more squared paper, then with wider gaps."""
    spare = max(0, fill - _height(page))
    pieces = [one.piece for one in page]
    for _ in range(_MOST_EXTRA_SQUARES):
        for at, piece in reversed(list(enumerate(pieces))):
            if isinstance(piece, Workspace) and piece.squares_down and spare >= MM.square:
                pieces[at] = replace(piece, squares_down=piece.squares_down + 1)
                spare -= MM.square
    wider = min(_MOST_EXTRA_GAP, spare / max(1, len(page)))
    return tuple(
        Placed(
            piece,
            round(page[at].above + wider * isinstance(piece, Workspace), 2) if at else 0,
            at > 0
            and isinstance(piece, Workspace | KeyEntry)
            and type(pieces[at - 1]) is type(piece),
        )
        for at, piece in enumerate(pieces)
    )
