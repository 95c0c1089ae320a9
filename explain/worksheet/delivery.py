"""Turns an order into the content of its files."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from explain.worksheet.class_set import ClassSet, Export, LeftOut
from explain.worksheet.generate import generate
from explain.worksheet.order import Order
from explain.worksheet.seal import sealed
from verify import budget
from verify.errors import require_range, unknown

FORMATS = ("html", "pdf", "docx", "json", "moodle", "qti", "kahoot", "practice")
FILE_PATTERNS = ("oppgaver.*", "fasit.*", "moodle.xml", "qti.zip", "kahoot.xlsx", "oving.html")

_ONE_SHEET_FORMATS = ("kahoot",)


def make(order: Order, formats: Sequence[str], sheet: int = 1) -> Export:
    """Makes every file in memory, so that a fault in one format leaves nothing half made.

    A format that has room for only one sheet gets the one numbered `sheet`.
    """
    require_range("--sheet", sheet, 1, order.variants)
    class_set = generate(order)
    one_sheet = replace(class_set, sheets=(class_set.sheets[sheet - 1],))
    files: dict[str, bytes] = {}
    omitted: list[LeftOut] = []
    # The PDF is begun first and awaited last, so that it is set while the others are written.
    exports: dict[str, Export] = {}
    if "pdf" in formats:
        from explain.worksheet.formats.pdf_sheets import begin

        finish_pdf = begin(class_set)
    for name in sorted(formats, key=lambda name: name == "pdf"):
        budget.checkpoint(f"the exercises are made, and {name} is being written")
        shown = one_sheet if name in _ONE_SHEET_FORMATS else class_set
        exports[name] = finish_pdf() if name == "pdf" else exporter(name)(shown)
    for made in (exports[name] for name in formats):
        files |= {file: sealed(file, content) for file, content in made.files.items()}
        omitted += made.omitted
    return Export(files, tuple(omitted), class_set.code)


def exporter(name: str) -> Callable[[ClassSet], Export]:
    """Loads a format when it is asked for. Typst, lxml and openpyxl are slow to load."""
    match name:
        case "html":
            from explain.worksheet.formats.html_sheets import export
        case "pdf":
            from explain.worksheet.formats.pdf_sheets import export
        case "docx":
            from explain.worksheet.formats.word import export
        case "json":
            from explain.worksheet.formats.json_key import export
        case "moodle":
            from explain.worksheet.formats.quiz.moodle import export
        case "qti":
            from explain.worksheet.formats.quiz.qti import export
        case "kahoot":
            from explain.worksheet.formats.quiz.kahoot import export
        case "practice":
            from explain.worksheet.practice.page import export
        case _:
            raise unknown("format", name, FORMATS)
    return export
