import subprocess
import sys
from functools import cache
from itertools import combinations
from random import Random

import numpy as np
import psutil
import pytest
from hypothesis import given, settings

from tests.sweeps import pairwise
from tests.verify.delkonge import strategies
from verify import budget
from verify.cards import KING, RANKS
from verify.delkonge import rules
from verify.delkonge.kernels import sparse, tables
from verify.delkonge.notation import parse_position
from verify.delkonge.states import count
from verify.engines.search.explore import explore
from verify.engines.search.results import GraphSize
from verify.engines.workers.memory import measured
from verify.errors import LimitReached
from verify.files import MIB

EVERY_READING = list(rules.Readings.every())
THREE = "A 2 3 3 4 4 6 7 7 9 J Q K / A 2 2 3 4 5 6 7 8 10 J Q K / A 3 4 5 6 8 9 9 10 10 J Q K"
FOUR = (
    "A 2 3 6 6 6 7 8 9 10 J Q K / A 2 3 3 7 7 9 9 10 10 J Q K / "
    "A 3 4 4 4 4 5 8 8 9 J Q K / A 2 2 5 5 5 6 7 8 10 J Q K"
)


def named(readings):
    return ",".join(readings.to_json().values())


def assert_kernels_agree_with_the_rules(position, readings=rules.STANDARD):
    expected = explore(rules.Game(position, readings)).size
    assert count.sweep(position, readings) == expected
    assert count.sweep(position, readings, most_dense_bytes=0) == expected


@pytest.mark.parametrize("readings", pairwise(EVERY_READING, rest="slow"))
def test_small_games_under_every_reading(readings):
    for text in (
        "A 4 4 J Q K * / A 2 10 J Q K",
        "A 6 J Q K / 3 3 Q K * / 2 10 J K @ 12",
        "2 J K / 7 Q K / A 4 K / 8 K * @ 7",
    ):
        assert_kernels_agree_with_the_rules(parse_position(text), readings)


@settings(max_examples=60)
@given(strategies.played(most_cards=16))
def test_endings_of_full_deals(played):
    readings, position = played
    assert_kernels_agree_with_the_rules(position, readings)


@pytest.mark.parametrize(
    "text",
    [
        "K / K",
        "K / K / K / K @ 13",
        "A 2 J K / - / - @ 3",
        "A 2 6 Q K / - / 3 4 J K / - @ 2",
        "A 2 6 Q K / 5 10 J K / - / 3 4 K * *",
        "A 2 2 2 2 3 3 3 3 4 4 4 4 5 5 5 5 6 6 6 6 7 7 7 7 8 8 8 8 9 9 9 9 10 10 10 10 J Q K * * "
        "/ A Q K / K",
    ],
)
def test_unusual_positions_with_any_seat_to_move(text):
    position = parse_position(text)
    for seat, hand in enumerate(position.hands, 1):
        if hand:
            assert_kernels_agree_with_the_rules(position._replace(turn=seat))


def test_a_position_that_games_of_different_length_reach_counts_once():
    position = parse_position("2 7 K / 2 4 8 Q K / 2 4 8 Q K")
    readings = rules.Readings(hold_back="anything")
    depths, layer = [], {position}
    while layer:
        depths.append(layer)
        layer = {rules.play(p, m, readings) for p in layer for m in rules.legal_moves(p, readings)}
    distinct = len(set().union(*depths))
    assert distinct < sum(map(len, depths))
    assert count.sweep(position, readings).positions == distinct


def test_the_split_into_tasks_changes_nothing(monkeypatch):
    monkeypatch.setattr(sparse, "_CELLS_PER_TASK", 7)
    assert_kernels_agree_with_the_rules(parse_position("A 2 4 J K / A 3 6 Q K / 2 8 K / A 5 K"))


@settings(max_examples=5)
@given(strategies.deals(players=(3,), hand_sizes=(7,)), strategies.readings)
def test_the_two_sweeps_agree_on_large_graphs(position, readings):
    assert count.sweep(position, readings) == count.sweep(position, readings, most_dense_bytes=0)


def test_known_sizes():
    two = count.count(parse_position("A 2 3 5 5 6 7 9 10 10 J Q K / A 2 3 4 4 5 6 6 8 9 J Q K"))
    assert (two.positions, two.moves) == (121_887, 199_995)
    small = count.count(parse_position("A 2 5 7 9 J Q K / A 2 7 9 10 J Q K / A 5 6 7 8 J Q K"))
    assert (small.positions, small.moves) == (12_777, 17_826)
    assert count.count(parse_position(THREE)).positions == 22_427_907
    assert count.count(parse_position(FOUR)) == GraphSize(80_046_390, 120_444_877, 23, 47)


def test_a_finished_game_is_one_position():
    assert count.count(parse_position("A 2 K / - @ 13")) == GraphSize(1, 0, 0, 0)


def test_a_tiny_graph_does_not_load_numba():
    program = (
        "import sys; from verify.delkonge import notation;"
        "from verify.delkonge.states import count;"
        "count.count(notation.parse_position('A 4 6 Q K / 3 9 K @ 8'));"
        "sys.exit('numba' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


@cache
def moves_in(columns):
    return tuple(move for column, move in enumerate(tables.MOVES) if columns >> column & 1)


def assert_tables_give_the_legal_moves(hands, readings):
    held = np.array([[rank in hand for rank in RANKS] for hand in hands])
    masks, bits = tables.legal_tops(held, readings), 1 << np.arange(len(tables.MOVES))
    for bit, top in enumerate(tables.TOPS):
        for hand, columns in zip(hands, ((masks >> bit & 1) @ bits).tolist(), strict=True):
            assert moves_in(columns) == rules.hand_moves(hand, top, readings), (hand, top)


@settings(max_examples=150)
@given(strategies.played())
def test_tables_give_the_legal_moves_of_full_hands(played):
    readings, position = played
    assert_tables_give_the_legal_moves([hand for hand in position.hands if hand], readings)


@pytest.mark.slow
@pytest.mark.parametrize("readings", EVERY_READING, ids=named)
def test_tables_give_the_legal_moves_for_every_set_of_ranks(readings):
    others = [rank for rank in RANKS if rank != KING]
    sets = [chosen for size in range(len(RANKS)) for chosen in combinations(others, size)]
    assert_tables_give_the_legal_moves([tuple(sorted((*s, KING))) for s in sets], readings)


@pytest.mark.slow
def test_hands_that_fill_several_words():
    position = parse_position("A 2 3 4 5 6 8 9 10 J Q K / A 2 2 4 J Q K / A 2 6 J Q K")
    assert max(turn.hands for turn in tables.build(position, rules.STANDARD).turns) > 128
    assert_kernels_agree_with_the_rules(position)


def test_a_last_seat_that_fills_several_words():
    position = parse_position("A 2 6 J Q K / A K / 4 K / A 2 3 4 5 6 8 9 10 J Q K *")
    readings = rules.Readings(joker="any")
    assert max(turn.hands for turn in tables.build(position, readings).turns[3::4]) > 128
    assert_kernels_agree_with_the_rules(position, readings)


def test_progress_is_reported():
    reports = []
    with budget.spending(budget.Budget(budget.Limits(), reports.append)):
        count.count(parse_position(THREE))
    assert len(reports) > 30
    assert reports[-1].startswith("22,427,907 positions")


def test_a_time_limit_says_what_was_covered():
    def run_out(covered):
        if "turn 9 " in covered:
            spent.started -= 1000

    spent = budget.Budget(budget.Limits(timeout=1000), run_out)
    with pytest.raises(LimitReached, match=r"time limit.*turn 9 "), budget.spending(spent):
        count.count(parse_position(FOUR))


def test_a_memory_limit_stops_a_large_graph():
    position = rules.deal(rules.Setup(players=4, jokers=2), Random(1))
    count.sweep(parse_position("K / K"))  # Loads the kernels, so that they are counted below.
    limits = budget.Limits(max_memory=psutil.Process().memory_info().rss / MIB + 50)
    with pytest.raises(LimitReached, match="memory limit"), budget.spending(measured(limits)):
        count.count(position, rules.Readings(faces="playable", joker="any"))
