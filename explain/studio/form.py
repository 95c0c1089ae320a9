"""Reads the worksheet form into a recipe, and fills it in from an order."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar, get_args

from werkzeug.datastructures import MultiDict

from explain.division.numbers import LARGEST
from explain.exercises.kind import LEVELS, YEARS, Letters
from explain.kinds import KINDS
from explain.language.norsk import LANGUAGES, Language
from explain.studio import typed_sums
from explain.studio.errors import FieldErrors, errors_at
from explain.worksheet import choices
from explain.worksheet.class_list import parse_class_list
from explain.worksheet.code import SEEDS, short_seed
from explain.worksheet.order import MOST_COUNT, MOST_SHEETS, VERSION, Order, Pupil
from explain.worksheet.recipe import (
    DEFAULT_YEAR,
    FIXED_BY_DIAGNOSTIC,
    MOST_SITUATIONS,
    Recipe,
    default_count,
)
from verify.errors import BadInput
from verify.readings import HouseRules

Fields = MultiDict[str, str]
Chosen = TypeVar("Chosen")

LETTERS: tuple[Letters, ...] = get_args(Letters)

HIDDEN = ("version", "sheet-code", "diagnostic")
"""These have no control of their own. A form with no `version` is from the first release."""
IN_ADDRESS = (
    *("year", "kinds", "level", "count", "variants", "seed", "letters", "swaps", "situations"),
    *("unnamed", "by-number", "sheet", "view"),
    *("method", "divisors", "up-to", "remainder", "layout", "key", "low-ink", "qr"),
    *HIDDEN,
)
"""The fields that go into the address, so that they outlast a reload."""
PRIVATE = ("title", "pupils")
"""These may hold names, so the address says only that they must be asked for again."""


class Submission(NamedTuple):
    """A form as it was sent, with the language and the house rules of its address."""

    fields: Fields
    language: Language
    rules: HouseRules
    published: str = ""


class SheetRequest(NamedTuple):
    """A form that has been read. The teacher's own situations have yet to be checked."""

    recipe: Recipe
    pupils: tuple[Pupil, ...]
    shown: int
    """The number of the sheet to preview."""
    key_by_number: bool
    published: str
    sheet_code: str
    """The code of the one sheet that the form was filled in from, if any."""
    qr: bool
    added: int
    """How many of the recipe's situations, at its end, are being added."""
    lines: tuple[int, ...]
    """The line of each of these, if they were typed as sums."""


def fields_of(order: Order, situations: Sequence[Mapping[str, object]] = ()) -> Fields:
    fields = Fields(
        {
            "year": str(order.year),
            "level": str(order.level or ""),
            "count": "" if order.diagnostic else str(order.count),
            "variants": str(order.variants),
            "seed": str(short_seed(order.seed)),
            "letters": order.letters,
            "title": order.title,
            "swaps": " ".join(map(str, order.swaps)),
            "situations": _as_json(situations),
            "by-number": "1" if order.key_by_number else "",
            "unnamed": without_names(order.pupils),
            "version": str(order.version),
            "method": order.method or "",
            "divisors": choices.divisors_text(order.numbers.divisors),
            "up-to": str(order.numbers.up_to or ""),
            "remainder": order.numbers.remainder or "",
            "layout": "" if order.layout == Order.layout else order.layout,
            "key": "" if order.key == Order.key else order.key,
            "low-ink": "1" if order.low_ink else "",
            "diagnostic": "1" if order.diagnostic else "",
            "sheet-code": order.alone.code if order.alone else "",
        }
    )
    fields.update({"kinds": order.kinds})
    return fields


def with_defaults(query: Fields, seed: int) -> Fields:
    """The form as an address describes it."""
    fields = fields_of(Order(DEFAULT_YEAR, seed=seed))
    fields["count"] = ""
    if "seed" in query:
        fields["version"] = "1"  # The first release wrote a seed in every address, and no version.
    # Only a link that the teacher chose to share has the title.
    for name in (*IN_ADDRESS, "title"):
        if name in query:
            fields.setlist(name, query.getlist(name))
    if unnamed := fields["unnamed"].split():
        fields["variants"] = str(len(unnamed))
    return fields


def without_names(pupils: Sequence[Pupil]) -> str:
    """All that decides each pupil's sheet, such as `2 3nn - 1.4.large`."""
    return " ".join(map(_as_word, pupils))


def _as_word(pupil: Pupil) -> str:
    first = f"{pupil.level or ''}{pupil.language or ''}" or "-"
    return f"{first}.{pupil.year or ''}.{pupil.layout or ''}".rstrip(".")


_UNNAMED = {
    _as_word(Pupil("", level, language, year, layout)): Pupil("", level, language, year, layout)
    for level in (None, *LEVELS)
    for language in (None, *LANGUAGES)
    for year in (None, *YEARS)
    for layout in (None, *choices.LAYOUTS)
}


def _as_json(situations: Sequence[Mapping[str, object]]) -> str:
    """TOML has dates, `nan` and `inf`, which reach the page as text."""
    return json.dumps(json.loads(json.dumps(list(situations), default=str), parse_constant=str))


def read_pupils(text: str, unnamed: str = "") -> tuple[Pupil, ...]:
    """Reads the class list. Without one, `unnamed` keeps the sheets of the list that was there."""
    if text.strip():
        return parse_class_list(text)
    return tuple(_UNNAMED.get(word, Pupil("")) for word in unnamed.split()[:MOST_SHEETS])


def read(submission: Submission) -> SheetRequest:
    """Raises `FieldErrors` with every field that is wrong."""
    fields = submission.fields
    errors: dict[str, BadInput] = {}

    def number(name: str, low: int, high: int) -> int:
        typed = "".join(fields.get(name, "").split())
        if re.fullmatch("[0-9]{1,9}", typed) and low <= int(typed) <= high:
            return int(typed)
        errors[name] = BadInput.because(
            "studio.range", "Write a whole number from {low} to {high}.", low=low, high=high
        )
        return low

    def choice(name: str, read_word: Callable[[str], Chosen]) -> Chosen | None:
        try:
            return read_word(fields[name]) if fields.get(name, "").strip() else None
        except BadInput as error:
            errors[name] = error
            return None

    try:
        pupils = read_pupils(fields.get("pupils", ""), fields.get("unnamed", ""))
    except BadInput as error:
        pupils, errors["pupils"] = (), error
    with errors_at("own"):
        held, (added, lines) = _held(fields), _added(fields)
        if len(situations := (*held, *added)) > MOST_SITUATIONS:
            raise BadInput.because(
                "recipe.situations", "A set has at most {most} situations.", most=MOST_SITUATIONS
            )
    kinds = tuple(kind for kind in KINDS if kind in fields.getlist("kinds"))
    layout = choice("layout", choices.layout)
    # An empty field asks for as many exercises as suit the layout.
    count = default_count(kinds, layout or Order.layout)
    if fields.get("count", "").strip():
        count = number("count", 0 if situations else 1, MOST_COUNT)
    variants = len(pupils) or number("variants", 1, MOST_SHEETS)
    swaps = map(
        int, re.findall("[0-9]{1,3}", f"{fields.get('swaps', '')} {fields.get('swapping', '')}")
    )
    recipe = Recipe(
        year=number("year", YEARS[0], YEARS[-1]),
        kinds=kinds,
        level=number("level", LEVELS[0], LEVELS[-1]) if fields.get("level") else None,
        count=count,
        variants=variants,
        seed=number("seed", 0, SEEDS - 1),
        title=fields.get("title") or None,
        language=submission.language,
        letters=next((one for one in LETTERS if one == fields.get("letters")), None),
        swaps=tuple(swap for swap in swaps if 1 <= swap <= count),
        rules=submission.rules.choices(),
        situations=situations,
        version=number("version", 1, VERSION) if fields.get("version") else 1,
        method=choice("method", choices.method),
        divisors=choice("divisors", choices.divisors) or (),
        up_to=number("up-to", 1, LARGEST) if fields.get("up-to", "").strip() else None,
        remainder=choice("remainder", choices.remainder),
        layout=layout,
        key=choice("key", choices.key),
        low_ink=bool(fields.get("low-ink")) or None,
    )
    if fields.get("diagnostic"):
        unchosen = {name: getattr(Recipe, name) for name in FIXED_BY_DIAGNOSTIC}
        recipe = replace(recipe, diagnostic=True, **unchosen)
        for name in unchosen:
            errors.pop(name.replace("_", "-"), None)
    shown = number("sheet", 1, MOST_SHEETS) if fields.get("sheet") else 1
    try:
        Recipe(title=recipe.title).order()
    except BadInput as error:
        errors["title"] = error
    if errors:
        raise FieldErrors(errors)
    by_number = bool(fields.get("by-number"))
    return SheetRequest(
        recipe,
        pupils,
        min(shown, variants),
        by_number,
        submission.published,
        fields.get("sheet-code", ""),
        bool(fields.get("qr")),
        len(added),
        lines,
    )


def _held(fields: Fields) -> list[dict[str, Any]]:
    """The situations that the page holds."""
    try:
        return list(map(dict, json.loads(fields.get("situations", "[]"))))
    except (ValueError, TypeError, RecursionError):
        raise BadInput.because("studio.situations", "The situations cannot be read.") from None


def _added(fields: Fields) -> tuple[list[dict[str, Any]], tuple[int, ...]]:
    """The sums that are being added and their lines, or one situation from a field a part."""
    if not (kind := KINDS.get(fields.get("adding", ""))) or not kind.form_fields:
        return [], ()
    if typed_sums.takes_sums(kind) and "own-sums" in fields:
        sums = typed_sums.read(fields["own-sums"])
        added = [{"kind": kind.id, "dividend": s.dividend, "divisor": s.divisor} for s in sums]
        return added, tuple(one.line for one in sums)
    typed = {name: fields.get(f"own-{kind.id}-{name}", "").strip() for name in kind.form_fields}
    return [
        {"kind": kind.id} | {name: _ungrouped(text) for name, text in typed.items() if text}
    ], ()


def _ungrouped(text: str) -> str:
    """Joins the digits of «1 000», which is one number, but not «2 4 9», which is three cards."""
    return "".join(text.split()) if re.fullmatch(r"[0-9]{1,3}(\s[0-9]{3})+", text) else text
