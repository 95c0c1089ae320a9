"""The options that say how to read a class list."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import typer

from verify.errors import BadInput, one_of, quoted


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

    def choice(self) -> dict[str, Any]:
        """By the fields of the class list's `Choice`."""
        if self.pupils_file is None and self != ClassListOptions():
            raise BadInput("That option says how to read a class list. Add --pupils FILE.")
        columns = {}
        for written in self.columns or ():
            role, equals, column = written.partition("=")
            if not equals:
                raise BadInput(
                    f"--column takes ROLE=COLUMN, not {quoted(written)}. Try --column name=A."
                )
            columns[column] = role.strip().casefold()
        merge = self.repeats and one_of("--repeats", self.repeats, ("keep", "merge")) == "merge"
        return {
            "sheet": self.pupils_sheet,
            "header": self.header_line,
            "columns": columns,
            "skip": tuple(self.skip_lines or ()),
            "keep": tuple(self.keep_lines or ()),
            "repeats": "merge" if merge else "keep" if self.repeats else None,
        }
