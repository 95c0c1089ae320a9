"""The work of `explain unit`, which runs in a worker under the limits."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from explain.resources import Language
from verify.errors import BadInput
from verify.results import Json


class Request(NamedTuple):
    source: tuple[Path, bytes] | None
    year: int | None
    language: Language | None
    rules: Mapping[str, Mapping[str, str]]
    seed: int
    formats: tuple[str, ...]
    lesson: int | None
    low_ink: bool


def read_and_make(request: Request) -> tuple[dict[str, bytes], Json, list[str]]:
    """The files, the fields of the command's JSON, and the notes."""
    from explain.unit import delivery
    from explain.unit.file import read_unit, shipped
    from explain.unit.sheets import draw
    from verify.games import answers_in, house_rules

    rules, notes = house_rules(request.rules), []
    if request.source is None:
        file = read_unit(shipped(request.year or 0, request.language or "nb"), rules)
    else:
        try:
            file = read_unit(request.source[1], rules)
        except BadInput as error:
            raise error.in_file(request.source[0]) from None
    unit = file.content
    for name in ("year", "language"):
        if (asked := getattr(request, name)) not in (None, own := getattr(unit, name)):
            raise BadInput(
                f"The unit's file has {name} {own}, not {asked}. Leave out --{name}, or the file."
            )
    if not file.decoded.is_utf8:
        notes.append(
            f"The unit was read as {file.decoded.encoding}, with the title {unit.title!r}. "
            "If a letter is wrong, save it as UTF-8."
        )
    drawn = draw(unit, request.seed, request.lesson, low_ink=request.low_ink)
    files, long_plans = delivery.make(drawn, request.formats)
    notes += [f"The plan of lesson {number} takes more than one page." for number in long_plans]
    sets = [made for taught in drawn.lessons for made in taught.sheets.values()]
    sheets = [sheet for made in (*sets, drawn.test) if made for sheet in made.sheets]
    fields = {
        "rules": answers_in(rules),
        "title": unit.title,
        "year": unit.year,
        "language": unit.language,
        "seed": request.seed,
        "weeks": unit.weeks,
        "lessons": len(drawn.lessons),
        "sheets": len(sheets),
        "exercises": sum(len(sheet.exercises) for sheet in sheets),
    }
    return files, fields, notes
