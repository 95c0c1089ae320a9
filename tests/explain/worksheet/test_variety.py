import json
from itertools import combinations, pairwise

import pytest

from explain.exercises.kind import YEARS, Support
from explain.kinds import KINDS
from explain.worksheet import code
from explain.worksheet.generate import generate, plan
from explain.worksheet.order import Order, Pupil
from explain.worksheet.recipe import Recipe
from verify.errors import BadInput


def same(exercise):
    """Two exercises are the same if they have one sum, whatever their kinds."""
    return exercise.kind.sum_in(exercise.given) or (exercise.kind.id, json.dumps(exercise.given))


def headline(exercise):
    first = next(iter(exercise.answer.values()))
    return first if type(first) is int else exercise.answer


def assert_varied(class_set):
    for sheet in class_set.sheets:
        everything = [*sheet.examples, *sheet.exercises]
        assert len(set(map(same, everything))) == len(everything)
        assert all(headline(one) != headline(other) for one, other in pairwise(sheet.exercises))
        kinds = dict.fromkeys(one.kind for one in sheet.exercises)
        assert [one.kind for one in sheet.examples] == list(kinds)
        settings = [one.wording.setting for one in everything if one.wording.setting]
        assert len(set(settings)) == len(settings)
    for left, right in pairwise(class_set.sheets):
        across = zip(left.exercises, right.exercises, strict=True)
        assert all(headline(one) != headline(other) for one, other in across)


@pytest.mark.parametrize("year", YEARS)
def test_a_years_sheets_are_varied(year):
    assert_varied(generate(Order(year, variants=3)))


@pytest.mark.parametrize(
    "recipe",
    [
        Recipe(4, ("share", "how-many", "divide", "missing"), level=1, variants=3),
        Recipe(4, ("story",), variants=2),
        Recipe(7, ("story",), variants=6),
        Recipe(3, level=1, layout="compact", variants=2),
    ],
    ids=["small numbers in several kinds", "stories", "stories with large numbers", "compact"],
)
def test_sheets_from_a_small_pool_are_varied(recipe):
    assert_varied(generate(recipe.order()))


def test_plain_sums_stand_in_where_a_kind_of_the_mix_runs_out_of_the_teachers_numbers():
    made = generate(Recipe(3, divisors=(9,), remainder="never", variants=2).order())
    for sheet in made.sheets:
        sums = {same(one) for one in sheet.exercises}
        assert len(sums) == 12 and all(by == 9 and not whole % 9 for whole, by in sums)
        assert generate(code.decode(sheet.code)).sheets == (sheet,)


@pytest.mark.parametrize("year", [3, 4, 5])
def test_no_answer_can_be_copied_from_an_example_of_the_same_fact_family(year):
    for sheet in generate(Order(year, variants=4)).sheets:
        solved = [one.kind.sum_in(one.given) for one in sheet.examples]
        turned = {(whole, whole / by) for whole, by in filter(None, solved)}
        assert turned and turned.isdisjoint(map(same, sheet.exercises))


def test_plain_sums_with_remainders_are_headed_so():
    assert generate(Recipe(4, ("divide",), remainder="always").order()).title == "Divisjon med rest"


def test_neighbours_differ_across_years_and_levels():
    pupils = tuple(Pupil("", 1 + n % 2, None, 3 + n % 3) for n in range(8))
    assert_varied(generate(Order(4, ("divide",), variants=8, pupils=pupils)))


def shared_between_years(seed):
    sheets = [generate(Order(year, seed=seed)).sheets[0] for year in YEARS]
    sums = [set(map(same, sheet.exercises)) for sheet in sheets]
    return sum(len(one & other) for one, other in combinations(sums, 2))


def test_years_share_no_exercise_under_one_seed():
    assert [shared_between_years(seed) for seed in (1, 2)] == [0, 0]


@pytest.mark.full
def test_variety_holds_for_many_seeds():
    for seed in range(3, 23):
        for year in YEARS:
            assert_varied(generate(Order(year, variants=4, seed=seed)))
    assert sum(map(shared_between_years, range(3, 23))) == 0


def test_a_series_repeats_no_exercise_and_each_sheet_keeps_its_code():
    used, sheets = set(), []
    for _ in range(3):
        made = generate(Order(4, ("divide", "story"), 2, count=6, variants=2), used=used)
        sheets += made.sheets
    drawn = [same(one) for sheet in sheets for one in sheet.exercises]
    assert len(set(drawn)) == len(drawn) == 36 and made.code == ""
    for sheet in sheets:
        assert generate(code.rebuild(sheet.code, whole=True).order).sheets == (sheet,)


def test_a_series_that_runs_out_says_so():
    used = set()
    order = Recipe(4, ("divide",), count=4, divisors=(9,), up_to=90, remainder="never").order()
    with pytest.raises(BadInput, match="too few"):
        for _ in range(3):
            generate(order, used=used)


def test_support_fades_down_the_sheet():
    divide, chain = KINDS["divide"], KINDS["chain"]
    begun, frame, bare = Support
    assert plan.supports([chain, divide] * 3, "roomy") == [bare, begun, bare, frame, bare, bare]
    assert set(plan.supports([divide] * 30, "compact")) == {bare}
    (sheet,) = generate(Order(6, ("written",), 2, count=4)).sheets
    pictures = [one.wording.picture for one in sheet.exercises]
    frames = [one.wording.worked.picture(0) for one in sheet.exercises]
    assert pictures[0] not in (None, frames[0]) and pictures[1:] == [frames[1], None, None]
