import pytest

from explain.chance import Chance
from explain.division.methods.working import METHODS
from explain.division.numbers import draw_division
from explain.exercises.kind import LEVELS, YEARS, ChosenNumbers, Context, Difficulty
from verify.errors import BadInput


def drawn(context, times=25):
    chance = Chance(1)
    draws = (draw_division(context, each, chance) for each in Difficulty for _ in range(times))
    return list(filter(None, draws))


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("remainder", ["never", "always"])
def test_the_teacher_decides_the_numbers(level, remainder):
    found = drawn(Context(5, level, numbers=ChosenNumbers((3, 9), 200, remainder)))
    assert {division.divisor for division in found} == {3, 9}
    assert max(division.dividend for division in found) <= 200
    assert {division.remainder > 0 for division in found} == {remainder == "always"}


def test_a_large_limit_gives_large_numbers_but_not_at_level_1():
    numbers = ChosenNumbers(up_to=100_000)
    assert max(d.dividend for d in drawn(Context(4, 3, numbers=numbers))) > 50_000
    assert max(d.dividend for d in drawn(Context(4, 1, numbers=numbers))) <= 200


@pytest.mark.parametrize("method", METHODS)
def test_a_chosen_method_gets_numbers_that_it_suits(method):
    for year in YEARS:
        found = drawn(Context(year, 3, method=method), 5)
        assert len(found) > 10
        assert all(map(METHODS[method].suits, found))


@pytest.mark.parametrize(
    ("numbers", "method", "key"),
    [
        (ChosenNumbers((1, 2), remainder="always"), None, "numbers.no-remainder"),
        (ChosenNumbers((3, 12), up_to=10), None, "numbers.too-small"),
        (ChosenNumbers(up_to=1), None, "numbers.too-small"),
        (ChosenNumbers((25,)), "array", "numbers.method"),
    ],
)
def test_an_impossible_choice_is_refused(numbers, method, key):
    with pytest.raises(BadInput) as refused:
        drawn(Context(5, 2, method=method, numbers=numbers))
    assert refused.value.key == key
