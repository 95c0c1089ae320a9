from dataclasses import replace
from itertools import product

import pytest

from tests.sweeps import pairwise
from tests.verify.cvc5_check import cvc5_answer, expected_answer
from verify import budget
from verify.cards import ACE, JACK, KING, QUEEN
from verify.delkonge import rules
from verify.delkonge.notation import Line, parse_moves, parse_position
from verify.delkonge.proofs import symbolic, unrolling
from verify.delkonge.proofs.claims import CLAIM_IDS, prove
from verify.delkonge.proofs.lengths import game_lengths
from verify.delkonge.rules import STANDARD, Move, Readings, Setup
from verify.engines.smt import booleans, queries
from verify.errors import BadInput, Disagreement, LimitReached

SMALL = Setup(players=2, jokers=0, hand_size=1)
PLAYABLE = Readings(faces="playable")


def test_all_six_claims_hold_of_the_real_game():
    claims = [prove(claim_id, Setup(), STANDARD) for claim_id in CLAIM_IDS]
    assert [claim.id for claim in claims] == [
        "terminates",
        "no-deadlock",
        "one-winner",
        "cards-conserved",
        "ace-always-playable",
        "faces-in-order",
    ]
    assert {(claim.verdict, claim.method, claim.witness) for claim in claims} == {
        ("holds", "proved", None)
    }
    assert "38 moves" in claims[0].statement
    assert "3 players, 9 cards dealt, no jokers" in claims[0].scope


def test_playable_faces_break_the_order_at_the_first_move():
    claim = prove("faces-in-order", Setup(players=2), PLAYABLE)
    assert claim.verdict == "refuted"
    assert claim.to_json()["witness"] == {
        "position": "A 2 2 2 2 3 3 3 3 4 J Q K / A 4 4 4 5 5 5 5 6 6 J Q K",
        "moves": ["Q"],
    }


def test_an_unknown_claim_is_bad_input():
    with pytest.raises(BadInput, match="Did you mean 'terminates'"):
        prove("terminate", SMALL, STANDARD)


@pytest.mark.parametrize("claim_id", CLAIM_IDS)
def test_a_timeout_is_never_a_pass(claim_id):
    with budget.spending(budget.Budget(budget.Limits(timeout=1e-9))), pytest.raises(LimitReached):
        prove(claim_id, SMALL, STANDARD)


class Bugs:
    """Plants the same bug in the Z3 view and, unless told not to, in the plain rules."""

    def __init__(self, monkeypatch, *, plain=True):
        self.patch, self.plain = monkeypatch.setattr, plain

    def forbid(self, rank, top):
        legal, legal_moves = symbolic.legal, rules.legal_moves

        def fewer_terms(position, readings):
            return {
                move: booleans.both(term, booleans.negate(position.top[top]))
                if move.rank == rank
                else term
                for move, term in legal(position, readings).items()
            }

        def fewer_moves(position, readings):
            moves = legal_moves(position, readings)
            return tuple(move for move in moves if (move.rank, position.top) != (rank, top))

        self.patch(symbolic, "legal", fewer_terms)
        if self.plain:
            self.patch(rules, "legal_moves", fewer_moves)

    def keep_the_ace(self):
        counts_after, hand_after = symbolic._hand_after, rules.hand_after
        self.patch(
            symbolic,
            "_hand_after",
            lambda hand, moving, played: counts_after(
                hand, moving, {**played, ACE: booleans.FALSE}
            ),
        )
        self.patch(
            rules,
            "hand_after",
            lambda hand, move: hand if move.rank == ACE else hand_after(hand, move),
        )

    def play_on_alone(self):
        legal = symbolic.legal

        def never_over(position, readings):
            copy = replace(position)
            vars(copy)["over"] = booleans.FALSE
            return legal(copy, readings)

        self.patch(symbolic, "legal", never_over)
        self.patch(rules, "legal_moves", lambda p, r: rules.hand_moves(p.hand, p.top, r))

    def throw_the_queen_first(self):
        for module in (symbolic, rules):
            self.patch(module, "FACES", (QUEEN, JACK, KING))


@pytest.mark.parametrize(
    ("claim_id", "plant", "moves"),
    [
        ("terminates", Bugs.keep_the_ace, 10),
        ("no-deadlock", lambda bugs: bugs.forbid(JACK, top=7), 2),
        ("one-winner", Bugs.play_on_alone, 8),
        ("cards-conserved", Bugs.keep_the_ace, 1),
        ("ace-always-playable", lambda bugs: bugs.forbid(ACE, top=7), 1),
        ("faces-in-order", Bugs.throw_the_queen_first, 3),
    ],
)
def test_a_planted_bug_refutes_the_claim_with_a_shortest_game(monkeypatch, claim_id, plant, moves):
    plant(Bugs(monkeypatch))
    claim = prove(claim_id, SMALL, STANDARD)
    assert claim.verdict == "refuted"
    assert len(claim.witness.moves) == moves


def test_a_breach_that_the_plain_rules_deny_is_no_verdict(monkeypatch):
    Bugs(monkeypatch, plain=False).forbid(ACE, top=7)
    with pytest.raises(Disagreement):
        prove("ace-always-playable", SMALL, STANDARD)


def test_a_failed_induction_without_a_game_is_undecided(monkeypatch):
    # Two players never meet a thrown king, but the invariant does not know that.
    Bugs(monkeypatch).forbid(ACE, top=13)
    claim = prove("ace-always-playable", SMALL, STANDARD)
    assert (claim.verdict, claim.witness) == ("undecided", None)


@pytest.mark.parametrize("impossible", ["is_deal", "allowed"])
def test_assumptions_that_cannot_hold_prove_nothing(monkeypatch, impossible):
    monkeypatch.setattr(symbolic, impossible, lambda *_: booleans.FALSE)
    assert {prove(claim_id, SMALL, STANDARD).verdict for claim_id in CLAIM_IDS} == {"undecided"}


@pytest.mark.parametrize(
    "line",
    [
        Line(parse_position("A 2 J Q K / A 3 J Q K @ 4"), ()),
        Line(parse_position("A 2 J Q K / A 3 Q K"), ()),
        Line(parse_position("A 2 J Q K / A 3 3 J Q K"), ()),
        Line(parse_position("A 2 J Q K / A J Q K *"), ()),
        Line(parse_position("A 2 J Q K / A 3 J Q K"), (*parse_moves("2"), Move(3, 3))),
    ],
)
def test_a_witness_must_be_a_legal_game_from_a_deal(line):
    with pytest.raises(Disagreement):
        unrolling.replay_from_deal(line, SMALL, STANDARD)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("players", "readings"), pairwise(product((2, 3, 4), Readings.every()), rest="full")
)
def test_every_reading(players, readings):
    setup = Setup(players, jokers=(list(Readings.every()).index(readings) + players) % 3)
    verdicts = {claim_id: prove(claim_id, setup, readings).verdict for claim_id in CLAIM_IDS}
    expected = dict.fromkeys(CLAIM_IDS, "holds")
    if readings.faces == "playable":
        expected["faces-in-order"] = "refuted"
    assert verdicts == expected


@pytest.mark.slow
@pytest.mark.parametrize(("setup", "readings"), [(Setup(), STANDARD), (Setup(2, 2), PLAYABLE)])
def test_cvc5_proves_the_saved_queries_again(tmp_path, setup, readings):
    with queries.recording(tmp_path):
        for claim_id in CLAIM_IDS:
            prove(claim_id, setup, readings)
        game_lengths(setup, readings)
    paths = sorted(tmp_path.iterdir())
    for name in (*CLAIM_IDS, "shortest-game", "longest-game"):
        answers = {expected_answer(path) for path in paths if path.name.startswith(name)}
        assert answers == {"sat", "unsat"}
    for path in paths:
        assert cvc5_answer(path) == expected_answer(path), path.name
