"""Reads rows of cells from pasted text, CSV or a workbook. The caller says what they mean."""

import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Callable, Container, Iterable, Mapping
from itertools import islice
from typing import IO, NamedTuple
from xml.etree.ElementTree import iterparse

from verify import budget
from verify.errors import BadInput, LimitReached
from verify.files import MIB, decode

MOST_MIB = 2
MOST_ROWS = 5000

_MOST_COLUMNS = 100
# Cells are cut at this length, so that no pattern is ever run on a long text.
_LONGEST_CELL = 200
_MOST_TITLE_LINES = 100
_MOST_UNPACKED_MIB = 10
_SEPARATORS = "\t;,|"
_COLOUR_CODE = re.compile("\x1b\\[[0-9;]*m")
_RULER = re.compile(r"```\w*|[-=_*–—:| ]+")
_OTHER_FORMAT = re.compile(r"%PDF|\{\\rtf|<(\?xml|!doctype|html|table)", re.IGNORECASE)


class Row(NamedTuple):
    line: int
    cells: tuple[str, ...]
    """The last one is never empty."""
    hidden: bool = False
    """Whether a workbook hides the row, as a filter does."""

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class Spreadsheet(NamedTuple):
    sheets: Mapping[str, list[Row]]
    """The visible sheets that have content, by name. A text is one sheet with an empty name."""
    open_sheet: str = ""
    """The one that was in front when the workbook was saved."""
    encoding: str = ""
    """Empty for a workbook and for UTF-8."""


IsHeader = Callable[[Row], bool]


def read_spreadsheet(data: bytes | str, is_header: IsHeader) -> Spreadsheet:
    """`is_header` knows a row of headings, which shows what separates the cells of a text."""
    if len(data) > MOST_MIB * MIB:
        raise BadInput.because(
            "table.large",
            "It is larger than {most} MiB. Check that it is the right file.",
            most=MOST_MIB,
        )
    if isinstance(data, str):
        return Spreadsheet({"": _text_rows(data, is_header)})
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise BadInput.because(
            "table.old", "It is an old .xls file, or has a password. Save it as .xlsx or CSV."
        )
    if data.startswith(b"PK\x03\x04"):
        return _workbook(data)
    decoded = decode(data)
    encoding = "" if decoded.is_utf8 else decoded.encoding
    return Spreadsheet({"": _text_rows(decoded.text, is_header)}, encoding=encoding)


def column_letter(column: int) -> str:
    """The name that a spreadsheet gives a column: A for 0, and AA for 26."""
    before, last = divmod(column, 26)
    return (column_letter(before - 1) if before else "") + chr(ord("A") + last)


def _tidy(cell: str) -> str:
    """Removes what cannot be seen. The joiners stay, since some scripts spell with them."""
    kept = (
        c
        for c in " ".join(_COLOUR_CODE.sub("", cell).split())[:_LONGEST_CELL]
        if unicodedata.category(c) not in ("Cc", "Cf", "Cs") or c in "\u200c\u200d"
    )
    return unicodedata.normalize("NFC", re.sub("[\ufffe\uffff]", "", "".join(kept))).strip()


def _rows(numbered: Iterable[tuple[int, Iterable[str]]], hidden: Container[int] = ()) -> list[Row]:
    rows = []
    for line, written in numbered:
        budget.checkpoint()
        cells = [cell and _tidy(cell) for cell in islice(written, _MOST_COLUMNS)]
        while cells and not cells[-1]:
            cells.pop()
        if cells and not _RULER.fullmatch("".join(cells)):
            rows.append(Row(line, tuple(cells), line in hidden))
        if len(rows) > MOST_ROWS:
            raise BadInput.because(
                "table.rows",
                "It has more than {most} rows. Keep one class in a file.",
                most=MOST_ROWS,
            )
    return rows


def _text_rows(text: str, is_header: IsHeader) -> list[Row]:
    if _OTHER_FORMAT.match(text):
        raise BadInput.because(
            "table.format", "It is not plain text or a workbook. Save it as .xlsx or CSV."
        )
    text = re.sub("\r\n?|[\u2028\u2029]", "\n", text)
    if declared := re.match(r'"?sep=(.)"?[;,\t ]*(?=\n|$)', text, re.IGNORECASE):
        return _split(text[declared.end() :], declared[1])
    for written in islice(filter(str.strip, text.split("\n")), _MOST_TITLE_LINES):
        for separator in _SEPARATORS:
            if separator in written and any(map(is_header, _split(written, separator, False))):
                return _split(text, separator)
        if any(map(is_header, _split(written, ";", False))):
            return _split(text, "\t" if "\t" in text else ";")
    unquoted = re.sub('"[^"\n]*"', "", text)
    if separator := next((one for one in "\t;" if one in unquoted), ""):
        return _split(text, separator)
    # The comma in «Hansen, Ola» is part of the name.
    columns = re.search(r",(?! +[^\W\d])|, +(nb|nn|bm|bokmål|nynorsk) *$", unquoted, re.I | re.M)
    return _split(text, "," if columns else ";")


def _split(text: str, separator: str, strict: bool = True) -> list[Row]:
    # Quotes that close before the cell ends, as in «"Ola" Hansen», are part of a name.
    ends = f"{re.escape(separator)}\n"
    text = re.sub(
        f'(?m)^("[^"\n]*" ++[^" {ends}][^"{ends}]*+)(?=[{ends}]|$)',
        lambda name: '"' + name[1].replace('"', '""') + '"',
        re.sub(f'" +(?=[{ends}]|$)', '"', text),
    )
    reader = csv.reader(
        io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict
    )
    try:
        return _rows((reader.line_num, cells) for cells in reader if cells)
    except csv.Error:
        raise BadInput.because(
            "table.quote",
            'Line {line} cannot be read. Look for a stray " there or above it.',
            line=reader.line_num,
        ) from None


def _workbook(data: bytes) -> Spreadsheet:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings(action="ignore"):
            if sum(member.file_size for member in archive.infolist()) > _MOST_UNPACKED_MIB * MIB:
                raise BadInput.because(
                    "table.large-workbook",
                    "The workbook is too large. Copy the class to a new one.",
                )
            return _sheets(data, archive)
    except (BadInput, LimitReached):
        raise
    except Exception:  # openpyxl has no error of its own for a damaged file.
        raise BadInput.because(
            "table.damaged",
            "It is not an Excel workbook, or it is damaged. Save it as .xlsx or CSV.",
        ) from None


def _sheets(data: bytes, archive: zipfile.ZipFile) -> Spreadsheet:
    from openpyxl import load_workbook  # Slow to load, and most lists are text.

    typed, shown = (
        load_workbook(io.BytesIO(data), read_only=True, data_only=values)
        for values in (False, True)
    )
    sheets = {}
    for views in zip(typed.worksheets, shown.worksheets, strict=True):
        if views[0].sheet_state != "visible":
            continue
        with archive.open(views[0]._worksheet_path) as source:  # type: ignore[attr-defined]
            hidden = _hidden_lines(source)
        # The size that a sheet states for itself is often wrong, so the bounds are ours.
        grids = (
            view.iter_rows(max_row=MOST_ROWS * 2, max_col=_MOST_COLUMNS, values_only=True)
            for view in views
        )
        lines = enumerate(islice(zip(*grids, strict=True), MOST_ROWS * 2), 1)
        if rows := _rows(((at, map(_cell, *pair)) for at, pair in lines if any(pair[0])), hidden):
            sheets[views[0].title] = rows
    return Spreadsheet(sheets, typed.active.title if typed.active else "")


def _hidden_lines(sheet_xml: IO[bytes]) -> set[int]:
    """openpyxl tells this only when it loads a whole workbook, which has no bound on memory."""
    hidden, line = set(), 0
    for _, element in iterparse(sheet_xml):
        if element.tag.endswith("}row"):
            line = int(element.get("r", line + 1))
            if element.get("hidden") in ("1", "true"):
                hidden.add(line)
            element.clear()
    return hidden


def _cell(typed: object, shown: object) -> str:
    """A formula that builds a name from other cells gives that name. `=1+1` stays as typed."""
    refers = isinstance(typed, str) and re.match(r"=.*[A-Z]\$?\d", typed)
    value = shown if refers and shown is not None else typed
    return "" if value is None else str(value)
