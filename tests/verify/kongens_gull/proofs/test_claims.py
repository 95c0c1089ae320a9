"""The claims of Kongens gull: true ones are proved, false ones refuted, and bugs are noticed."""

import heapq
from dataclasses import replace
from itertools import count, product

import pytest

from tests.sweeps import pairwise
from tests.verify.cvc5_check import cvc5_answer, expected_answer
from tests.verify.kongens_gull.every_table import steps
from verify import budget
from verify.budget import Budget, Limits
from verify.engines.smt import queries
from verify.engines.smt.booleans import FALSE
from verify.errors import BadInput, Disagreement, LimitReached
from verify.kongens_gull import rules
from verify.kongens_gull.notation import format_history
from verify.kongens_gull.proofs import counterexamples, extremes, leaving_rule, symbolic
from verify.kongens_gull.proofs.claims import CLAIM_IDS, prove
from verify.kongens_gull.replay import Draw, replay
from verify.kongens_gull.rules import STANDARD, Readings, Setup

EVERY = list(Readings.every())
DECK = "deck-never-runs-out"
SMALL = Setup(2, jokers=True, gold=(1, 3), guards=(4, 2, 0))


def cards_in(claim, setup, readings=STANDARD):
    played = replay(claim.witness.history, setup, readings)
    assert played.table.inside and not played.table.deck
    return sum(isinstance(step, Draw) for step in played.steps)


@pytest.mark.parametrize(
    ("setup", "readings"), [(Setup(1), STANDARD), (Setup(), EVERY[-1]), (Setup(8, True), STANDARD)]
)
def test_the_claims_hold_on_the_real_deck(setup, readings):
    claims = [prove(claim_id, setup, readings) for claim_id in CLAIM_IDS]
    assert [(claim.verdict, claim.method) for claim in claims] == [("holds", "proved")] * 5
    assert len({claim.scope for claim in claims}) == 1
    assert f"within {181 if setup.jokers else 176} cards" in claims[0].statement


@pytest.mark.slow
@pytest.mark.parametrize("readings", pairwise(EVERY, rest="full"))
def test_the_claims_hold_under_every_reading(readings):
    index = EVERY.index(readings)
    setup = Setup(1 + (index + index // 8) % 8, jokers=True)
    assert {prove(claim_id, setup, readings).verdict for claim_id in CLAIM_IDS} == {"holds"}


def test_single_guards_let_the_whole_deck_be_drawn():
    setup = Setup(guards=(1, 1, 1))
    claim = prove(DECK, setup, STANDARD)
    assert claim.verdict == "refuted"
    assert claim.witness.history == setup.deck and cards_in(claim, setup) == 43


@pytest.mark.parametrize(
    ("guards", "last_safe_round", "opening"),
    [((2, 2, 2), 3, "J J / Q Q / K K / A A"), ((2, 1, 1), 1, "J J / A A")],
)
def test_guards_that_leave_the_game_let_a_later_deck_run_out(guards, last_safe_round, opening):
    assert prove(DECK, Setup(rounds=last_safe_round, guards=guards), STANDARD).verdict == "holds"
    claim = prove(DECK, Setup(guards=guards), STANDARD)
    assert format_history(claim.witness.history).startswith(opening)
    assert cards_in(claim, Setup(guards=guards)) == 2 * last_safe_round + 43


def fewest_cards_to_empty_deck(setup, readings):
    age, seen = count(), set()
    waiting = [(0, 0, rules.start(setup))]
    while waiting:
        cards, _, table = heapq.heappop(waiting)
        if table.inside and not table.deck:
            return cards
        if (key := table._replace(banked=(), held=0, remainder=0)) not in seen:
            seen.add(key)
            for rank, _, after in steps(table, setup, readings):
                heapq.heappush(waiting, (cards + bool(rank), next(age), after))
    return None


@pytest.mark.parametrize(
    "setup",
    [
        Setup(2, True, rounds, gold, guards)
        for rounds, (gold, guards) in product(
            (1, 3, 4),
            [((2,), (0, 0, 0)), ((), (0, 3, 0)), ((5,), (2, 0, 3)), ((1,), (3, 3, 1))],
        )
    ],
)
def test_the_deck_runs_out_exactly_as_brute_force_says(setup):
    claim, fewest = prove(DECK, setup, STANDARD), fewest_cards_to_empty_deck(setup, STANDARD)
    assert claim.verdict == ("holds" if fewest is None else "refuted")
    assert fewest is None or cards_in(claim, setup) == fewest
    assert prove("terminates", setup, STANDARD).verdict == "holds"


def plant(monkeypatch, module, name, fault):
    """`fault` turns the table before the function and its result into a wrong result."""
    sound = getattr(module, name)
    monkeypatch.setattr(module, name, lambda table, *rest: fault(table, sound(table, *rest)))


@pytest.mark.parametrize(
    ("claim_id", "name", "fault"),
    [
        ("terminates", "after_draw", lambda old, new: replace(new, deck=old.deck, drawn=old.drawn)),
        ("terminates", "next_round", lambda old, new: replace(new, round=old.round)),
        ("terminates", "after_choice", lambda old, new: old),
        ("terminates", "after_choice", lambda old, new: replace(old, choosing=FALSE)),
        ("gold-conserved", "after_draw", lambda old, new: replace(new, remainder=0)),
        ("gold-conserved", "depart", lambda old, new: replace(new, remainder=old.remainder)),
        ("gold-conserved", "depart", lambda old, new: replace(new, drawn=old.drawn)),
        ("bank-never-shrinks", "next_round", lambda old, new: replace(new, banked=(0, 0))),
        ("equal-shares", "after_draw", lambda old, new: replace(new, held=(new.held[0], 0))),
        (DECK, "next_round", lambda old, new: replace(new, deck=old.deck)),
    ],
)
def test_a_bug_in_the_z3_view_alone_gives_no_verdict(monkeypatch, claim_id, name, fault):
    assert prove(claim_id, SMALL, STANDARD).verdict == "holds"
    plant(monkeypatch, symbolic, name, fault)
    try:
        assert prove(claim_id, SMALL, STANDARD).verdict == "undecided"
    except Disagreement as error:
        assert f"The plain rules keep {claim_id}" in str(error)


def test_a_game_that_empties_the_banks_is_refuted_by_the_least_history(monkeypatch):
    plant(monkeypatch, symbolic, "next_round", lambda old, new: replace(new, banked=(0, 0)))
    plant(monkeypatch, rules, "next_round", lambda old, new: new._replace(banked=(0, 0)))
    for claim_id in ("bank-never-shrinks", "gold-conserved"):
        claim = prove(claim_id, SMALL, STANDARD)
        assert claim.verdict == "refuted"
        assert format_history(claim.witness.history) == "3 out:1,2 /"


def test_a_breach_beyond_the_search_is_undecided(monkeypatch):
    plant(monkeypatch, symbolic, "next_round", lambda old, new: replace(new, banked=(0, 0)))
    monkeypatch.setattr(counterexamples, "MOST_STEPS", 2)
    assert prove("bank-never-shrinks", SMALL, STANDARD).verdict == "undecided"


def test_assumptions_that_cannot_hold_prove_nothing(monkeypatch):
    monkeypatch.setattr(symbolic, "can_leave", lambda table, leavers: FALSE)
    monkeypatch.setattr(counterexamples, "MOST_STEPS", 2)
    assert "no step meets the assumptions" in prove("equal-shares", SMALL, STANDARD).scope


def test_an_unknown_claim_is_bad_input():
    with pytest.raises(BadInput, match="Did you mean 'gold-conserved'"):
        prove("gold-conserve", Setup(), STANDARD)


def test_a_time_limit_is_no_verdict():
    with budget.spending(Budget(Limits(timeout=1e-9))), pytest.raises(LimitReached):
        prove("terminates", Setup(), STANDARD)


def save_queries(folder, setup, readings):
    folder.mkdir(exist_ok=True)
    with queries.recording(folder):
        for claim_id in CLAIM_IDS:
            prove(claim_id, setup, readings)
        extremes.extremes(setup, readings)
        leaving_rule.prove(setup, readings)
    return {path.name: expected_answer(path) for path in folder.iterdir()}


@pytest.mark.slow
def test_saved_queries_have_their_own_names_whatever_came_before(tmp_path, monkeypatch):
    written, write = [], queries.write_whole
    monkeypatch.setattr(queries, "write_whole", lambda *file: (written.append(file), write(*file)))
    setup = Setup(2, gold=(1, 3), guards=(2, 0, 0))
    first = save_queries(tmp_path / "first", setup, STANDARD)
    assert len(first) == len(written)
    prove("gold-conserved", Setup(4, jokers=True), EVERY[-1])
    assert save_queries(tmp_path / "second", setup, STANDARD) == first


@pytest.mark.parametrize(
    ("setup", "readings"),
    [
        pytest.param(Setup(), STANDARD, marks=pytest.mark.slow),
        pytest.param(Setup(4, True, 4, (1, 7), (2, 2, 2)), EVERY[-1], marks=pytest.mark.full),
    ],
)
def test_cvc5_gives_the_same_answers(tmp_path, setup, readings):
    assert save_queries(tmp_path, setup, readings)
    for path in sorted(tmp_path.iterdir()):
        assert cvc5_answer(path) == expected_answer(path), path.name
