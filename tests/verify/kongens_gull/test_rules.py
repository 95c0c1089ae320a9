from fractions import Fraction
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.verify.kongens_gull.strategies import full_setups, played, small_setups
from verify.errors import BadInput
from verify.kongens_gull import moments, rules
from verify.kongens_gull.best_play.reference import PlainSolver, lowest_equilibrium
from verify.kongens_gull.notation import format_history, read_words
from verify.kongens_gull.play.odds import odds
from verify.kongens_gull.replay import replay
from verify.kongens_gull.rules import STANDARD, Readings, Setup

TINY = Setup(gold=(1, 4), guards=(0, 0, 0))
JOKERS = Setup(jokers=True)


def after(history, setup=None, **readings):
    return replay(read_words(history), setup or Setup(), Readings(**readings)).table


@pytest.mark.parametrize(
    ("history", "readings", "banked", "held", "remainder"),
    [
        ("7 5", {}, (0, 0, 0), 4, 0),
        ("7 5", {"remainder": "left-behind"}, (0, 0, 0), 3, 3),
        ("7 5 out:1,2", {"remainder": "left-behind"}, (4, 4, 0), 3, 1),
        ("7 5 out:1,2", {"remainder": "left-behind", "leavers": "only-even"}, (3, 3, 0), 3, 3),
        ("8 J out:2", {}, (0, 4, 0), 2, 0),
        ("8 J out:2", {"after_guard": "kept"}, (0, 2, 0), 2, 2),
        ("8 J J", {}, (0, 0, 0), 0, 0),
        ("8 J J / 4", {"leftover": "carried"}, (0, 0, 0), 2, 0),
        ("8 out:1,2,3", {"leftover": "carried"}, (2, 2, 2), 0, 2),
    ],
)
def test_divisions(history, readings, banked, held, remainder):
    table = after(history, **readings)
    assert (table.banked, table.held, table.remainder) == (banked, held, remainder)


@pytest.mark.parametrize(
    ("history", "readings", "banked"),
    [
        ("J J / * out:1", {}, (5, 0, 0)),
        ("J J / 8 * out:1", {"after_guard": "kept"}, (7, 0, 0)),
        ("J J / * out:1,2 Q out:3", {}, (0, 0, 5)),
        ("J J / * Q Q / * * out:2", {}, (0, 20, 0)),
        ("J J / * Q Q / * * out:2 K out:1", {"two_jokers": "one"}, (10, 10, 0)),
        ("J J / Q Q / K K / * out:3", {}, (0, 0, 15)),
    ],
)
def test_jokers(history, readings, banked):
    assert after(history, JOKERS, **readings).banked == banked


def test_those_who_stay_leave_together_when_the_deck_runs_out():
    assert after("A 4", TINY).inside == (1, 2, 3)
    assert after("A 4 out:1,2", TINY).banked == (2, 2, 1)
    assert after("A 4 /", TINY).banked == (1, 1, 1)


def test_a_tie_shares_the_win():
    setup = Setup(rounds=1)
    assert rules.winners(after("6 out:1,3", setup), setup) is None
    assert rules.winners(after("6 out:1,3 J J", setup), setup) == (1, 3)


@pytest.mark.parametrize(
    ("history", "setup", "message"),
    [
        ("7 7 7 7 7 banana", Setup(), "Word 5.*fifth seven"),
        ("7 banana 7 7 7 7", Setup(), "Word 2.*no card"),
        ("J J / J J / J J / J J", Setup(), "Word 11.*left the game"),
        ("7 out:1 8 out:1", Setup(), "Word 4.*Seat 1 is already out"),
        ("J J 7", Setup(), "Word 3.*Put /"),
        ("J J out:1", Setup(), "Word 3.*has ended"),
        ("7 / 8", Setup(), "Word 2.*has not ended"),
        ("out:1", Setup(), "card must come"),
        ("7 out:1 out:2", Setup(), "Word 3.*one word"),
        ("7 out:4", Setup(), "no seat 4"),
        ("7 out:1,1", Setup(), "named twice"),
        ("7 out: 1", Setup(), "no spaces"),
        ("7 out:1, 3", Setup(), "no spaces"),
        ("*", Setup(), "--jokers"),
        ("*", JOKERS, "no joker in the deck"),
        ("J J / * out:1 Q Q / * *", JOKERS, "Word 10"),
        ("J J /", Setup(rounds=1), "game ended"),
        ("5", TINY, "has no five"),
    ],
)
def test_first_impossible_word_is_named(history, setup, message):
    with pytest.raises(BadInput, match=message):
        after(history, setup)


def test_loose_notation():
    assert format_history(read_words("ess,Kn  OUT:3,1, dame dame/10")) == "A J out:1,3 Q Q / 10"


@given(played(st.one_of(full_setups, small_setups)))
def test_histories_round_trip_and_replay_to_the_same_table(case):
    setup, readings, history, table = case
    assert replay(read_words(format_history(history)), setup, readings).table == table


def test_odds_of_the_real_deck():
    found = odds(Setup())
    assert list(found.bust_card) == list(range(2, 45))
    assert (found.mean, found.caught_by(44)) == (Fraction(8798, 715), 1)


def test_odds_match_a_count_of_all_orders():
    setup = Setup(gold=(1, 2), guards=(2, 1, 2))
    strikes = [
        next(i for i, rank in enumerate(order, 1) if rank > 10 and rank in order[: i - 1])
        for order in permutations(setup.deck)
    ]
    expected = {card: Fraction(strikes.count(card), len(strikes)) for card in set(strikes)}
    assert odds(setup).bust_card == expected
    assert odds(Setup(guards=(1, 1, 1))).to_json()["mean"] is None


def test_plain_solver_gives_the_known_value():
    setup = Setup(gold=(1, 2, 3, 3), guards=(2, 2, 2))
    solver = PlainSolver(STANDARD)
    value = solver.before_card(moments.moment_of(rules.start(setup), STANDARD))
    assert (value, len(solver.choices)) == (pytest.approx(0.9413192435, abs=1e-9), 772)


@pytest.mark.parametrize(
    ("gains", "chance"),
    [([0, 5], 0), ([1, 2], 1), ([1, -3], 0.25), ([3, -5, 3], 0.25), ([3, -1, 3], 1)],
)
def test_lowest_equilibrium(gains, chance):
    assert lowest_equilibrium(list(map(Fraction, gains))) == pytest.approx(chance, abs=1e-12)
