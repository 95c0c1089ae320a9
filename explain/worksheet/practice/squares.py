"""The squares of a written division, in the order in which a pupil fills them in."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from explain.division.methods.written import SetUp, Written
from explain.worksheet.practice.questions import Question


class Square(NamedTuple):
    does: Literal["divide", "multiply", "subtract", "bring-down"]
    round: int
    """Counted from 0. Its product stands in row `2 * round + 1`, under the dividend in row 0."""
    column: int
    """Under which digit of the dividend it stands. The quotient's squares stand apart."""
    digit: str


def set_up_of(question: Question) -> SetUp | None:
    """For a bare division that the sheet's method sets up in more than one round."""
    wording, division = question.exercise.wording, question.division
    is_written = wording.worked is not None and wording.worked.method == Written.id
    if not (is_written and division and question.as_decimal is not None):
        return None
    set_up = SetUp.whole(division)
    return set_up if len(set_up.rounds) > 1 else None


def squares(set_up: SetUp) -> Iterator[Square]:
    for place, each in enumerate(set_up.rounds):
        yield Square("divide", place, each.column, str(each.digit))
        for column, digit in _ending_in(each.column, each.product):
            yield Square("multiply", place, column, digit)
        for column, digit in _ending_in(each.column, each.left):
            yield Square("subtract", place, column, digit)
        if place + 1 < len(set_up.rounds):
            yield Square("bring-down", place, each.column + 1, set_up.digits[each.column + 1])


def _ending_in(column: int, number: int) -> Iterator[tuple[int, str]]:
    return enumerate(str(number), column + 1 - len(str(number)))
