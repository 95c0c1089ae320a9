"""The rows of a class list, from text, CSV or a workbook. `class_list` says what they mean."""

import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Callable, Iterable
from itertools import islice
from typing import NamedTuple

from verify.errors import BadInput
from verify.files import MIB, decode

MOST_ROWS = 5000
_MOST_COLUMNS = 100
_MOST_TITLE_LINES = 100
_MOST_UNPACKED_MIB = 10
_SEPARATORS = "\t;,|"
_COLOUR_CODE = re.compile("\x1b\\[[0-9;]*m")
_RULER = re.compile(r"```\w*|[-=_*–— ]+")
_SAVE_AS = "Save the list as .xlsx or CSV."


class Row(NamedTuple):
    line: int
    cells: tuple[str, ...]
    """The last one is never empty."""

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


IsHeader = Callable[[Row], bool]


def read_rows(data: bytes, is_header: IsHeader) -> list[Row]:
    """The rows with content. A header shows which separator or which sheet is meant."""
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise BadInput(f"It is an old .xls file, or has a password. {_SAVE_AS}")
    if data.startswith(b"PK\x03\x04"):
        return _workbook_rows(data, is_header)
    return _text_rows(_text(data), is_header)


def _tidy(cell: str) -> str:
    """Without what cannot be seen. The joiners stay, since some scripts spell with them."""
    kept = (
        c
        for c in " ".join(_COLOUR_CODE.sub("", cell).split())
        if unicodedata.category(c) not in ("Cc", "Cf", "Cs") or c in "\u200c\u200d"
    )
    return unicodedata.normalize("NFC", re.sub("[\ufffe\uffff]", "", "".join(kept))).strip()


def _rows(numbered: Iterable[tuple[int, Iterable[str]]]) -> list[Row]:
    rows = []
    for line, written in numbered:
        cells = [_tidy(cell) for cell in written]
        while cells and not cells[-1]:
            cells.pop()
        if cells and not _RULER.fullmatch("".join(cells)):
            rows.append(Row(line, tuple(cells)))
        if len(rows) > MOST_ROWS:
            raise BadInput(f"It has more than {MOST_ROWS} rows. Keep one class in a file.")
    return rows


def _text(data: bytes) -> str:
    try:
        text = decode(data).text
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text or text.startswith(("%PDF", "{\\rtf")):
        raise BadInput(f"It is not plain text or a workbook. {_SAVE_AS}")
    if re.search("\ufffd|Ã[¦¸¥†˜…©]|(?<=[a-z])[¿¾Œ›†](?=[a-z])", text):
        raise BadInput("Its æ, ø or å are garbled. Save it again as «CSV UTF-8» or .xlsx.")
    return re.sub("\r\n?|[\u2028\u2029]", "\n", text)


def _text_rows(text: str, is_header: IsHeader) -> list[Row]:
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
    cell_end = f"[{re.escape(separator)}\n]"
    text = re.sub(
        f'(?m)^("[^"\n]*" +(?:(?!{cell_end})[^" ])(?:(?!{cell_end})[^"])*)(?={cell_end}|$)',
        lambda name: '"' + name[1].replace('"', '""') + '"',
        re.sub(f'" +(?={cell_end}|$)', '"', text),
    )
    reader = csv.reader(
        io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict
    )
    try:
        return _rows((reader.line_num, cells) for cells in reader)
    except csv.Error:
        raise BadInput(
            f'Line {reader.line_num} cannot be read. Look for a stray " there or above it.'
        ) from None


def _workbook_rows(data: bytes, is_header: IsHeader) -> list[Row]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
        if unpacked > _MOST_UNPACKED_MIB * MIB:
            raise BadInput("The workbook is too large. Copy the class to a new one.")
        with warnings.catch_warnings(action="ignore"):
            sheets = _sheets(data)
    except BadInput:
        raise
    except Exception:  # openpyxl has no error of its own for a damaged file.
        raise BadInput(f"It is not an Excel workbook, or it is damaged. {_SAVE_AS}") from None
    headed = {title: rows for title, rows in sheets.items() if any(map(is_header, rows))}
    if len(lists := headed or sheets) > 1:
        raise BadInput(
            f"The sheets {', '.join(map(repr, lists))} could each be the class. Keep only one."
        )
    return next(iter(lists.values()), [])


def _sheets(data: bytes) -> dict[str, list[Row]]:
    from openpyxl import load_workbook  # Slow to load, and most lists are text.

    typed, shown = (
        load_workbook(io.BytesIO(data), read_only=True, data_only=values).worksheets
        for values in (False, True)
    )
    sheets = {}
    for views in zip(typed, shown, strict=True):
        if views[0].sheet_state != "visible":
            continue
        # The size that a sheet states for itself is often wrong, so the bounds are ours.
        grids = (
            view.iter_rows(max_row=MOST_ROWS * 2, max_col=_MOST_COLUMNS, values_only=True)
            for view in views
        )
        lines = enumerate(islice(zip(*grids, strict=True), MOST_ROWS * 2), 1)
        if rows := _rows((line, map(_cell, *pair)) for line, pair in lines if any(pair[0])):
            sheets[views[0].title] = rows
    return sheets


def _cell(typed: object, shown: object) -> str:
    """A formula that builds a name from other cells gives that name. `=1+1` stays as typed."""
    refers = isinstance(typed, str) and re.match(r"=.*[A-Z]\$?\d", typed)
    value = shown if refers and shown is not None else typed
    return "" if value is None else str(value)
