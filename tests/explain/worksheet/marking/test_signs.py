"""Simulated pupils, whose misconceptions are written again here, apart from the product's."""

from decimal import Decimal
from functools import cache, partial

import pytest

from explain.division.misconceptions import IDS
from explain.worksheet.diagnosis.pool import pool_for
from explain.worksheet.marking.handed_in import HandedIn
from explain.worksheet.marking.replies import from_paper
from explain.worksheet.marking.signs import diagnose
from explain.worksheet.practice.questions import questions_of
from tests.explain.worksheet.practice.sets import diagnostic

SHEETS = 3


def divides(pupil, dividend, divisor):
    quotient, rest = divmod(dividend, divisor)
    if pupil == "reversed" and dividend < divisor:
        return divmod(divisor, dividend)
    if pupil == "stops-early" and quotient > 1:
        return quotient - 1, rest + divisor
    if pupil == "overshoots":
        return quotient + 1, divisor - rest
    if pupil == "dropped-zero" and quotient:
        return int(str(quotient).replace("0", "")), rest
    if pupil == "digitwise" and quotient > 9:
        return int("".join(str(int(digit) // divisor) for digit in str(dividend))), 0
    if pupil == "remainder-as-decimal":
        return Decimal(f"{quotient}.{rest}"), 0
    return quotient, rest


def answers(pupil, sheet, *, errs_in_stories=True):
    for given in (exercise.given for exercise in sheet.exercises):
        is_story = "asks" in given
        acting = pupil if errs_in_stories or not is_story or pupil == "ignores-remainder" else None
        quotient, rest = divides(acting, given["dividend"], given["divisor"])
        rounds_up = rest > 0 and pupil != "ignores-remainder"
        yield (quotient + rounds_up,) if is_story else (quotient, rest)


def with_each_slip(given):
    """Each number of each answer in turn, off by 1 or 2 either way."""
    for place, answer in enumerate(given):
        for part, number in enumerate(answer):
            for slip in (-2, -1, 1, 2):
                slipped = (*answer[:part], number + slip, *answer[part + 1 :])
                if number + slip >= 0:
                    yield [*given[:place], slipped, *given[place + 1 :]]


def readers(sheet):
    return [cache(partial(from_paper, question=question)) for question in questions_of(sheet)]


def signs(given, sheet, reading):
    cells = (" rest ".join(map(str, answer)) for answer in given)
    replies = tuple(read(cell) for read, cell in zip(reading, cells, strict=True))
    return [sign.id for sign in diagnose(HandedIn("", sheet, replies)).signs]


@pytest.mark.parametrize("errs_in_stories", [True, False])
@pytest.mark.parametrize("year", [3, 4, 5])
def test_one_slip_hides_no_misconception_and_makes_none(year, errs_in_stories):
    for sheet in diagnostic(year, SHEETS).sheets[: SHEETS if errs_in_stories else 1]:
        reading = readers(sheet)
        for pupil in (None, *pool_for(year).misconceptions):
            given = list(answers(pupil, sheet, errs_in_stories=errs_in_stories))
            found = [signs(one, sheet, reading) for one in (given, *with_each_slip(given))]
            assert len(found) > 40
            assert found == [[pupil] if pupil else []] * len(found)


def test_from_year_five_the_test_covers_every_misconception():
    assert sorted(pool_for(10).misconceptions) == sorted(IDS)


def test_two_misconceptions_at_once_are_both_found():
    sheet = diagnostic().sheets[0]
    mixed = zip(*(answers(pupil, sheet) for pupil in (None, "reversed", "digitwise")), strict=True)
    given = [one if one != right else other for right, one, other in mixed]
    assert sorted(signs(given, sheet, readers(sheet))) == ["digitwise", "reversed"]
