"""Reads a class list: its sheet, its header, its columns, and then each row."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from explain.worksheet.class_list import words
from explain.worksheet.class_list.columns import Columns, find_header, is_header
from explain.worksheet.class_list.model import Choice, ClassList, Column, Entry, Role, Skipped
from explain.worksheet.class_list.rows import RowReader, doubtful, evident_reason
from explain.worksheet.order import MOST_SHEETS, Pupil
from explain.worksheet.spreadsheet import Row, Spreadsheet, column_letter, read_spreadsheet
from verify import budget
from verify.errors import BadInput, shortened, unknown

_NO_CHOICE = Choice()
_CAPITALISED_WORDS = re.compile(r"([A-ZÆØÅÀ-Þ][^\W\d]+(,? |-|$)){1,4}")
_LANGUAGE_NAMES = {"nb": "bokmål", "nn": "nynorsk", None: ""}
_LAYOUT_NAMES = {"roomy": "luftig", "compact": "tett", "large": "stor", None: ""}


def read(source: bytes | str, choice: Choice = _NO_CHOICE) -> ClassList:
    """Reads a file's bytes, or pasted text. What is doubtful is in the result, and is not raised.

    Raises `BadInput` only if there is no table, or if the choice names what the list lacks.
    """
    book = read_spreadsheet(source, is_header)
    sheet, sheet_doubt = _choose_sheet(book, choice)
    rows = book.sheets.get(sheet, [])
    header = _choose_header(rows, choice)
    skipped = _evidently_skipped(rows, header, choice)
    candidates = [row for row in rows if row.line not in skipped]
    columns = Columns(header, candidates, choice.columns)
    entries = list(_entries(rows, skipped, RowReader(candidates, columns, header), choice))
    _mark_names_above_header(entries)
    _mark_repeats(entries, columns, choice)
    return ClassList(
        source=source,
        encoding=book.encoding,
        sheets=tuple(filter(None, book.sheets)),
        sheet=sheet,
        header=header.line if header else 0,
        columns=tuple(
            Column(column_letter(at), columns.headings[at], role)
            for at, role in enumerate(columns.roles)
        ),
        entries=tuple(entries),
        doubt=sheet_doubt or _first_doubt(entries, columns),
    )


def without_years_and_layouts(found: ClassList, choice: Choice = _NO_CHOICE) -> ClassList:
    """Reads the list again for version 1, which has no use for those columns, whatever they say."""
    ignored: dict[str, Role] = {
        column.letter: "ignored" for column in found.columns if column.role in ("year", "layout")
    }
    return read(found.source, replace(choice, columns={**choice.columns, **ignored}))


def parse_class_list(source: bytes | str) -> tuple[Pupil, ...]:
    """The pupils of a list that needs no choices. Any doubt is raised."""
    return read(source).sure()


def as_text(pupils: Sequence[Pupil]) -> str:
    """Writes the simplest list that reads back as exactly these pupils."""
    rows = [("Nr", "Navn", "Nivå", "Målform", "Trinn", "Oppsett")]
    rows += [
        (
            str(number),
            name,
            str(level or ""),
            _LANGUAGE_NAMES[language],
            str(year or ""),
            _LAYOUT_NAMES[layout],
        )
        for number, (name, level, language, year, layout) in enumerate(pupils, 1)
    ]
    width = 6 if any(pupil.year or pupil.layout for pupil in pupils) else 4
    # A row that has a number is never in doubt, so the last form always reads back.
    for columns in (slice(1, 2), slice(1, width), slice(width)):
        text = io.StringIO()
        csv.writer(text, delimiter=";", lineterminator="\n").writerows(r[columns] for r in rows)
        if read(text.getvalue()).pupils == tuple(pupils):
            break
    return text.getvalue()


def _choose_sheet(book: Spreadsheet, choice: Choice) -> tuple[str, BadInput | None]:
    names = list(book.sheets)
    if choice.sheet and names != [""]:
        for name in names:
            if name.strip().casefold() == choice.sheet.strip().casefold():
                return name, None
        raise unknown("sheet", choice.sheet, names)
    headed = [name for name in names if any(map(is_header, book.sheets[name]))]
    lists = [name for name in names if name in headed or len(book.sheets[name]) > 1] or names
    if len(lists) <= 1:
        return next(iter(lists), ""), None
    if headed == [book.open_sheet] and not words.ADULT.search(book.open_sheet):
        return book.open_sheet, None
    doubt = BadInput.because(
        "pupils.sheets",
        "The sheets {sheets} could each be the class. Choose one with --pupils-sheet NAME.",
        sheets=", ".join(f"«{name}»" for name in lists),
    )
    return book.open_sheet if book.open_sheet in lists else lists[0], doubt


def _choose_header(rows: list[Row], choice: Choice) -> Row | None:
    lines = {row.line: row for row in rows}
    for line in (*choice.skip, *choice.keep, *filter(None, [choice.header])):
        if line not in lines:
            raise BadInput.because(
                "pupils.no-line",
                "The list has nothing on line {line}. Check the number.",
                line=line,
            )
    if choice.header is not None:
        return lines.get(choice.header)
    return find_header([row for row in rows if row.line not in (*choice.skip, *choice.keep)])


def _evidently_skipped(rows: list[Row], header: Row | None, choice: Choice) -> dict[int, Skipped]:
    """The reason for each line that is no pupil, whatever the columns turn out to hold."""
    reasons: dict[int, Skipped] = {}
    at_top = True
    for row in rows:
        if header:
            at_top = row.line < header.line
        else:
            at_top = at_top and len(row.filled) == 1 and bool(words.TITLE.search(row.filled[0]))
        reason = "header" if row is header else evident_reason(row, header)
        if at_top and (header or reason != "group"):
            reason = "title"
        if row.line in choice.skip:
            reason = "chosen"
        if reason and row.line not in choice.keep:
            reasons[row.line] = reason
    if len(reasons) == len(rows) and list(reasons.values()).count("group") > 1:
        # With nobody under the groups' names, each group is to have a sheet.
        return {line: reason for line, reason in reasons.items() if reason != "group"}
    return reasons


def _entries(
    rows: list[Row], skipped: dict[int, Skipped], reader: RowReader, choice: Choice
) -> Iterator[Entry]:
    for row in rows:
        budget.checkpoint()
        entry, kept = Entry(row.line, row.cells), row.line in choice.keep
        if row.line in skipped:
            yield entry._replace(skipped=skipped[row.line])
        elif reader.is_adult(row) and not kept:
            yield entry._replace(skipped="not-pupil")
        else:
            try:
                yield entry._replace(pupils=reader.pupils(row, kept=kept))
            except BadInput as doubt:
                yield entry._replace(doubt=doubt)


def _mark_names_above_header(entries: list[Entry]) -> None:
    """One name above the header may be the teacher's, but several may be the class itself."""
    places = [
        at
        for at, entry in enumerate(entries)
        if entry.skipped == "title"
        and _CAPITALISED_WORDS.fullmatch(entry.cells[0])
        and not any(word.search(entry.cells[0]) for word in (words.TITLE, words.STAFF))
        and len(entry.cells) == 1
    ]
    for at in places if len(places) > 1 else ():
        line, cells = entries[at][:2]
        entries[at] = Entry(line, cells, doubt=doubtful(Row(line, cells)))


def _mark_repeats(entries: list[Entry], columns: Columns, choice: Choice) -> None:
    """Two pupils often share a first name. A whole name twice is more often one pupil."""
    if choice.repeats == "keep" or (columns.numbers is not None and choice.repeats is None):
        return
    first_lines: dict[Pupil, int] = {}
    for at, entry in enumerate(entries):
        new = []
        for pupil in entry.pupils:
            folded = pupil._replace(name=pupil.name.casefold())
            if folded not in first_lines or entry.line in choice.keep:
                first_lines[folded] = entry.line
                new.append(pupil)
            elif choice.repeats is None and " " in pupil.name:
                doubt = BadInput.because(
                    "pupils.repeated",
                    "{word!r} stands on line {first} and on line {line}. Use --repeats merge if "
                    "that is one pupil, or --repeats keep if they are two.",
                    word=shortened(pupil.name),
                    first=first_lines[folded],
                    line=entry.line,
                )
                entries[at] = entry._replace(doubt=doubt)
        if choice.repeats == "merge" and entry.pupils:
            entries[at] = entry._replace(pupils=tuple(new), skipped="" if new else "repeat")


def _first_doubt(entries: list[Entry], columns: Columns) -> BadInput | None:
    if all(entry.skipped for entry in entries):
        return BadInput.because("pupils.empty", "It has no pupils. Write one name on each line.")
    try:
        columns.require_plain()
    except BadInput as doubt:
        return doubt
    if (count := sum(len(entry.pupils) for entry in entries)) > MOST_SHEETS:
        return BadInput.because(
            "pupils.many",
            "It has {amount} pupils, and the most is {most}. Split it.",
            amount=count,
            most=MOST_SHEETS,
        )
    return next((entry.doubt for entry in entries if entry.doubt), None)
