from fractions import Fraction

import pytest

from explain.worksheet.practice import receipt
from explain.worksheet.practice.questions import questions_of
from explain.worksheet.practice.receipt import First
from tests.explain.worksheet.practice.sets import diagnostic, known_sums

FIRSTS = [
    First((2, 7)),
    First((3,), had_hint=True),
    First(None),
    First((Fraction(5, 2),)),
    First((0,)),
    First((12,)),
]


@pytest.fixture(scope="module")
def questions():
    return questions_of(known_sums().sheets[0])


def read(line, questions):
    found = receipt.PATTERN.search(line)
    return found and receipt.read(found, questions)


def test_a_receipt_has_the_sheet_the_answers_and_a_check(questions):
    line = receipt.written(7, FIRSTS, questions)
    assert line[:-2] == "Ark 7: 2r7 3* ? 2,5 0 12 ("
    assert read(line, questions) == FIRSTS


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("2r7", "2 rest 7"),
        ("2r7", "2R 7"),
        ("2,5", "2.5"),
        ("3*", "3 *"),
        ("Ark 7:", "ark7"),
        (" ", "  "),
    ],
)
def test_a_copy_by_hand_reads_the_same(questions, old, new):
    line = receipt.written(7, FIRSTS, questions)
    assert read(line.replace(old, new).lower(), questions) == FIRSTS


def test_every_wrong_sign_and_every_swap_of_neighbours_is_caught(questions):
    line = receipt.written(17, FIRSTS, questions).upper()
    places = [at for at in range(4, line.index(" (")) if line[at] != ":"]
    signs = receipt.SIGNS.replace(" ", "")
    wrong = {line[:at] + sign + line[at + 1 :] for at in places for sign in signs}
    swapped = {line[:at] + line[at + 1] + line[at] + line[at + 2 :] for at in places[:-1]}
    assert len(wrong) > 500
    # A space that moves without joining or parting any answers changes nothing.
    passing = [one for one in (wrong | swapped) - {line} if read(one, questions)]
    assert [one for one in passing if one.replace(" ", "") != line.replace(" ", "")] == []


def test_the_check_rests_on_the_exercises():
    starts = {receipt.check_start(questions_of(one)) for one in diagnostic(variants=6).sheets}
    assert len(starts) > 3
    assert len(set(receipt.SIGNS)) == len(set(receipt.CHECKS)) == len(receipt.SIGNS) == 31
