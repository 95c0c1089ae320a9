"""Lemmas in an induction, and the solver that starts anew on each query."""

import pytest
import z3

from verify.engines.smt.induction import Gap, System, find_gap
from verify.engines.smt.queries import FreshSolver, Session, value

x = z3.Int("x")
COUNTING = System(x, x == 0, x < 10, x + 2)


@pytest.mark.parametrize(("lemma", "gap"), [(x + 2 < 12, None), (x < 5, Gap.STEP_GOAL)])
def test_a_lemma_is_proved_before_it_is_used(lemma, gap):
    found = find_gap("counting", COUNTING, lambda n: n >= 0, lemmas=[lemma], solver=FreshSolver)
    assert found is gap


def test_a_fresh_solver_keeps_facts_and_forgets_assumptions():
    session = Session("fresh", x > 3, solver=FreshSolver())
    assert session.find(x < 4) is None
    assert value(session.find(x < 5), x) == 4
