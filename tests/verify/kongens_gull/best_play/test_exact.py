import pickle
import random
import subprocess
import sys
from functools import cache
from math import inf

import numpy as np
import psutil
import pytest
from hypothesis import assume, given, seed, settings
from hypothesis import strategies as st

from tests.sweeps import pairwise
from tests.verify.kongens_gull import strategies
from verify import budget
from verify.budget import Budget, Limits
from verify.cards import JACK, JOKER, KING, QUEEN
from verify.engines.workers.memory import measured
from verify.errors import BadInput, LimitReached
from verify.files import MIB
from verify.kongens_gull import moments, rules
from verify.kongens_gull.best_play import exact, reference
from verify.kongens_gull.best_play.reference import PlainSolver
from verify.kongens_gull.kernels.exact import plan as exact_plan
from verify.kongens_gull.kernels.exact import sweep
from verify.kongens_gull.moments import Moment
from verify.kongens_gull.rules import STANDARD, Phase, Readings, Setup

EVERY_READING = list(Readings.every())
TWELVE_CARDS = (1, 2, 3, 4, 5, 6, 7, 8, 9, 9, 10, 10)


def room_for(mebibytes):
    """A limit counts the whole process, and so whatever earlier tests have left in it."""
    in_use = psutil.Process().memory_info().rss / MIB
    return budget.spending(measured(Limits(max_memory=in_use + mebibytes)))


def opening(setup, readings=STANDARD):
    return moments.moment_of(rules.start(setup), readings)


def first_choice(setup, card):
    return moments.moment_of(rules.draw(rules.start(setup), card), STANDARD)


def assert_solved_as_plainly(setup, readings):
    result = exact.solve(setup, readings)
    expected = PlainSolver(readings).before_card(opening(setup, readings))
    assert result.value == pytest.approx(float(expected), abs=1e-9)
    assert 0 <= result.exploitability < 1e-9


def assert_chosen_as_plainly(moment, readings, solver):
    expected = [float(number) for number in solver.choice(moment)]
    assert list(exact.choice(moment, readings)) == pytest.approx(expected, abs=1e-8)


def test_the_small_deck_has_its_known_value():
    result = exact.solve(Setup(3, gold=(1, 2, 3, 3), guards=(2, 2, 2)))
    assert result.value == pytest.approx(0.9413192435, abs=1e-10)
    assert 0 < result.states < 772


@pytest.mark.parametrize("readings", pairwise(EVERY_READING, rest="slow"))
def test_every_reading_agrees_with_the_plain_solver(readings):
    assert_solved_as_plainly(Setup(3, gold=(2, 5, 10), guards=(3, 2, 0)), readings)


@pytest.mark.parametrize("players", range(1, 9))
def test_every_number_of_players_agrees_with_the_plain_solver(players):
    assert_solved_as_plainly(Setup(players, gold=(3, 7, 10), guards=(2, 0, 0)), STANDARD)


@pytest.mark.parametrize(
    ("gold", "guards"),
    [
        ((), (2, 2, 0)),
        ((7,), (0, 0, 0)),
        ((4, 9), (1, 1, 1)),  # Nobody can be caught, so the deck runs out.
        ((1, 2, 3, 4, 5), (4, 0, 0)),  # Different decks with the same count and sum.
    ],
)
@pytest.mark.parametrize("readings", [STANDARD, Readings("left-behind", "only-even", "kept")])
def test_odd_decks_agree_with_the_plain_solver(gold, guards, readings):
    assert_solved_as_plainly(Setup(3, gold=gold, guards=guards), readings)


@st.composite
def late_moments(draw, most_gold, most_inside):
    """Few cards left, with enough held that the cuts apply to some of what follows."""
    deck = draw(st.lists(st.integers(1, 10), max_size=most_gold))
    showing = draw(st.sets(st.sampled_from([JACK, QUEEN, KING])))
    for rank, most in ((JACK, 3), (QUEEN, 2), (KING, 1)):
        deck += [rank] * draw(st.integers(0, most))
    jokers = draw(st.integers(0, 2))
    deck += [JOKER] * draw(st.integers(0, 2 - jokers))
    readings = draw(strategies.readings)
    moment = Moment(
        tuple(sorted(deck)),
        tuple(sorted(showing)),
        inside=draw(st.integers(1, most_inside)),
        held=draw(st.integers(0, 10) | st.integers(0, 80)),
        remainder=draw(st.integers(0, 20)),
        after_gold=readings.after_guard == "kept" and draw(st.booleans()),
        jokers=jokers,
        round=draw(st.integers(2, 4)),
    )
    assume(max(map(deck.count, deck), default=0) <= 4)
    return moment, readings


@seed(3)
@settings(max_examples=100, deadline=None)
@given(late_moments(most_gold=3, most_inside=4) | late_moments(most_gold=1, most_inside=8))
def test_late_moments_agree_with_the_plain_solver(case):
    moment, readings = case
    assert_chosen_as_plainly(moment, readings, PlainSolver(readings))


@pytest.mark.parametrize("readings", [STANDARD, Readings("left-behind", "only-even", "kept")])
@pytest.mark.parametrize("showing", [(), (JACK,)])
def test_the_cuts_hold_on_both_sides_of_their_bounds(readings, showing):
    solver = PlainSolver(readings)
    for held in range(0, 45, 2):
        moment = Moment((2, 5, JACK, JACK, JOKER), showing, 3, held, 11, jokers=1, round=3)
        assert_chosen_as_plainly(moment, readings, solver)


@pytest.mark.full
@seed(4)
@settings(max_examples=150, deadline=None)
@given(late_moments(most_gold=5, most_inside=8))
def test_larger_moments_agree_with_the_plain_solver(case):
    moment, readings = case
    assert_chosen_as_plainly(moment, readings, PlainSolver(readings))


@pytest.mark.slow
@pytest.mark.parametrize("readings", pairwise(EVERY_READING, rest="full"))
def test_every_choice_of_a_whole_game_agrees_with_the_plain_solver(readings):
    setup, solver = Setup(3, jokers=True, gold=(4, 7), guards=(3, 2, 0)), PlainSolver(readings)
    game = strategies.random_game(setup, readings, random.Random(EVERY_READING.index(readings)))
    choices = [table for _, table in game if table.phase is Phase.CHOICE]
    assert choices[-1].round == 4
    for table in choices:
        assert_chosen_as_plainly(moments.moment_of(table, readings), readings, solver)


def test_the_exploitability_of_poor_play_alone_is_what_it_loses():
    setup = Setup(1, gold=TWELVE_CARDS)
    *_, plan = exact_plan.grow([opening(setup)], STANDARD)
    value, exploitability = sweep.sweep(plan, setup.deck, tie=-1.0)[0]  # Leaves too soon.
    assert exploitability > 0.01
    assert value + exploitability == pytest.approx(exact.solve(setup).value, abs=1e-6)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_exploitability_of_poor_play_in_company_is_that_of_a_plain_best_reply(players):
    margin = 1.01

    @cache
    def before_card(moment):
        """What the poor play gets, and what the best reply to it gets."""
        if not isinstance(moment, Moment):
            return np.array([moment, moment], float)
        draws = moments.draws(moment, STANDARD)
        return sum(float(chance) * at_choice(following) for _, chance, following in draws)

    def at_choice(moment):
        results = [moments.after_choice(moment, k, STANDARD) for k in range(moment.inside + 1)]
        hauls = [after_choice.haul for after_choice in results[1:]]
        values, replies = np.transpose([before_card(rest) for _, rest in results[:-1]])
        gains = hauls - values
        chance = float(reference.lowest_equilibrium(gains)) if gains[0] > margin else 0.0
        leaving, staying, reply = (
            reference.expected(of, chance) for of in (hauls, values, replies)
        )
        return np.array([chance * leaving + (1 - chance) * staying, max(leaving, reply)])

    # Nobody can be caught here, so no choice is settled in advance.
    wait = Moment((1, 2, 3, 5, JOKER), (), players, held=3, remainder=2, round=2)
    *_, plan = exact_plan.grow([wait], STANDARD)
    value, regret = sweep.sweep(plan, wait.deck, tie=margin)[0]
    assert regret > 1e-3
    assert [value, value + regret] == pytest.approx(list(before_card(wait)), abs=1e-6)


def test_twelve_gold_cards_are_solved_for_eight_players():
    assert exact.solve(Setup(8, gold=TWELVE_CARDS)).exploitability < 1e-9


def test_effort_tells_small_subgames_from_large_ones():
    small = exact.effort(first_choice(Setup(3, gold=TWELVE_CARDS), 5))
    assert 0 < small < exact.QUICK_EFFORT < exact.effort(first_choice(Setup(3), 5), most=inf) < inf
    assert exact.effort(first_choice(Setup(8), 5)) == inf
    assert exact.effort(Moment((), (), 3, 4, 1)) == 0


def test_what_cannot_fit_stops_before_any_solving():
    with room_for(2048), pytest.raises(LimitReached) as stop:
        exact.solve(Setup(8))
    assert "memory limit" in stop.value.reason
    assert "none solved" in stop.value.covered


def test_the_time_limit_stops_a_solve():
    with budget.spending(Budget(Limits(timeout=1e-6))), pytest.raises(LimitReached, match="time"):
        exact.solve(Setup(2))


def test_progress_ends_with_every_state():
    reports = []
    with budget.spending(Budget(Limits(), reports.append)):
        result = exact.solve(Setup(3, gold=TWELVE_CARDS))
    assert reports[-1] == f"{result.states:,} of {result.states:,} states solved"


def test_more_gold_than_a_game_has_is_refused():
    with pytest.raises(BadInput, match="cannot hold"):
        exact.choice(Moment((5,), (), 2, 5000, 0))


def test_a_result_is_read_without_numba():
    script = "import pickle, sys; pickle.load(sys.stdin.buffer); sys.exit('numba' in sys.modules)"
    result = pickle.dumps(exact.solve(Setup(2, gold=(1,))))
    subprocess.run([sys.executable, "-c", script], input=result, check=True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("players", "value"),
    [(1, 28.0309079321), pytest.param(3, 9.6599487793, marks=pytest.mark.full)],
)
def test_the_full_deck_has_its_known_value(players, value):
    with room_for(2048):
        result = exact.solve(Setup(players))
    assert result.value == pytest.approx(value, abs=1e-10)
    assert result.exploitability < 1e-9
