"""`explain mark`."""

import sys
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from explain.cli.marking_job import Request, read_and_mark
from explain.cli.options import Shared
from verify.cli import screen
from verify.cli.invocation import Invocation
from verify.cli.options import with_option_groups
from verify.errors import BadInput
from verify.files import read_bytes


@with_option_groups
def mark(
    options: Shared,
    answers: Annotated[
        Path, typer.Argument(metavar="ANSWERS", help="A table of answers, or pupils' receipts.")
    ],
    set_code: Annotated[str, typer.Option("--code", metavar="C", help="The code of the set.")],
    folder: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="Where to write.")],
    formats: Annotated[
        list[str] | None,
        typer.Option("--format", metavar="F", help="html (default), pdf or docx. Repeatable."),
    ] = None,
    pupils: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The class list, if the code needs it.")
    ] = None,
    recipe: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The recipe, if the code needs it.")
    ] = None,
) -> None:
    """Marks a class's answers, and makes follow-up sheets."""
    from explain.worksheet.folder import save
    from explain.worksheet.spreadsheet import MOST_MIB

    if options.choices():
        raise BadInput("A code already fixes the house rules. Leave out --rule and --rules.")
    with options.limited():
        request = Request(
            (answers, read_bytes(answers, most_mib=MOST_MIB)),
            set_code,
            (pupils, read_bytes(pupils, most_mib=MOST_MIB)) if pupils else None,
            (recipe, read_bytes(recipe)) if recipe else None,
            [word for words in formats or ["html"] for word in words.split(",")],
            options.language if options.language_name else None,
        )
    invocation = Invocation(options, None)
    files, fields = invocation.compute("Marking the answers", partial(read_and_mark, request))
    paths = save(files, folder)
    for note in fields["notes"]:
        print(f"Note: {note}", file=sys.stderr)
    rows = (
        (one["name"], f"{one['right']} of {fields['exercises']}", ", ".join(one["misconceptions"]))
        for one in fields["pupils"]
    )
    invocation.answer(
        fields | {"files": [str(path) for path in paths]},
        [
            screen.table(rows, ["Pupil", "Right", "Signs of"]),
            "These are signs to ask the pupil about, not verdicts. No real class has tried this.",
            *(f"Wrote {path}" for path in paths),
        ],
    )
