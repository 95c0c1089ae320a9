"""`explain unit`."""

import os
import sys
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from explain.cli.options import Shared
from explain.cli.unit_job import Request, read_and_make
from explain.unit import FORMATS
from verify.cli import screen
from verify.cli.invocation import Invocation
from verify.cli.options import with_option_groups
from verify.errors import BadInput, one_of
from verify.files import read_bytes, write_whole


@with_option_groups
def unit(
    options: Shared,
    unit_file: Annotated[
        Path | None, typer.Argument(metavar="[UNIT.toml]", help="A unit of your own.")
    ] = None,
    year: Annotated[int | None, typer.Option(metavar="4|6|8", help="A ready-made unit.")] = None,
    folder: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="DIR", help="Where to write.")
    ] = None,
    formats: Annotated[
        list[str] | None,
        typer.Option("--format", metavar="F", help="html (default), pdf, docx, json. Repeatable."),
    ] = None,
    lesson: Annotated[int | None, typer.Option(metavar="N", help="Only this lesson.")] = None,
    low_ink: Annotated[bool, typer.Option("--low-ink", help="For a school copier.")] = False,
    save_as: Annotated[
        Path | None,
        typer.Option("--save", metavar="FILE", help="Write the year's unit as a file to edit."),
    ] = None,
) -> None:
    """Some weeks of lessons, with plans, sheets, keys and a test."""
    from explain.worksheet.folder import save

    invocation = Invocation(options, None)
    if save_as is not None:
        if year is None or unit_file or folder or formats or lesson is not None or low_ink:
            raise BadInput("--save goes with --year and --language alone. Leave out the rest.")
        _save(year, options, save_as)
        invocation.answer({"file": str(save_as)}, [f"Wrote {save_as}."])
        return
    if year is None and unit_file is None:
        raise BadInput("Choose a unit with --year 4, 6 or 8, or give a unit's file.")
    if folder is None:
        raise BadInput("Say where to write with -o DIR, or get a file to edit with --save FILE.")
    with options.limited():
        source = (unit_file, read_bytes(unit_file)) if unit_file else None
    words = (word for words in formats or ["html"] for word in words.split(","))
    request = Request(
        source=source,
        year=year,
        language=options.language if options.language_name else None,
        rules=options.choices(),
        seed=options.seed,
        formats=tuple(dict.fromkeys(one_of("format", word, FORMATS) for word in words)),
        lesson=lesson,
        low_ink=low_ink,
    )
    files, fields, notes = invocation.compute("Making the unit", partial(read_and_make, request))
    paths = save(files, folder)
    for note in notes:
        print(f"Note: {note}", file=sys.stderr)
    what = (
        f"lesson {lesson}" if lesson else f"{screen.count(fields['lessons'], 'lesson')} and a test"
    )
    invocation.answer(
        fields | {"files": [str(path) for path in paths], "notes": notes},
        [
            f"«{fields['title']}» for year {fields['year']}: {what}, with "
            f"{screen.count(fields['exercises'], 'different exercise')}. "
            "Two routes checked every answer. No class has tried the ready-made units.",
            *(f"Wrote {path}" for path in paths),
        ],
    )


def _save(year: int, options: Shared, file: Path) -> None:
    from explain.unit.file import shipped

    text = shipped(year, options.language).read_bytes()
    if os.path.lexists(file):
        raise BadInput(f"{file} is already there, and may hold your edits. Choose another name.")
    write_whole(file, text)
