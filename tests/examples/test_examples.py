"""The games in `examples/` have their known values."""

from fractions import Fraction
from functools import cache

import pytest

import verify
from examples.diamant import TREASURES, Diamant
from examples.pig import Pig


@pytest.mark.full
@pytest.mark.long
def test_the_starter_wins_pig_as_often_as_is_known():
    solution = verify.solve(Pig)
    assert solution.values == pytest.approx((0.5305927, 0.4694073), abs=5e-8)
    assert solution.error < 1e-9


def test_pig_to_two_is_won_by_the_first_throw_that_is_no_1():
    solution = verify.solve(Pig(2))
    assert abs(Fraction(solution.values[0]) - Fraction(6, 7)) <= solution.error < 1e-12
    assert (solution.forced_winner, verify.check(Pig(2)).verdict) == (None, "holds")


def best_haul(treasures, kinds):
    """Backward induction on a deck in which the kinds of hazard are told apart."""

    @cache
    def worth(left, seen):
        hazards = [kind for kind in range(kinds) for _ in range(3 - (kind in seen))]
        total = sum(worth(left[:i] + left[i + 1 :], seen) for i in range(len(left)))
        total += sum(worth(left, seen | {kind}) for kind in hazards if kind not in seen)
        return max(sum(treasures) - sum(left), Fraction(total, len(left) + len(hazards)))

    return worth(treasures, frozenset())


@pytest.mark.parametrize(
    ("treasures", "kinds"),
    [
        ((1, 5, 5, 11, 17), 3),
        pytest.param(TREASURES, 5, marks=[pytest.mark.full, pytest.mark.long]),
    ],
)
def test_diamant_is_worth_what_backward_induction_says(treasures, kinds):
    solution = verify.solve(Diamant(treasures, kinds))
    assert abs(Fraction(solution.values[0]) - best_haul(treasures, kinds)) <= solution.error < 1e-9
