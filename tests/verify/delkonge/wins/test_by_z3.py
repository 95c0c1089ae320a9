from random import Random

import pytest
from hypothesis import given, settings

from tests.sweeps import pairwise
from tests.verify.delkonge import strategies
from verify import budget
from verify.delkonge import rules
from verify.delkonge.notation import parse_position
from verify.delkonge.rules import Position, Readings, Setup
from verify.delkonge.wins import by_z3, search
from verify.engines.search.results import Solution
from verify.errors import LimitReached


def assert_agrees(position, readings=rules.STANDARD):
    solved = by_z3.solve(position, readings)
    assert solved == search.solve(position, readings)
    return solved


@pytest.mark.slow
@pytest.mark.parametrize("readings", pairwise(Readings.every(), rest="full"))
def test_every_reading_agrees_with_search(readings):
    assert_agrees(parse_position("4 8 J K / Q K / - / 3 K * @ 8"), readings)


@settings(max_examples=40)
@given(strategies.played(most_cards=10))
def test_endgames_agree_with_search(played):
    readings, position = played
    assert_agrees(position, readings)


def test_two_players_with_five_cards_dealt():
    assert_agrees(rules.deal(Setup(2, 0, 5), Random(3)))


def test_a_three_player_endgame_a_dozen_moves_long():
    solved = assert_agrees(parse_position("A 2 3 4 J Q K / A 7 J Q K / 7 9 J Q K @ 6"))
    assert len(solved.line) >= 12


@pytest.mark.slow
@pytest.mark.parametrize("equal", ["allowed", "forbidden"])
@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.full) for n in (1, 2, 3))])
def test_five_card_deals_agree_with_search(seed, equal):
    assert_agrees(rules.deal(Setup(2, 0, 5), Random(seed)), Readings(equal=equal))


def test_a_finished_game_is_won_with_no_moves():
    assert by_z3.solve(Position(((), (2, 13), ()), 13, 2)) == Solution(2, (), ())


def test_five_cards_with_a_joker():
    assert_agrees(parse_position("A 3 4 6 8 8 J Q K / A 7 7 9 9 J Q K *"))


@pytest.mark.full
@pytest.mark.parametrize("seed", range(3))
def test_full_deals_agree_with_search(seed):
    assert_agrees(rules.deal(Setup(2), Random(seed)))


def test_a_time_limit_gives_no_verdict():
    with budget.spending(budget.Budget(budget.Limits(timeout=0.2))), pytest.raises(LimitReached):
        by_z3.solve(rules.deal(Setup(3), Random(5)))
