"""Reads a unit's file, and says where in it a fault is."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from explain.document.blocks import Rich, as_plain
from explain.exercises import curriculum
from explain.exercises.kind import YEARS as SCHOOL_YEARS
from explain.games import GAMES
from explain.kinds import KINDS
from explain.language.norsk import Language, parse_language
from explain.resources import TEMPLATES
from explain.unit import YEARS
from explain.unit.board import board
from explain.unit.model import (
    EXIT_TICKET,
    HOMEWORK,
    LEVEL_SHEETS,
    SHEETS,
    STAGES,
    TEST,
    Lesson,
    Step,
    Unit,
    Wanted,
)
from explain.unit.sums import Filler
from explain.worksheet.order import VERSION as RECIPE_VERSION
from explain.worksheet.recipe import Recipe, recipe_in
from explain.worksheet.recipe.file import text_in, whole_number_in
from verify.errors import BadInput, one_of, require_range, shortened, unknown
from verify.readings import STANDARD_RULES, HouseRules
from verify.tomlfile import TomlFile, normal, read_toml

VERSION = 1
MOST_LESSONS = 20

_UNIT_KEYS = ("version", "title", "year", "language", "about", "lessons-a-week", "lesson", TEST)
_LESSON_KEYS = (
    *("title", "stage", "game", "goal", "aims", "equipment", "board", "steps", "ask", "watch"),
    *("support", "stretch", "sheets", *SHEETS),
)
_SHEET_KEYS = (
    *("kinds", "forms", "count", "level", "year", "layout", "letters"),
    *("method", "divisors", "up-to", "remainder"),
)
_USUAL: Mapping[str, Mapping[str, int]] = {
    **{name: {"level": level, "count": 6} for level, name in enumerate(LEVEL_SHEETS, 1)},
    EXIT_TICKET: {"count": 2},
    HOMEWORK: {"count": 4},
}
_LONGEST_TITLE, _LONGEST_TEXT, _MOST_ITEMS, _MOST_EXERCISES, _MOST_TESTS = 70, 700, 12, 40, 4


def shipped(year: int, language: Language) -> Path:
    if year not in YEARS:
        raise BadInput.because(
            "unit.year",
            "There is no unit for year {year}. Choose from: {years}.",
            year=year,
            years=", ".join(map(str, YEARS)),
        )
    return TEMPLATES / "units" / language / f"trinn-{year}.toml"


def read_unit(source: bytes | Path, rules: HouseRules = STANDARD_RULES) -> TomlFile[Unit]:
    return read_toml(source, partial(_unit_in, rules))


@contextmanager
def within(key: str, lesson: int = 0) -> Iterator[None]:
    """Names the key, and the lesson if there is one, in front of an error."""
    try:
        yield
    except BadInput as error:
        raise BadInput.because(
            "unit.within",
            ("Lesson {lesson}, " if lesson else "") + "'{word}': {cause}",
            lesson=lesson,
            word=key,
            cause=error,
        ) from None


def _unit_in(rules: HouseRules, document: dict[str, Any]) -> Unit:
    # A later version may have other keys, so this is told before they are refused.
    version = next((value for key, value in document.items() if normal(key) == "version"), VERSION)
    if str(version).strip().removesuffix(".0") != str(VERSION):
        raise BadInput.because(
            "unit.version",
            "This release reads units of version {known}, not {version}. If this is a worksheet's "
            "recipe, give it to `explain worksheet`. Otherwise upgrade Regelvakt.",
            known=VERSION,
            version=shortened(repr(version)),
        )
    table = _table(document, _UNIT_KEYS, ("version", "title", "year", "language", "lesson", TEST))
    year = whole_number_in("year", table["year"])
    require_range("'year'", year, SCHOOL_YEARS[0], SCHOOL_YEARS[-1])
    language = parse_language(text_in("language", table["language"]))
    a_week = whole_number_in("lessons-a-week", table.get("lessons-a-week", 3))
    require_range("'lessons-a-week'", a_week, 1, 10)
    reader = _Reader(year, language, rules)
    with within("lesson"):
        tables = _items(table["lesson"], MOST_LESSONS, least=1)
    lessons = tuple(reader.lesson(number, one) for number, one in enumerate(tables, 1))
    with within("about"):
        about = _filled(Filler(language, {}), table.get("about", ""))
    with within("title"):
        title = _title(table["title"], language)
    with within(TEST):
        test = reader.wanted(_table(table[TEST], (*_SHEET_KEYS, "variants")))
        require_range("'variants'", test.order.variants, 1, _MOST_TESTS)
    return Unit(title, year, language, rules, about, a_week, lessons, test)


class _Reader:
    def __init__(self, year: int, language: Language, rules: HouseRules) -> None:
        self.year, self.language, self.rules = year, language, rules

    def lesson(self, number: int, written: object) -> Lesson:
        with within("[[lesson]]", number):
            table = _table(written, _LESSON_KEYS, ("title", "stage", "goal", "steps", "sheets"))

        def read(key: str, how: Any, default: object = "") -> Any:
            with within(key, number):
                return how(table.get(key, default))

        game = read("game", lambda word: one_of("game", _line(word), GAMES) if word else None)
        filled = partial(_filled, Filler(self.language, self._facts(game)))
        shared = read("sheets", partial(_table, keys=_SHEET_KEYS))

        def sheet(name: str, own: object) -> Wanted:
            # The lesson's count is not meant for its homework and exit ticket.
            usual = dict(_USUAL[name])
            if name in LEVEL_SHEETS and "count" in shared:
                usual["count"] = shared["count"]
            return self.wanted({**shared, **usual, **_table(own, _SHEET_KEYS)})

        read("sheets", lambda _: self.wanted(shared))
        return Lesson(
            number=number,
            title=read("title", partial(_title, language=self.language)),
            stage=read("stage", lambda word: one_of("stage", _line(word), STAGES)),
            game=game,
            goal=read("goal", filled),
            aims=read("aims", lambda codes: tuple(map(_aim, _items(codes))), []),
            equipment=read("equipment", filled),
            board=read("board", lambda line: board(_line(line), self.language) if line else None),
            steps=read("steps", lambda all: tuple(_step(filled, one) for one in _items(all))),
            ask=read("ask", lambda texts: tuple(map(filled, _items(texts))), []),
            watch=read("watch", lambda texts: tuple(map(filled, _items(texts))), []),
            support=read("support", filled),
            stretch=read("stretch", filled),
            sheets={name: read(name, partial(sheet, name), {}) for name in SHEETS},
        )

    def _facts(self, name: str | None) -> Mapping[str, object]:
        if name is None or (plan := GAMES[name].lesson) is None:
            return {}
        return plan(self.rules[GAMES[name].rules.readings], self.language).facts

    def wanted(self, table: Mapping[str, Any]) -> Wanted:
        """A sheet's keys are a recipe's, and are read as one."""
        choices = {key: value for key, value in table.items() if key != "forms"}
        recipe = recipe_in({"version": RECIPE_VERSION, "year": self.year} | choices)
        order = replace(replace(recipe, language=self.language).order(), rules=self.rules)
        require_range("'count'", order.count, 1, _MOST_EXERCISES)
        known = [form for kind in KINDS.values() for form in kind.forms]
        forms = tuple(one_of("form", _line(form), known) for form in _items(table.get("forms", [])))
        return Wanted(order, forms)


def _table(written: object, keys: Sequence[str], needed: Sequence[str] = ()) -> dict[str, Any]:
    if not isinstance(written, dict):
        raise BadInput.because(
            "unit.table", 'It must be a table, as in sheets = {{ kinds = ["divide"], count = 6 }}.'
        )
    table: dict[str, Any] = {}
    for name, value in written.items():
        if (key := normal(name)) not in keys:
            raise unknown("key", name, keys)
        if key in table:
            raise BadInput.because("recipe.twice", "'{word}' is given twice. Keep one.", word=key)
        table[key] = value
    if missing := [key for key in needed if key not in table]:
        raise BadInput.because(
            "unit.missing",
            "'{word}' is missing. Compare with a unit that `explain unit --save` writes.",
            word=missing[0],
        )
    return table


def _items(written: object, most: int = _MOST_ITEMS, least: int = 0) -> list[Any]:
    """One item may stand without its brackets."""
    items = written if isinstance(written, list) else [written]
    if not least <= len(items) <= most:
        raise BadInput.because(
            "unit.items",
            "There must be from {least} to {most}, not {amount}.",
            least=least,
            most=most,
            amount=len(items),
        )
    return items


def _line(written: object, longest: int = _LONGEST_TEXT) -> str:
    if not isinstance(written, str):
        raise BadInput.because(
            "unit.text", "{text} must be text in quotes.", text=shortened(str(written))
        )
    if len(line := Recipe(title=written).plain_title()) > longest:
        raise BadInput.because(
            "unit.long",
            "{text!r} has {amount} characters. Keep it to {most}.",
            text=shortened(line, 30),
            amount=len(line),
            most=longest,
        )
    return line


def _filled(filler: Filler, written: object) -> Rich:
    return filler.fill(_line(written))


def _title(written: object, language: Language) -> str:
    if not (title := as_plain(Filler(language, {}).fill(_line(written, _LONGEST_TITLE)))):
        raise BadInput.because("unit.no-title", "It is empty. Write a title.")
    return title


def _aim(written: object) -> str:
    if (code := _line(written).upper()) not in curriculum.YEAR_OF_AIM:
        raise unknown("aim", code, curriculum.YEAR_OF_AIM)
    return code


def _step(filled: Any, written: object) -> Step:
    if not (found := re.fullmatch(r"(\d{1,3}) ?min\w*\.?:? (.+)", _line(written), re.IGNORECASE)):
        raise BadInput.because(
            "unit.step",
            'A step begins with its minutes, as in "10 min: Del ut brikkene.", and {text!r} '
            "does not.",
            text=shortened(str(written), 30),
        )
    return Step(int(found[1]), filled(found[2]))
