"""Reads a table of answers: a row for each pupil, and a column for each exercise."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from explain.worksheet.class_list import columns, words
from explain.worksheet.class_list.rows import evident_reason
from explain.worksheet.class_set import Sheet
from explain.worksheet.marking.handed_in import HandedIn, Reading, Sheets, name_or_sheet
from explain.worksheet.marking.replies import Reply, from_paper
from explain.worksheet.order import Note
from explain.worksheet.practice.questions import questions_of
from explain.worksheet.spreadsheet import Row, column_letter
from verify import budget
from verify.errors import BadInput, shortened

_WHOLE = r"'?0*(\d{1,4})(?:[.,]0*)?"
_SHEET_HEADING = re.compile(r"(ark|sheet)[ ._-]?(n(r|ummer|o|umber))?\W*", re.IGNORECASE)
_SHEET = re.compile(rf"(?:ark ?)?{_WHOLE}", re.IGNORECASE)
_EXERCISE_HEADING = re.compile(
    rf"(?:(?:o(?:ppg(?:ave|åve)?)?|svar|spørsmål|nr|exercise|q)[ ._-]*|#)?{_WHOLE}[):]?",
    re.IGNORECASE,
)
_NO_PUPIL = re.compile(r"fasit|(riktige?|rett[e]?) svar|sum|totalt?|(gjennom)?snitt", re.IGNORECASE)


class _Layout(NamedTuple):
    names: Sequence[int]
    sheet: int | None
    exercises: Sequence[int]
    width: int


def is_header(row: Row) -> bool:
    numbers = [int(found[1]) for cell in row.cells if (found := _EXERCISE_HEADING.fullmatch(cell))]
    is_numbered = len(numbers) > 2 and numbers == list(range(1, len(numbers) + 1))
    is_named = columns.is_header(row) or any(map(_SHEET_HEADING.fullmatch, row.cells))
    return len(row.filled) > 1 and (is_numbered or is_named)


def read_table(rows: Sequence[Row], sheets: Sheets) -> Reading:
    header = next(filter(is_header, rows), None)
    below = [row for row in rows if header is None or row.line > header.line]
    layout = _by_headings(header, sheets.count) if header else _without_headings(below, sheets)
    above = [row for row in rows if header and row.line < header.line]
    left_out = [row for row in above if len(row.filled) > sheets.count // 2 + 1]
    answering: list[Row] = []
    for row in below:
        if evident_reason(row, header) or _NO_PUPIL.fullmatch(row.filled[0].rstrip(":")):
            continue
        has_answers = any(row.cell(at) for at in layout.exercises)
        (answering if has_answers else left_out).append(row)
    pupils = [_pupil(row, layout, sheets, len(answering)) for row in answering]
    return Reading(pupils, [skipped(row.line, " ".join(row.filled)) for row in left_out])


def skipped(line: int, text: str) -> Note:
    return Note.because(
        "marking.skipped",
        "Line {line}, {word!r}, was not read as a pupil's answers, and is left out.",
        line=line,
        word=shortened(text, 40),
    )


def _by_headings(header: Row, count: int) -> _Layout:
    meanings = [words.heading(cell) for cell in header.cells]
    places = range(len(meanings))
    sheet = next((at for at in places if _SHEET_HEADING.fullmatch(header.cells[at])), None)
    whole = [at for held in ("name", "pupil") for at in places if meanings[at] == held][:1]
    parts = [at for held in ("first", "middle", "last") for at in places if meanings[at] == held]
    # «Navn» beside «Etternavn» alone holds the first name.
    names = [*whole, *parts]
    if "first" in meanings:
        names = whole if "name" in meanings else parts
    numbered = sorted(
        (int(found[1]), at)
        for at in places
        if (found := _EXERCISE_HEADING.fullmatch(header.cells[at]))
    )
    others = [at for at in places if at != sheet and meanings[at] is None]
    if not names and others and others[0] == 0 and 0 not in dict(numbered).values():
        names, others = [0], others[1:]
    # Headings such as «17 : 5» say no number, so their order counts.
    exercises = [at for _, at in numbered] or others
    if len(exercises) != count or [n for n, _ in numbered] not in ([], [*range(1, count + 1)]):
        raise _wrong_columns(len(exercises), count)
    return _Layout(names, sheet, exercises, len(header.cells))


def _without_headings(rows: Sequence[Row], sheets: Sheets) -> _Layout:
    width = max((len(row.cells) for row in rows), default=1)
    if sheets.only(len(rows)) is None and width > 1:
        raise _no_sheet_column()
    if width != sheets.count + 1:
        raise _wrong_columns(width - 1, sheets.count)
    return _Layout([0], None, range(1, width), width)


def _wrong_columns(found: int, count: int) -> BadInput:
    return BadInput.because(
        "marking.columns",
        "The table has {found} columns of answers, and this code's sheets have {count} exercises. "
        "Head the columns Navn;Ark;1;2 and so on up to {count}, and check the code.",
        found=found,
        count=count,
    )


def _no_sheet_column() -> BadInput:
    return BadInput.because(
        "marking.no-sheet-column",
        "The pupils may have had different sheets. Add a column with the heading «Ark», and give "
        "each pupil the number at the foot of their sheet.",
    )


def _pupil(row: Row, layout: _Layout, sheets: Sheets, pupils: int) -> HandedIn:
    budget.checkpoint()
    if len(row.cells) > layout.width:
        raise BadInput.because(
            "marking.long-row",
            "Line {line} has more cells than the header. If commas separate the cells, put quotes "
            'round an answer such as "2,5", or use semicolons.',
            line=row.line,
        )
    sheet = _sheet(row, layout, sheets, pupils)
    name = " ".join(filter(None, map(row.cell, layout.names)))
    return HandedIn(name_or_sheet(name, sheet), sheet, tuple(_replies(row, layout, sheet)))


def _sheet(row: Row, layout: _Layout, sheets: Sheets, pupils: int) -> Sheet:
    if number := _SHEET.fullmatch(cell := row.cell(layout.sheet)):
        return sheets.find(int(number[1]), row.line)
    if not cell and (sheet := sheets.only(pupils)):
        return sheet
    if layout.sheet is None:
        raise _no_sheet_column()
    raise BadInput.because(
        "marking.sheet-number",
        "Line {line} has no sheet's number under «Ark». It stands at the foot of the sheet.",
        line=row.line,
    )


def _replies(row: Row, layout: _Layout, sheet: Sheet) -> Iterator[Reply]:
    for number, (at, asked) in enumerate(
        zip(layout.exercises, questions_of(sheet), strict=True), 1
    ):
        if (reply := from_paper(row.cell(at), asked)) is None:
            raise BadInput.because(
                "marking.answer",
                "Line {line}, column {column}: {word!r} cannot be read as an answer to exercise "
                "{number}. Write it as 12, 2,5 or 3 rest 2, or write riktig or feil. If the "
                "spreadsheet made it a date, format the cells as text.",
                line=row.line,
                column=column_letter(at),
                word=shortened(row.cell(at)),
                number=number,
            )
        yield reply
