"""`explain kinds`, `explain recipe` and `explain worksheet`."""

import os
import sys
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from explain.cli.options import OutputFile, Shared
from verify.cli import screen
from verify.cli.invocation import Invocation
from verify.cli.options import with_option_groups
from verify.errors import BadInput, one_of
from verify.files import write_whole
from verify.games import answers_in
from verify.rulefile import read_all_choices

if TYPE_CHECKING:
    from explain.worksheet.order import Order, Pupil
    from explain.worksheet.recipe import Recipe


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
    count: Annotated[int | None, typer.Option(metavar="N", help="Exercises a sheet (12).")] = None
    variants: Annotated[int | None, typer.Option(metavar="N", help="Different sheets (1).")] = None
    swaps: Annotated[
        list[int] | None,
        typer.Option("--swap", metavar="N", help="Swap exercise N for another. Repeatable."),
    ] = None
    title: Annotated[str | None, typer.Option(metavar="T", help="The sheets' title.")] = None
    letters: Annotated[
        str | None, typer.Option(metavar="AJQK|EKnDK", help="The letters on the cards.")
    ] = None
    formats: Annotated[
        list[str] | None,
        typer.Option(
            "--format",
            metavar="F",
            help="html (default), pdf, docx, json, moodle, qti or kahoot. Repeatable.",
        ),
    ] = None


@with_option_groups
def kinds(options: Shared) -> None:
    """The kinds of exercise."""
    from explain.kinds import KINDS, kind_title

    read_all_choices(options.rule or (), options.rule_file)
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
            "–".join(map(str, sorted({kind.years[0], kind.years[-1]}))),
            "both" if len(kind.games) > 1 else "".join(kind.games) or "none",
            f"{kind.summary} ({', '.join(kind.aims)})",
        )
        for kind in KINDS.values()
    )
    Invocation(options, None).answer(
        {"kinds": listed}, [screen.table(rows, ["Kind", "Years", "Game", "The pupil (aims)"])]
    )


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
    options: Shared,
    folder: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="Where to write.")],
    recipe_file: Annotated[
        Path | None, typer.Argument(metavar="[RECIPE.toml]", help="Options win over it.")
    ] = None,
    pupils_file: Annotated[
        Path | None,
        typer.Option("--pupils", metavar="FILE", help="A class list: text, CSV or xlsx."),
    ] = None,
    sheet_code: Annotated[
        str | None, typer.Option("--code", metavar="C", help="Make the set with this code again.")
    ] = None,
) -> None:
    """Pupils' sheets and their key."""
    from explain.worksheet import code, delivery
    from explain.worksheet.class_list import read_class_list
    from explain.worksheet.folder import of_other_sets, save
    from explain.worksheet.recipe import Recipe, read_recipe

    seed_source = context.get_parameter_source("seed")
    flags = _flags(choices, options, seeded=bool(seed_source and seed_source.name != "DEFAULT"))
    asked = (read_recipe(recipe_file) if recipe_file else Recipe()).overridden_by(flags)
    pupils = read_class_list(pupils_file) if pupils_file else ()
    if pupils:
        print(f"Read {screen.count(len(pupils), 'pupil')} from {pupils_file}.", file=sys.stderr)
        asked = replace(asked, variants=flags.variants)
    order = (
        asked.order(pupils) if sheet_code is None else _rebuild(sheet_code, asked, flags, pupils)
    )
    formats = list(dict.fromkeys(one_of("format", f, delivery.FORMATS) for f in asked.formats))

    printed = code.printed(order)

    invocation = Invocation(options, None)
    made = invocation.compute(
        "Making the sheets", partial(delivery.make, order, formats or ["html"])
    )
    paths = save(made.files, folder)
    notes = [*_year_notes(order), *made.notes]
    others = {path for pattern in delivery.FILE_PATTERNS for path in folder.glob(pattern)}
    if earlier := of_other_sets(printed, sorted(others - set(paths))):
        notes.append(
            f"An earlier run left {screen.listing(path.name for path in earlier)} here, perhaps of "
            "another set. A key fits only the sheets that have the same code at the foot."
        )
    for note in notes:
        print(f"Note: {note}", file=sys.stderr)
    each = order.count + len(order.situations)
    sheets = f"for {screen.count(len(pupils), 'pupil')}" if pupils else f"for year {order.year}"
    invocation.answer(
        {
            "rules": answers_in(order.rules),
            "code": printed or None,
            "sheets": order.variants,
            "exercises": each,
            "pupils": len(pupils),
            "files": [str(path) for path in paths],
            "notes": notes,
        },
        [
            f"{screen.count(order.variants, 'sheet')} of {screen.count(each, 'exercise')} "
            f"{sheets}, with {f'the code {printed}' if printed else 'no code'}. "
            "Two routes checked every answer.",
            *(f"Wrote {path}" for path in paths),
        ],
    )


def _flags(choices: Choices, options: Shared, *, seeded: bool) -> "Recipe":
    from explain.worksheet.recipe import Recipe

    return Recipe(
        year=choices.year,
        kinds=_words(choices.kinds),
        level=choices.level,
        count=choices.count,
        variants=choices.variants,
        swaps=tuple(choices.swaps or ()),
        title=choices.title,
        letters=choices.letters,
        formats=_words(choices.formats),
        seed=options.seed if seeded else None,
        language=options.language_name,
        rules=read_all_choices(options.rule or (), options.rule_file),
    )


def _words(repeated: list[str] | None) -> tuple[str, ...]:
    return tuple(word for words in repeated or () for word in words.split(","))


def _rebuild(text: str, asked: "Recipe", flags: "Recipe", pupils: "tuple[Pupil, ...]") -> "Order":
    from explain.worksheet import code

    if fixed := sorted(set(flags.chosen()) - {"title", "formats"}):
        raise BadInput(
            f"A code already fixes the {screen.listing(fixed)}. Leave out that, or --code."
        )
    return replace(code.decode(text, pupils, asked.adopt), title=asked.plain_title())


def _year_notes(order: "Order") -> list[str]:
    from explain.kinds import KINDS

    return [
        f"'{kind}' is meant for year {years[0]}{f' to {years[-1]}' if len(years) > 1 else ''}, "
        f"not {order.year}, so it has the numbers of the nearest year."
        for kind in order.kinds
        if order.year not in (years := KINDS[kind].years)
    ]
