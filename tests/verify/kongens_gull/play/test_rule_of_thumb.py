import json
from functools import cache

import pytest

from verify.kongens_gull import moments
from verify.kongens_gull.best_play import abstraction
from verify.kongens_gull.best_play.reference import PlainSolver
from verify.kongens_gull.play.rule_of_thumb import fitted_limits, rule_of_thumb, search
from verify.kongens_gull.results import RuleOfThumb
from verify.kongens_gull.rules import STANDARD, Readings, Setup
from verify.stored import from_json

HOUSE = Readings(remainder="left-behind", leavers="only-even", after_guard="kept")
SMALL = Setup(3, rounds=1, gold=(1, 2, 4, 8, 10), guards=(2, 2, 2))


def exact_gold(setup, readings, rule, *, others_follow):
    """What a follower can expect, by backward induction on the plain rules. For two players."""
    solver = PlainSolver(readings)

    @cache
    def before_card(moment):
        draws = moments.draws(moment, readings)
        return sum(chance * at_choice(after) for _, chance, after in draws if after)

    def at_choice(moment):
        golds, chance = (rule.alone, 1) if moment.inside == 1 else (rule.thresholds, rule.chance)
        gold = golds[len(moment.guards)]
        own = chance * (gold is not None and moment.held >= gold)
        other = own if others_follow else solver.choice(moment).leave_chance
        outcomes = [(0, 1)] if moment.inside == 1 else [(0, 1 - other), (1, other)]
        return sum(
            first * second * worth(moment, leaves, others)
            for leaves, first in ((False, 1 - own), (True, own))
            for others, second in outcomes
            if first * second
        )

    def worth(moment, leaves, others):
        haul, rest = moments.after_choice(moment, others + leaves, readings)
        return haul if leaves else rest if isinstance(rest, int) else before_card(rest)

    return before_card(abstraction.opening(setup, readings))


def test_the_search_finds_the_nearest_easy_numbers():
    def loss(thresholds):
        return sum(abs(gold - peak) for gold, peak in zip(thresholds[1:], (41, 13, 0), strict=True))

    assert search(loss, [None, 9, 31, 7]) == (None, 40, 12, 1)


def test_a_lone_player_gets_close_to_the_optimal_rule():
    found = rule_of_thumb(Setup(1))
    assert found.thresholds[0] is None
    assert found.thresholds[1:] == pytest.approx((56, 32, 23), abs=4)
    assert found.cost.high < 0.005 * found.best_gold.value


@pytest.mark.parametrize("readings", [STANDARD, HOUSE])
def test_the_sampled_figures_agree_with_backward_induction(readings):
    setup = Setup(2, gold=(1, 2, 4, 8), guards=(2, 2, 2))
    found = rule_of_thumb(setup, readings)
    best = PlainSolver(readings).before_card(abstraction.opening(setup, readings))
    alone = exact_gold(setup, readings, found.limits, others_follow=False)
    together = exact_gold(setup, readings, found.limits, others_follow=True)
    for estimate, exact in (
        (found.best_gold, best),
        (found.gold, alone),
        (found.cost, best - alone),
        (found.all_follow_gold, together),
    ):
        assert abs(estimate.value - exact) <= estimate.high - estimate.low < 0.05


@pytest.mark.parametrize("players", [3, pytest.param(8, marks=pytest.mark.full)])
def test_the_rule_is_good_advice_at_both_tables(players):
    found = rule_of_thumb(Setup(players))
    never, *thresholds = found.thresholds
    assert never is None
    assert thresholds == sorted(thresholds, reverse=True)
    assert 0 < found.cost.low < found.cost.high < 0.06 * found.best_gold.value
    assert found.all_follow_gold.low > 0.75 * found.best_gold.value


def test_guards_that_cannot_catch_are_no_reason_to_leave():
    found = fitted_limits(Setup(2, gold=(3, 4, 5), guards=(1, 1, 0)))
    assert found.thresholds == found.alone == (None,) * 4


def test_the_seed_changes_the_measurement_and_not_the_rule():
    first, second = rule_of_thumb(SMALL), rule_of_thumb(SMALL, seed=1)
    assert first == rule_of_thumb(SMALL)
    assert first.thresholds == second.thresholds
    assert first.gold != second.gold
    assert from_json(RuleOfThumb, json.loads(json.dumps(first.to_json()))) == first
