from dataclasses import replace
from fractions import Fraction
from itertools import cycle, product
from math import ceil

import pytest

from explain.chance import Chance
from explain.division.kinds.decimal import DecimalDivision
from explain.division.kinds.divide import Divide
from explain.division.kinds.missing import Missing
from explain.division.kinds.picture import PictureDivision
from explain.division.kinds.story import Story
from explain.division.kinds.story_settings import SETTINGS
from explain.division.kinds.written import WrittenDivision
from explain.division.sums import require_true
from explain.document.blocks import as_plain
from explain.exercises.kind import LEVELS, ChosenNumbers, Context, Difficulty, Support
from explain.language.norsk import LANGUAGES
from verify.errors import BadInput, Disagreement

DIVIDE, WRITTEN, STORY, DECIMAL = Divide(), WrittenDivision(), Story(), DecimalDivision()
KINDS = [DIVIDE, WRITTEN, STORY, DECIMAL, PictureDivision(), Missing()]
each_kind = pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.id)


def drawn(kind, context, times):
    chance, difficulties = Chance(context), cycle(Difficulty)
    draws = (kind.draw(context, next(difficulties), chance) for _ in range(100 * times))
    return [given for given, _ in zip(filter(None, draws), range(times), strict=False)]


def expected(kind, given):
    if kind.id == "missing":
        n = range(1, 12_000)
        whole = ({"dividend": x, "divisor": x, "quotient": x} | given for x in n)
        return {
            "value": next(
                x
                for x, w in zip(n, whole, strict=True)
                if w["divisor"] * w["quotient"] + w["remainder"] == w["dividend"]
            )
        }
    exact = Fraction(given["dividend"]) / Fraction(given["divisor"])
    if kind.id == "decimal":
        return {"quotient": f"{float(exact):.10g}"}
    left = (exact - int(exact)) * given["divisor"]
    if kind.id == "story":
        return {"value": {"up": ceil(exact), "down": int(exact), "left": left}[given["asks"]]}
    return {"quotient": int(exact), "remainder": left}


@each_kind
def test_exercises_are_right_and_can_be_worded(kind):
    looks = cycle(product(Support, ("roomy", "compact", "large"), LANGUAGES))
    for year, level in product(kind.years, LEVELS):
        found = drawn(kind, Context(year, level), 6)
        assert len(found) == 6
        for place, given in enumerate(found):
            support, layout, language = next(looks)
            context = Context(year, level, support=support, layout=layout)
            answer = kind.solve(given, context)
            assert answer == expected(kind, given)
            kind.confirm(given, answer, context)
            wording = kind.word(given, answer, context, language, Chance(place))
            for text in (wording.answer, *wording.steps):
                require_true(text)
            assert wording.short_answer not in {mistake.answer for mistake in wording.mistakes}
            assert all(mistake.id for mistake in wording.mistakes)
            if wording.quick:
                texts = [option.text for option in wording.quick.options]
                assert 2 <= len(set(texts)) == len(texts) <= 4
                assert sum(option.correct for option in wording.quick.options) == 1


@each_kind
def test_a_wrong_answer_is_not_confirmed(kind):
    context = Context(kind.years[-1], 2)
    for given in drawn(kind, context, 8):
        for name, value in (answer := kind.solve(given, context)).items():
            wrong = f"{value}1" if isinstance(value, str) else value + 1
            with pytest.raises(Disagreement):
                kind.confirm(given, answer | {name: wrong}, context)


@each_kind
def test_the_teachers_numbers_hold(kind):
    for level in LEVELS:
        context = Context(kind.years[0], level, numbers=ChosenNumbers((3, 9), 90))
        sums = [kind.sum_in(given) for given in drawn(kind, context, 20)]
        assert {divisor for _, divisor in sums} == {3, 9}
        assert max(dividend for dividend, _ in sums) <= 90


def test_written_has_zeros_and_two_digit_divisors_at_the_top_level():
    found = drawn(WRITTEN, Context(6, 3), 20)
    assert any(given["divisor"] > 9 for given in found)
    assert any("0" in str(given["dividend"] // given["divisor"])[1:-1] for given in found)


def test_support_fades_but_level_1_keeps_things_to_count():
    given, answer = {"dividend": 24, "divisor": 4}, {"quotient": 6, "remainder": 0}

    def pictures(level):
        contexts = (Context(4, level, support=support) for support in Support)
        return [DIVIDE.word(given, answer, c, "nb", Chance(1)).picture for c in contexts]

    begun, frame, bare = pictures(2)
    assert len(begun.drawing.body) != len(frame.drawing.body)
    assert bare is None
    assert all(picture.drawing.body.count("coin") == 24 for picture in pictures(1))


@pytest.mark.parametrize("language", LANGUAGES)
def test_there_are_at_least_thirty_stories(language):
    told = set()
    for setting in SETTINGS:
        texts = STORY.texts_in(language).under(f"setting.{setting.id}")
        told.add(texts.plain("tell", dividend=17, divisor=5))
        for asks in setting.asks:
            assert texts.plain(asks).endswith("?")
            assert ", " in texts.plain("thing" if asks == "left" else "unit")
    assert len(told) == len(SETTINGS) >= 30


def test_own_sums_may_have_seven_digits_and_any_divisor():
    context = Context(5, 3)
    given = DIVIDE.read_situation({"dividend": 9_876_543, "divisor": 4321}, context)
    wording = DIVIDE.word(given, DIVIDE.solve(given, context), context, "nb", Chance(1))
    assert "".join(as_plain(wording.answer).split()) == "2285rest3058"
    with pytest.raises(BadInput):
        DIVIDE.read_situation({"dividend": 12, "divisor": 0}, context)


def test_own_decimals_take_a_comma_and_must_end():
    context = replace(Context(6, 3), support=Support.BEGUN)
    given = DECIMAL.read_situation({"dividend": "7,5", "divisor": 0.25}, context)
    assert DECIMAL.solve(given, context) == {"quotient": "30"}
    assert DECIMAL.word(given, {"quotient": "30"}, context, "nb", Chance(1)).short_answer == "30"
    with pytest.raises(BadInput, match="more than 4 decimals"):
        DECIMAL.read_situation({"dividend": 10, "divisor": 3}, context)
