"""The one-player leaving rule: its proof, and its agreement with backward induction."""

import pytest

from tests.verify.kongens_gull.every_table import reachable
from verify.engines.smt.arithmetic import add, at_most, below
from verify.engines.smt.booleans import TRUE, constant
from verify.kongens_gull.best_play.reference import PlainSolver
from verify.kongens_gull.moments import moment_of
from verify.kongens_gull.proofs import leaving_rule, measures, symbolic
from verify.kongens_gull.rules import GUARDS, STANDARD, Phase, Readings, Setup

SMALL = [
    Setup(1, rounds=1, gold=(1, 2, 3, 3), guards=(2, 2, 2)),
    Setup(1, rounds=1, gold=(1, 5, 5, 9, 10), guards=(4, 3, 1)),
    Setup(1, rounds=1, gold=(2, 7), guards=(0, 0, 0)),
    Setup(1, rounds=1, gold=(), guards=(1, 2, 0)),
]


def test_the_rule_is_proved_on_the_real_deck():
    claim = leaving_rule.prove(Setup(5, jokers=True))
    assert (claim.id, claim.verdict, claim.method) == ("leaving-rule-optimal", "holds", "proved")
    assert "one player in round 1" in claim.scope


@pytest.mark.parametrize("readings", [STANDARD, list(Readings.every())[-1]])
@pytest.mark.parametrize("setup", SMALL)
def test_the_rule_is_what_backward_induction_does(setup, readings):
    assert leaving_rule.prove(setup, readings).verdict == "holds"
    solver = PlainSolver(readings)
    choices = [table for table in reachable(setup, readings) if table.phase is Phase.CHOICE]
    assert choices
    for table in choices:
        best = solver.choice(moment_of(table, readings))
        said = leaving_rule.says_leave(symbolic.known(table), setup)
        assert said is constant(best.leaving >= best.staying)


def at_risk(table, setup):
    return add(leaving_rule._at_risk(table, guard, setup) for guard in GUARDS)


@pytest.mark.parametrize(
    "rule",
    [
        lambda table, setup: TRUE,
        lambda table, setup: at_most(5, table.held[0]),
        lambda table, setup: below(measures.gold_in_deck(table), at_risk(table, setup)),
        lambda table, setup: at_most(measures.gold_in_deck(table), at_risk(table, setup) + 1),
    ],
)
def test_another_rule_is_not_proved(monkeypatch, rule):
    monkeypatch.setattr(leaving_rule, "says_leave", rule)
    assert leaving_rule.prove(SMALL[0]).verdict == "undecided"


def test_the_induction_step_needs_its_hypothesis(monkeypatch):
    monkeypatch.setattr(leaving_rule, "_hypothesis", lambda *_: TRUE)
    assert "the induction step fails" in leaving_rule.prove(SMALL[0]).scope
