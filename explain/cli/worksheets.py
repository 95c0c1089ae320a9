"""`explain kinds`, `explain recipe` and `explain worksheet`."""

import os
import sys
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from explain.cli.class_list import ClassListOptions, account
from explain.cli.options import OutputFile, Shared
from verify import budget
from verify.cli import screen
from verify.cli.invocation import Invocation
from verify.cli.options import with_option_groups
from verify.errors import BadInput, one_of
from verify.files import read_bytes, write_whole
from verify.games import answers_in

if TYPE_CHECKING:
    from explain.worksheet.class_list import Choice, ClassList
    from explain.worksheet.order import Order
    from explain.worksheet.recipe import Recipe, RecipeFile


_FREE_BESIDE_CODE = {"title", "formats", "key", "low_ink", "layout"}
"""These change no exercise."""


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
) -> None:
    """Pupils' sheets and their key."""
    from explain.worksheet import delivery
    from explain.worksheet.folder import of_other_sets, save
    from explain.worksheet.spreadsheet import MOST_MIB

    seed_source = context.get_parameter_source("seed")
    pupils_file = class_list.pupils_file
    with options.limited():
        recipe = (recipe_file, read_bytes(recipe_file)) if recipe_file else None
        pupils = (pupils_file, read_bytes(pupils_file, most_mib=MOST_MIB)) if pupils_file else None
    request = _Request(
        flags=_flags(choices, options, seeded=bool(seed_source and seed_source.name != "DEFAULT")),
        recipe=recipe,
        pupils=pupils,
        choice=class_list.choice(),
        code=sheet_code,
        sheet=sheet,
    )
    invocation = Invocation(options, None)
    read, outcome = invocation.compute("Making the sheets", partial(_read_and_make, request))
    if read and pupils_file:
        print(*account(read, pupils_file), sep="\n", file=sys.stderr)
    if isinstance(outcome, BadInput):
        raise outcome
    order, files, notes, printed = outcome
    paths = save(files, folder)
    others = {path for pattern in delivery.FILE_PATTERNS for path in folder.glob(pattern)}
    if earlier := of_other_sets(printed, sorted(others - set(paths))):
        notes.append(
            f"An earlier run left {screen.listing(path.name for path in earlier)} here, perhaps of "
            "another set. A key fits only the sheets that have the same code at the foot."
        )
    for note in notes:
        print(f"Note: {note}", file=sys.stderr)
    each = order.count + len(order.situations)
    named = sum(bool(pupil.name) for pupil in order.pupils)
    sheets = f"for {screen.count(named, 'pupil')}" if named else f"for year {order.year}"
    invocation.answer(
        {
            "rules": answers_in(order.rules),
            "code": printed or None,
            "sheets": order.variants,
            "exercises": each,
            "pupils": named,
            "class_list": read.to_json() if read else None,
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


class _Request(NamedTuple):
    """The files are still bytes. They are parsed in the job, where the limits hold."""

    flags: "Recipe"
    recipe: tuple[Path, bytes] | None
    pupils: tuple[Path, bytes] | None
    choice: "Choice"
    code: str | None
    sheet: int | None


class _Made(NamedTuple):
    order: "Order"
    files: Mapping[str, bytes]
    notes: list[str]
    code: str


def _read_and_make(request: _Request) -> "tuple[ClassList | None, _Made | BadInput]":
    """An error is returned, so that what was read from the class list can be shown before it."""
    from explain.worksheet import class_list

    read, file = None, _read_recipe(request)
    if request.pupils:
        path, data = request.pupils
        budget.checkpoint("the class list is being read")
        try:
            read = class_list.read(data, request.choice)
            if read.doubt and _is_version_1(request, file):
                read = class_list.without_years_and_layouts(read, request.choice)
        except BadInput as error:
            return None, error.in_file(path)
        if read.doubt and request.code is None:
            return read, read.doubt.in_file(path)
    try:
        return read, _make(request, file, read)
    except BadInput as error:
        return read, error


def _is_version_1(request: _Request, file: "RecipeFile") -> bool:
    from explain.worksheet import code

    if request.code is not None:
        return code.version_of(request.code) == 1
    return file.recipe.overridden_by(request.flags).version_in_force() == 1


def _read_recipe(request: _Request) -> "RecipeFile":
    from explain.worksheet.recipe import Recipe, RecipeFile, read_recipe

    if request.recipe is None:
        return RecipeFile(Recipe(), ())
    try:
        return read_recipe(request.recipe[1])
    except BadInput as error:
        raise error.in_file(request.recipe[0]) from None


def _make(request: _Request, file: "RecipeFile", read: "ClassList | None") -> _Made:
    from explain.worksheet import code, delivery

    flags, sheet = request.flags, request.sheet
    asked = file.recipe.overridden_by(flags)
    if request.code is None:
        pupils = read.pupils if read else ()
        asked = replace(asked, variants=flags.variants) if pupils else asked
        order, notes = asked.order(pupils), asked.notes(pupils)
    elif fixed := sorted(set(flags.chosen()) - _FREE_BESIDE_CODE):
        raise BadInput(
            f"A code already fixes the {screen.listing(fixed)}. Leave out that, or --code."
        )
    else:
        order, typed_sheet, notes = code.rebuild(request.code, read, asked.adopt, asked.sheets)
        order = replace(
            order,
            title=asked.plain_title(),
            key=asked.key or order.key,
            low_ink=bool(asked.low_ink),
            layout=flags.layout or order.layout,
        )
        sheet = 1 if order.alone and sheet == order.alone.number else sheet or typed_sheet
    formats = list(dict.fromkeys(one_of("format", f, delivery.FORMATS) for f in asked.formats))
    made = delivery.make(order, formats or ["html"], 1 if sheet is None else sheet)
    said = [*map(str, (*file.notes, *notes)), *_kind_notes(order), *made.notes]
    if "kahoot" in formats and order.variants > 1:
        said.append(
            f"Kahoot holds sheet {sheet or 1} of {order.variants}. --sheet N picks another."
        )
    return _Made(order, made.files, said, made.code)


def _flags(choices: Choices, options: Shared, *, seeded: bool) -> "Recipe":
    from explain.worksheet import choices as read
    from explain.worksheet.recipe import Recipe

    return Recipe(
        method=None if choices.method is None else read.method(choices.method),
        divisors=() if choices.divisors is None else read.divisors(choices.divisors),
        up_to=choices.up_to,
        remainder=None if choices.remainder is None else read.remainder(choices.remainder),
        layout=None if choices.layout is None else read.layout(choices.layout),
        key=None if choices.key is None else read.key(choices.key),
        low_ink=choices.low_ink or None,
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
        rules=options.choices(),
    )


def _words(repeated: list[str] | None) -> tuple[str, ...]:
    return tuple(word for words in repeated or () for word in words.split(","))


def _kind_notes(order: "Order") -> list[str]:
    from explain.kinds import KINDS

    own_numbers = [
        f"'{kind}' has its own numbers, and does not keep to --divisors, --up-to or --remainder."
        for kind in order.kinds
        if order.limits_numbers and not KINDS[kind].takes_numbers
    ]
    return own_numbers + [
        f"'{kind}' is meant for year {years[0]}{f' to {years[-1]}' if len(years) > 1 else ''}, "
        f"not {year}, so it has the numbers of the nearest year."
        for kind in order.kinds
        for year in sorted({order.year_of(sheet) for sheet in range(order.variants)})
        if year not in (years := KINDS[kind].years)
    ]
