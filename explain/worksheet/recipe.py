"""A recipe: a small TOML file with a teacher's choices, house rules and own situations."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any, NamedTuple, Self, get_args

import tomli_w

from explain.exercises.kind import LEVELS, YEARS, ChosenNumbers, Layout, Letters, Remainders
from explain.kinds import KINDS
from explain.language.norsk import parse_language
from explain.resources import TEMPLATES
from explain.worksheet import code_v1
from explain.worksheet.generate import context_for
from explain.worksheet.order import Key, Note, Order, Pupil, Situation
from verify import rulefile
from verify.errors import BadInput, one_of, quoted, require_range, unknown
from verify.games import GAMES, house_rules
from verify.tomlfile import normal, read_toml

DEFAULT_YEAR = 5
MOST_SITUATIONS = 100

_NUMBERS = ("year", "level", "count", "variants", "seed")
_WORDS = ("title", "language", "letters")
_LISTS = ("kinds", "formats")
_SWAPS, _SHEETS, _SITUATIONS = "swaps", "sheets", "situation"
_SINGULARS = {"kind": "kinds", "format": "formats", "situations": _SITUATIONS}
_KIND_BY_FIELD = {
    "gold": "share",
    "top": "which-cards",
    "position": "winning-move",
    "cards": "bust-chance",
}


@dataclass(frozen=True)
class Recipe:
    """Choices from a file or from flags. What is None or empty has not been chosen."""

    year: int | None = None
    kinds: tuple[str, ...] = ()
    level: int | None = None
    count: int | None = None
    variants: int | None = None
    seed: int | None = None
    title: str | None = None
    language: str | None = None
    letters: str | None = None
    formats: tuple[str, ...] = ()
    swaps: tuple[int, ...] = ()
    rules: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """The chosen readings, by game and then by question."""
    situations: tuple[Mapping[str, object], ...] = ()
    sheets: tuple[Pupil, ...] = ()
    """The class list that the recipe was saved with, without its names."""
    method: str | None = None
    divisors: tuple[int, ...] = ()
    up_to: int | None = None
    remainder: Remainders | None = None
    layout: Layout | None = None
    key: Key | None = None
    low_ink: bool | None = None

    def chosen(self) -> dict[str, Any]:
        values = {member.name: getattr(self, member.name) for member in fields(self)}
        return {name: value for name, value in values.items() if value not in (None, (), {})}

    def overridden_by(self, flags: "Recipe") -> Self:
        rules = {
            game: {**self.rules.get(game, {}), **flags.rules.get(game, {})}
            for game in {*self.rules, *flags.rules}
        }
        return replace(replace(self, **flags.chosen()), rules=rules)

    def saved(self, pupils: tuple[Pupil, ...]) -> Self:
        """Adds each pupil's level and language, which give the same sheets without the names."""
        return replace(self, sheets=_nameless(pupils), variants=len(pupils)) if pupils else self

    def notes(self, pupils: tuple[Pupil, ...] = ()) -> tuple[Note, ...]:
        """What will differ from the named sheets that this recipe was saved from."""
        if not self.sheets or _nameless(pupils) == self.sheets:
            return ()
        if pupils or not self._saved_sheets():
            note = Note.because(
                "note.other-class",
                "The recipe was saved for another class list or another number of sheets, "
                "so these sheets are not the same as those.",
            )
        else:
            note = Note.because(
                "note.no-names",
                "The recipe was saved with a class list, but names are never saved. The exercises "
                "are the same. For names, give the list again, in the same order, with --pupils.",
            )
        return (note,)

    def _saved_sheets(self) -> tuple[Pupil, ...]:
        return self.sheets if self.variants in (None, len(self.sheets)) else ()

    def order(self, pupils: tuple[Pupil, ...] = ()) -> Order:
        pupils = pupils or self._saved_sheets()
        named = {one_of("kind", normal(kind), KINDS) for kind in self.kinds}
        # The kinds take turns in this order, so a recipe's exercises depend on it.
        kinds = tuple(kind for kind in dict.fromkeys((*code_v1.KINDS, *KINDS)) if kind in named)
        first_year = max((KINDS[kind].years[0] for kind in kinds), default=DEFAULT_YEAR)
        chosen = self.chosen()
        order = Order(
            year=chosen.get("year", first_year),
            kinds=kinds,
            level=self.level,
            variants=chosen.get("variants", len(pupils) or 1),
            seed=chosen.get("seed", Order.seed),
            language=parse_language(chosen.get("language", Order.language)),
            letters=_letters(chosen.get("letters", Order.letters)),
            rules=house_rules(self.rules),
            title=self.plain_title(),
            pupils=pupils,
            count=1,
            version=2
            if {"method", "divisors", "up_to", "remainder", "layout"} & set(chosen)
            else 1,
            method=self.method,
            numbers=ChosenNumbers(self.divisors, self.up_to, self.remainder),
            layout=self.layout or Order.layout,
            key=self.key or Order.key,
            low_ink=bool(self.low_ink),
        )
        count = chosen.get("count", Order.count)
        return replace(order, count=count, swaps=self.swaps, situations=self.adopt(order))

    def plain_title(self) -> str:
        """The title on one line, without the characters that no file format can hold."""
        line = unicodedata.normalize("NFC", " ".join((self.title or "").split()))
        return "".join(c for c in line if unicodedata.category(c) not in ("Cc", "Cs", "Cn"))

    def adopt(self, order: Order) -> tuple[Situation, ...]:
        """The teacher's own situations, checked under the order's house rules."""
        adopted: list[Situation] = []
        for number, written in enumerate(self.situations, 1):
            try:
                if (situation := _adopt(written, order)) in adopted:
                    raise BadInput.because(
                        "recipe.repeated",
                        "It repeats number {number}. Remove it.",
                        number=adopted.index(situation) + 1,
                    )
            except BadInput as error:
                raise BadInput.because(
                    "recipe.situation",
                    "Situation {number} of the recipe: {cause}",
                    number=number,
                    cause=error,
                ) from None
            adopted.append(situation)
        return tuple(adopted)


def _nameless(pupils: tuple[Pupil, ...]) -> tuple[Pupil, ...]:
    return tuple(pupil._replace(name="") for pupil in pupils)


def _letters(word: str) -> Letters:
    choices: tuple[Letters, ...] = get_args(Letters)
    by_folded = {letters.casefold(): letters for letters in choices}
    if word.casefold() not in by_folded:
        raise unknown("set of letters", word, choices)
    return by_folded[word.casefold()]


def _adopt(written: Mapping[str, object], order: Order) -> Situation:
    given = {normal(key): value for key, value in written.items()}
    implied = next((kind for key, kind in _KIND_BY_FIELD.items() if key in given), None)
    if (name := given.pop("kind", implied)) is None:
        raise BadInput.because(
            "recipe.no-kind", 'It does not say what kind it is. Add a line such as kind = "share".'
        )
    kind = KINDS[one_of("kind", normal(str(name)), KINDS)]
    return Situation(kind.id, kind.read_situation(given, context_for(kind, order, LEVELS[-1])))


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
    tables = dict(chosen.pop("rules", {}))
    if situations := chosen.pop("situations", ()):
        tables[_SITUATIONS] = situations
    return tomli_w.dumps({"version": rulefile.VERSION} | chosen | tables)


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
        key = _SINGULARS.get(name := normal(written), name)
        if key in values:
            raise BadInput.because("recipe.twice", "'{word}' is given twice. Keep one.", word=key)
        if key in _NUMBERS:
            values[key] = _whole_number(key, value)
        elif key in _WORDS:
            values[key] = _text(key, value)
        elif key in _LISTS:
            words = value if isinstance(value, list) else _text(key, value).split(",")
            values[key] = tuple(_text(key, word) for word in words)
        elif key == _SWAPS:
            numbers = value if isinstance(value, list) else [value]
            values[key] = tuple(_whole_number(key, number) for number in numbers)
        elif key == _SHEETS:
            values[key] = _sheets(value)
        elif key == _SITUATIONS:
            values["situations"] = _situations(value)
        elif rulefile.is_rule_key(key):
            house_rules[written] = value
        else:
            keys = ("version", *_NUMBERS, *_WORDS, *_LISTS, _SWAPS, _SHEETS, _SITUATIONS, *GAMES)
            raise unknown("key", written, keys)
    if not document:
        raise BadInput.because(
            "recipe.empty", "The recipe is empty. Start from one that `explain recipe` writes."
        )
    return Recipe(**values, rules=rulefile.choices_in(house_rules))


def _whole_number(key: str, value: object) -> int:
    try:
        return int(str(value).strip().removesuffix(".0"))
    except ValueError:
        raise BadInput.because(
            "recipe.number",
            "'{word}' must be a whole number, not {value}. Write {word} = 3.",
            word=key,
            value=quoted(str(value)),
        ) from None


def _text(key: str, value: object) -> str:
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
        isinstance(sheet, dict) and set(sheet) <= {"level", "language"} for sheet in value
    ):
        raise BadInput.because(
            "recipe.sheets",
            """'sheets' lists each sheet, as in sheets = [{{level = 2, language = "nn"}}, {{}}]. """
            "For a number of different sheets, write variants = 28.",
        )
    sheets = []
    for sheet in value:
        level = _whole_number("level", sheet["level"]) if "level" in sheet else None
        if level is not None:
            require_range("'level'", level, LEVELS[0], LEVELS[-1])
        language = _text("language", sheet.get("language", ""))
        sheets.append(Pupil("", level, parse_language(language) if language else None))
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
