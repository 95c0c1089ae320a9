import json
from dataclasses import replace
from hashlib import sha256
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from explain.document.blocks import as_plain, walk
from explain.exercises.kind import LEVELS, YEARS
from explain.kinds import KINDS, mix
from explain.worksheet import code
from explain.worksheet.code import v1 as code_v1
from explain.worksheet.generate import generate
from explain.worksheet.order import Order, Pupil, Situation
from explain.worksheet.pages import SHEETS, handouts
from tests.sweeps import each_once
from tests.verify.delkonge import strategies as delkonge
from tests.verify.kongens_gull import strategies as gull
from verify.errors import BadInput, Disagreement
from verify.readings import HouseRules

PINNED = json.loads(Path(__file__).with_name("pinned_codes.json").read_text())

orders = st.builds(
    Order,
    version=st.sampled_from([1, 2]),
    year=st.sampled_from(YEARS),
    kinds=st.sets(st.sampled_from(code_v1.KINDS), max_size=3).map(
        lambda chosen: tuple(kind for kind in KINDS if kind in chosen)
    ),
    level=st.sampled_from([None, *LEVELS]),
    count=st.integers(1, 6),
    variants=st.integers(1, 2),
    seed=st.integers(0, code_v1.SEEDS - 1),
    language=st.sampled_from(["nb", "nn"]),
    letters=st.sampled_from(["AJQK", "EKnDK"]),
    rules=st.builds(HouseRules.of, delkonge.readings, gull.readings),
)


def situations(class_set):
    return [[(e.kind.id, e.given, e.answer) for e in sheet.exercises] for sheet in class_set.sheets]


def digest(class_set):
    return sha256(json.dumps(situations(class_set), sort_keys=True).encode()).hexdigest()[:16]


def assert_fit_for_a_class(class_set):
    sheets = situations(class_set)
    examples = [(s.example.kind.id, s.example.given, s.example.answer) for s in class_set.sheets]
    for sheet in sheets:
        assert len({json.dumps(one, sort_keys=True) for one in sheet}) == class_set.order.count
        assert not any(example in sheet for example in examples)
    for left, right in pairwise(sheets):
        for (kind, _, answer), (other_kind, _, other_answer) in zip(left, right, strict=True):
            assert kind == other_kind and answer != other_answer


@settings(max_examples=80)
@given(orders)
def test_any_order_gives_a_set_or_names_the_level_that_a_house_rule_removes(order):
    try:
        class_set = generate(order)
    except BadInput as error:
        assert f"has no level {order.level} here" in str(error)
        assert order.rules.changed
        return
    assert_fit_for_a_class(class_set)
    text = " ".join(
        part.text for part in walk(handouts(class_set)[SHEETS]) if hasattr(part, "style")
    )
    assert not set(text) & set("÷×{}")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "year", "level"),
    each_once(
        (
            (kind.id, year, level)
            for kind in KINDS.values()
            for year in sorted({kind.years[0], kind.years[-1]})
            for level in LEVELS
        ),
        rest="full",
    ),
)
def test_every_kind_and_level_fills_a_class(kind, year, level):
    assert_fit_for_a_class(generate(Order(year, (kind,), level, count=12, variants=30)))


@pytest.mark.parametrize("year", YEARS)
def test_a_year_alone_gives_a_mix_that_starts_easy(year):
    exercises = generate(Order(year)).sheets[0].exercises
    assert [exercise.level for exercise in exercises] == [1] * 4 + [2] * 4 + [3] * 4
    assert {exercise.kind.id for exercise in exercises} == set(mix(year, 2))
    assert all(year in exercise.kind.years for exercise in exercises)


@pytest.mark.parametrize(("sheet_code", "expected"), PINNED.items())
def test_codes_keep_their_meaning(sheet_code, expected):
    """Teachers have these on paper. If this fails, undo the change or add a version."""
    assert digest(generate(code.decode(sheet_code))) == expected


def test_every_kind_is_pinned():
    assert {kind for text in PINNED for kind in code.decode(text).kinds} == set(KINDS)


@given(orders, st.integers(1, 200), st.integers(1, 60))
def test_code_holds_the_whole_order(order, count, variants):
    order = replace(order, count=count, variants=variants)
    text = code.encode(order)
    assert code.decode(text) == code.decode(text.lower().replace("-", " ")) == order
    assert order.version > 1 or len(text) <= 23


def test_a_swap_changes_that_exercise_alone_and_the_code_remembers_it():
    order = Order(4, count=5, variants=3)
    swapped = replace(order, swaps=(2, 5, 2))
    class_set = generate(swapped)
    assert_fit_for_a_class(class_set)
    for before, after in zip(situations(generate(order)), situations(class_set), strict=True):
        assert [i for i in range(5) if before[i] != after[i]] == [1, 4]
    assert code.decode(class_set.code) == swapped


def test_mistyped_code_is_refused():
    text = code.encode(Order(4))
    for place in (i for i, character in enumerate(text) if character not in "-7"):
        with pytest.raises(BadInput, match="wrong or missing"):
            code.decode(f"{text[:place]}7{text[place + 1 :]}")


def test_names_are_no_part_of_a_code_but_levels_and_situations_must_be_given_again():
    plain = Order(4, variants=2)
    assert code.encode(replace(plain, pupils=(Pupil("Åse"), Pupil("Per")))) == code.encode(plain)
    pupils = (Pupil("Åse", 3, "nn"), Pupil("Per"))
    own = (Situation("share", {"gold": 9, "remainder": 0, "players": 4}),)
    order = replace(plain, pupils=pupils, situations=own)
    assert code.decode(code.encode(order), pupils, lambda _: own) == order
    with pytest.raises(BadInput, match="Give the same"):
        code.decode(code.encode(order), pupils)


def test_language_and_letters_change_only_the_words():
    order = Order(6, count=4)
    bokmal, nynorsk = generate(order), generate(replace(order, language="nn", letters="EKnDK"))
    assert situations(bokmal) == situations(nynorsk)
    prompts = [
        [as_plain(e.wording.prompt) for e in s.sheets[0].exercises] for s in (bokmal, nynorsk)
    ]
    assert prompts[0] != prompts[1]


def test_a_wrong_answer_is_never_printed(monkeypatch):
    monkeypatch.setattr(
        KINDS["share"], "solve", lambda given, context: {"each": 99, "remainder": 0}
    )
    with pytest.raises(Disagreement):
        generate(Order(4, ("share",), count=1))


def test_count_past_the_pool_is_refused_by_name():
    with pytest.raises(BadInput, match=r"'share' at level 1 .* Lower --count"):
        generate(Order(3, ("share",), 1, count=200))
