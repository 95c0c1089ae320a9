"""The diagnostic test is the shortest, by a search that shares nothing with Z3."""

from itertools import combinations, combinations_with_replacement

import pytest
import z3

from explain.exercises.kind import YEARS
from explain.worksheet.choices import LAYOUTS
from explain.worksheet.diagnosis import choice, sheets
from explain.worksheet.diagnosis.pool import RIGHT, Item, pool_for
from verify.errors import BadInput

POOLS = (3, 4, 5)


@pytest.mark.parametrize(
    ("item", "pupil", "reply"),
    [
        (Item(2, 5), "reversed", "2 rest 1"),
        (Item(17, 5), "stops-early", "2 rest 7"),
        (Item(17, 5), "ignores-remainder", "3 rest 2"),
        (Item(17, 5, is_story=True), "ignores-remainder", "3"),
        (Item(17, 5, is_story=True), "remainder-as-decimal", "3,2"),
        (Item(17, 5, is_story=True), RIGHT, "4"),
    ],
)
def test_a_misconception_is_run_on_an_item(item, pupil, reply):
    assert str(item.reply(pupil)) == reply


@pytest.mark.parametrize(
    ("year", "items", "misconceptions", "blueprint", "first"),
    [
        (3, 368, 4, (0, 1, 2), Item(48, 5, is_story=True)),
        (4, 468, 5, (0, 1, 3), Item(77, 3)),
        (5, 1874, 7, (0, 2, 4), Item(522, 4)),
    ],
)
def test_the_pools_and_draws_that_codes_rest_on_stay(year, items, misconceptions, blueprint, first):
    pool = pool_for(year)
    assert (len(pool.items), len(pool.misconceptions)) == (items, misconceptions)
    assert choice.blueprint(year) == blueprint * 3
    assert sheets.items(year, blueprint * 3, 1, 0)[0] == first


@pytest.mark.parametrize("year", POOLS)
def test_no_shorter_test_exists_by_enumeration(year):
    pool = pool_for(year)
    # Sorted afresh by running the pupils, so that this does not rest on the pool's own types.
    apart = {tuple(it.reply(a) != it.reply(b) for a, b in pool.pairs) for it in pool.items}

    def exists(length):
        tests = combinations_with_replacement(apart, length)
        return any(min(map(sum, zip(*test, strict=True))) >= 3 for test in tests)

    length = len(choice.blueprint(year))
    assert exists(length)
    assert not exists(length - 1)


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_choice_does_not_depend_on_the_model_that_z3_meets_first(seed):
    expected = choice.blueprint(5)
    z3.set_param("smt.random_seed", seed, "smt.arith.random_initial_value", True)
    try:
        assert choice.shortest.__wrapped__(pool_for(5)) == expected
    finally:
        z3.reset_params()


def test_a_smaller_distance_gives_a_shorter_test():
    assert len(choice.shortest(pool_for(5), 1)) == 3


@pytest.mark.parametrize("year", YEARS)
def test_by_the_key_every_two_pupils_differ_in_three_answers(year):
    made = sheets.exercises(year, choice.blueprint(year), year, 0, "nb", [*LAYOUTS][year % 3])
    answers = [
        [{m.id: m.answer for m in one.wording.mistakes}.get(pupil, RIGHT) for one in made]
        for pupil in (RIGHT, *pool_for(year).misconceptions)
    ]
    for one, other in combinations(answers, 2):
        assert sum(a != b for a, b in zip(one, other, strict=True)) >= 3
    assert len({(one.given["dividend"], one.given["divisor"]) for one in made}) == len(made)
    assert not any(one.wording.picture for one in made)


@pytest.mark.parametrize("blueprint", [(0, 2, 4) * 2, (63,) * 9, (0,) * 9])
def test_a_blueprint_that_tells_too_little_is_refused(blueprint):
    with pytest.raises(BadInput, match="no diagnostic test"):
        sheets.items(5, blueprint, 1, 0)
