from io import BytesIO

import pytest
from openpyxl import load_workbook

from explain.exercises.wording import Option, Quick
from explain.worksheet.formats.quiz import kahoot
from tests.explain.worksheet.formats.sets import (
    AWKWARD,
    OPTIONS,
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
        (Quick("x" * 121, OPTIONS), "120 characters"),
        (Quick("x", (*OPTIONS, Option("x" * 76, False))), "75 characters"),
        (Quick("x", OPTIONS[:1]), "2 to 4"),
        (Quick("x", (*OPTIONS, Option("a", False), Option("b", False))), "2 to 4"),
    ],
)
def test_what_is_past_a_limit_is_left_out(quick, reason):
    at_the_limits = Quick("x" * 120, (*OPTIONS, Option("x" * 75, False)))
    made = class_set([exercise(1, quick=quick), exercise(2, quick=at_the_limits)])
    (note,) = kahoot.export(made).notes
    assert reason in note
    assert table(made).max_row == 9
