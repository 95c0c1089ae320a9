"""The options that say how to read a class list, and the account of what was read."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, cast

import typer

from verify.cli import screen
from verify.errors import BadInput, one_of, quoted, shortened

if TYPE_CHECKING:
    from explain.worksheet.class_list import Choice, ClassList

_MOST_SKIPPED_SHOWN = 12
_SKIPPED = {
    "title": "a title",
    "header": "the header again",
    "footer": "a footer",
    "group": "a group's heading",
    "hidden": "hidden in the workbook",
    "not-pupil": "not a pupil",
    "repeat": "a repeat",
    "chosen": "as you chose",
}
_LANGUAGES = {"nb": "in bokmål", "nn": "in nynorsk", None: "in the set's language"}


def _option(name: str, metavar: str, text: str) -> Any:
    return typer.Option(name, metavar=metavar, help=text, rich_help_panel="Class list")


@dataclass(frozen=True)
class ClassListOptions:
    pupils_file: Annotated[
        Path | None, _option("--pupils", "FILE", "A class list: text, CSV or xlsx.")
    ] = None
    pupils_sheet: Annotated[
        str | None, _option("--pupils-sheet", "NAME", "The workbook's sheet with the class.")
    ] = None
    columns: Annotated[
        list[str] | None,
        _option(
            "--column",
            "ROLE=COLUMN",
            "name, first, middle, last, level, language, year, layout or ignored, and a heading "
            "or a letter. Repeatable.",
        ),
    ] = None
    header_line: Annotated[
        int | None, _option("--header-line", "N", "The line with the headings, or 0 for none.")
    ] = None
    skip_lines: Annotated[
        list[int] | None, _option("--skip-line", "N", "A line that is no pupil. Repeatable.")
    ] = None
    keep_lines: Annotated[
        list[int] | None, _option("--keep-line", "N", "A line that is a pupil. Repeatable.")
    ] = None
    repeats: Annotated[
        str | None, _option("--repeats", "keep|merge", "Is the same name twice two pupils, or one?")
    ] = None

    def choice(self) -> "Choice":
        from explain.worksheet.class_list import ROLES, Choice, Role

        if self.pupils_file is None and self != ClassListOptions():
            raise BadInput("That option says how to read a class list. Add --pupils FILE.")
        columns = {}
        for written in self.columns or ():
            role, equals, column = written.partition("=")
            if not equals:
                raise BadInput(
                    f"--column takes ROLE=COLUMN, not {quoted(written)}. Try --column name=A."
                )
            columns[column] = cast(Role, one_of("role", role, ROLES))
        merge = self.repeats and one_of("--repeats", self.repeats, ("keep", "merge")) == "merge"
        return Choice(
            sheet=self.pupils_sheet,
            header=self.header_line,
            columns=columns,
            skip=tuple(self.skip_lines or ()),
            keep=tuple(self.keep_lines or ()),
            repeats="merge" if merge else "keep" if self.repeats else None,
        )


def account(read: "ClassList", path: Path) -> Iterator[str]:
    """Says what was read, so that the teacher can see a misreading before printing."""
    from explain.worksheet.class_list.model import NAMES_SHOWN

    pupils = read.pupils
    yield f"Read {screen.count(len(pupils), 'pupil')} from {path}." if pupils else f"In {path}:"
    if read.encoding:
        yield f"  Encoding: {read.encoding}"
    if read.sheet:
        others = [name for name in read.sheets if name != read.sheet]
        yield f"  Sheet: {read.sheet}" + (
            f" (not {screen.listing(others, 'or')})" if others else ""
        )
    labels = {
        one: one.letter + (f" «{shortened(one.heading, 30)}»" if one.heading else "")
        for one in read.columns
    }
    if used := [f"{labels[one]} as {one.role}" for one in labels if one.role != "ignored"]:
        yield f"  Columns used: {', '.join(used)}"
    if ignored := [labels[one] for one in labels if one.role == "ignored"]:
        yield f"  Columns ignored: {', '.join(ignored)}"
    skipped = [entry for entry in read.entries if entry.skipped and entry.line != read.header]
    for entry in skipped[:_MOST_SKIPPED_SHOWN]:
        text = shortened(" ".join(filter(None, entry.cells)), 40)
        yield f"  Skipped line {entry.line}, «{text}»: {_SKIPPED[entry.skipped]}"
    if more := skipped[_MOST_SKIPPED_SHOWN:]:
        yield f"  Skipped {screen.count(len(more), 'more line')}; --json lists them all"
    if pupils:
        names = "; ".join(pupil.name for pupil in pupils[:NAMES_SHOWN])
        yield f"  Pupils: {names}" + ("; …" if len(pupils) > NAMES_SHOWN else "")
        levels = sorted(read.levels.items(), key=lambda pair: str(pair[0]))
        yield "  Levels: " + ", ".join(
            f"{count} at level {level}" if level else f"{count} at the set's level"
            for level, count in levels
        )
        yield "  Languages: " + ", ".join(
            f"{count} {_LANGUAGES[language]}" for language, count in read.languages.items()
        )
        if any(read.years):
            yield "  Years: " + ", ".join(
                f"{count} in year {year}" if year else f"{count} in the set's year"
                for year, count in sorted(read.years.items(), key=lambda pair: pair[0] or 99)
            )
        if any(read.layouts):
            yield "  Layouts: " + ", ".join(
                f"{count} {layout}" if layout else f"{count} as the set"
                for layout, count in read.layouts.items()
            )
