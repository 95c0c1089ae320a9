from random import Random

import pytest

from tests.sweeps import pairwise
from tests.verify.cvc5_check import cvc5_answer, expected_answer
from verify.cards import KING
from verify.delkonge import rules
from verify.delkonge.notation import parse_position
from verify.delkonge.proofs import symbolic
from verify.delkonge.rules import STANDARD, Move, Readings, Setup
from verify.delkonge.wins import certificate, search, verdict_proof
from verify.delkonge.wins.certificate import Branch
from verify.engines.smt import queries

WON = parse_position("A 3 3 5 7 8 J Q K / A 2 2 4 4 8 J Q K")
UNFORCED = parse_position("A 6 8 J Q K / A 3 10 J Q K / A 5 7 J Q K")


@pytest.fixture(params=["whole", "by-hand"], autouse=True)
def _both_kinds_of_case(request, monkeypatch):
    monkeypatch.setattr(verdict_proof, "MOST_WHOLE_POSITIONS", 10**6 * (request.param == "whole"))


@pytest.mark.parametrize("position", [WON, UNFORCED, parse_position("K / -")])
def test_the_verdict_is_proved_and_no_other(position):
    winner, plans = certificate.plans(position, STANDARD)
    assert (winner is None) == (position is UNFORCED)
    for claimed in (None, 1, 2):
        claim = verdict_proof.prove_plans(position, STANDARD, claimed, plans)
        assert claim.verdict == ("holds" if claimed == winner else "refuted")


@pytest.mark.slow
@pytest.mark.parametrize("readings", pairwise(Readings.every(), rest="full"))
def test_every_reading_is_proved(readings):
    assert (
        verdict_proof.prove(parse_position("4 8 J K / Q K / 3 K * @ 8"), readings).verdict
        == "holds"
    )


@pytest.mark.parametrize("position", [WON, UNFORCED])
@pytest.mark.parametrize("fault", ["losing move", "illegal move", "lost position", "lost reply"])
def test_a_planted_fault_fails(position, fault):
    winner, plans = certificate.plans(position, STANDARD)
    seat = winner or max(plans, key=lambda seat: len(plans[seat]))
    plan, wins = plans[seat], search.engine(position, STANDARD)(seat, 1)
    chosen = [at for at in reversed(plan) if plan[at].move]
    if fault == "losing move":
        at, move = next(
            (at, move)
            for at in chosen
            for move in rules.legal_moves(at)
            if wins(rules.play(at, move)) != bool(winner)
        )
        plan[at] = Branch(move, (rules.play(at, move),))
    elif fault == "illegal move":
        at = next(at for at in chosen if Move(KING, 13) not in rules.legal_moves(at))
        plan[at] = plan[at]._replace(move=Move(KING, 13))
    elif fault == "lost position":
        del plan[chosen[0]]
    else:
        at = next(at for at in plan if sum(each in plan for each in plan[at].following) > 1)
        plan[at] = plan[at]._replace(following=plan[at].following[1:])
    claim = verdict_proof.prove_plans(position, STANDARD, winner, plans)
    assert claim.verdict == "refuted"
    assert claim.witness.position in plan


def test_it_is_the_symbolic_rules_that_are_proved(monkeypatch):
    monkeypatch.setattr(symbolic, "fits", lambda *_: symbolic.TRUE)
    assert verdict_proof.prove(WON).verdict == "refuted"


@pytest.mark.slow
def test_cvc5_proves_a_sample_of_a_full_deal_again(tmp_path):
    with queries.recording(tmp_path):
        assert verdict_proof.prove(rules.deal(Setup(2, 2), Random(40))).verdict == "holds"
    saved = sorted(tmp_path.iterdir())
    assert len(saved) > 4
    for path in saved[:: len(saved) // 4]:
        assert cvc5_answer(path) == expected_answer(path) == "unsat"


@pytest.mark.full
@pytest.mark.parametrize("players", [2, 3, 4])
def test_full_deals_with_jokers_are_proved(players):
    assert verdict_proof.prove(rules.deal(Setup(players, 2), Random(1))).verdict == "holds"
