"""The sheet that a year gets when nothing else is chosen."""

import pytest

from explain.division.methods.working import years_own
from explain.exercises.kind import YEARS
from explain.render.paginate import paginate
from explain.worksheet.generate import generate
from explain.worksheet.order import Order
from explain.worksheet.pages import SHEETS, handouts


def page_counts(year, seed, variants):
    order = Order(year, seed=seed, variants=variants, language=("nn", "nb")[seed % 2])
    return {len(part.pages) for part in paginate(handouts(generate(order))[SHEETS]).parts}


@pytest.mark.parametrize("year", YEARS)
def test_it_is_two_pages(year):
    assert page_counts(year, 1, 2) == {2}


@pytest.mark.full
@pytest.mark.parametrize("year", YEARS)
def test_it_is_two_pages_for_whole_classes(year):
    for seed in range(1, 5):
        assert page_counts(year, seed, 30) == {2}


@pytest.mark.parametrize("year", range(3, 8))
def test_an_example_teaches_the_years_own_method(year):
    examples = generate(Order(year)).sheets[0].examples
    assert years_own(year) in {one.wording.worked.method for one in examples if one.wording.worked}


def test_the_support_of_a_tree_diagram_fades():
    exercises = generate(Order(9, ("two-cards",), level=3, count=3)).sheets[0].exercises
    begun, frame, bare = (one.wording.picture.drawing.body for one in exercises)
    assert "gull" in begun and "gull" in frame and ">gull<" not in bare
