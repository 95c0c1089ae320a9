"""Breaks a handout into A4 pages.

Browsers cannot be told to start on a new sheet of paper, and Typst is fastest when it need not
look back. So the pages are decided here, and the HTML and the PDF have the same ones.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, pairwise
from typing import NamedTuple

from explain.document.blocks import Drawing, Palette, Picture
from explain.document.handout import Handout, Overview, Part
from explain.language.norsk import Language
from explain.render.arrange import KeyEntry, Workspace
from explain.render.measure import bold_height
from explain.render.rows import Row, Squares, rows
from explain.render.sizes import AMPLE, DENSITIES, MM, PT, Density
from verify import budget

# The templates have 268 mm between the top margin and the footer.
_HEIGHT = 265
_UNDER_HEAD = 6.5
"""The rule under a page's head, with the room around it."""
_NAME_LINE = 9
_NAME_LABEL = 14
_MOST_EXTRA_SQUARES = 3
_MOST_EXTRA_GAP = 7
_FEWEST_SCRAP_LINES = 5
_NOTE = 12
_STRANDED = 1.5
"""Another page is better than an example whose task is overleaf."""
_KEY = Density(0.2, 5, 3.2)
_TEACHERS_ZOOMS = (1.18, 1.09)

Page = tuple[Row, ...]


@dataclass(frozen=True)
class PagedPart:
    language: Language
    title: str
    footer: str
    name_label: str
    name: str
    corner: Picture | None
    zoom: float
    """The rows are printed this much larger than their measures."""
    pages: tuple[Page, ...]


@dataclass(frozen=True)
class Paged:
    """A handout with all that its views need to know."""

    language: Language
    title: str
    palette: Palette
    low_ink: bool
    parts: tuple[PagedPart, ...]

    def drawings(self) -> Iterator[Drawing]:
        for part in self.parts:
            if part.corner:
                yield part.corner.drawing
            for row in chain(*part.pages):
                yield from (figure.picture.drawing for figure in row.figures())


class _Setting(NamedTuple):
    zoom: float
    pages: list[Sequence[Row]]
    first: float
    """The room on the first page."""
    later: float


def paginate(handout: Handout) -> Paged:
    parts = tuple(_paged(part) for part in handout.parts)
    return Paged(handout.language, handout.title, handout.palette, handout.low_ink, parts)


def _paged(part: Part) -> PagedPart:
    budget.checkpoint()
    zoom, pages, first, later = _least_paper(part)
    rooms = [first, *[later] * (len(pages) - 1)]
    placed = [
        _place(page, room if part.name_label else 0)
        for page, room in zip(pages, rooms, strict=True)
    ]
    if part.scrap_title:
        scrap = _scrap(part.scrap_title, rooms[-1] - _height(placed[-1]), zoom, _MOST_EXTRA_GAP)
        placed[-1] += scrap
    if part.spare_page_title and len(placed) % 2:
        placed.append(_scrap(part.spare_page_title, later, zoom, 0))
    return PagedPart(
        part.language,
        part.title,
        part.footer,
        part.name_label,
        part.name,
        part.corner,
        zoom,
        tuple(placed),
    )


def _least_paper(part: Part) -> _Setting:
    """Smaller pictures are worth it where they save a leaf, or a page of a compact sheet."""
    if not part.name_label:
        # A teacher's page may ask for larger type, and gets it where that takes no more paper.
        zooms = (*_TEACHERS_ZOOMS * (part.layout == "large"), 1)
        settings = (_set(part, _KEY._replace(zoom=zoom)) for zoom in zooms)
        return min(settings, key=lambda setting: len(setting.pages))

    def paper(setting: _Setting) -> int:
        return len(setting.pages) if part.layout == "compact" else (len(setting.pages) + 1) // 2

    usual, *tighter = DENSITIES[part.layout]
    best = _set(part, usual)
    if paper(best) == 1:
        filled = sum(map(_height, best.pages)) / (len(best.pages) * best.later)
        if part.layout == "roomy" and filled < 0.75:
            return min(_set(part, AMPLE), best, key=lambda setting: len(setting.pages))
        return best
    # The tightest tells how little paper will do. The first that needs no more is taken.
    tightest = _set(part, tighter.pop())
    if paper(tightest) >= paper(best):
        return best
    for density in tighter:
        best = min(best, _set(part, density), key=paper)
        if paper(best) <= paper(tightest):
            return best
    # Smaller type is only for keeping to one leaf.
    return best if tightest.zoom < 1 and paper(tightest) > 1 else tightest


def _set(part: Part, density: Density) -> _Setting:
    zoom = density.zoom
    first, later = ((_HEIGHT - _head_height(part, size)) / zoom for size in (PT.title, PT.box))
    # A note under an overview must find room on its page.
    note = _NOTE * (len(part.pieces) > 1 and isinstance(part.pieces[0], Overview))
    even = bool(part.name_label) and part.layout != "compact"
    pages = _break(rows(part.pieces, density, first - note, later), first, later, even)
    return _Setting(zoom, pages, first, later)


def _head_height(part: Part, size: float) -> float:
    if not part.name_label:
        return bold_height(part.title, size, MM.width) + _UNDER_HEAD
    corner = MM.corner if part.corner and size == PT.title else 0
    beside = MM.name + MM.column_gap + (corner and corner + MM.column_gap)
    title = bold_height(part.title, size, MM.width - beside)
    name = bold_height(part.name, min(size, PT.task), MM.name - _NAME_LABEL)
    return max(title, name, corner, _NAME_LINE if size == PT.title else 0) + _UNDER_HEAD


def _break(all_rows: Sequence[Row], first: float, later: float, even: bool) -> list[Sequence[Row]]:
    """Uses as few pages as possible. With `even` they are equally full, else the last is short."""
    # The best way to set the first n rows, by n: its pages, its waste and its breaks.
    best: dict[int, tuple[float, float, tuple[int, ...]]] = {0: (0, 0, (0,))}
    for start in range(len(all_rows)):
        count, waste, breaks = best[start]
        spare = (later if start else first) + all_rows[start].above
        for end, row in enumerate(all_rows[start:], start + 1):
            spare -= row.above + row.height
            if spare < 0 and end > start + 1:
                break
            last = end == len(all_rows)
            wasted = 0 if last and not even else spare**2
            way = (
                count + 1 + _STRANDED * (row.leads_on and not last),
                waste + wasted,
                (*breaks, end),
            )
            best[end] = min(best.get(end, way), way)
    _, _, breaks = best[len(all_rows)]
    return [all_rows[start:end] for start, end in pairwise(breaks)] or [()]


def _height(page: Sequence[Row]) -> float:
    return sum(row.above + row.height for row in page) - page[0].above if page else 0


def _place(page: Sequence[Row], fill: float) -> Page:
    """Fills the page to the height `fill`: first with more squared paper, then with wider gaps."""
    spare, filled = max(0, fill - _height(page)), list(page)
    for _ in range(_MOST_EXTRA_SQUARES):
        for at, row in reversed(list(enumerate(filled))):
            if row.has_squares and spare >= MM.square:
                filled[at] = row.with_another_line()
                spare -= MM.square
    wider = min(_MOST_EXTRA_GAP, spare / max(1, len(page)))
    return tuple(
        replace(
            row,
            above=round(row.above + wider, 2) if at else 0,
            ruled=at > 0 and _is_ruled(page[at - 1], row),
        )
        for at, row in enumerate(filled)
    )


def _is_ruled(before: Row, row: Row) -> bool:
    """A frame needs no line to set it apart."""
    return all(isinstance(cell, Workspace | KeyEntry) for cell in (*before.cells, *row.cells))


def _scrap(title: str, room: float, zoom: float, above: float) -> Page:
    """Squared paper that fills the room, unless that would be only a strip."""
    width = MM.width / zoom
    down = int((room - above - bold_height(title, PT.task, width) - MM.block_gap) / MM.square)
    squares = Squares(title, int(width / MM.square), down)
    return (Row((squares,), width, room - above, above),) if down >= _FEWEST_SCRAP_LINES else ()
