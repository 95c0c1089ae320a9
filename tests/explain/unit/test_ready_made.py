"""The units that come with Regelvakt."""

import json
import re
import tomllib
from functools import cache

import pytest

from explain.division.sums import is_true
from explain.document.blocks import Span, as_plain, walk
from explain.games import GAMES
from explain.language.norsk import LANGUAGES
from explain.unit import YEARS, delivery
from explain.unit.file import read_unit, shipped
from explain.unit.model import SHEETS, STAGES
from explain.unit.sheets import draw
from explain.worksheet import code
from explain.worksheet.generate import generate
from tests.explain.language.test_spelling import misspelt
from verify.games import house_rules


def unit_of(year, language="nb"):
    return read_unit(shipped(year, language)).content


@cache
def drawn_of(year):
    return draw(unit_of(year))


def sheets_of(drawn):
    sets = [made for taught in drawn.lessons for made in taught.sheets.values()]
    return [sheet for made in (*sets, drawn.test) for sheet in made.sheets]


def repeats(drawn):
    shown = [one for sheet in sheets_of(drawn) for one in (*sheet.examples, *sheet.exercises)]
    return len(shown) - len({(one.kind.id, json.dumps(one.given, sort_keys=True)) for one in shown})


@pytest.mark.parametrize("year", YEARS)
def test_a_unit_goes_from_objects_to_symbols_with_both_games(year):
    unit = unit_of(year)
    stages = [STAGES.index(lesson.stage) for lesson in unit.lessons]
    assert stages == sorted(stages)
    assert set(stages) == {0, 1, 2}
    assert unit.weeks in (2, 3)
    assert {lesson.game for lesson in unit.lessons} == {None, *GAMES}
    for lesson in unit.lessons:
        assert sum(step.minutes for step in lesson.steps) == 60
        assert all((lesson.aims, lesson.equipment, lesson.board, lesson.ask, lesson.watch))


@pytest.mark.parametrize("year", YEARS)
def test_the_two_languages_differ_in_words_alone(year):
    def without_words(language):
        document = tomllib.loads(shipped(year, language).read_text(encoding="utf-8"))
        unit = unit_of(year, language)
        choices = [
            {key: value for key, value in lesson.items() if key in ("sheets", "board", *SHEETS)}
            for lesson in document["lesson"]
        ]
        spans = (part.text for part in walk(unit.lessons) if isinstance(part, Span))
        return choices, document["test"], re.findall(r"\d+", " ".join(spans))

    assert without_words("nb") == without_words("nn")


@pytest.mark.parametrize("year", YEARS)
def test_no_exercise_or_example_comes_twice(year):
    assert repeats(drawn_of(year)) == 0


@pytest.mark.parametrize("year", YEARS)
def test_each_plan_is_one_page_and_names_the_pages_of_its_sheets(year):
    drawn = drawn_of(year)
    paged = delivery.pages(drawn)
    assert {len(part.pages) for part in paged["planer"].parts} == {1}
    feet = [part.footer for part in paged["elevark"].parts for _ in part.pages]
    for taught, plan in zip(drawn.lessons, paged["planer"].parts[1:], strict=False):
        words = "".join(part.text for part in walk(plan.pages) if isinstance(part, Span))
        firsts = map(int, re.findall(r"\(side (\d+)", words))
        for made, page in zip(taught.sheets.values(), firsts, strict=True):
            assert made.sheets[0].code in feet[page - 1]


@pytest.mark.parametrize("year", YEARS)
def test_every_equation_in_a_plan_is_true(year):
    spans = [part for part in walk(unit_of(year).lessons) if isinstance(part, Span)]
    equations = [span.text for span in spans if "=" in span.text and "__" not in span.text]
    assert len(equations) > 30
    assert [one for one in equations if not is_true(one)] == []


@pytest.mark.parametrize("year", [4, 6])
def test_the_test_has_no_sum_that_was_solved_on_the_board(year):
    drawn = drawn_of(year)
    asked = {one.kind.sum_in(one.given) for sheet in drawn.test.sheets for one in sheet.exercises}
    assert asked.isdisjoint(lesson.board.division for lesson in drawn.unit.lessons)


def test_each_version_of_the_test_in_year_8_has_every_form_at_every_level():
    for sheet in drawn_of(8).test.sheets:
        assert [one.given["form"] for one in sheet.exercises] == ["rules", "tree", "gcf", "lcm"] * 3


def test_a_lesson_keeps_to_its_forms():
    lesson = next(one for one in drawn_of(8).lessons if one.lesson.title == "Største felles faktor")
    sheets = [made.sheets[0] for made in lesson.sheets.values()]
    assert {one.given["form"] for s in sheets for one in (*s.examples, *s.exercises)} == {"gcf"}


def test_one_lesson_has_the_sheets_that_it_has_in_the_whole():
    (alone,), in_whole = draw(unit_of(6), only=2).lessons, drawn_of(6).lessons[1]
    assert [one.code for one in alone.sheets.values()] == [
        one.code for one in in_whole.sheets.values()
    ]


@pytest.mark.slow
@pytest.mark.parametrize("year", YEARS)
def test_each_sheets_code_gives_its_key(year):
    def key(sheet):
        return [(one.given, as_plain(one.wording.answer)) for one in sheet.exercises]

    for sheet in sheets_of(drawn_of(year)):
        assert key(generate(code.rebuild(sheet.code).order).sheets[0]) == key(sheet)


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
def test_the_units_are_spelt_right(language):
    units = [unit_of(year, language) for year in YEARS]
    texts = [part.text for part in walk(tuple(units)) if isinstance(part, Span)]
    titles = [one.title for unit in units for one in (unit, *unit.lessons)]
    assert misspelt(texts + titles, language) == []


@pytest.mark.full
@pytest.mark.parametrize("year", YEARS)
def test_no_seed_or_house_rule_runs_out_of_exercises(year):
    for seed in range(2, 6):
        assert repeats(draw(unit_of(year), seed)) == 0
    for game in GAMES.values():
        for question, readings in game.rules.readings.questions().items():
            for reading in readings:
                rules = house_rules({game.id: {question: reading}})
                if rules.changed:
                    assert repeats(draw(read_unit(shipped(year, "nb"), rules).content)) == 0
