"""How a class list was read, and what the teacher can decide about it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, get_args

from explain.exercises.kind import Layout
from explain.language.norsk import Language
from explain.worksheet.order import Pupil
from verify.errors import BadInput
from verify.results import Json

Role = Literal["name", "first", "middle", "last", "level", "language", "year", "layout", "ignored"]
ROLES: tuple[Role, ...] = get_args(Role)
NAME_PARTS: tuple[Role, ...] = ("first", "middle", "last")
NAME_ROLES: tuple[Role, ...] = ("name", *NAME_PARTS)

Skipped = Literal[
    "", "title", "header", "footer", "group", "hidden", "not-pupil", "repeat", "chosen"
]
Ask = Literal["", "sheet", "columns", "line", "repeats"]

NAMES_SHOWN = 5

_ASK_BY_DOUBT: Mapping[str | None, Ask] = {
    "pupils.sheets": "sheet",
    "pupils.no-name-column": "columns",
    "pupils.two-columns": "columns",
    "pupils.two-names": "columns",
    "pupils.half-name": "columns",
    "pupils.unclear-column": "columns",
    "pupils.no-heading": "columns",
    "pupils.level": "columns",
    "pupils.language": "columns",
    "pupils.year": "columns",
    "pupils.layout": "columns",
    "pupils.doubtful": "line",
    "pupils.after-name": "line",
    "pupils.several": "line",
    "pupils.nameless": "line",
    "pupils.second-table": "line",
    "pupils.repeated": "repeats",
}


@dataclass(frozen=True)
class Choice:
    """What the teacher has decided. The rest is read from the list."""

    sheet: str | None = None
    header: int | None = None
    """The line with the headings, or 0 for a list that has none."""
    columns: Mapping[str, Role] = field(default_factory=dict)
    """By a column's letter or heading. With several `name` columns, each cell is a pupil."""
    skip: tuple[int, ...] = ()
    keep: tuple[int, ...] = ()
    """Lines that are pupils, named exactly as written."""
    repeats: Literal["keep", "merge"] | None = None
    """Whether a name that stands several times is several pupils or one."""


class Column(NamedTuple):
    letter: str
    heading: str
    role: Role


class Entry(NamedTuple):
    """One row of the list, and what came of it."""

    line: int
    cells: tuple[str, ...]
    pupils: tuple[Pupil, ...] = ()
    skipped: Skipped = ""
    doubt: BadInput | None = None


@dataclass(frozen=True)
class ClassList:
    source: bytes | str = field(repr=False)
    """The file or the pasted text."""
    encoding: str
    """Empty for a workbook and for UTF-8."""
    sheets: tuple[str, ...]
    """A workbook's sheets. A text has none."""
    sheet: str
    header: int
    """The line with the headings, or 0."""
    columns: tuple[Column, ...]
    entries: tuple[Entry, ...]
    doubt: BadInput | None
    """The first thing that must be settled before the list can be used."""

    @property
    def ask(self) -> Ask:
        """The part of a `Choice` that can settle the doubt. If empty, the list must be edited."""
        return _ASK_BY_DOUBT.get(self.doubt.key, "") if self.doubt else ""

    @property
    def pupils(self) -> tuple[Pupil, ...]:
        """The pupils in the list's order. There are none while anything is in doubt."""
        return () if self.doubt else tuple(one for entry in self.entries for one in entry.pupils)

    @property
    def levels(self) -> Counter[int | None]:
        return Counter(pupil.level for pupil in self.pupils)

    @property
    def languages(self) -> Counter[Language | None]:
        return Counter(pupil.language for pupil in self.pupils)

    @property
    def years(self) -> Counter[int | None]:
        return Counter(pupil.year for pupil in self.pupils)

    @property
    def layouts(self) -> Counter[Layout | None]:
        return Counter(pupil.layout for pupil in self.pupils)

    def sure(self) -> tuple[Pupil, ...]:
        """Gives the pupils, or raises the doubt."""
        if self.doubt:
            raise self.doubt
        return self.pupils

    def to_json(self) -> Json:
        return {
            "encoding": self.encoding or None,
            "sheets": list(self.sheets),
            "sheet": self.sheet or None,
            "header": self.header or None,
            "columns": [column._asdict() for column in self.columns],
            "skipped": [
                {"line": entry.line, "reason": entry.skipped, "cells": list(entry.cells)}
                for entry in self.entries
                if entry.skipped
            ],
            "first_names": [pupil.name for pupil in self.pupils[:NAMES_SHOWN]],
            "levels": {str(level or "none"): count for level, count in self.levels.items()},
            "languages": {name or "none": count for name, count in self.languages.items()},
            "years": {str(year or "none"): count for year, count in self.years.items()},
            "layouts": {name or "none": count for name, count in self.layouts.items()},
            "doubt": str(self.doubt) if self.doubt else None,
        }
