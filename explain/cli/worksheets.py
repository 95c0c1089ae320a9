"""`explain kinds`, `explain recipe` and `explain worksheet`."""

import os
import sys
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from explain.cli.class_list import ClassListOptions
from explain.cli.options import OutputFile, Shared
from explain.cli.worksheet_job import Request, read_and_make
from verify.cli import screen
from verify.cli.invocation import Invocation
from verify.cli.options import with_option_groups
from verify.errors import BadInput
from verify.files import read_bytes, write_whole


@dataclass(frozen=True)
class Choices:
    year: Annotated[int | None, typer.Option(metavar="3-10", help="The school year.")] = None
    kinds: Annotated[
        list[str] | None,
        typer.Option("--kind", metavar="K", help="See `explain kinds`. Repeatable."),
    ] = None
    level: Annotated[
        int | None, typer.Option(metavar="1-3", help="Default: starts easy and gets harder.")
    ] = None
    count: Annotated[
        int | None, typer.Option(metavar="N", help="Exercises a sheet (12, or by --layout).")
    ] = None
    variants: Annotated[int | None, typer.Option(metavar="N", help="Different sheets (1).")] = None
    swaps: Annotated[
        list[int] | None,
        typer.Option("--swap", metavar="N", help="Swap exercise N for another. Repeatable."),
    ] = None
    title: Annotated[str | None, typer.Option(metavar="T", help="The sheets' title.")] = None
    letters: Annotated[
        str | None, typer.Option(metavar="AJQK|EKnDK", help="The letters on the cards.")
    ] = None
    method: Annotated[
        str | None,
        typer.Option(
            metavar="M",
            help="groups, array, number-line, split, chunks or written. Default: the year's own.",
        ),
    ] = None
    divisors: Annotated[
        str | None, typer.Option(metavar="LIST", help="What to divide by, such as 3,4,9 or 2-12.")
    ] = None
    up_to: Annotated[int | None, typer.Option(metavar="N", help="The largest dividend.")] = None
    remainder: Annotated[
        str | None, typer.Option(metavar="never|always|mixed", help="Whether sums leave one.")
    ] = None
    layout: Annotated[
        str | None,
        typer.Option(metavar="roomy|compact|large", help="compact: 30 plain sums on a page."),
    ] = None
    key: Annotated[
        str | None, typer.Option(metavar="full|answers", help="answers: no worked solutions.")
    ] = None
    low_ink: Annotated[bool, typer.Option("--low-ink", help="For a school copier.")] = False
    diagnostic: Annotated[
        bool, typer.Option("--diagnostic", help="A test that tells misconceptions apart.")
    ] = False
    formats: Annotated[
        list[str] | None,
        typer.Option(
            "--format",
            metavar="F",
            help="html (default), pdf, docx, json, moodle, qti, kahoot or practice. Repeatable.",
        ),
    ] = None


@with_option_groups
def kinds(options: Shared) -> None:
    """The kinds of exercise."""
    from explain.kinds import KINDS, kind_title

    options.choices()
    listed = [
        {
            "id": kind.id,
            "game": kind.games[0] if kind.games else None,
            "games": list(kind.games),
            "years": list(kind.years),
            "aims": list(kind.aims),
            "summary": kind.summary,
            "title": kind_title(kind.id, options.language),
        }
        for kind in KINDS.values()
    ]
    rows = (
        (
            screen.strong(kind.id),
            f"year{'s' * (len(kind.years) > 1)} "
            + "–".join(map(str, sorted({kind.years[0], kind.years[-1]}))),
            f"{kind.summary} ({', '.join((*kind.games, *kind.aims))})",
        )
        for kind in KINDS.values()
    )
    Invocation(options, None).answer({"kinds": listed}, [screen.table(rows)])


@with_option_groups
def recipe(
    options: Shared,
    year: Annotated[int, typer.Option(metavar="3-10", help="The school year.")],
    file: OutputFile,
) -> None:
    """Writes a year's ready-made recipe, to keep and edit."""
    from explain.worksheet.recipe import shipped

    text = shipped(year).read_bytes()
    if os.path.lexists(file):
        raise BadInput(f"{file} is already there, and may hold your edits. Choose another name.")
    write_whole(file, text)
    Invocation(options, None).answer({"file": str(file)}, [f"Wrote {file}."])


@with_option_groups
def worksheet(
    context: typer.Context,
    choices: Choices,
    class_list: ClassListOptions,
    options: Shared,
    folder: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="Where to write.")],
    recipe_file: Annotated[
        Path | None, typer.Argument(metavar="[RECIPE.toml]", help="Options win over it.")
    ] = None,
    sheet_code: Annotated[
        str | None, typer.Option("--code", metavar="C", help="Make a set or one sheet again.")
    ] = None,
    sheet: Annotated[
        int | None, typer.Option(metavar="N", help="The sheet that Kahoot gets (1).")
    ] = None,
    published: Annotated[
        str | None,
        typer.Option(metavar="URL", help="A published studio. Prints a QR code on each sheet."),
    ] = None,
) -> None:
    """Pupils' sheets and their key."""
    from explain.worksheet.folder import of_other_sets, save
    from explain.worksheet.spreadsheet import MOST_MIB

    seed_source = context.get_parameter_source("seed")
    pupils_file = class_list.pupils_file
    with options.limited():
        recipe = (recipe_file, read_bytes(recipe_file)) if recipe_file else None
        pupils = (pupils_file, read_bytes(pupils_file, most_mib=MOST_MIB)) if pupils_file else None
    request = Request(
        flags=_flags(choices, options, seeded=bool(seed_source and seed_source.name != "DEFAULT")),
        recipe=recipe,
        pupils=pupils,
        choice=class_list.choice(),
        code=sheet_code,
        sheet=sheet,
        published=published,
    )
    invocation = Invocation(options, None)
    account, made = invocation.compute("Making the sheets", partial(read_and_make, request))
    for line in account:
        print(line, file=sys.stderr)
    if isinstance(made, BadInput):
        raise made
    paths, notes, printed = save(made.files, folder), made.notes, made.fields["code"] or ""
    others = {path for pattern in made.file_patterns for path in folder.glob(pattern)}
    if earlier := of_other_sets(printed, sorted(others - set(paths))):
        notes.append(
            f"An earlier run left {screen.listing(path.name for path in earlier)} here, perhaps of "
            "another set. A key fits only the sheets that have the same code at the foot."
        )
    for note in notes:
        print(f"Note: {note}", file=sys.stderr)
    amount, each, named = (made.fields[name] for name in ("sheets", "exercises", "pupils"))
    sheets = f"for {screen.count(named, 'pupil')}" if named else f"for year {made.year}"
    invocation.answer(
        made.fields | {"files": [str(path) for path in paths], "notes": notes},
        [
            f"{screen.count(amount, 'sheet')} of {screen.count(each, 'exercise')} "
            f"{sheets}, with {f'the code {printed}' if printed else 'no code'}. "
            "Two routes checked every answer.",
            *(f"Wrote {path}" for path in paths),
        ],
    )


def _flags(choices: Choices, options: Shared, *, seeded: bool) -> dict[str, Any]:
    return asdict(choices) | {
        "kinds": _words(choices.kinds),
        "formats": _words(choices.formats),
        "swaps": tuple(choices.swaps or ()),
        "low_ink": choices.low_ink or None,
        "diagnostic": choices.diagnostic or None,
        "seed": options.seed if seeded else None,
        "language": options.language_name,
        "rules": options.choices(),
    }


def _words(repeated: list[str] | None) -> tuple[str, ...]:
    return tuple(word for words in repeated or () for word in words.split(","))
