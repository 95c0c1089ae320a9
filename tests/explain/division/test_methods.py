import re
from fractions import Fraction
from random import Random

import pytest

from explain.division.methods import working
from explain.division.methods.method import require_sound
from explain.division.methods.working import METHODS, work, work_decimals
from explain.division.sums import Division, is_true, require_true
from explain.document.blocks import as_plain, rich
from explain.language.norsk import LANGUAGES
from verify.errors import Disagreement

chance = Random(1)
DIVISIONS = [
    Division(chance.randrange(1, 10**digits), chance.randrange(2, most), meaning)
    for digits, most in ((1, 10), (2, 10), (2, 13), (3, 10), (3, 60), (7, 10), (7, 5000))
    for meaning in ("sharing", "grouping")
    for _ in range(12)
]


def lettering(picture):
    return re.findall(r">([^<]+)</text>", picture.drawing.body)


@pytest.mark.parametrize("method", METHODS)
def test_every_method_reaches_the_answer_and_fits_on_a_sheet(method):
    suited = [division for division in DIVISIONS if METHODS[method].suits(division)]
    assert len(suited) > 30
    for place, division in enumerate(suited):
        done = work(division, method, LANGUAGES[place % 2])
        quotient, remainder = divmod(division.dividend, division.divisor)
        stated = re.sub(r"\s", "", as_plain(done.steps[-1]))
        assert done.method == method
        assert f"={quotient}{f'rest{remainder}' if remainder else ''}." in stated
        assert all(done.picture(shown).drawing.width <= 850 for shown in (0, 1, None))


def test_numbers_that_a_method_does_not_suit_get_the_nearest_that_does():
    assert work(Division(184, 4), "array", "nb").method == "groups"
    assert work(Division(1234567, 89), "number-line", "nb").method == "chunks"


def test_the_split_is_the_textbooks():
    said = " ".join(map(as_plain, work(Division(184, 4), "split", "nb").steps))
    assert "184 = 160 + 24" in said
    assert "40 + 6 = 46" in said


def test_the_written_set_up_is_the_norwegian_one():
    done = work(Division(184, 4), "written", "nb")
    assert "".join(lettering(done.picture())) == "184:4=" + "4" + "−16" + "24" + "6" + "−24" + "0"
    assert "".join(lettering(done.picture(0))) == "184:4="


def test_a_zero_in_the_quotient_has_a_step_of_its_own():
    assert "skriv 0 i svaret" in as_plain(work(Division(612, 6), "written", "nb").steps[1])


@pytest.mark.parametrize(
    ("dividend", "divisor", "stated"),
    [("17", 5, "3,4"), ("3", 4, "0,75"), ("7.5", 5, "1,5"), ("0.12", 4, "0,03"), ("1", 8, "0,125")],
)
def test_decimals(dividend, divisor, stated):
    done = work_decimals(Fraction(dividend), divisor, "nn")
    assert as_plain(done.steps[-1]).endswith(f"= {stated}.")
    assert sum("komma" in as_plain(step) for step in done.steps) == 1


@pytest.mark.parametrize("method", METHODS)
def test_an_empty_frame_does_not_show_the_answer(method):
    frame = work(Division(68, 4), method, "nb").picture(0)
    assert "17" not in "".join(lettering(frame)) + frame.alt


@pytest.mark.parametrize("method", METHODS)
def test_a_wrong_step_is_caught(method):
    first, *others = METHODS[method].steps(Division(69, 4))
    with pytest.raises(Disagreement):
        require_sound([first._replace(adds=first.adds + 1), *others], 69, 4)


def test_a_wrong_number_in_a_sentence_is_caught(monkeypatch):
    first, *others = METHODS["chunks"].steps(Division(69, 4))
    wrong = first._replace(values=first.values | {"taken": 41})
    monkeypatch.setattr(METHODS["chunks"], "steps", lambda division: [wrong, *others])
    with pytest.raises(Disagreement, match="10 · 4 = 41"):
        work(Division(69, 4), "chunks", "nb")


def test_printed_equations_are_read_back():
    assert all(map(is_true, ["47 : 6 = 7 rest 5", "6 · 7 + 5 = 47", "1 000 − 7,5 : 5 = 998,5"]))
    assert not any(map(is_true, ["47 : 6 = 6 rest 11", "47 : 6 = 7", "2 + 3 · 4 = 20"]))
    with pytest.raises(Disagreement):
        require_true(rich("2 + 2 = 5", "math"))


def test_a_years_own_method_is_one_that_the_year_has_met():
    assert all(METHODS[working.years_own(year)].first_year <= year for year in range(3, 11))
