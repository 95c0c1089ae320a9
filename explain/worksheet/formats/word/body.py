"""A handout's pages in Word. What stands side by side is in a table without lines.

Calibri takes less room than the font that the pages were reckoned for, so they hold.
"""

from collections.abc import Iterable, Iterator
from itertools import count
from typing import assert_never

from explain.document.blocks import (
    Drawing,
    Heading,
    Items,
    Listing,
    Paragraph,
    Picture,
    Rich,
    rich,
)
from explain.draw import svg, theme
from explain.render.arrange import Box, KeyEntry, Workspace
from explain.render.basic_blocks import unbroken
from explain.render.fitting import Fitted, SizedFigure, TwoColumns
from explain.render.measure import Grid
from explain.render.paginate import Paged, PagedPart
from explain.render.rows import Row, Shape, Squares
from explain.render.sizes import MM, PT
from explain.worksheet.formats.word import markup
from explain.worksheet.formats.word.markup import TAB, Cell, beside, gap, tab_stops, twips
from explain.worksheet.formats.word.styles import BULLETS, size, style_id
from verify import budget

_PAPER = (
    f'<w:pgSz w:w="{twips(210)}" w:h="{twips(297)}"/><w:pgMar w:top="{twips(12)}" '
    f'w:right="{twips(15)}" w:bottom="{twips(15)}" w:left="{twips(15)}" w:header="0" '
    f'w:footer="{twips(9)}" w:gutter="0"/>'
)
_UNITS_A_SQUARE = 25


class Body:
    """Writes the text, and gathers the pictures, lists and footers that it refers to."""

    def __init__(self, handout: Paged) -> None:
        self.handout, self.language, self.zoom = handout, handout.language, 1.0
        self.images: dict[Drawing, str] = {}
        self.counted_lists: list[int] = []
        self.footers: list[tuple[str, str]] = []
        self._ids = count(BULLETS + 1)
        self._frame = theme.INK if handout.low_ink else theme.GOLD

    def write(self) -> str:
        written, parts = [], self.handout.parts
        for place, part in enumerate(parts, 1):
            budget.checkpoint(f"{place - 1} of {len(parts)} parts of a Word file")
            self.language = part.language
            for number, page in enumerate(part.pages):
                self.zoom = 1
                written.append(self._head(part, is_first=not number))
                self.zoom = part.zoom
                for at, row in enumerate(page):
                    written += (gap(0.8 * row.above * self.zoom if at else 4), self._row(row))
            self.zoom = 1
            section = self._section(part)
            written.append(gap(section=section) if place < len(parts) else gap() + section)
        return "".join(written)

    def _section(self, part: PagedPart) -> str:
        """A pupil starts on an odd page, which in two-sided printing is a new sheet of paper."""
        name = f"footer{len(self.footers) + 1}"
        self.footers.append((name, self._words(rich(part.footer), "Footer")))
        start = f'<w:type w:val="{"oddPage" if part.name_label else "nextPage"}"/>'
        footer = f'<w:footerReference w:type="default" r:id="{name}"/>'
        return f"<w:sectPr>{footer}{start}{_PAPER}</w:sectPr>"

    def _head(self, part: PagedPart, *, is_first: bool) -> str:
        title = self._words(rich(part.title), "Heading1" if is_first else "Caption")
        foot = f"<w:tcBorders>{markup.borders(self._frame, ['bottom'])}</w:tcBorders>"
        look, cells = f'{foot}<w:vAlign w:val="bottom"/>', []
        if part.name_label:
            name = self._runs(rich(f"{part.name_label}: ") + rich(part.name, "strong"))
            line = tab_stops([(MM.name - 1, True)])
            content = markup.paragraph("Normal", name + ("" if part.name else TAB), line)
            cells.append((MM.name, content, look))
        if part.corner and is_first:
            cells.append((MM.corner, self._figure(part.corner, MM.corner), look))
        head = beside((MM.width - sum(width for width, _, _ in cells), title, look), *cells)
        return head if is_first else markup.paragraph("Gap", "", "<w:pageBreakBefore/>") + head

    def _row(self, row: Row) -> str:
        if isinstance(first := row.cells[0], Fitted):
            return self._block(first, "Explanation")
        cells: list[Cell] = []
        for shape in row.cells:
            cells += [(MM.cell_gap, "", ""), *self._cells(shape, row.width)]
        return self._beside(*cells[1:])

    def _beside(self, *cells: Cell) -> str:
        return beside(*((width * self.zoom, content, look) for width, content, look in cells))

    def _cells(self, shape: Shape, width: float) -> list[Cell]:
        match shape:
            case Workspace():
                return self._task(shape, width)
            case KeyEntry():
                return self._solution(shape)
            case Box():
                return [self._box(shape, width)]
            case Squares(title, across, down):
                heading = self._words(rich(title), "Heading2")
                return [(width, heading + self._squares(across, down), "")]
        return [(width, self._block(shape, "Explanation"), "")]

    def _box(self, box: Box, width: float) -> Cell:
        """A cell's margin above would push down its neighbours too, so that one is a gap."""
        padding = gap(2 * self.zoom)
        inside = self._stack(box.opening, "Explanation", self._columns(box.columns, "Explanation"))
        look = (
            f"<w:tcBorders>{markup.borders(self._frame)}</w:tcBorders>"
            f"<w:tcMar>{markup.margins(MM.padding * self.zoom, ('left', 'right'))}</w:tcMar>"
        )
        return width, padding + self._words(rich(box.title), "Heading2") + inside + padding, look

    def _task(self, task: Workspace, width: float) -> list[Cell]:
        prompt = self._runs(task.prompt)
        for label, length in task.sum_blanks:
            # An underscore is half an em wide.
            line = "_" * int(length / (PT.sum * 0.18))
            prompt += self._runs(rich(f" {label} {line}" if label else f" {line}"))
        number = self._words(rich(str(task.number), "strong"), "Heading2")
        if task.level:
            number += self._figure(Picture(_dots(task.level), task.level_label), 5)
        under = self._squares(task.squares_across, task.squares_down) if task.squares_down else ""
        body = self._paragraph("Sum" if task.sum_blanks else "Normal", prompt)
        if given := self._columns(task.columns, "Normal", under, "".join(self._blanks(task))):
            body += gap(MM.block_gap * self.zoom) + given
        return [(MM.gutter, number, ""), (width - MM.gutter, body, "")]

    def _blanks(self, task: Workspace) -> Iterator[str]:
        across, zoom = task.blanks_across, self.zoom
        each = (task.columns.right_width + MM.column_gap) / across * zoom
        stops = tab_stops(
            stop
            for n in range(1, across + 1)
            for stop in ((n * each - MM.column_gap * zoom - 1, True), (n * each, False))
        )
        for start in range(0, len(task.blanks), across):
            labels = (label for label, _ in task.blanks[start : start + across])
            content = TAB.join(self._runs(rich(f"{label} ", "strong")) + TAB for label in labels)
            above = f'<w:spacing w:before="{twips(4 * zoom)}"/>'
            yield self._paragraph("Normal", content, stops + above)

    def _solution(self, entry: KeyEntry) -> list[Cell]:
        steps = self._block(Items(entry.steps, numbered=True), "Solution")
        mistakes = self._block(Items(entry.mistakes), "Solution")
        if rest := entry.words_width - entry.steps_width:
            steps, mistakes = beside((entry.steps_width, steps, ""), (rest, mistakes, "")), ""
        words = self._words(entry.prompt, "Solution") + self._words(entry.answer, "Caption")
        cells = [
            (MM.gutter, self._words(rich(str(entry.number)), "Heading2"), ""),
            (entry.words_width, words + steps + mistakes, ""),
        ]
        if entry.figure:
            figure = self._block(entry.figure, "Solution")
            cells += [(MM.column_gap, "", ""), (entry.figure.width, figure, "")]
        return cells

    def _columns(self, columns: TwoColumns, style: str, under: str = "", foot: str = "") -> str:
        right = self._stack(columns.right, style, under) + foot
        if not columns.left:
            return right
        left = (columns.left_width, self._stack(columns.left, style), "")
        return self._beside(left, (MM.column_gap, "", ""), (columns.right_width, right, ""))

    def _stack(self, blocks: Iterable[Fitted], style: str, under: str = "") -> str:
        shown = (*(self._block(block, style) for block in blocks), under)
        return gap(1.5 * self.zoom).join(filter(None, shown))

    def _block(self, block: Fitted, style: str) -> str:
        match block:
            case Paragraph(text, role):
                return self._words(text, "Small" if role == "small" else style)
            case Heading(title):
                return self._words(rich(title), "Heading2")
            case Items(items, numbered):
                number = next(self._ids) if numbered else BULLETS
                self.counted_lists += [number] * numbered
                listed = f'<w:numPr><w:ilvl w:val="0"/><w:numId w:val="{number}"/></w:numPr>'
                return "".join(self._paragraph(style, self._runs(one), listed) for one in items)
            case SizedFigure(picture, caption, width):
                under = self._words(caption, "Small") if caption else ""
                return self._figure(picture, width) + under
            case Listing(code):
                return self._words(rich(code), "Code")
            case Grid():
                return self._grid(block)
            case _:
                assert_never(block)

    def _grid(self, grid: Grid) -> str:
        """The first row and the first column are headers."""
        widths, rows = [width * self.zoom for width in grid.widths], []
        for down, texts in enumerate((grid.header, *grid.rows)):
            cells = (
                markup.cell(
                    width,
                    markup.paragraph(
                        "Small",
                        self._runs(text, 0 in (down, across), size(grid.size * self.zoom)),
                        f'<w:jc w:val="{"center" if across else "left"}"/>',
                    ),
                )
                for across, (text, width) in enumerate(zip(texts, widths, strict=True))
            )
            height = f'<w:trHeight w:val="{twips(max(0, grid.row_height - 2) * self.zoom)}"/>'
            rows.append(markup.table_row(cells, height if down else "<w:tblHeader/>"))
        caption = self._words(rich(grid.caption), "Caption") if grid.caption else ""
        return caption + markup.table(widths, rows, "TableGrid") + gap()

    def _squares(self, across: int, down: int) -> str:
        width, height = across * _UNITS_A_SQUARE, down * _UNITS_A_SQUARE
        lines = "".join(f"M{x + 0.5} 0v{height + 1}" for x in range(0, width + 1, _UNITS_A_SQUARE))
        lines += "".join(f"M0 {y + 0.5}h{width}" for y in range(0, height + 1, _UNITS_A_SQUARE))
        paper = Drawing(
            f'<path d="{lines}" stroke="#b8b8b8" stroke-width="1.2"/>', width + 1, height + 1
        )
        return self._figure(Picture(paper, ""), across * MM.square)

    def _figure(self, picture: Picture, width: float) -> str:
        drawing, width = picture.drawing, width * self.zoom
        name = self.images.setdefault(drawing, f"bilde{len(self.images) + 1}")
        height = width * drawing.height / max(drawing.width, 1)
        return markup.paragraph(
            "Gap", markup.picture(next(self._ids), name, picture.alt, width, height)
        )

    def _words(self, text: Rich, style: str) -> str:
        return self._paragraph(style, self._runs(text))

    def _paragraph(self, style: str, content: str, properties: str = "") -> str:
        return markup.paragraph(style_id(style, self.zoom), content, properties)

    def _runs(self, text: Rich, bold: bool = False, look: str = "") -> str:
        if self.language != self.handout.language:
            look += f'<w:lang w:val="{markup.LANGUAGE_TAGS[self.language]}"/>'
        accent = f'<w:b/><w:color w:val="{self.handout.palette.accent[1:]}"/>'
        looks = {"plain": "<w:b/>" * bold, "strong": "<w:b/>", "math": accent}
        return "".join(markup.run(unbroken(span), looks[span.style] + look) for span in text)


def _dots(level: int) -> Drawing:
    dots = "".join(f'<circle cx="{4 + 8 * n}" cy="5" r="2.8"/>' for n in range(level))
    return svg.drawn(f'<g fill="#565656">{dots}</g>', 25, 10)
