"""The worksheet form: from its fields to a recipe, and back."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, get_args

from werkzeug.datastructures import MultiDict

from explain.exercises.kind import LEVELS, YEARS, Letters
from explain.kinds import KINDS
from explain.language.norsk import Language
from explain.studio.faults import Fault, Faulty, blaming
from explain.worksheet import order as limits
from explain.worksheet.class_list import parse_class_list
from explain.worksheet.code_v1 import SEEDS, short_seed
from explain.worksheet.order import Order, Pupil
from explain.worksheet.recipe import MOST_SITUATIONS, Recipe
from verify.readings import HouseRules

Fields = MultiDict[str, str]

LETTERS: tuple[Letters, ...] = get_args(Letters)
OWN_FIELDS: Mapping[str, Mapping[str, str]] = {
    "share": {"gold": "17", "players": "4", "remainder": "0"},
    "how-many": {"gold": "14", "each": "3", "remainder": "2"},
    "which-cards": {"top": "6", "cards": "2 4 9"},
    "which-top": {"fit": "2 3", "misfit": "4"},
    "chain": {"first": "9", "cards": "2 3 6"},
    "bust-chance": {"cards": "7 J 5 Q"},
}
"""The kinds of situation that the form can add, with an example for each of their fields."""


class Wish(NamedTuple):
    """A form whose fields are in order. Its situations have yet to be checked."""

    recipe: Recipe
    pupils: tuple[Pupil, ...]
    shown: int
    """The number of the sheet to preview."""


def fields_of(order: Order, situations: Sequence[Mapping[str, object]] = ()) -> Fields:
    fields = Fields(
        {
            "year": str(order.year),
            "level": str(order.level or ""),
            "count": str(order.count),
            "variants": str(order.variants),
            "seed": str(short_seed(order.seed)),
            "letters": order.letters,
            "title": order.title,
            "swaps": " ".join(map(str, order.swaps)),
            "situations": _as_json(situations),
        }
    )
    fields.update({"kinds": order.kinds})
    return fields


def _as_json(situations: Sequence[Mapping[str, object]]) -> str:
    """TOML has dates, `nan` and `inf`, which reach the page as text."""
    return json.dumps(json.loads(json.dumps(list(situations), default=str), parse_constant=str))


def read_pupils(text: str) -> tuple[Pupil, ...]:
    with blaming("pupils"):
        return parse_class_list(text.encode()) if text.strip() else ()


def read(fields: Fields, language: Language, rules: HouseRules) -> Wish:
    """Raises `Faulty` with every field that is wrong."""
    faults: list[Fault] = []

    def number(name: str, low: int, high: int) -> int:
        typed = "".join(fields.get(name, "").split())
        if re.fullmatch("[0-9]{1,9}", typed) and low <= int(typed) <= high:
            return int(typed)
        faults.append(Fault(name, "range", {"low": low, "high": high}))
        return low

    try:
        pupils = read_pupils(fields.get("pupils", ""))
    except Faulty as error:
        pupils = ()
        faults += error.faults
    situations = _situations(fields)
    count = number("count", 0 if situations else 1, limits.MOST_COUNT)
    variants = len(pupils) or number("variants", 1, limits.MOST_SHEETS)
    swaps = map(
        int, re.findall("[0-9]{1,3}", f"{fields.get('swaps', '')} {fields.get('swapping', '')}")
    )
    recipe = Recipe(
        year=number("year", YEARS[0], YEARS[-1]),
        kinds=tuple(kind for kind in KINDS if kind in fields.getlist("kinds")),
        level=number("level", LEVELS[0], LEVELS[-1]) if fields.get("level") else None,
        count=count,
        variants=variants,
        seed=number("seed", 0, SEEDS - 1),
        title=fields.get("title") or None,
        language=language,
        letters=next((one for one in LETTERS if one == fields.get("letters")), None),
        swaps=tuple(swap for swap in swaps if 1 <= swap <= count),
        rules=rules.choices(),
        situations=situations,
    )
    shown = number("sheet", 1, limits.MOST_SHEETS) if fields.get("sheet") else 1
    for field, key, amount, most in (
        ("title", "title", len(recipe.plain_title()), limits.LONGEST_TITLE),
        ("count", "total", variants * (count + len(situations)), limits.MOST_EXERCISES),
        ("swaps", "swaps", len(recipe.swaps), limits.MOST_SWAPS),
        ("own", "situations", len(situations), MOST_SITUATIONS),
    ):
        if amount > most:
            faults.append(Fault(field, key, {"amount": amount, "most": most}))
    if faults:
        raise Faulty(*faults)
    return Wish(recipe, pupils, min(shown, variants))


def _situations(fields: Fields) -> tuple[Mapping[str, object], ...]:
    """Those that the page holds, and last the one that is being added."""
    try:
        situations: list[dict[str, Any]] = list(
            map(dict, json.loads(fields.get("situations", "[]")))
        )
    except (ValueError, TypeError, RecursionError):
        raise Faulty(Fault("own", "own.other")) from None
    if (kind := fields.get("adding", "")) in OWN_FIELDS:
        typed = {name: fields.get(f"own-{kind}-{name}", "").strip() for name in OWN_FIELDS[kind]}
        given = {name: _ungrouped(text) for name, text in typed.items() if text}
        situations.append({"kind": kind} | given)
    return tuple(situations)


def _ungrouped(text: str) -> str:
    """«1 000» is one number, while «2 4 9» is three cards."""
    return "".join(text.split()) if re.fullmatch(r"[0-9]{1,3}(\s[0-9]{3})+", text) else text
