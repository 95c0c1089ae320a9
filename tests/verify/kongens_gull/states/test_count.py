import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.sweeps import pairwise
from tests.verify.kongens_gull import strategies
from verify import budget
from verify.errors import LimitReached
from verify.kongens_gull import moments, rules
from verify.kongens_gull.kernels import state_sweep
from verify.kongens_gull.moments import Moment
from verify.kongens_gull.rules import STANDARD, Readings, Setup
from verify.kongens_gull.states import count as states

LEFT_BEHIND = Readings(remainder="left-behind")


def enumerated(setup, readings):
    first = moments.moment_of(rules.start(setup), readings)
    waits, choices, todo = {first}, set(), [first]
    while todo:
        for _, _, choice in moments.draws(todo.pop(), readings):
            if choice is None or choice in choices:
                continue
            choices.add(choice)
            for leavers in range(choice.inside):
                wait = moments.after_choice(choice, leavers, readings).stayers
                if isinstance(wait, Moment) and wait not in waits:
                    waits.add(wait)
                    todo.append(wait)
    return len(choices)


def test_the_known_small_deck():
    assert states.sweep(Setup(3, gold=(1, 2, 3, 3), guards=(2, 2, 2)), STANDARD) == 772


@pytest.mark.parametrize("readings", pairwise(Readings.every(), rest="slow"))
def test_equals_enumeration_under_every_reading(readings):
    for players in range(1, 9):
        setup = Setup(players, gold=(7, 10), guards=(2, 1, 0))
        assert states.sweep(setup, readings) == enumerated(setup, readings), players


@settings(max_examples=15)
@given(strategies.small_setups, st.integers(1, 8), strategies.readings)
def test_equals_enumeration_on_any_small_deck(setup, players, readings):
    setup = Setup(players, setup.jokers, setup.rounds, setup.gold, setup.guards)
    assert states.sweep(setup, readings) == enumerated(setup, readings)


@pytest.mark.parametrize("readings", [STANDARD, Readings("left-behind", "only-even", "kept")])
@pytest.mark.parametrize(
    "setup",
    [
        Setup(3, gold=(), guards=(4, 0, 1)),
        Setup(8, gold=(5,), guards=(0, 0, 0)),
        Setup(8, gold=(3, 7, 10), guards=(1, 2, 4)),
        Setup(3, gold=(7, 9, 9, 9, 10, 10, 10, 10), guards=(2, 0, 0)),
    ],
    ids=["no gold", "no guards", "three guards between gold", "several words of gold"],
)
def test_equals_enumeration_at_the_edges(setup, readings):
    assert states.sweep(setup, readings) == enumerated(setup, readings)


def test_one_player_has_a_state_for_each_multiset_and_set_of_guards():
    assert states.sweep(Setup(1, gold=tuple(range(1, 9)) * 4), STANDARD) == 5**8 * 2**3 - 1


def test_the_split_into_tasks_changes_nothing(monkeypatch):
    setup = Setup(5, gold=tuple(range(1, 8)) * 2)
    whole = states.sweep(setup, LEFT_BEHIND)
    monkeypatch.setattr(state_sweep, "_TASK_WORDS", 1)
    monkeypatch.setattr(state_sweep, "_FEWEST_TO_SPLIT", 1)
    monkeypatch.setattr(budget, "cores", lambda: 7)
    assert states.sweep(setup, LEFT_BEHIND) == whole


def test_progress_ends_on_the_count():
    reports = []
    with budget.spending(budget.Budget(budget.Limits(), reports.append)):
        count = states.sweep(Setup(4, gold=(2, 5, 9)), STANDARD)
    assert reports[-1] == f"{count:,} states, with up to 16 gold drawn"


def test_a_time_limit_gives_no_count():
    with budget.spending(budget.Budget(budget.Limits(timeout=1e-6))), pytest.raises(LimitReached):
        states.sweep(Setup(3), STANDARD)


def test_what_cannot_fit_is_given_up_before_the_memory_is_used(monkeypatch):
    monkeypatch.setattr(budget, "bytes_left", lambda: 2**30)
    with pytest.raises(LimitReached, match="states of its own"):
        states.sweep(Setup(8), LEFT_BEHIND)


def test_importing_loads_no_numba():
    code = (
        "import sys; from verify.kongens_gull.best_play import solo;"
        "from verify.kongens_gull.states import count, prism;"
        "sys.exit('numba' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.full
def test_the_full_deck():
    assert states.sweep(Setup(3), STANDARD) == 8_928_577_016


@pytest.mark.full
@pytest.mark.parametrize("readings", [STANDARD, Readings("left-behind", "only-even", "kept")])
def test_equals_enumeration_where_multisets_share_their_sets(readings):
    setup = Setup(4, gold=(1, 1, 2, 2, 3, 3, 4, 5, 6), guards=(2, 1, 0))
    assert states.sweep(setup, readings) == enumerated(setup, readings)
