import pickle
import subprocess
import sys

import pytest
from hypothesis import given, settings

from tests.sweeps import pairwise
from tests.verify.kongens_gull.strategies import played
from verify import budget
from verify.cards import JACK, JOKER, KING, QUEEN
from verify.engines.workers.memory import measured
from verify.errors import LimitReached
from verify.kongens_gull import moments
from verify.kongens_gull.best_play import abstraction, exact
from verify.kongens_gull.best_play.reference import PlainSolver
from verify.kongens_gull.kernels import abstract
from verify.kongens_gull.kernels.abstract_grid import guard_bits
from verify.kongens_gull.moments import Moment
from verify.kongens_gull.rules import GOLD, STANDARD, Phase, Readings, Setup

EVERY_READING = list(Readings.every())
LEFT_BEHIND = Readings(remainder="left-behind")
MEDIUM = {"gold": (*GOLD, 5, 6), "guards": (3, 3, 3)}


def assert_lossless(start, readings):
    """Every choice that can follow, on or off the policy's path, is as the plain solver has it."""
    plain = PlainSolver(readings)
    plain.before_card(start)
    policy = abstraction.policy(start, readings)
    assert plain.choices
    for moment, expected in plain.choices.items():
        found = abstraction.follow(policy, start, moment)
        assert found == pytest.approx(tuple(map(float, expected)), abs=1e-7), moment
    return plain, policy


@pytest.mark.slow
@pytest.mark.parametrize("readings", pairwise(EVERY_READING, rest="full"))
def test_is_exact_where_count_and_sum_name_the_cards(readings):
    deck = (2, 7, 7, JACK, JACK, KING, JOKER, JOKER)
    assert_lossless(Moment(deck, (), 3, 0, 2, round=3), readings)


@pytest.mark.parametrize("readings", [STANDARD, Readings("left-behind", "only-even", "kept")])
@pytest.mark.parametrize(
    "start",
    [
        Moment((3, 9, 10, QUEEN, QUEEN), (), 8, 0, 0),
        Moment((1, 4, 10, JACK, QUEEN, QUEEN, JOKER), (JACK,), 4, 3, 5, jokers=1, round=4),
        Moment((5, 8), (), 5, 0, 0),
        Moment((JACK, JACK, QUEEN, KING, KING, KING), (), 2, 1, 3),
    ],
    ids=["eight", "mid-round", "no-guards", "no-gold"],
)
def test_is_exact_at_the_edges(start, readings):
    assert_lossless(start, readings)


def test_the_lookup_for_kernels_serves_a_smaller_carried_remainder():
    start = Moment((2, 7, 7, JACK, KING, KING, JOKER), (), 4, 0, 1, round=2)
    plain = PlainSolver(LEFT_BEHIND)
    plain.before_card(start)
    policy = abstraction.policy(start._replace(remainder=9), LEFT_BEHIND)
    scratch = abstract.new_scratch()
    for moment, expected in plain.choices.items():
        gold = [card for card in moment.deck if card in GOLD]
        bits, jokers = guard_bits(moment.guards), moment.deck.count(JOKER)
        chance, _, _ = abstract.choose(
            policy, scratch, 3 - len(gold), 16 - sum(gold),
            policy.scenes.number[bits, jokers, moment.jokers], moment.inside, moment.held,
            moment.remainder, moment.after_gold,
        )  # fmt: skip
        assert chance == pytest.approx(float(expected.leave_chance), abs=1e-7)


def test_decks_that_differ_by_the_names_of_guards_share_their_values():
    first, second = (
        assert_lossless(abstraction.opening(Setup(gold=(4, 9), guards=guards)), STANDARD)[1]
        for guards in ((3, 1, 2), (2, 3, 1))
    )
    assert first.values is second.values


@pytest.mark.parametrize("readings", EVERY_READING[::3], ids=str)
@pytest.mark.parametrize("deck", [(), (3, 8, JACK, KING, JOKER)])
def test_choice_starts_from_the_deck_as_it_is(deck, readings):
    after_gold = readings.after_guard == "kept"
    moment = Moment(deck, (JACK,), 3, 6, 2, after_gold, jokers=1, round=3)
    expected = tuple(map(float, PlainSolver(readings).choice(moment)))
    assert abstraction.choice(moment, readings) == pytest.approx(expected, abs=1e-7)


@settings(max_examples=15)
@given(played())
def test_a_coarse_choice_is_sane_anywhere_in_a_full_game(game):
    _, readings, _, table = game
    if table.phase is Phase.CHOICE:
        moment = moments.moment_of(table, readings)
        found = abstraction.choice(moment, readings, most_states=100_000)
        everything = moment.held + moment.remainder + 30 + sum(c for c in moment.deck if c in GOLD)
        assert 0 <= found.leave_chance <= 1
        assert moment.held - 1e-9 <= found.leaving <= everything
        assert 0 <= found.staying <= everything


@pytest.mark.parametrize(
    ("players", "value", "tolerance"), [(1, 28.0309079321, 1e-9), (3, 9.6599487793, 1e-4)]
)
def test_the_full_deck_is_close_to_the_exact_value(players, value, tolerance):
    solved = abstraction.solve(Setup(players=players))
    assert abs(solved.value - value) < tolerance
    assert not solved.coarsened


@pytest.mark.parametrize(
    ("players", "readings", "error"),
    [
        (2, STANDARD, -0.000066),
        (4, STANDARD, 0.000003),
        (8, STANDARD, -0.000548),
        (4, LEFT_BEHIND, -0.002455),
    ],
)
def test_the_error_on_a_medium_deck_is_as_documented(players, readings, error):
    setup = Setup(players=players, **MEDIUM)
    found = abstraction.solve(setup, readings).value - exact.solve(setup, readings).value
    assert found == pytest.approx(error, abs=1e-6)


def test_advice_is_close_to_exact_late_in_a_round():
    deck = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, JACK, JACK, QUEEN, QUEEN, KING, JOKER)
    moment = Moment(deck, (JACK, QUEEN), 4, 5, 3, jokers=1, round=3)
    assert abstraction.choice(moment) == pytest.approx(exact.choice(moment), abs=0.01)


@pytest.mark.parametrize(("readings", "tolerance"), [(STANDARD, 0.01), (LEFT_BEHIND, 0.03)])
def test_a_coarse_grid_says_so_and_stays_close(readings, tolerance):
    setup = Setup(players=5, **MEDIUM)
    whole = abstraction.solve(setup, readings)
    coarse = abstraction.solve(setup, readings, most_states=whole.states // 4)
    assert coarse.states <= whole.states // 4
    assert (whole.coarsened, coarse.coarsened) == (False, True)
    assert "interpolated" in coarse.scope
    assert "interpolated" not in whole.scope
    assert coarse.value == pytest.approx(whole.value, abs=tolerance)


@pytest.mark.full
@pytest.mark.parametrize("players", [5, 8])
def test_interpolation_costs_little_on_the_full_deck(players):
    setup = Setup(players=players)
    whole = abstraction.solve(setup, most_states=10**9)
    assert not whole.coarsened
    assert abstraction.solve(setup).value == pytest.approx(whole.value, abs=1e-6)


@pytest.mark.parametrize("limits", [budget.Limits(timeout=1e-6), budget.Limits(max_memory=1)])
def test_limits_stop_it(limits):
    with budget.spending(measured(limits)), pytest.raises(LimitReached):
        abstraction.solve(Setup(players=7))


def test_a_solution_is_read_without_numba():
    solution = abstraction.solve(Setup(gold=(1, 2, 3, 3), guards=(2, 2, 2)))
    assert solution.value == pytest.approx(0.9413192435, abs=1e-9)
    script = (
        "import pickle, sys, verify.kongens_gull.best_play.exploitability;"
        "pickle.load(sys.stdin.buffer); sys.exit('numba' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], input=pickle.dumps(solution), check=True)
