from functools import cache
from io import BytesIO
from zipfile import ZipFile

import docx
import pytest
from docx.enum.section import WD_SECTION_START
from docx.oxml.ns import qn
from docx.text.paragraph import Paragraph

from explain.document.blocks import as_plain
from explain.language.norsk import HARD_SPACE
from explain.worksheet.formats import word
from explain.worksheet.pages import SHEETS, paged
from tests.explain.worksheet.formats.sets import AWKWARD, PUPILS, SECRET, awkward, every_kind


@cache
def files():
    return word.export(awkward(languages=("nb", "nn"))).files


@pytest.fixture(scope="module")
def sheets():
    return docx.Document(BytesIO(files()["oppgaver.docx"]))


def paragraphs(document):
    """Also those in tables."""
    return [Paragraph(one, document) for one in document.element.body.iter(qn("w:p"))]


def test_each_pupil_has_a_section_on_an_odd_page_in_their_own_language(sheets):
    for number, (section, pupil) in enumerate(zip(sheets.sections, PUPILS, strict=True), 1):
        assert section.start_type == WD_SECTION_START.ODD_PAGE
        assert section.footer.paragraphs[0].text.endswith(f"ABC-123 · ark {number}")
        head = next(section.iter_inner_content())
        title, name = (cell.paragraphs[0] for cell in head.rows[0].cells)
        assert (title.text, title.style.name) == (AWKWARD, "Heading 1")
        assert name.text.endswith(pupil)
        assert title._p.xpath(".//w:lang/@w:val") == ([] if number == 1 else ["nn-NO"])
    assert sheets.styles.element.xpath("w:docDefaults//w:lang/@w:val") == ["nb-NO"]
    assert (sheets.core_properties.language, sheets.core_properties.title) == ("nb-NO", AWKWARD)


def test_a_task_has_a_heading_and_is_kept_on_one_page(sheets):
    numbers = [one for one in paragraphs(sheets) if one.text.isdigit()]
    assert [one.text for one in numbers] == list("1234" * 2)
    for number in numbers:
        assert number.style.name.lower().startswith("heading 2")
        (row,) = number._p.xpath("ancestor::w:tr[w:trPr/w:cantSplit]")
        assert "Hver får" in "".join(row.itertext())
    assert "if 1 < 2:\n    print({1})" in [one.text for one in paragraphs(sheets)]
    assert len(sheets.element.body.xpath(".//w:tblHeader")) == 8


def test_the_pages_are_those_of_the_pdf(sheets):
    parts = paged(awkward(languages=("nb", "nn")), SHEETS).parts
    breaks = sheets.element.body.xpath(".//w:pageBreakBefore")
    assert len(breaks) + len(sheets.sections) == sum(len(part.pages) for part in parts)


def test_pictures_have_alternative_text_and_each_is_stored_once(sheets):
    body = sheets.element.body
    told = body.xpath(".//wp:docPr[not(a:extLst)]/@descr")
    assert told == ["Nivå 1", f"Bilde {AWKWARD}"] * 8
    ids = body.xpath(".//wp:docPr/@id")
    assert len(set(ids)) == len(ids)
    images = {sheets.part.related_parts[key].blob for key in body.xpath(".//a:blip/@r:embed")}
    assert all(image.startswith(b"\x89PNG") for image in images)
    stored = ZipFile(BytesIO(files()["oppgaver.docx"])).namelist()
    assert len(images) == sum(name.startswith("word/media/") for name in stored)


def test_only_the_key_holds_answers():
    def tells(name):
        archive = ZipFile(BytesIO(files()[name]))
        return any(SECRET.encode() in archive.read(part) for part in archive.namelist())

    assert tells("fasit.docx")
    assert not tells("oppgaver.docx")


def test_each_solution_counts_its_steps_from_one():
    key = docx.Document(BytesIO(files()["fasit.docx"]))
    steps = (f"{SECRET} steg", "Ferdig.")
    lists = [one._p.pPr.numPr.numId.val for one in paragraphs(key) if one.text in steps]
    assert lists[::2] == lists[1::2]
    assert len(set(lists)) == 8
    numbering = key.part.numbering_part.element
    for one in lists:
        assert numbering.xpath(f"w:num[@w:numId={one}]//w:startOverride/@w:val") == ["1"]


def test_every_kind_reaches_the_sheet_and_the_key():
    made = word.export(every_kind()).files
    sheet, key = (docx.Document(BytesIO(made[f"{name}.docx"])) for name in ("oppgaver", "fasit"))
    asked, told = (
        "\n".join(one.text for one in paragraphs(document)).replace(HARD_SPACE, " ")
        for document in (sheet, key)
    )
    for exercise in every_kind().sheets[0].exercises:
        wording = exercise.wording
        assert as_plain(wording.prompt).replace(HARD_SPACE, " ") in asked
        assert as_plain(wording.answer).replace(HARD_SPACE, " ") in told
