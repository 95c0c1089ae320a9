from random import Random

import pytest
from hypothesis import given, settings

from tests.sweeps import pairwise
from tests.verify.delkonge import strategies
from verify import budget
from verify.delkonge import rules
from verify.delkonge.notation import parse_position
from verify.delkonge.rules import Position, Readings, Setup
from verify.delkonge.wins import quantified, search
from verify.engines.search.results import Solution
from verify.engines.smt import queries
from verify.errors import LimitReached


def assert_agrees(position, readings=rules.STANDARD):
    solved = quantified.solve(position, readings)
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
    assert quantified.solve(Position(((), (2, 13), ()), 13, 2)) == Solution(2, (), ())


def test_the_saved_queries_are_quantified(tmp_path):
    with queries.recording(tmp_path):
        quantified.solve(parse_position("A 4 6 Q K / 3 9 K @ 8"))
    first = min(tmp_path.iterdir()).read_text()
    assert "(exists" in first
    assert "(forall" in first


def test_a_time_limit_gives_no_verdict():
    with budget.spending(budget.Budget(budget.Limits(timeout=0.2))), pytest.raises(LimitReached):
        quantified.solve(rules.deal(Setup(3), Random(5)))
