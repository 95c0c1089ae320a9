"""From an order to the content of its files."""

from collections.abc import Mapping, Sequence
from importlib import import_module

from explain.worksheet.class_set import Export
from explain.worksheet.generate import generate
from explain.worksheet.order import Order
from verify import budget

# Each module has `export(class_set) -> Export`, and loads only when its format is asked for.
FORMATS: Mapping[str, str] = {
    "html": "html_sheets",
    "pdf": "pdf_sheets",
    "docx": "word",
    "json": "json_key",
    "moodle": "quiz.moodle",
    "qti": "quiz.qti",
    "kahoot": "quiz.kahoot",
}
FILE_PATTERNS = ("oppgaver.*", "fasit.*", "moodle.xml", "qti.zip", "kahoot.xlsx")


def make(order: Order, formats: Sequence[str]) -> Export:
    """Every file, in memory, so that a fault in one format leaves nothing half made."""
    class_set = generate(order)
    files: dict[str, bytes] = {}
    notes: list[str] = []
    left_out = 0
    for name in formats:
        budget.checkpoint(f"the exercises are made, and {name} is being written")
        made: Export = import_module(f"explain.worksheet.formats.{FORMATS[name]}").export(class_set)
        files |= made.files
        notes += made.notes
        left_out += made.left_out
    return Export(files, tuple(notes), left_out)
