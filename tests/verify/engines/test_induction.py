import pytest
import z3

from verify import budget
from verify.engines.smt.induction import Obligation, System, failed_obligation
from verify.errors import LimitReached

n = z3.Int("n")


def by_twos(start=n == 0, step=n < 10):
    return System(n, start, step, n + 2)


def even(number):
    return z3.And(number % 2 == 0, number <= 10)


def test_an_inductive_invariant_proves_its_goals():
    goals = {"at_start": n < 1, "in_every_state": n != 7, "in_every_step": n <= 8}
    assert failed_obligation("twos", by_twos(), even, **goals) is None


@pytest.mark.parametrize(
    ("system", "invariant", "goals", "failed"),
    [
        (by_twos(start=n != n), even, {}, Obligation.NO_START),
        (by_twos(start=n == 1), even, {}, Obligation.BASE),
        (by_twos(), even, {"at_start": n > 0}, Obligation.BASE),
        (by_twos(step=n == 3), even, {}, Obligation.NO_STEP),
        (by_twos(), lambda number: number != 7, {}, Obligation.STEP),
        (by_twos(), even, {"in_every_state": n < 10}, Obligation.STATE_GOAL),
        (by_twos(), even, {"in_every_step": n < 8}, Obligation.STEP_GOAL),
    ],
)
def test_each_failed_obligation_is_named(system, invariant, goals, failed):
    assert failed_obligation("twos", system, invariant, **goals) is failed


def test_a_timeout_is_not_a_proof():
    with budget.spending(budget.Budget(budget.Limits(timeout=1e-9))), pytest.raises(LimitReached):
        failed_obligation("twos", by_twos(), even)
