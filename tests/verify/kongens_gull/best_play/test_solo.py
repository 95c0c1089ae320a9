import pickle
from dataclasses import replace
from fractions import Fraction
from functools import cache

import pytest
from hypothesis import given, settings

from tests.sweeps import pairwise
from tests.verify.kongens_gull import strategies
from verify import budget
from verify.errors import BadInput, LimitReached
from verify.kongens_gull import rules
from verify.kongens_gull.best_play import solo
from verify.kongens_gull.rules import STANDARD, Phase, Readings, Setup


def plain(setup, readings):
    """The value and round 1's thresholds, by backward induction on the rules."""
    choices = []

    def worth(table):
        return table.banked[0] + to_come(table._replace(banked=(0,), drawn=sort(table.drawn)))

    @cache
    def to_come(table):
        if table.phase is Phase.ENDED:
            return 0 if rules.is_over(table, setup) else worth(rules.next_round(table, setup))
        if table.phase is Phase.DRAW:
            total = sum(worth(rules.draw(table, rank, readings)) for rank in table.deck)
            return Fraction(total, len(table.deck))
        leaving, staying = (worth(rules.choose(table, seats, readings)) for seats in ((1,), ()))
        if table.round == 1:
            choices.append((len(table.guards), table.held, leaving > staying))
        return max(leaving, staying)

    def threshold(showing):
        seen = [(held, leaves) for guards, held, leaves in choices if guards == showing]
        least = min((held for held, leaves in seen if leaves), default=None)
        holds = least is not None and all(leaves == (held >= least) for held, leaves in seen)
        return least if holds else None

    return worth(rules.start(setup)), tuple(map(threshold, (1, 2, 3)))


def sort(cards):
    return tuple(sorted(cards))


def assert_agrees(setup, readings):
    result, (value, thresholds) = solo.solve(setup, readings), plain(setup, readings)
    assert result.value == pytest.approx(value, abs=1e-10)
    assert result.thresholds == thresholds
    assert 0 <= result.exploitability < 1e-9


def test_one_round_on_the_full_deck():
    result = solo.solve(Setup(1, rounds=1), STANDARD)
    assert result.value == pytest.approx(28.0309079321, abs=1e-10)
    assert result.thresholds == (56, 32, 23)
    assert result.exploitability < 1e-9
    assert pickle.loads(pickle.dumps(result)) == result


def test_four_rounds_on_the_full_deck():
    assert solo.solve(Setup(1), STANDARD).value == pytest.approx(118.0624694075, abs=1e-10)


@pytest.mark.parametrize("readings", pairwise(Readings.every(), rest="slow"))
def test_agrees_with_the_plain_rules_under_every_reading(readings):
    assert_agrees(Setup(1, jokers=True, gold=(3, 10), guards=(3, 0, 0)), readings)


@settings(max_examples=10)
@given(strategies.small_setups, strategies.readings)
def test_agrees_with_the_plain_rules_on_any_small_deck(setup, readings):
    assert_agrees(replace(setup, players=1), readings)


@pytest.mark.parametrize(
    "setup",
    [
        Setup(1, jokers=True, gold=(), guards=(2, 2, 0)),
        Setup(1, jokers=True, gold=(4, 9), guards=(0, 0, 0)),
        Setup(1, jokers=True, gold=(1, 8), guards=(2, 3, 1)),
        Setup(1, rounds=1, gold=(1, 1, 2, 3, 3, 5, 8, 10), guards=(4, 4, 4)),
        Setup(1, rounds=2, gold=(1, 2, 2, 4, 7, 9), guards=(2, 4, 0)),
    ],
    ids=["no gold", "no guards", "unlike guards", "a long line", "no threshold"],
)
def test_agrees_with_the_plain_rules_at_the_edges(setup):
    assert_agrees(setup, STANDARD)


def test_the_reading_of_two_jokers_matters():
    setup = Setup(1, jokers=True, gold=(3, 10), guards=(3, 0, 0))
    assert solo.solve(setup, STANDARD).value > solo.solve(setup, Readings(two_jokers="one")).value


def test_exploitability_covers_what_a_careless_choice_loses(monkeypatch):
    setup = Setup(1, rounds=2, gold=(1, 2, 3, 4, 5, 6))
    best = solo.solve(setup, STANDARD)
    monkeypatch.setattr(solo, "TIE", 0.5)
    careless = solo.solve(setup, STANDARD)
    assert 1e-3 < best.value - careless.value <= careless.exploitability


def test_refuses_several_players():
    with pytest.raises(BadInput, match="--players 1"):
        solo.solve(Setup(3), STANDARD)


def test_a_time_limit_gives_no_value():
    with budget.spending(budget.Budget(budget.Limits(timeout=1e-6))), pytest.raises(LimitReached):
        solo.solve(Setup(1), STANDARD)
