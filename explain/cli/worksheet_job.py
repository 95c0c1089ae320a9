"""The work of `explain worksheet`, which runs in a worker under the limits.

Only plain values pass between the two processes. So the command never loads the kinds of exercise,
and the worker never loads the command line.
"""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from verify import budget
from verify.errors import BadInput, one_of
from verify.results import Json

if TYPE_CHECKING:
    from explain.worksheet.class_list import ClassList
    from explain.worksheet.order import Order
    from explain.worksheet.recipe import Recipe, RecipeFile

_FREE_BESIDE_CODE = {"title", "formats", "key", "low_ink", "layout"}
"""These change no exercise."""


class Request(NamedTuple):
    """The files are still bytes. They are parsed in the job, where the limits hold."""

    flags: Mapping[str, Any]
    """By the fields of `Recipe`, as they were typed."""
    recipe: tuple[Path, bytes] | None
    pupils: tuple[Path, bytes] | None
    choice: Mapping[str, Any]
    """By the fields of the class list's `Choice`."""
    code: str | None
    sheet: int | None
    published: str | None = None


class Made(NamedTuple):
    files: Mapping[str, bytes]
    notes: list[str]
    fields: Json
    """Of the command's JSON."""
    year: int
    file_patterns: tuple[str, ...]
    """The names that the files of any set may have."""


def read_and_make(request: Request) -> tuple[list[str], Made | BadInput]:
    """An error is returned, so that the account of the class list can be shown before it."""
    flags, file = _flags(request.flags), _read_recipe(request)
    read, lines = None, []
    try:
        if request.pupils:
            from explain.cli.class_list_account import account

            read = _read_list(request, *request.pupils, file.recipe.overridden_by(flags))
            lines = list(account(read, request.pupils[0]))
            if read.doubt and request.code is None:
                raise read.doubt.in_file(request.pupils[0])
        return lines, _make(request, flags, file, read)
    except BadInput as error:
        return lines, error


def _flags(typed: Mapping[str, Any]) -> "Recipe":
    from explain.worksheet import choices
    from explain.worksheet.recipe import Recipe

    readers: dict[str, Any] = {**choices.WORDS, "divisors": choices.divisors}
    given = {name: value for name, value in typed.items() if value is not None}
    return Recipe(**given | {name: readers[name](given[name]) for name in given if name in readers})


def _read_recipe(request: Request) -> "RecipeFile":
    from explain.worksheet.recipe import Recipe, RecipeFile, read_recipe

    if request.recipe is None:
        return RecipeFile(Recipe(), ())
    try:
        return read_recipe(request.recipe[1])
    except BadInput as error:
        raise error.in_file(request.recipe[0]) from None


def _read_list(request: Request, path: Path, data: bytes, asked: "Recipe") -> "ClassList":
    from explain.worksheet import class_list, code

    budget.checkpoint("the class list is being read")
    for role in request.choice["columns"].values():
        one_of("role", role, class_list.ROLES)
    choice = class_list.Choice(**request.choice)
    try:
        read = class_list.read(data, choice)
    except BadInput as error:
        raise error.in_file(path) from None
    version = asked.version_in_force() if request.code is None else code.version_of(request.code)
    if read.doubt and version == 1:
        return class_list.without_years_and_layouts(read, choice)
    return read


def _make(request: Request, flags: "Recipe", file: "RecipeFile", read: "ClassList | None") -> Made:
    from explain.worksheet import code, delivery, links
    from verify.games import answers_in

    asked, sheet = file.recipe.overridden_by(flags), request.sheet
    if request.code is None:
        pupils = read.pupils if read else ()
        asked = replace(asked, variants=flags.variants) if pupils else asked
        order, notes = asked.order(pupils), asked.notes(pupils)
    elif fixed := sorted(set(flags.chosen()) - _FREE_BESIDE_CODE):
        from verify.cli.screen import listing

        names = listing(name.replace("_", "-") for name in fixed)
        raise BadInput(f"A code already fixes the {names}. Leave out that, or --code.")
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
    if request.published is not None:
        order = replace(order, published=links.published_address(request.published), qr=True)
    formats = list(dict.fromkeys(one_of("format", f, delivery.FORMATS) for f in asked.formats))
    made = delivery.make(order, formats or ["html"], 1 if sheet is None else sheet)
    said = [*map(str, (*file.notes, *notes)), *_kind_notes(order), *made.notes]
    if "kahoot" in formats and order.variants > 1:
        said.append(
            f"Kahoot holds sheet {sheet or 1} of {order.variants}. --sheet N picks another."
        )
    fields = {
        "rules": answers_in(order.rules),
        "code": made.code or None,
        "sheets": order.variants,
        "exercises": order.count + len(order.situations),
        "pupils": sum(bool(pupil.name) for pupil in order.pupils),
        "class_list": read.to_json() if read else None,
    }
    return Made(made.files, said, fields, order.year, delivery.FILE_PATTERNS)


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
