"""The levels and languages that the first release read from a class list. Nothing here may change.

That release took some footers and headings for pupils, and passed over some columns. A version 1
code that was printed then needs the same reading to give the same sheets. No names are read here.
"""

import re

from explain.language.norsk import Language
from explain.worksheet.order import Pupil
from explain.worksheet.spreadsheet import Row, read_spreadsheet

_HEADINGS = {
    "name": "(elev(ens?)?|fullt|hele|heile|full|student|pupil)?(navn|namn|name)(påelev(en)?)?"
    "|etterna[vm]nf(or|øre)na[vm]n|f(or|øre)(na[vm]n)?(og)?etterna[vm]n"
    "|f(or|øre|yre)na[vm]n|(first|given)name|(etter|slekts)na[vm]n|(last|sur|family)name",
    "pupil": "elev(er|ar)?|pupils?|students?",
    "middle": "mellomna[vm]n|middlename",
    "level": "niv(å|a|aa)|level",
    "language": "m(å|a|aa)lform|hov[eu]dmål|language",
}
_TITLE = re.compile(
    r"^#|:$|\b(klass[ea]|(klasse|elev|na[vm]ne)?liste|\w*trinn|\w*gruppe|\w*sk[ou]le|elev[ea]r"
    r"|matematikk|class|\d{1,2}\.? ?[a-h]|20\d\d)\b",
    re.IGNORECASE,
)
_TOTAL = re.compile(r"(sum|totalt?|antall|tal på)( elev[ea]r)?\b[\W\d]*(elev[ea]r)?", re.I)
_LANGUAGES: dict[str, Language] = {
    "nb": "nb", "bm": "nb", "bokmål": "nb", "bokmal": "nb", "nn": "nn", "nynorsk": "nn",
}  # fmt: skip


def nameless_pupils(source: bytes | str) -> tuple[Pupil, ...]:
    """For a list that the first release refused, the result means nothing."""
    sheets = list(read_spreadsheet(source, _is_header).sheets.values())
    rows = next((rows for rows in sheets if any(map(_is_header, rows))), next(iter(sheets), []))
    rows = [row for row in rows if not _TOTAL.fullmatch(" ".join(row.cells).strip())]
    if headers := [row for row in rows if _is_header(row)]:
        header = next((row for row in headers if set(_headings(row)) != {"pupil"}), headers[0])
        rows = [row for row in rows if row.line > header.line and row.cells != header.cells]
        columns = {heading: at for at, heading in enumerate(_headings(header))}
    else:
        while rows and len(rows[0].filled) == 1 and _TITLE.search(rows[0].filled[0]):
            rows = rows[1:]
        columns = _evident_columns(rows)
    return tuple(
        Pupil(
            "", _level(row.cell(columns.get("level"))), _language(row.cell(columns.get("language")))
        )
        for row in rows
    )


def _headings(row: Row) -> list[str | None]:
    words = (re.sub(r"\(.*\)|[\s_:*,.'\"-]", "", cell.casefold()) for cell in row.cells)
    return [next((k for k, v in _HEADINGS.items() if re.fullmatch(v, w)), None) for w in words]


def _is_header(row: Row) -> bool:
    return not {"name", "pupil"}.isdisjoint(_headings(row))


def _evident_columns(rows: list[Row]) -> dict[str | None, int]:
    columns: dict[str | None, int] = {}
    for at in range(max((len(row.cells) for row in rows), default=0)):
        values = [row.cell(at) for row in rows if row.cell(at)]
        if not values or (not columns and all(re.fullmatch(r"\d+\.?", v) for v in values)):
            continue
        if not columns:
            columns["name"] = at
        elif all(map(_level, values)):
            columns["level"] = at
        elif all(map(_language, values)):
            columns["language"] = at
    return columns


def _level(cell: str) -> int | None:
    match = re.fullmatch(r"(?:nivå ?)?'?0?([123])(?:[.,]0*)?(?:e\+00)?", cell.casefold())
    return int(match[1]) if match else None


def _language(cell: str) -> Language | None:
    return _LANGUAGES.get(cell.casefold())
