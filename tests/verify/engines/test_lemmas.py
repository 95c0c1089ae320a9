"""Lemmas in an induction, and the solver that starts anew on each query."""

import pytest
import z3

from verify.engines.smt.induction import Obligation, System, failed_obligation
from verify.engines.smt.queries import FreshSolver, Session, value

x = z3.Int("x")
COUNTING = System(x, x == 0, x < 10, x + 2)


@pytest.mark.parametrize(("lemma", "failed"), [(x + 2 < 12, None), (x < 5, Obligation.STEP_GOAL)])
def test_a_lemma_is_proved_before_it_is_used(lemma, failed):
    found = failed_obligation(
        "counting", COUNTING, lambda n: n >= 0, lemmas=[lemma], solver=FreshSolver
    )
    assert found is failed


def test_a_fresh_solver_keeps_facts_and_forgets_assumptions():
    session = Session("fresh", x > 3, solver=FreshSolver())
    assert session.find(x < 4) is None
    assert value(session.find(x < 5), x) == 4
