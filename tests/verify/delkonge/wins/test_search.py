import subprocess
import sys
from random import Random

import pytest
from hypothesis import given, settings

from benchmarks.delkonge_solve import plain_winners
from tests.sweeps import pairwise
from tests.verify.delkonge import strategies
from verify import budget
from verify.delkonge import rules
from verify.delkonge.notation import parse_moves, parse_position
from verify.delkonge.rules import Game, Position, Readings, Setup
from verify.delkonge.wins import search
from verify.engines.search.results import Solution
from verify.engines.search.solve import solve as solve_model
from verify.engines.workers.memory import measured
from verify.errors import LimitReached

EVERY_READING = list(Readings.every())
SMALL_SETUPS = (Setup(2, 2, 3), Setup(3, 2, 1))


def assert_agrees(position, readings):
    expected = solve_model(Game(position, readings))
    for compiled in (True, False):
        assert search.solve(position, readings, compiled=compiled) == expected
        assert search.forced_winner(position, readings, compiled=compiled) == expected.forced_winner


@pytest.mark.parametrize("readings", pairwise(EVERY_READING, rest="slow"))
def test_small_deals_agree_with_the_generic_solver(readings):
    number = EVERY_READING.index(readings)
    for setup in SMALL_SETUPS:
        assert_agrees(rules.deal(setup, Random(number)), readings)
    assert_agrees(parse_position("4 4 J K * / 6 Q K / - / 2 K * @ 8"), readings)


@settings(max_examples=150)
@given(strategies.played(most_cards=13))
def test_endgames_agree_with_the_generic_solver(played):
    readings, position = played
    assert_agrees(position, readings)


@settings(max_examples=15)
@given(strategies.deals(players=(2,), hand_sizes=(6,)), strategies.readings)
def test_longer_deals_agree_with_plain_python(deal, readings):
    compiled, plain = (search.forced_winner(deal, readings, compiled=c) for c in (True, False))
    assert compiled == plain


def test_a_growing_table_keeps_its_answers():
    deals = [rules.deal(Setup(3), Random(seed)) for seed in (5, 6)]
    winners = [search.forced_winner(deal) for deal in deals]
    assert winners == plain_winners(deals, ordered=True) == [1, None]


def test_seat_two_wins_the_reference_deal():
    deal = parse_position("A 2 3 5 5 6 7 9 10 10 J Q K / A 2 3 4 4 5 6 6 8 9 J Q K")
    solved = search.solve(deal)
    assert (solved.forced_winner, solved.winning_moves) == (2, ())
    assert rules.winner(rules.replay(deal, solved.line)[-1]) == 2


def test_a_full_four_player_deal_has_a_line_that_replays():
    deal = rules.deal(Setup(4), Random(12))
    solved = search.solve(deal)
    assert solved.line[0] in solved.winning_moves
    assert rules.winner(rules.replay(deal, solved.line)[-1]) == solved.forced_winner == 1


def test_the_whole_deck_fits_in_the_kernel():
    numbers = " ".join(map(str, list(range(2, 11)) * 4))
    position = parse_position(f"A J Q K / A J Q K / A J Q K / A {numbers} J Q K * *")
    assert search.forced_winner(position, compiled=True) == 4
    assert search.forced_winner(position, compiled=False) == 4


@pytest.mark.parametrize("compiled", [True, False])
def test_a_finished_game_is_won_with_no_moves(compiled):
    finished = Position(((), (2, 13), ()), 13, 2)
    assert search.solve(finished, compiled=compiled) == Solution(2, (), ())


def test_the_line_is_the_fastest_win_and_not_the_lowest_winning_move():
    solved = search.solve(parse_position("A 7 K / 2 K"))
    assert solved == Solution(1, parse_moves("7"), parse_moves("7 K"))
    solved = search.solve(parse_position("A 2 7 K / 2 K"))
    assert solved == Solution(1, parse_moves("A 2 7"), parse_moves("7 K"))


def test_a_time_limit_gives_no_verdict():
    with budget.spending(budget.Budget(budget.Limits(timeout=1e-9))), pytest.raises(LimitReached):
        search.solve(rules.deal(Setup(4), Random(0)))


def test_a_memory_limit_stops_the_table_from_growing():
    deal = rules.deal(Setup(3, 2), Random(3))
    readings = Readings(faces="playable", hold_back="anything", after_king="free-lead", joker="any")
    wins = search.engine(deal, readings)(1, 1)
    with (
        budget.spending(measured(budget.Limits(max_memory=1))),
        pytest.raises(LimitReached, match="memory"),
    ):
        wins(deal)


def test_a_small_endgame_does_not_load_numba():
    code = (
        "import sys; from verify.delkonge import notation;"
        "from verify.delkonge.wins import search;"
        "search.solve(notation.parse_position('A 4 6 Q K / 3 9 K @ 8'));"
        "assert not {'numba', 'numpy', 'z3'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
