"""One sheet's exercises as a spreadsheet for Kahoot to import."""

from io import BytesIO
from zipfile import ZipFile

from openpyxl import Workbook
from openpyxl.styles import Alignment, Font
from openpyxl.worksheet.worksheet import Worksheet
from openpyxl.writer.excel import ExcelWriter

from explain.exercises.kind import Exercise
from explain.exercises.wording import LONGEST_OPTION, LONGEST_QUESTION, MOST_OPTIONS
from explain.language.texts import Texts
from explain.render.basic_blocks import xml_safe
from explain.worksheet.class_set import ClassSet, Export
from explain.worksheet.formats import archive
from explain.worksheet.formats.quiz import questions
from explain.worksheet.seal import GENERATOR
from verify.errors import BadInput

_SECONDS_BY_LEVEL = {1: 30, 2: 60, 3: 90, None: 60}
_TITLE_ROW, _HEADER_ROW = 2, 8
_HEADER = (
    f"Question - max {LONGEST_QUESTION} characters",
    *(f"Answer {n} - max {LONGEST_OPTION} characters" for n in range(1, MOST_OPTIONS + 1)),
    "Time limit (sec) – 5, 10, 20, 30, 60, 90, 120, or 240 secs",
    "Correct answer(s) - choose at least one",
)
_WIDTHS = {"A": 5, "B": 70} | dict.fromkeys("CDEFGH", 24)


def export(class_set: ClassSet) -> Export:
    """Takes the first sheet of the set, which `delivery` makes the one that was asked for."""
    sheet = class_set.sheets[0]
    sieve, dealer = questions.Sieve("Kahoot", _objection), questions.Dealer(class_set.code)
    asked = [
        (exercise.level, exercise.wording.quick)
        for number, exercise in enumerate(sheet.exercises, 1)
        if sieve.passes(exercise, sheet.number, number) and exercise.wording.quick
    ]
    left_out = sieve.left_out()
    book = Workbook()
    table = book.worksheets[0]
    for column, width in _WIDTHS.items():
        table.column_dimensions[column].width = width
    _fill(table, _TITLE_ROW, None, _title(class_set), bold=True)
    _fill(table, _HEADER_ROW, None, *_HEADER, bold=True)
    for number, (level, quick) in enumerate(asked, 1):
        options = dealer.arrange(quick.options)
        answers = [option.text for option in options] + [None] * (MOST_OPTIONS - len(options))
        right = ",".join(str(place) for place, one in enumerate(options, 1) if one.correct)
        seconds = _SECONDS_BY_LEVEL[level]
        _fill(table, _HEADER_ROW + number, number, quick.question, *answers, seconds, right)
    return Export({"kahoot.xlsx": _saved(book)}, left_out)


def _title(class_set: ClassSet) -> str:
    texts = Texts(class_set.order.language, "quiz")
    return texts.plain("sheet", set=questions.set_name(class_set), sheet=class_set.sheets[0].number)


def _objection(exercise: Exercise) -> BadInput | None:
    if (quick := exercise.wording.quick) is None:
        return BadInput.because(
            "quiz.no-short-form", "It cannot be asked as one line with options and no picture."
        )
    if len(quick.question) > LONGEST_QUESTION:
        return BadInput.because(
            "quiz.long-question",
            "A question there has at most {most} characters.",
            most=LONGEST_QUESTION,
        )
    if any(len(option.text) > LONGEST_OPTION for option in quick.options):
        return BadInput.because(
            "quiz.long-answer",
            "An answer there has at most {most} characters.",
            most=LONGEST_OPTION,
        )
    if not (2 <= len(quick.options) <= MOST_OPTIONS and any(one.correct for one in quick.options)):
        return BadInput.because(
            "quiz.answers",
            "A question there has 2 to {most} answers, and one must be right.",
            most=MOST_OPTIONS,
        )
    return None


def _fill(table: Worksheet, row: int, *values: str | int | None, bold: bool = False) -> None:
    for column, value in enumerate(values, 1):
        if value is None:
            continue
        cell = table.cell(row, column, xml_safe(value) if isinstance(value, str) else value)
        cell.font, cell.alignment = Font(bold=bold), Alignment(wrap_text=True, vertical="top")
        if isinstance(value, str):
            # Or `=1+1` would be a formula, and `3/4` a date as soon as someone edits it.
            cell.data_type, cell.number_format = "s", "@"


def _saved(book: Workbook) -> bytes:
    book.properties.creator = GENERATOR
    book.properties.created = book.properties.modified = archive.TIMESTAMP
    written = BytesIO()
    # `Workbook.save` would stamp it with the time.
    ExcelWriter(book, ZipFile(written, "w")).save()
    return archive.repack(written)
