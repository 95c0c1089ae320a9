"""Decides whether a row of a class list is a pupil, and reads the pupil from it."""

import re
from collections.abc import Sequence

from explain.exercises.kind import Layout
from explain.language.norsk import Language
from explain.worksheet.class_list import words
from explain.worksheet.class_list.columns import Columns
from explain.worksheet.class_list.model import NAME_PARTS, NAME_ROLES, Role, Skipped
from explain.worksheet.order import Pupil
from explain.worksheet.spreadsheet import Row, column_letter
from verify.errors import BadInput, shortened

LONGEST_NAME = 100

_MOST_WORDS_IN_NAME = 8
_MAY_BE_NAMES = (None, "number", "year", "any-year")
"""Steg and Grade are surnames as well as headings."""
_LIST_MARK = re.compile(r"^(\d{1,3}[.)]? |[-–•*·] ?)(?=[^\W\d])")
_NO_NAME = re.compile(r"\d[./:-]\d|\w: |\w@\w|^[\d ]+$|^nivå ?\d$", re.IGNORECASE)
_NUMBERED = re.compile(r"(elev|pupil|student|nr\.?|nummer|ark|gruppe|lag|bord|par) \d+", re.I)
_REMARK = re.compile(r" \([a-zæøå\d][^()]*\)$")
# Capitals are left out of the short forms, since «Kari NN» and «Ola Lett» may be names.
_LAST_WORD = re.compile(
    r"[ ,(\-–]{1,3}((?i:nivå ?\d|bokmål|nynorsk)|\d|nb|nn|bm|lett|middels|vanskel[ie]g)\)?$"
)


def evident_reason(row: Row, header: Row | None) -> Skipped:
    """Why the row is no pupil, if that is plain before the columns are known."""
    if row.hidden:
        return "hidden"
    if header and row.cells == header.cells:
        return "header"
    if words.FOOTER.fullmatch(" ".join(row.filled)) or all(map(words.FOOTER.fullmatch, row.filled)):
        return "footer"
    if len(row.filled) == 1 and words.GROUP.fullmatch(row.filled[0]):
        return "group"
    return "not-pupil" if words.PLACEHOLDER.fullmatch(row.filled[0]) else ""


def doubtful(row: Row) -> BadInput:
    return BadInput.because(
        "pupils.doubtful",
        "Line {line}, {word!r}, could be a pupil, or a title or a remark. "
        "Remove it, or use --skip-line {line} or --keep-line {line}.",
        line=row.line,
        word=shortened(" ".join(row.filled)),
    )


class RowReader:
    """Reads the rows that may be pupils, each in the light of the others."""

    def __init__(self, rows: Sequence[Row], columns: Columns, header: Row | None) -> None:
        self._columns, self._has_header = columns, header is not None
        self._name_columns = [at for role in NAME_ROLES for at in columns.of(role)]
        names = [name for row in rows for name in self._names(row)]
        stems = {name[:-2] for name in names if re.search(r"\D [123]$", name)}
        self._digits_are_levels = len(stems) == len(names) > 1
        self._digits_are_names = (
            len({name.rstrip("0123456789") for name in names}) == 1 < len(names)
        )
        self._standing_apart = self._find_standing_apart(rows)

    def is_adult(self, row: Row) -> bool:
        return bool(words.ADULT.fullmatch(row.cell(self._columns.person_roles)))

    def is_numbered(self, row: Row) -> bool:
        return bool(row.cell(self._columns.numbers))

    def pupils(self, row: Row, *, kept: bool) -> tuple[Pupil, ...]:
        """Raises `BadInput` for a row in doubt. A row that is `kept` has its name as written."""
        if not (names := self._names(row)):
            raise BadInput.because(
                "pupils.nameless",
                "Line {line} has {word!r} but no name. Add one, or use --skip-line {line}.",
                line=row.line,
                word=shortened(row.cells[-1]),
            )
        level, language = self._level(row), self._language(row)
        year, layout = self._year(row), self._layout(row)
        pupils = [Pupil(name, level, language, year, layout) for name in names]
        if not kept and not self.is_numbered(row):
            self._require_plain(row, names)
            pupils = [self._with_words_after_name(row, pupil) for pupil in pupils]
        for pupil in pupils:
            if len(pupil.name) > LONGEST_NAME:
                raise BadInput.because(
                    "pupils.long",
                    "Line {line}: {word!r} is too long for a name. "
                    "Keep it to {most} characters, with one pupil on each line.",
                    line=row.line,
                    word=shortened(pupil.name),
                    most=LONGEST_NAME,
                )
        return tuple(pupils)

    def _names(self, row: Row) -> list[str]:
        if whole := self._columns.of("name"):
            return [row.cell(at) for at in whole if row.cell(at)]
        name = " ".join(filter(None, (self._cell(row, part) for part in NAME_PARTS)))
        return [name] if name else []

    def _cell(self, row: Row, role: Role) -> str:
        cell = row.cell(next(iter(self._columns.of(role)), None))
        return "" if words.is_blank(cell) else cell

    def _level(self, row: Row) -> int | None:
        if (cell := self._cell(row, "level")) and not words.level_in(cell):
            raise BadInput.because(
                "pupils.level",
                "Line {line}: {word!r} is not a level. Write 1, 2 or 3, or leave it empty. "
                "If the column is something else, use --column ignored={column}.",
                line=row.line,
                word=shortened(cell),
                column=column_letter(self._columns.of("level")[0]),
            )
        return words.level_in(cell)

    def _language(self, row: Row) -> Language | None:
        if (cell := self._cell(row, "language")) and not words.language_in(cell):
            raise BadInput.because(
                "pupils.language",
                "Line {line}: {word!r} is not a «Målform». Write bokmål or nynorsk, or leave it "
                "empty. If the column is something else, use --column ignored={column}.",
                line=row.line,
                word=shortened(cell),
                column=column_letter(self._columns.of("language")[0]),
            )
        return words.language_in(cell)

    def _year(self, row: Row) -> int | None:
        if (cell := self._cell(row, "year")) and not words.year_in(cell):
            raise BadInput.because(
                "pupils.year",
                "Line {line}: {word!r} is not a school year from 3 to 10. Write one, or leave it "
                "empty. If the column is something else, use --column ignored={column}.",
                line=row.line,
                word=shortened(cell),
                column=column_letter(self._columns.of("year")[0]),
            )
        return words.year_in(cell)

    def _layout(self, row: Row) -> Layout | None:
        if (cell := self._cell(row, "layout")) and not words.layout_in(cell):
            raise BadInput.because(
                "pupils.layout",
                "Line {line}: {word!r} is not a layout. Write roomy, compact or large (or luftig, "
                "tett or stor), or leave it empty. If the column is something else, use "
                "--column ignored={column}.",
                line=row.line,
                word=shortened(cell),
                column=column_letter(self._columns.of("layout")[0]),
            )
        return words.layout_in(cell)

    def _find_standing_apart(self, rows: Sequence[Row]) -> set[int]:
        """The lines of lone cells that a gap or an unfilled column sets off from the pupils."""
        if not self._has_header and len(rows) > 3 and len(rows[0].cells) == 1:
            gap_below = rows[1].line - rows[0].line > 1
            if gap_below and rows[-1].line - rows[1].line == len(rows) - 2:
                return {rows[0].line}
        full = [row for row in rows if len(row.filled) > 1]
        always_filled = any(all(row.cell(at) for row in full) for at in self._columns.of("ignored"))
        if len(full) < 2 or not always_filled:
            return set()
        lines = {row.line for row in rows}
        return {row.line for row in rows if len(row.filled) == 1 and row.line - 1 not in lines}

    def _require_plain(self, row: Row, names: list[str]) -> None:
        cells = [row.cell(at) for at in self._name_columns]
        if self._has_header and any(words.heading(cell) not in _MAY_BE_NAMES for cell in cells):
            raise BadInput.because(
                "pupils.second-table",
                "Line {line} starts another table with {word!r}. "
                "Keep one table, or leave lines out with --skip-line.",
                line=row.line,
                word=shortened(row.filled[0]),
            )
        for name in names:
            if name.count(",") > 1 or name.count(" ") >= _MOST_WORDS_IN_NAME:
                raise BadInput.because(
                    "pupils.several",
                    "Line {line}, {word!r}, could be several pupils. "
                    "Write one on each line, or use --keep-line {line}.",
                    line=row.line,
                    word=shortened(name),
                )
            patterns = (words.TITLE, words.STAFF, words.NAME_WORD, _NO_NAME)
            odd = any(pattern.search(name) for pattern in patterns) or words.language_in(name)
            if row.line in self._standing_apart or (odd and not words.GROUP.fullmatch(name)):
                raise doubtful(row)

    def _with_words_after_name(self, row: Row, pupil: Pupil) -> Pupil:
        """Reads «Kari 2 nynorsk» and «Kari (nynorsk)». «Kari 2» alone may be a second Kari."""
        name, level, language = pupil.name, pupil.level, pupil.language
        if self._digits_are_names or _NUMBERED.fullmatch(name):
            return pupil
        name, said = _LIST_MARK.sub("", name), []
        while (last := _LAST_WORD.search(name)) and last.start():
            name = name[: last.start()].rstrip(" ,")
            said.append(last[1])
        levels = [word for word in said if not words.language_in(word)]
        languages = [word for word in said if words.language_in(word)]
        bare_digit = len(said) == 1 and said[0].isdigit() and not self._digits_are_levels
        if (
            bare_digit
            or _REMARK.search(name)
            or not all(map(words.level_in, levels))
            or len(levels) + bool(level) > 1
            or len(languages) + bool(language) > 1
        ):
            raise BadInput.because(
                "pupils.after-name",
                "Line {line}, {word!r}, has something after the name that may not belong on the "
                "sheet. Write a level and a language as Kari;2;nynorsk, or use --keep-line {line}.",
                line=row.line,
                word=shortened(pupil.name),
            )
        return pupil._replace(
            name=name,
            level=words.level_in(levels[0]) if levels else level,
            language=words.language_in(languages[0]) if languages else language,
        )
