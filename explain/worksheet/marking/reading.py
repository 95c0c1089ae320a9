"""Reads what a teacher has gathered: receipts, or a table of answers."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence

from explain.worksheet.class_list.rows import LONGEST_NAME
from explain.worksheet.class_set import ClassSet
from explain.worksheet.marking import table
from explain.worksheet.marking.handed_in import HandedIn, Reading, Sheets, name_or_sheet
from explain.worksheet.marking.replies import from_receipt
from explain.worksheet.order import MOST_SHEETS, Note
from explain.worksheet.practice import receipt
from explain.worksheet.practice.questions import questions_of
from explain.worksheet.spreadsheet import read_spreadsheet
from verify import budget
from verify.errors import BadInput, shortened
from verify.files import decode

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_LONGEST_LINE = 5000
_START_OF_RECEIPT = re.compile(r"\bark ?\d+ ?: ?[\w?-]", re.IGNORECASE)
# A form's export has the time, a running number and an address beside the name.
_NO_NAME = re.compile(r"^[\W\d]*$|\d[./:-]\d|@|^anonym(ous)?$", re.IGNORECASE)


def as_text(data: bytes) -> str:
    """A file as text that reads the same, with each row of a workbook on its own line."""
    if not data.startswith(_WORKBOOKS):
        return decode(data).text
    book = read_spreadsheet(data, table.is_header)
    names = [name for name, rows in book.sheets.items() if any(map(table.is_header, rows))]
    if len(names := names or list(book.sheets)) > 1:
        raise BadInput.because(
            "marking.workbook",
            "The sheets {sheets} could each hold the answers. Save the right one as its own file.",
            sheets=", ".join(f"«{name}»" for name in names),
        )
    rows = {row.line: row.cells for name in names for row in book.sheets[name]}
    text = io.StringIO()
    lines = (rows.get(line, ()) for line in range(1, max(rows, default=0) + 1))
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(lines)
    return text.getvalue()


def read(text: str, class_set: ClassSet) -> Reading:
    """Raises `BadInput` for anything that could only be read by guessing."""
    sheets = Sheets(class_set)
    lines = [_visible(line[:_LONGEST_LINE]) for line in text.splitlines()]
    if any(_START_OF_RECEIPT.search(line) or receipt.PATTERN.search(line) for line in lines):
        pupils, notes = _receipts(lines, sheets)
    elif rows := read_spreadsheet(text, table.is_header).sheets[""]:
        pupils, notes = table.read_table(rows, sheets)
    else:
        pupils, notes = [], []
    if not pupils:
        raise BadInput.because(
            "marking.empty",
            "There are no answers. Give one receipt on each line, or a table with a row a pupil.",
        )
    if len(pupils) > MOST_SHEETS:
        raise BadInput.because(
            "marking.many", "There are more than {most} pupils. Split them.", most=MOST_SHEETS
        )
    return Reading(pupils, [*notes, *_repeats(pupils, len(class_set.sheets))])


def _visible(line: str) -> str:
    kept = (c for c in line if c == "\t" or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    return unicodedata.normalize("NFC", re.sub(r"[^\S\t]+", " ", "".join(kept)))


def _receipts(lines: Sequence[str], sheets: Sheets) -> Reading:
    reading, miscopied = Reading([], []), []
    for number, line in enumerate(lines, 1):
        budget.checkpoint()
        found, start = list(receipt.PATTERN.finditer(line)), 0
        if len(_START_OF_RECEIPT.findall(line)) > len(found):
            miscopied.append(number)
        elif not found and re.search(r"\w", line):
            reading.notes.append(table.skipped(number, line.strip()))
        for one in found:
            sheet = sheets.find(int(one["sheet"]), number)
            questions = questions_of(sheet)
            if (firsts := receipt.read(one, questions)) is None:
                miscopied.append(number)
                continue
            after = line[one.end() :] if len(found) == 1 else ""
            name, start = _name_in(line[start : one.start()]) or _name_in(after), one.end()
            replies = tuple(map(from_receipt, firsts, questions))
            reading.pupils.append(HandedIn(name_or_sheet(name, sheet), sheet, replies))
    if miscopied:
        raise BadInput.because(
            "marking.receipt",
            "The receipt on line {lines} does not pass its check: it is copied wrongly, or belongs "
            "to another code. Check the code, and copy the receipt again or remove the line.",
            lines=shortened(", ".join(map(str, dict.fromkeys(miscopied)))),
            amount=len(miscopied),
        )
    return reading


def _name_in(text: str) -> str:
    cells = (cell.strip(" \"':,|-–*•") for cell in re.split(r"[\t;|]|,(?! )", text))
    name = " ".join(cell for cell in cells if not _NO_NAME.search(cell))
    return shortened(re.sub(r"^\d+[.)] ", "", name), LONGEST_NAME)


def _repeats(pupils: Sequence[HandedIn], sheets: int) -> Iterator[Note]:
    """With one sheet for all, pupils without names are bound to be called the same."""
    for (name, number), times in Counter((one.name, one.sheet.number) for one in pupils).items():
        if times > 1 and (sheets > 1 or name != f"Ark {number}"):
            yield Note.because(
                "marking.repeated",
                "{word!r} stands {times} times, and is counted as that many pupils.",
                word=name,
                times=times,
            )
