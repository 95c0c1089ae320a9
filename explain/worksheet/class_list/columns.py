"""Finds a class list's header, and decides what each column holds."""

import re
from collections.abc import Mapping, Sequence
from difflib import get_close_matches

from explain.worksheet.class_list import words
from explain.worksheet.class_list.model import NAME_PARTS, NAME_ROLES, Role
from explain.worksheet.spreadsheet import Row, column_letter
from verify.errors import BadInput, shortened, unknown

_ROLE_BY_HEADING: Mapping[str | None, Role] = {
    "name": "name",
    "pupil": "name",
    "first": "first",
    "middle": "middle",
    "last": "last",
    "level": "level",
    "language": "language",
    "year": "year",
    "layout": "layout",
}
_ABOUT_SHEET = ("level", "language", "layout")
_MOST_ROWS_UNDER_TITLE = 3


def is_header(row: Row) -> bool:
    return any(words.heading(cell) in ("name", "pupil", "first", "last") for cell in row.cells)


def find_header(rows: Sequence[Row]) -> Row | None:
    candidates = [(at, row) for at, row in enumerate(rows) if is_header(row)]
    for place, (at, row) in enumerate(candidates[:_MOST_ROWS_UNDER_TITLE]):
        if {words.heading(cell) for cell in row.filled} - {"pupil", "year", "any-year", None}:
            return row
        later = candidates[place + 1 :]
        if len(row.filled) == 1 and later and later[0][0] - at <= _MOST_ROWS_UNDER_TITLE:
            continue  # «Elever» is a title above the header.
        if not _says_who_is_a_pupil(row, rows):
            return row
    # A header may have no heading for names that we know, as in «Jenter;Gutter» or «Hvem;Nivå».
    first = next((row for row in rows if len(row.filled) > 1), None)
    if first and (
        all(words.GROUP.fullmatch(cell) for cell in first.filled)
        or any(words.heading(cell) in _ABOUT_SHEET for cell in first.cells)
        or any(words.NAME_WORD.search(cell) for cell in first.cells)
    ):
        return first
    return None


def _says_who_is_a_pupil(row: Row, rows: Sequence[Row]) -> bool:
    """Whether «Elev» is this row's value in a column of roles, and so is no heading."""
    at = next(at for at, cell in enumerate(row.cells) if words.heading(cell) == "pupil")
    return at > 0 and any(_is_role(other.cell(at)) for other in rows if other.cells != row.cells)


def _is_role(cell: str) -> bool:
    return bool(words.PUPIL.fullmatch(cell) or words.ADULT.fullmatch(cell))


class Columns:
    """The role of each column, from the teacher's choice, the headings and the values."""

    def __init__(self, header: Row | None, rows: Sequence[Row], chosen: Mapping[str, Role]) -> None:
        self._header, self._rows = header, rows
        width = max((len(row.cells) for row in (*rows, header) if row), default=0)
        self.headings = [header.cell(at) if header else "" for at in range(width)]
        self._values = [
            [row.cell(at) for row in rows if not words.is_blank(row.cell(at))]
            for at in range(width)
        ]
        self._chosen = {self._place_of(name): role for name, role in chosen.items()}
        self._names_chosen = any(role in NAME_ROLES for role in self._chosen.values())
        self.numbers = next(filter(self._holds_numbers, range(width)), None)
        """The column that numbers the pupils, if there is one."""
        self.person_roles = next(filter(self._holds_roles, range(width)), None)
        """The column that says who is a pupil and who is a teacher, if there is one."""
        found = self._by_headings() if header else self._by_values()
        taken = {*self._chosen.values(), *(NAME_ROLES if self._names_chosen else ())}
        self.roles: list[Role] = [
            self._chosen.get(at, "ignored" if role in taken else role)
            for at, role in enumerate(found)
        ]

    def of(self, role: Role) -> list[int]:
        return [at for at, held in enumerate(self.roles) if held == role]

    def _place_of(self, name: str) -> int:
        letters = [column_letter(at) for at in range(len(self.headings))]
        for known in (letters, self.headings):
            folded = [one.casefold() for one in known]
            if name.strip() and name.strip().casefold() in folded:
                return folded.index(name.strip().casefold())
        raise unknown("column", name, [*filter(None, self.headings), *letters])

    def _holds_numbers(self, at: int) -> bool:
        values = self._values[at]
        if not values or len(set(values)) < len(values) or not all(map(words.is_number, values)):
            return False
        heading = self.headings[at]
        if heading:
            return heading == "#" or words.heading(heading) in ("number", "pupil")
        return not any(self._values[:at])

    def _holds_roles(self, at: int) -> bool:
        values = self._values[at]
        return words.heading(self.headings[at]) == "role" or (
            any(map(words.PUPIL.fullmatch, values)) and all(map(_is_role, values))
        )

    def _by_headings(self) -> list[Role]:
        meanings = [words.heading(heading) for heading in self.headings]
        roles = [_ROLE_BY_HEADING.get(meaning, "ignored") for meaning in meanings]
        has_other_names = not {"name", "first"}.isdisjoint(meanings)
        for at, (meaning, values) in enumerate(zip(meanings, self._values, strict=True)):
            if meaning == "any-language" and "language" not in roles:
                # «Språk» may also hold mother tongues.
                roles[at] = "language" if any(map(words.language_in, values)) else "ignored"
            elif meaning == "any-year" and "year" not in roles:
                # «År» may also hold years of birth, and «Skoleår» such as 2026/27.
                roles[at] = "year" if any(map(words.year_in, values)) else "ignored"
            elif meaning == "pupil" and has_other_names and not all(map(_is_namelike, values)):
                roles[at] = "ignored"  # The pupils' numbers or user names.
        if "name" in roles and "last" in roles and "first" not in roles:
            roles[roles.index("name")] = "first"
        if "name" in meanings and "name" in roles:
            return ["ignored" if role in NAME_PARTS else role for role in roles]
        if "first" in roles and "last" in roles:
            return [
                "ignored" if role == "name" and self._same_pupils(roles) else role for role in roles
            ]
        return roles

    def _same_pupils(self, roles: list[Role]) -> bool:
        """Whether the whole name in each row holds that row's first name."""
        whole, first = roles.index("name"), roles.index("first")
        return all(row.cell(first) in row.cell(whole) for row in self._rows)

    def _by_values(self) -> list[Role]:
        roles: list[Role] = []
        for at, values in enumerate(self._values):
            if not values or at in (self.numbers, self.person_roles):
                roles.append("ignored")
            elif "name" not in roles:
                roles.append("ignored" if all(map(words.is_number, values)) else "name")
            elif 2 * sum(map(_resembles_level, values)) >= len(values):
                roles.append("level")
            elif 2 * sum(map(_resembles_language, values)) >= len(values):
                roles.append("language")
            elif roles[-1] in ("level", "language") and all(map(words.layout_in, values)):
                roles.append("layout")
            elif roles[-1] == "name" and all(map(_is_namelike, values)):
                roles.append("last")
            else:
                roles.append("ignored")
        return ["first" if role == "name" and "last" in roles else role for role in roles]

    def require_plain(self) -> None:
        """Raises the first doubt about the columns that the teacher has not settled."""
        for role in dict.fromkeys(self.roles):
            places = self.of(role)
            each_a_pupil = role == "name" and self._names_chosen
            if len(places) > 1 and role != "ignored" and not each_a_pupil:
                raise self._two_columns(*places[:2])
        parts = [at for role in NAME_PARTS for at in self.of(role)]
        if parts and self.of("name"):
            raise self._two_columns(*sorted((self.of("name")[0], parts[0])))
        if not parts and not self.of("name"):
            raise BadInput.because(
                "pupils.no-name-column",
                "No column is plainly the pupils' names. Put Navn above them, or name each column "
                "of pupils, as in --column name=A --column name=B.",
            )
        if not self._names_chosen:
            self._require_whole_names()
        for at in self.of("ignored"):
            if self._values[at] and at not in (*self._chosen, self.numbers, self.person_roles):
                self._require_unimportant(at)

    def _require_whole_names(self) -> None:
        first, last = self.of("first"), self.of("last")
        one_pupil_a_row = self.numbers is not None or self.of("level") or self.of("language")
        if last and not self._header and not one_pupil_a_row:
            row = next(row for row in self._rows if row.cell(last[0]))
            raise BadInput.because(
                "pupils.two-names",
                "Line {line} has {first!r} and {second!r}, which could be one pupil or two. Put "
                "Fornavn;Etternavn above them, or use --column first={column} --column last={other}"
                ", or --column name={column} --column name={other}.",
                line=row.line,
                first=shortened(row.cell(first[0])),
                second=shortened(row.cell(last[0])),
                column=column_letter(first[0]),
                other=column_letter(last[0]),
            )
        if self.of("name") or (first and last):
            return
        for at in self.of("ignored"):
            heading, values = self.headings[at], self._values[at]
            maybe_names = bool(values) and all(map(_is_namelike, values))
            named = words.NAME_WORD.search(heading) or not first
            if maybe_names and named and at not in self._chosen and not words.ADULT.search(heading):
                raise BadInput.because(
                    "pupils.half-name",
                    "Only part of each name was found, and column {column}, {heading!r}, may hold "
                    "the rest. Head the columns Fornavn and Etternavn, or choose them with "
                    "--column first=… and --column last=….",
                    column=column_letter(at),
                    heading=shortened(heading),
                )

    def _require_unimportant(self, at: int) -> None:
        heading, values = self.headings[at], self._values[at]
        if not self._header or at >= len(self._header.cells):
            row = next(row for row in self._rows if row.cell(at) == values[0])
            raise BadInput.because(
                "pupils.no-heading",
                "Line {line} has {word!r} in column {column}, and no header says what that is. "
                "Give the column a heading, put quotes round a name that holds a comma, or use "
                "--column ignored={column}.",
                line=row.line,
                word=shortened(values[0]),
                column=column_letter(at),
            )
        levels = words.LEVEL_WORD.search(heading) and all(map(words.level_in, values))
        languages = all(map(words.language_in, values))
        if (levels and not self.of("level")) or (languages and not self.of("language")):
            raise BadInput.because(
                "pupils.unclear-column",
                "Column {column}, {heading!r}, could be the {role} of each sheet. "
                "Use --column {role}={column} or --column ignored={column}.",
                column=column_letter(at),
                heading=shortened(heading),
                role="level" if levels else "language",
            )

    def _two_columns(self, one: int, other: int) -> BadInput:
        return BadInput.because(
            "pupils.two-columns",
            "The list has two columns for the same thing: {first} and {second}. "
            "Keep one, or choose one, as in --column {role}={column}.",
            first=f"{column_letter(one)} {shortened(self.headings[one])}".strip(),
            second=f"{column_letter(other)} {shortened(self.headings[other])}".strip(),
            column=column_letter(one),
            role=self.roles[one],
        )


def _is_namelike(value: str) -> bool:
    return bool(re.fullmatch(r"(?:[^\W\d]|[ .,'’-])+", value)) and not words.language_in(value)


def _resembles_level(value: str) -> bool:
    return bool(words.level_in(value) or re.fullmatch(r"\d", value))


def _resembles_language(value: str) -> bool:
    misspelt = get_close_matches(value.casefold()[:12], ("bokmål", "nynorsk"), cutoff=0.8)
    return bool(words.language_in(value) or misspelt)
