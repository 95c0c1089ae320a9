import pickle
from io import BytesIO

import pytest
from openpyxl import load_workbook

from explain.exercises.wording import Option, Quick
from explain.kinds import KINDS
from explain.language.errors import in_norwegian
from explain.language.norsk import LANGUAGES
from explain.worksheet import delivery
from explain.worksheet.formats.quiz import kahoot
from explain.worksheet.generate import generate
from explain.worksheet.order import Order
from tests.explain.worksheet.formats.sets import (
    AWKWARD,
    SHORT_OPTIONS,
    awkward,
    class_set,
    every_kind,
    exercise,
)


def table(made):
    return load_workbook(BytesIO(kahoot.export(made).files["kahoot.xlsx"])).active


@pytest.mark.parametrize("make", [awkward, every_kind])
def test_each_row_is_a_question_of_the_first_sheet_with_its_right_answer(make):
    made = make()
    sheet = table(made)
    starts = [cell.value.split()[0] for cell in sheet["B8:H8"][0]]
    assert starts == ["Question", *["Answer"] * 4, "Time", "Correct"]
    quicks = [one.wording.quick for one in made.sheets[0].exercises if one.wording.quick]
    rows = sheet.iter_rows(min_row=9, min_col=2, values_only=True)
    for quick, (question, *answers, seconds, right) in zip(quicks, rows, strict=True):
        assert question == quick.question
        assert sorted(filter(None, answers)) == sorted(one.text for one in quick.options)
        assert [answers[int(right) - 1]] == [one.text for one in quick.options if one.correct]
        assert seconds in (5, 10, 20, 30, 60, 90, 120, 240)


def test_no_cell_is_a_formula():
    sheet = table(awkward())
    assert AWKWARD in sheet["B2"].value
    assert {cell.data_type for row in sheet for cell in row} == {"s", "n"}


@pytest.mark.parametrize(
    ("quick", "reason"),
    [
        (Quick("x" * 96, SHORT_OPTIONS), "95 characters"),
        (Quick("x", (*SHORT_OPTIONS, Option("x" * 61, False))), "60 characters"),
        (Quick("x", SHORT_OPTIONS[:1]), "2 to 4"),
        (Quick("x", (*SHORT_OPTIONS, Option("a", False), Option("b", False))), "2 to 4"),
    ],
)
def test_what_is_past_a_limit_is_left_out(quick, reason):
    at_the_limits = Quick("x" * 95, (*SHORT_OPTIONS, Option("x" * 60, False)))
    made = class_set([exercise(1, quick=quick), exercise(2, quick=at_the_limits)])
    (note,) = kahoot.export(made).notes
    assert reason in note
    assert table(made).max_row == 9


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_kinds_short_questions_are_short_enough(language):
    for kind in KINDS.values():
        order = Order(kind.years[-1], (kind.id,), count=6, language=language)
        for one in generate(order).sheets[0].exercises:
            if quick := one.wording.quick:
                assert len(quick.question) <= 95, quick.question


def test_it_holds_the_sheet_that_is_asked_for_and_says_what_that_sheet_loses():
    order = Order(4, ("share", "ledger"), count=4, variants=3)
    made = delivery.make(order, ["kahoot"], sheet=2)
    sheet = load_workbook(BytesIO(made.files["kahoot.xlsx"])).active
    shares = generate(order).sheets[1].exercises[::2]
    assert [sheet["B9"].value, sheet["B10"].value] == [one.wording.quick.question for one in shares]
    assert sheet["B2"].value.endswith("ark 2")
    omitted = pickle.loads(pickle.dumps(made)).omitted
    assert [one[:4] for one in omitted] == [("Kahoot", 2, 2, "ledger"), ("Kahoot", 2, 4, "ledger")]
    assert "uten bilde" in in_norwegian(omitted[0].reason, "nb")
    assert "utan bilete" in in_norwegian(omitted[0].reason, "nn")
    assert made.notes[0].endswith("Number on the sheet: 2, 4.")
