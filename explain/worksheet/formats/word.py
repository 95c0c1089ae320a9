"""The pupils' sheets and the key as Word files that a teacher can edit.

python-docx searches the whole document for each new paragraph, list and picture. A class set has
thousands, so those are numbered and placed here.
"""

from collections.abc import Iterable, Sequence
from io import BytesIO
from itertools import count
from typing import assert_never

from docx.enum.section import WD_ORIENTATION, WD_SECTION_START
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.oxml.ns import qn
from docx.oxml.numbering import CT_Num
from docx.oxml.parser import OxmlElement
from docx.oxml.shape import CT_Inline
from docx.oxml.table import CT_Tbl
from docx.parts.image import ImagePart
from docx.section import Section
from docx.shared import Length, Mm
from docx.table import Table as WordTable
from docx.text.paragraph import Paragraph as WordParagraph

from explain.document.blocks import (
    Block,
    Drawing,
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
from explain.document.handout import Handout, Overview, Part, Piece, Solution, Task
from explain.draw import svg, theme
from explain.language.texts import Texts
from explain.render import raster
from explain.render.basic_blocks import Basic, basic, unbroken, xml_safe
from explain.worksheet import pages
from explain.worksheet.class_set import ClassSet, Export
from explain.worksheet.formats import archive
from explain.worksheet.formats.word_styles import LANGUAGE_TAGS, blank_document
from verify import budget

_A4_SHORT, _A4_LONG, _MARGIN = Mm(210), Mm(297), Mm(18)
_FORM_ROW, _OVERVIEW_NAMES = Mm(9), Mm(45)
_UNIT = Mm(0.2)
_PIXELS_PER_UNIT = 2


def export(class_set: ClassSet) -> Export:
    handouts = pages.handouts(class_set)
    return Export({f"{name}.docx": _Writer(one).write() for name, one in handouts.items()})


class _Writer:
    def __init__(self, handout: Handout) -> None:
        self.handout, self.language = handout, handout.language
        self.document = blank_document(handout)
        self.style_ids = {style.name: style.style_id for style in self.document.styles}
        self.end = self.document.element.body.get_or_add_sectPr()
        self.width = 0
        self.written: list[WordParagraph] = []
        """The paragraphs of the piece that is being written."""
        self.images: dict[Drawing, str] = {}
        self.numbering = self.document.part.numbering_part.element
        self.ids = count(max(one.numId for one in self.numbering.num_lst) + 1)
        counted = self.document.styles["List Number"].element.pPr.numPr.numId.val
        self.counted_list = self.numbering.num_having_numId(counted).abstractNumId.val

    def write(self) -> bytes:
        for place, part in enumerate(self.handout.parts):
            budget.checkpoint(f"{place} of {len(self.handout.parts)} parts of a Word file")
            if place:
                self._end_section()
            self._part(part)
        for drawing, image in raster.as_png(self.images, _PIXELS_PER_UNIT).items():
            name = self.images[drawing]
            file = ImagePart(PackURI(f"/word/media/{name}.png"), CONTENT_TYPE.PNG, image)
            self.document.part.rels.add_relationship(RELATIONSHIP_TYPE.IMAGE, file, name)
        saved = BytesIO()
        self.document.save(saved)
        return archive.repack(saved)

    def _end_section(self) -> None:
        """The break goes in the last paragraph, since one of its own could add an empty page."""
        self.written[-1]._p.set_sectPr(self.end.clone())
        for footer in self.end.findall(qn("w:footerReference")):
            self.end.remove(footer)

    def _part(self, part: Part) -> None:
        self.language = part.language
        section = Section(self.end, self.document.part)
        # A pupil starts on an odd page, which in two-sided printing is a new sheet of paper.
        section.start_type = (
            WD_SECTION_START.ODD_PAGE if part.name_label else WD_SECTION_START.NEW_PAGE
        )
        wide = any(isinstance(piece, Overview) for piece in part.pieces)
        across, down = (_A4_LONG, _A4_SHORT) if wide else (_A4_SHORT, _A4_LONG)
        section.orientation = WD_ORIENTATION.LANDSCAPE if wide else WD_ORIENTATION.PORTRAIT
        section.page_width, section.page_height = across, down
        section.left_margin = section.right_margin = _MARGIN
        section.top_margin = section.bottom_margin = _MARGIN
        section.footer_distance = Length(_MARGIN // 2)
        self.width = across - 2 * _MARGIN
        section.footer.is_linked_to_previous = False
        self._fill(section.footer.paragraphs[0], rich(part.footer), "Footer")
        self._paragraph(rich(part.title), "Heading 1")
        if part.name:
            self._paragraph(rich(f"{part.name_label}: ") + rich(part.name, "strong"))
        elif part.name_label:
            self._blank(part.name_label)
        for piece in part.pieces:
            self.written = []
            self._piece(piece)
            for paragraph in self.written[:-1]:
                paragraph.paragraph_format.keep_with_next = True
            for paragraph in self.written:
                paragraph.paragraph_format.keep_together = True

    def _piece(self, piece: Piece) -> None:
        match piece:
            case Task():
                heading = self._task_heading(piece.number)
                if piece.level:
                    self._picture(heading, Picture(_dots(piece.level), piece.level_label))
                figure = [Figure(piece.picture)] if piece.picture else []
                self._blocks([Paragraph(piece.prompt), *figure, *piece.blocks], "Heading 3")
                for _ in range(piece.work_lines):
                    self._paragraph((), "Work Line")
                for label in piece.blanks:
                    self._blank(label)
            case Solution():
                self._task_heading(piece.number)
                steps = Items(piece.steps, numbered=True)
                mistakes = (Paragraph(mistake, "small") for mistake in piece.mistakes)
                self._blocks([Paragraph(piece.prompt), Paragraph(piece.answer), steps, *mistakes])
            case Overview():
                self._paragraph(rich(piece.caption), "Heading 2")
                rows = [[rich(cell) for cell in row] for row in (piece.header, *piece.rows)]
                self._table(rows, "Overview Cell", first_column=_OVERVIEW_NAMES)
            case _:
                self._blocks([piece])

    def _task_heading(self, number: int) -> WordParagraph:
        title = Texts(self.language, "quiz").rich("task", number=number)
        return self._paragraph(title, "Heading 2")

    def _blocks(self, blocks: Iterable[Block], heading: str = "Heading 2") -> None:
        for block in basic(blocks):
            self._block(block, heading)

    def _block(self, block: Basic, heading: str) -> None:
        match block:
            case Paragraph():
                self._paragraph(block.text, "Small" if block.role == "small" else "Normal")
            case Heading():
                self._paragraph(rich(block.text), heading)
            case Items():
                self._list(block)
            case Figure():
                self._picture(self._paragraph(()), block.picture)
                if block.caption:
                    self._paragraph(block.caption, "Caption")
            case Table():
                if block.caption:
                    self._paragraph(rich(block.caption), "Caption")
                table = self._table([block.header, *block.rows], "Cell")
                if block.look == "form":
                    for row in table.rows[1:]:
                        row.height = _FORM_ROW
            case Listing():
                for run in self._paragraph(rich(block.code), "Code").runs:
                    run.font.no_proof = True
            case _:
                assert_never(block)

    def _paragraph(self, text: Rich, style: str = "Normal") -> WordParagraph:
        made = OxmlElement("w:p")
        self.end.addprevious(made)
        paragraph = WordParagraph(made, self.document)
        self._fill(paragraph, text, style)
        self.written.append(paragraph)
        return paragraph

    def _fill(self, paragraph: WordParagraph, text: Rich, style: str, bold: bool = False) -> None:
        paragraph._p.style = self.style_ids[style]
        for span in text:
            run = paragraph.add_run(xml_safe(unbroken(span)))
            if bold or span.style != "plain":
                run.bold = True
            if self.language != self.handout.language:
                language = OxmlElement("w:lang", {qn("w:val"): LANGUAGE_TAGS[self.language]})
                run._r.get_or_add_rPr().append(language)

    def _blank(self, label: str) -> None:
        colon = ":" if label[-1:].isalnum() else ""
        self._paragraph(rich(f"{label}{colon} \t"), "Answer Line")

    def _list(self, items: Items) -> None:
        style = "List Number" if items.numbered else "List Bullet"
        paragraphs = [self._paragraph(item, style) for item in items.items]
        if items.numbered:
            from_one = CT_Num.new(next(self.ids), self.counted_list)  # type: ignore[no-untyped-call]
            from_one.add_lvlOverride(0).add_startOverride(1)
            self.numbering.append(from_one)
            for paragraph in paragraphs:
                listed = paragraph._p.get_or_add_pPr().get_or_add_numPr()
                listed.get_or_add_ilvl().val, listed.get_or_add_numId().val = 0, from_one.numId

    def _picture(self, paragraph: WordParagraph, picture: Picture) -> None:
        drawing = picture.drawing
        name = self.images.setdefault(drawing, f"bilde{len(self.images) + 1}")
        unit = min(_UNIT, self.width / max(drawing.width, 1))
        width, height = Length(round(drawing.width * unit)), Length(round(drawing.height * unit))
        inline = CT_Inline.new_pic_inline(next(self.ids), name, f"{name}.png", width, height)
        inline.docPr.set("descr", xml_safe(picture.alt))
        for side in "TBLR":
            inline.set(f"dist{side}", "0")
        paragraph.add_run()._r.add_drawing(inline)

    def _table(
        self, rows: Sequence[Sequence[Rich]], style: str, first_column: int = 0
    ) -> WordTable:
        """The first row and the first column are headers."""
        columns = len(rows[0])
        first = first_column or self.width // columns
        widths = [first] + [(self.width - first) // max(columns - 1, 1)] * (columns - 1)
        made = CT_Tbl.new_tbl(len(rows), columns, Length(self.width))
        made.tblStyle_val = self.style_ids["Table Grid"]
        self.end.addprevious(made)
        table = WordTable(made, self.document)
        table.autofit = False
        for column, width in zip(table.columns, widths, strict=True):
            column.width = Length(width)
        for down, (row, texts) in enumerate(zip(table.rows, rows, strict=True)):
            row._tr.get_or_add_trPr().append(OxmlElement("w:cantSplit"))
            if down == 0:
                row._tr.get_or_add_trPr().append(OxmlElement("w:tblHeader"))
            for across, (cell, text) in enumerate(zip(row.cells, texts, strict=True)):
                cell.width = Length(widths[across])
                self._fill(cell.paragraphs[0], text, style, bold=0 in (down, across))
                self.written.append(cell.paragraphs[0])
        # Word wants a paragraph between a table and a section's end or another table.
        self._paragraph((), "Overview Cell")
        return table


def _dots(level: int) -> Drawing:
    dot = '<circle cx="{}" cy="8" r="3" fill="{}"/>'
    dots = "".join(dot.format(18 + 10 * place, theme.MUTED) for place in range(level))
    return svg.drawn(dots, 14 + 10 * level, 16)
