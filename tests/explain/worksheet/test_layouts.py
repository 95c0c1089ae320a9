"""What each layout, key and method puts on paper."""

import subprocess
import sys
from base64 import b64decode
from dataclasses import replace
from io import BytesIO
from itertools import chain, pairwise
from shutil import which
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest

from explain.division.methods.working import METHODS
from explain.document.blocks import Callout, Picture, as_plain, walk
from explain.document.handout import Task
from explain.exercises.kind import YEARS
from explain.language.norsk import LANGUAGES
from explain.render.arrange import Box, Workspace
from explain.render.measure import Grid
from explain.render.paginate import paginate
from explain.render.sizes import PT
from explain.worksheet.delivery import make
from explain.worksheet.formats import pdf_sheets
from explain.worksheet.generate import generate
from explain.worksheet.order import Order, Pupil
from explain.worksheet.pages import KEY, SHEETS, handouts, paged
from explain.worksheet.pages.sheets import sheet_part
from tests.explain.worksheet.test_sheets_paper import pdf_pages, squeezed


def sheets_of(order):
    return paginate(handouts(generate(order))[SHEETS]).parts


def tasks_on(page):
    return [cell for row in page for cell in row.cells if isinstance(cell, Workspace)]


@pytest.mark.parametrize("year", YEARS)
@pytest.mark.parametrize(
    ("seeds", "sheets"), [(1, 2), pytest.param(12, 10, marks=pytest.mark.full)]
)
def test_a_years_default_sheet_is_at_most_two_pages(year, seeds, sheets):
    for seed in range(1, seeds + 1):
        for language in LANGUAGES:
            parts = sheets_of(Order(year, seed=seed, variants=sheets, language=language))
            assert {len(part.pages) for part in parts} == {2}, (seed, language)


@pytest.mark.parametrize("year", [3, 5, 7, 10])
def test_a_compact_page_holds_thirty_sums(year):
    (part,) = sheets_of(Order(year, ("divide",), count=30, layout="compact"))
    (page,) = part.pages
    assert [task.number for task in tasks_on(page)] == list(range(1, 31))


def test_compact_keeps_the_squares_of_long_division():
    (part,) = sheets_of(Order(6, ("written",), count=8, layout="compact"))
    for task in tasks_on(chain(*part.pages)):
        assert task.squares_down or task.columns.right


def test_a_tight_sheet_keeps_a_square_for_each_line_of_a_long_division():
    class_set = generate(Order(7, level=3))
    (sheet,), (part,) = class_set.sheets, paged(class_set, SHEETS).parts
    tasks = tasks_on(chain(*part.pages))
    sums = [(t, e.wording) for t, e in zip(tasks, sheet.exercises, strict=True) if t.sum_blanks]
    assert max(wording.work_lines for _, wording in sums) >= 5
    assert all(task.squares_down >= wording.work_lines for task, wording in sums)


def test_each_pupil_has_their_own_layout_and_code_and_a_leaf_of_their_own():
    pupils = (Pupil("A", layout="large"), Pupil("B", layout="compact"), Pupil("C", year=8))
    class_set = generate(Order(4, variants=3, pupils=pupils))
    large, compact, roomy = parts = paged(class_set, SHEETS).parts
    assert large.zoom * PT.task > 15 > 13 > max(compact.zoom, roomy.zoom) * PT.task
    assert len({sheet.code for sheet in class_set.sheets}) == 3
    for sheet, part in zip(class_set.sheets, parts, strict=True):
        assert sheet.code in part.footer
        assert len(part.pages) % 2 == 0
        assert all(part.pages)


@pytest.mark.parametrize("year", [4, 9])
def test_an_example_stands_just_before_its_kinds_first_task_and_on_its_page(year):
    class_set = generate(Order(year))
    (sheet,) = class_set.sheets
    kinds = [exercise.kind.id for exercise in sheet.exercises]
    after_example = [
        second.number
        for first, second in pairwise(sheet_part(class_set, sheet).pieces)
        if isinstance(first, Callout) and first.kind == "tip" and isinstance(second, Task)
    ]
    assert after_example == [kinds.index(kind) + 1 for kind in dict.fromkeys(kinds)]
    pages = paged(class_set, SHEETS).parts[0].pages
    assert not any(isinstance(page[-1].cells[-1], Box) for page in pages)
    assert any(len(tasks_on([row])) == 2 for row in chain(*pages))


def test_every_rule_that_a_sheet_needs_is_printed():
    class_set = generate(Order(7, ("divide", "ledger", "chain", "bust-chance"), count=4))
    (sheet,) = class_set.sheets
    boxes = [one for one in sheet_part(class_set, sheet).pieces if isinstance(one, Callout)]
    printed = [box.blocks[0].items for box in boxes if box.kind == "note"]
    assert sorted(printed, key=str) == sorted(sheet.rules.values(), key=str) != []


@pytest.mark.parametrize("method", METHODS)
def test_the_example_and_the_key_show_the_chosen_method(method):
    class_set = generate(Order(5, ("divide",), level=2, count=2, method=method))
    (sheet,), made = class_set.sheets, handouts(class_set)
    for name, exercises in ((SHEETS, sheet.examples), (KEY, sheet.exercises)):
        pictures = [part for part in walk(made[name]) if isinstance(part, Picture)]
        text = "".join(pdf_pages(pdf_sheets.render(made[name])))
        for wording in (exercise.wording for exercise in exercises):
            assert wording.worked.method == method
            assert wording.worked.picture() in pictures
            assert all(squeezed(as_plain(step)) in text for step in wording.steps)


def test_word_and_the_quizzes_feedback_carry_the_methods_picture():
    order = Order(5, ("divide",), level=2, count=1, method="chunks")
    alt = generate(order).sheets[0].exercises[0].wording.worked.picture().alt
    files = make(order, ("docx", "moodle", "qti")).files
    assert alt in ZipFile(BytesIO(files["fasit.docx"])).read("word/document.xml").decode()
    feedback = ElementTree.fromstring(files["moodle.xml"]).find(".//generalfeedback")
    assert f"@@PLUGINFILE@@/{feedback.find('file').get('name')}" in feedback.findtext("text")
    assert b64decode(feedback.findtext("file")).startswith(b"\x89PNG")
    package = ZipFile(BytesIO(files["qti.zip"]))
    items = [ElementTree.fromstring(package.read(n)) for n in package.namelist() if ".xml" in n]
    shown = [image for item in items for image in item.findall("{*}modalFeedback//{*}img")]
    assert {image.get("alt") for image in shown} == {alt}


@pytest.mark.parametrize(
    "order", [Order(9), Order(6, ("divide",), count=36, layout="compact")], ids=["roomy", "compact"]
)
def test_the_short_key_marks_a_class_of_thirty_from_two_pages(order):
    class_set = generate(replace(order, key="answers"))
    (sheet,) = class_set.sheets
    name = "Anne-Marie Kristiansen"
    sheets = tuple(replace(sheet, number=n, pupil=name) for n in range(1, 31))
    key = handouts(replace(class_set, sheets=sheets))[KEY]
    pages = pdf_pages(pdf_sheets.render(key))
    assert len(pages) <= 2
    for exercise in sheet.exercises:
        answer = squeezed(exercise.wording.short_answer).replace("rest", "r")
        assert "".join(pages).replace("rest", "r").count(answer) >= 30
    rows = [row for part in paginate(key).parts for row in chain(*part.pages)]
    assert min(row.cells[0].size for row in rows if isinstance(row.cells[0], Grid)) >= 6


def ink(order):
    """How dark the first two pages are on average, and whether they have any colour."""
    pdf = pdf_sheets.render(handouts(generate(order))[SHEETS])
    dots = b""
    for page in "12":
        command = ["pdftoppm", "-r", "150", "-thinlinemode", "shape", "-f", page, "-l", page, "-"]
        image = subprocess.run(command, input=pdf, capture_output=True, check=True).stdout
        dots += image.split(b"\n", 3)[3]
    return 1 - sum(dots) / len(dots) / 255, dots[::3] != dots[2::3]


@pytest.mark.skipif(not which("pdftoppm"), reason="This needs Poppler.")
def test_low_ink_has_no_colour_and_takes_less_ink():
    order = Order(3, ("share", "picture"), level=1)
    (usual, coloured), (low, still_coloured) = ink(order), ink(replace(order, low_ink=True))
    assert coloured
    assert not still_coloured
    assert low < 0.8 * usual


def test_a_browser_gets_its_pdf_with_no_thread(monkeypatch):
    class_set = generate(Order(3, count=2))
    usual = pdf_sheets.export(class_set).files
    monkeypatch.setattr(sys, "platform", "emscripten")
    monkeypatch.setattr(pdf_sheets, "ThreadPoolExecutor", None)
    assert pdf_sheets.export(class_set).files == usual
