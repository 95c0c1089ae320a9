"""Reads and writes a recipe's file."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import tomli_w

from explain.exercises.kind import LEVELS, YEARS
from explain.language.norsk import parse_language
from explain.resources import TEMPLATES
from explain.worksheet import choices
from explain.worksheet.order import VERSION, Note, Pupil
from explain.worksheet.recipe.model import Recipe
from verify import rulefile
from verify.errors import BadInput, quoted, require_range, shortened, unknown
from verify.games import GAMES
from verify.tomlfile import normal, read_toml

MOST_SITUATIONS = 100

_NUMBERS = ("year", "level", "count", "variants", "seed", "up-to")
_WORDS = ("title", "language", "letters")
_SWITCHES = ("low-ink", "diagnostic")
_LISTS = ("kinds", "formats")
_SWAPS, _SHEETS, _SITUATIONS, _DIVISORS = "swaps", "sheets", "situation", "divisors"
_KEYS = (
    *("version", *_NUMBERS, *_WORDS, *choices.WORDS, *_SWITCHES, *_LISTS),
    *(_DIVISORS, _SWAPS, _SHEETS, _SITUATIONS),
)
_OTHER_FORMS = {
    "kind": "kinds",
    "format": "formats",
    "situations": _SITUATIONS,
    "divisor": _DIVISORS,
}


def shipped(year: int) -> Path:
    require_range("--year", year, YEARS[0], YEARS[-1])
    return TEMPLATES / "recipes" / f"trinn-{year}.toml"


def to_toml(recipe: Recipe) -> str:
    chosen = recipe.chosen()
    if "title" in chosen:
        chosen["title"] = recipe.plain_title()
    if recipe.sheets:
        chosen[_SHEETS] = [
            {key: value for key, value in sheet._asdict().items() if value}
            for sheet in recipe.sheets
        ]
    if recipe.divisors:
        chosen[_DIVISORS] = choices.divisors_text(recipe.divisors)
    chosen.pop("version", None)
    tables = dict(chosen.pop("rules", {}))
    if situations := chosen.pop("situations", ()):
        tables[_SITUATIONS] = situations
    keys = {name.replace("_", "-"): value for name, value in chosen.items()}
    return tomli_w.dumps({"version": recipe.version_in_force()} | keys | tables)


class RecipeFile(NamedTuple):
    recipe: Recipe
    notes: tuple[Note, ...]
    """If the file is not UTF-8, a note gives its encoding and the title as it was read."""


def read_recipe(source: bytes | Path) -> RecipeFile:
    file = read_toml(source, recipe_in)
    if file.decoded.is_utf8:
        return RecipeFile(file.content, ())
    title = file.content.plain_title()
    note = Note.because(
        "note.encoding",
        "The recipe was read as {encoding}"
        + (", with the title {title!r}" if title else "")
        + ". If a letter is wrong, save it as UTF-8.",
        encoding=file.decoded.encoding,
        title=title,
    )
    return RecipeFile(file.content, (note,))


def recipe_in(document: dict[str, Any]) -> Recipe:
    values: dict[str, Any] = {}
    house_rules: dict[str, Any] = {}
    for written, value in document.items():
        key = _OTHER_FORMS.get(name := normal(written), name)
        if key == "remainder" and _is_reading(key, value):
            key = ""
        if key in values:
            raise BadInput.because("recipe.twice", "'{word}' is given twice. Keep one.", word=key)
        if key == "version":
            values[key] = _version(value)
        elif key in _NUMBERS:
            values[key] = whole_number_in(key, value)
        elif key in _WORDS:
            values[key] = text_in(key, value)
        elif key in choices.WORDS:
            values[key] = choices.WORDS[key](text_in(key, value))
        elif key in _SWITCHES:
            values[key] = _switch(key, value)
        elif key == _DIVISORS:
            values[key] = _divisors(value if isinstance(value, list) else [value])
        elif key in _LISTS:
            words = value if isinstance(value, list) else text_in(key, value).split(",")
            values[key] = tuple(text_in(key, word) for word in words)
        elif key == _SWAPS:
            numbers = value if isinstance(value, list) else [value]
            values[key] = tuple(whole_number_in(key, number) for number in numbers)
        elif key == _SHEETS:
            values[key] = _sheets(value)
        elif key == _SITUATIONS:
            values["situations"] = _situations(value)
        elif rulefile.is_rule_key(name):
            house_rules[written] = value
        else:
            raise unknown("key", written, (*_KEYS, *GAMES))
    if not document:
        raise BadInput.because(
            "recipe.empty", "The recipe is empty. Start from one that `explain recipe` writes."
        )
    values.setdefault("version", 1)
    named = {key.replace("-", "_"): value for key, value in values.items()}
    return Recipe(**named, rules=rulefile.choices_in(house_rules))


def _is_reading(question: str, value: object) -> bool:
    """A house rule has the same key as a recipe's `remainder`, and may have lost its table."""
    readings = (game.readings.questions().get(question, ()) for game in GAMES.values())
    return any(normal(str(value)) in of_game for of_game in readings)


def _version(value: object) -> int:
    if str(value) not in map(str, range(1, VERSION + 1)):
        raise BadInput.because(
            "toml.version",
            "This release reads recipes up to version {known}, not {version}. "
            "Upgrade Regelvakt, or write version = {known}.",
            known=VERSION,
            version=shortened(repr(value)),
        )
    return int(str(value))


def _divisors(listed: list[object]) -> tuple[int, ...]:
    return choices.divisors(",".join(str(one).removesuffix(".0") for one in listed))


def _switch(key: str, value: object) -> bool:
    words = {"true": True, "ja": True, "yes": True, "false": False, "nei": False, "no": False}
    if (word := normal(str(value))) not in words:
        raise BadInput.because(
            "recipe.switch",
            "'{word}' must be true or false, not {value}.",
            word=key,
            value=quoted(str(value)),
        )
    return words[word]


def whole_number_in(key: str, value: object) -> int:
    try:
        return int(str(value).strip().removesuffix(".0"))
    except ValueError:
        raise BadInput.because(
            "recipe.number",
            "'{word}' must be a whole number, not {value}. Write {word} = 3.",
            word=key,
            value=quoted(str(value)),
        ) from None


def text_in(key: str, value: object) -> str:
    if not isinstance(value, str):
        raise BadInput.because(
            "recipe.text",
            "'{word}' must be text in quotes, not {value}.",
            word=key,
            value=quoted(str(value)),
        )
    return value.strip()


def _sheets(value: object) -> tuple[Pupil, ...]:
    if not isinstance(value, list) or not all(
        isinstance(sheet, dict) and set(sheet) <= set(Pupil._fields[1:]) for sheet in value
    ):
        raise BadInput.because(
            "recipe.sheets",
            """'sheets' lists each sheet, as in sheets = [{{level = 2, language = "nn"}}, {{}}]. """
            "For a number of different sheets, write variants = 28.",
        )
    sheets = []
    for sheet in value:
        level = whole_number_in("level", sheet["level"]) if "level" in sheet else None
        if level is not None:
            require_range("'level'", level, LEVELS[0], LEVELS[-1])
        language = text_in("language", sheet.get("language", ""))
        year = whole_number_in("year", sheet["year"]) if "year" in sheet else None
        if year is not None:
            require_range("'year'", year, YEARS[0], YEARS[-1])
        layout = choices.layout(text_in("layout", sheet["layout"])) if "layout" in sheet else None
        sheets.append(
            Pupil("", level, parse_language(language) if language else None, year, layout)
        )
    return tuple(sheets)


def _situations(value: object) -> tuple[Mapping[str, object], ...]:
    tables: list[Any] = value if isinstance(value, list) else [value]
    if not all(isinstance(table, dict) for table in tables):
        raise BadInput.because(
            "recipe.not-table",
            "Start each situation with a line [[situation]], and then lines such as gold = 9 and "
            "players = 4.",
        )
    if len(tables) > MOST_SITUATIONS:
        raise BadInput.because(
            "recipe.situations",
            "A recipe has at most {most} situations. Split it in two.",
            most=MOST_SITUATIONS,
        )
    return tuple(tables)
