"""`share` and `how-many` in version 2: the teacher's numbers and method, and things to count."""

from itertools import product

import pytest

from explain.chance import Chance
from explain.division.methods.working import METHODS
from explain.exercises.kind import LEVELS, ChosenNumbers, Context
from explain.kinds import KINDS
from tests.explain.division.test_kinds import drawn
from verify.games import house_rules

each_kind = pytest.mark.parametrize("kind", [KINDS["share"], KINDS["how-many"]], ids=lambda k: k.id)


def worded(kind, given, context):
    answer = kind.solve(given, context)
    kind.confirm(given, answer, context)
    return kind.word(given, answer, context, "nb", Chance(1))


@each_kind
@pytest.mark.parametrize("remainder", ["never", "always"])
def test_the_teachers_numbers_hold(kind, remainder):
    for level in LEVELS:
        context = Context(4, level, version=2, numbers=ChosenNumbers((3, 9), 70, remainder))
        found = drawn(kind, context, 20)
        sums = [kind.sum_in(given) for given in found]
        assert {divisor for _, divisor in sums} == {3, 9}
        assert all(
            whole <= 70 and bool(whole % by) == (remainder == "always") for whole, by in sums
        )
        assert all(worded(kind, given, context).worked for given in found[:4])


@each_kind
@pytest.mark.parametrize("method", METHODS)
def test_the_chosen_method_is_shown(kind, method):
    context = Context(5, 2, version=2, method=method)
    for given in drawn(kind, context, 4):
        assert worded(kind, given, context).worked.method == method


@each_kind
def test_level_1_has_every_coin_to_count(kind):
    for year, layout in product(kind.years, ("roomy", "large")):
        context = Context(year, 1, version=2, layout=layout)
        for given in drawn(kind, context, 3):
            assert worded(kind, given, context).picture.drawing.body.count("coin") == given["gold"]


@pytest.mark.parametrize(("reading", "each", "left"), [("pooled", 3, 1), ("left-behind", 2, 5)])
def test_a_teachers_own_remainder_is_shared_by_the_house_rule(reading, each, left):
    share, rules = KINDS["share"], house_rules({"kongens-gull": {"remainder": reading}})
    context = Context(4, 2, rules, version=2)
    given = share.read_situation({"gold": 10, "players": 4, "remainder": 3}, context)
    assert share.solve(given, context) == {"each": each, "remainder": left}
    assert worded(share, given, context).short_answer == f"{each} rest {left}"
