"""Reads a class list as teachers have it, and stops where it could be read in two ways."""

import re
from collections.abc import Mapping
from pathlib import Path

from explain.exercises.kind import LEVELS
from explain.language.norsk import Language, parse_language
from explain.worksheet.class_rows import Row, read_rows
from explain.worksheet.order import MOST_SHEETS, Pupil
from verify.errors import BadInput, quoted
from verify.files import MIB

MOST_MIB = 2
LONGEST_NAME = 100

Columns = Mapping[str, int]

_HEADINGS = {
    "name": "(elev(ens?)?|fullt|hele|heile|full|student|pupil)?(navn|namn|name)(påelev(en)?)?"
    "|etterna[vm]nf(or|øre)na[vm]n|f(or|øre)(na[vm]n)?(og)?etterna[vm]n",
    "pupil": "elev(er|ar)?|pupils?|students?",
    "first": "f(or|øre|yre)na[vm]n|(first|given)name",
    "middle": "mellomna[vm]n|middlename",
    "last": "(etter|slekts)na[vm]n|(last|sur|family)name",
    "level": "niv(å|a|aa)|level",
    "language": "m(å|a|aa)lform|hov[eu]dmål|language",
}
_NAME_PARTS = ("first", "middle", "last")
_TITLE = re.compile(
    r"^#|:$|\b(klass[ea]|(klasse|elev|na[vm]ne)?liste|\w*trinn|\w*gruppe|\w*sk[ou]le|elev[ea]r|matematikk"
    r"|class|\d{1,2}\.? ?[a-h]|20\d\d)\b",
    re.IGNORECASE,
)
_TOTAL = re.compile(r"(sum|totalt?|antall|tal på)( elev[ea]r)?\b[\W\d]*(elev[ea]r)?", re.I)
_ADD_HEADER = "Put a header above the pupils, such as Navn;Nivå;Målform or Fornavn;Etternavn."


def read_class_list(path: Path) -> tuple[Pupil, ...]:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_MIB * MIB + 1)
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}. Check the file's name.") from error
    return parse_class_list(data, str(path))


def parse_class_list(data: bytes, source: str = "The class list") -> tuple[Pupil, ...]:
    """The pupils in the file's order. `source` is what messages call the file."""
    try:
        if len(data) > MOST_MIB * MIB:
            raise BadInput(f"It is larger than {MOST_MIB} MiB. Check that it is the right file.")
        return _pupils(read_rows(data, _is_header))
    except BadInput as error:
        raise BadInput(f"{source}: {error}") from None


def _pupils(rows: list[Row]) -> tuple[Pupil, ...]:
    rows = [row for row in rows if not _TOTAL.fullmatch(" ".join(row.cells).strip())]
    headers = [row for row in rows if _is_header(row)]
    # «Elever» alone may be a title above the real header.
    header = next((row for row in headers if set(_headings(row)) != {"pupil"}), None)
    if header := header or next(iter(headers), None):
        columns = _named_columns(header)
        rows = [row for row in rows if row.line > header.line and row.cells != header.cells]
        _require_one_table(rows, header)
    else:
        rows = _below_title(rows)
        columns = _evident_columns(rows)
    if not rows:
        raise BadInput("It has no pupils. Write one name on each line.")
    if len(rows) > MOST_SHEETS:
        raise BadInput(f"It has {len(rows)} pupils, and the most is {MOST_SHEETS}. Split it.")
    return tuple(_pupil(row, columns) for row in rows)


def _headings(row: Row) -> list[str | None]:
    words = (re.sub(r"\(.*\)|[\s_:*,.'\"-]", "", cell.casefold()) for cell in row.cells)
    return [next((k for k, v in _HEADINGS.items() if re.fullmatch(v, w)), None) for w in words]


def _is_header(row: Row) -> bool:
    return not {"name", "pupil", "first", "last"}.isdisjoint(_headings(row))


def _named_columns(header: Row) -> Columns:
    columns: dict[str, int] = {}
    for column, heading in enumerate(_headings(header)):
        if heading in columns:
            raise BadInput(
                f"Line {header.line} has two columns for {quoted(header.cell(column))}. Keep one."
            )
        if heading:
            columns[heading] = column
    if "pupil" in columns and "first" not in columns:
        columns.setdefault("name", columns["pupil"])
    if "name" in columns and "last" in columns and "first" not in columns:
        columns["first"] = columns.pop("name")
    return columns


def _require_one_table(rows: list[Row], header: Row) -> None:
    for row in rows:
        if len(row.cells) > len(header.cells):
            raise BadInput(
                f"Line {row.line} has {quoted(row.cells[-1])} in a column without a heading. "
                "Give the column one, or put quotes round a name that holds a comma."
            )
        if _is_header(row):
            raise BadInput(
                f"Line {row.line} starts another table with {quoted(row.cells[0])}. Keep one."
            )


def _below_title(rows: list[Row]) -> list[Row]:
    titles = 0
    for row in rows:
        filled = [cell for cell in row.cells if cell]
        if len(filled) > 1 or not _TITLE.search(filled[0]):
            break
        titles += 1
    if titles and any(_TITLE.search(row.cells[-1]) for row in rows[titles:]):
        raise BadInput(
            f"Line {rows[0].line}, {quoted(rows[0].cells[-1])}, could be a title or a pupil. "
            f"{_ADD_HEADER}"
        )
    rows = rows[titles:]
    if len(rows) > 3 and rows[-1].line - rows[1].line == len(rows) - 2:
        first, second = rows[:2]
        if second.line - first.line > 1 and len(first.cells) == 1:
            raise BadInput(
                f"Line {first.line}, {quoted(first.cells[0])}, stands apart and could be a title. "
                "Write Navn on a line above the first pupil."
            )
    return rows


def _evident_columns(rows: list[Row]) -> Columns:
    """Without a header, each column must show by its values what it is."""
    columns: dict[str, int] = {}
    for column in range(max((len(row.cells) for row in rows), default=0)):
        filled = [row for row in rows if row.cell(column)]
        values = [row.cell(column) for row in filled]
        if not values or (not columns and all(re.fullmatch(r"\d+\.?", v) for v in values)):
            continue  # Empty, or the pupils' numbers.
        if not columns:
            heading = "first"
        elif all(map(_as_level, values)):
            heading = "level"
        elif all(map(_as_language, values)):
            heading = "language"
        elif len(columns) == 1 and all(map(_could_be_surname, values)):
            heading = "last"
        else:
            heading = "first"
        if heading in columns:
            odd = next((row for row in filled if not _as_level(row.cell(column))), filled[0])
            raise BadInput(
                f"Line {odd.line} has {quoted(odd.cell(column))}, and nothing says what that "
                f"column is. {_ADD_HEADER}"
            )
        columns[heading] = column
    if rows and not columns:
        raise BadInput(f"Line {rows[0].line} has only numbers. {_ADD_HEADER}")
    for row in rows:
        if row.cell(columns["first"]).count(",") > 1:
            raise BadInput(
                f"Line {row.line}, {quoted(row.cell(columns['first']))}, could be several pupils. "
                "Write one on each line, with Navn above the first."
            )
    return columns


def _could_be_surname(value: str) -> bool:
    return bool(re.fullmatch(r"(?:[^\W\d]|[ .'’-])+", value)) and not _as_language(value)


def _as_level(value: str) -> int | None:
    match = re.fullmatch(r"(?:nivå ?)?'?0?([0-9])(?:[.,]0*)?(?:e\+00)?", value.casefold())
    return int(match[1]) if match and int(match[1]) in LEVELS else None


def _as_language(value: str) -> Language | None:
    try:
        return parse_language(value.casefold().replace("bokmal", "bokmål"))
    except BadInput:
        return None


def _pupil(row: Row, columns: Columns) -> Pupil:
    parts = (row.cell(columns.get(part)) for part in _NAME_PARTS)
    name = row.cell(columns.get("name")) or " ".join(filter(None, parts))
    if not name:
        raise BadInput(
            f"Line {row.line} has {quoted(row.cells[-1])} but no name. Add one, or remove the line."
        )
    if len(name) > LONGEST_NAME:
        raise BadInput(
            f"Line {row.line}: {quoted(name)} is too long for a name. "
            f"Keep it to {LONGEST_NAME} characters, with one pupil on each line."
        )
    level, language = (
        re.sub("^[-–]$", "", row.cell(columns.get(key))) for key in ("level", "language")
    )
    if level and not _as_level(level):
        raise BadInput(
            f"Line {row.line}: {quoted(row.cell(columns['level']))} is not a level. "
            "Write 1, 2 or 3, or leave it empty."
        )
    if language and not _as_language(language):
        raise BadInput(
            f"Line {row.line}: {quoted(language)} is not a «Målform». "
            "Write bokmål or nynorsk, or leave it empty."
        )
    return Pupil(name, _as_level(level), _as_language(language))
