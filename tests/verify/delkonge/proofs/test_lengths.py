import subprocess
import sys
from itertools import product

import pytest

from tests.sweeps import pairwise
from tests.verify.delkonge.small_deals import every_deal, layers
from verify import budget
from verify.delkonge import rules
from verify.delkonge.notation import Line
from verify.delkonge.proofs import lengths, unrolling
from verify.delkonge.proofs.lengths import game_lengths
from verify.delkonge.rules import STANDARD, Readings, Setup
from verify.errors import Disagreement, LimitReached


def assert_matches_brute_force(setup, readings):
    ends = [
        moves
        for moves, layer in enumerate(layers(every_deal(setup), readings))
        if any(map(rules.winner, layer))
    ]
    found = game_lengths(setup, readings)
    assert (found.shortest.moves, found.shortest.bound) == (ends[0], ends[0])
    assert (found.longest.moves, found.longest.bound) == (ends[-1], ends[-1])


def test_the_real_game():
    found = game_lengths(Setup(), STANDARD)
    assert (str(found.shortest), str(found.longest)) == ("11 moves", "38 moves")
    for extreme in (found.shortest, found.longest):
        assert rules.winner(rules.replay(extreme.line.position, extreme.line.moves)[-1])
    assert found.to_json()["longest"]["witness"] == found.longest.line.to_json()


def test_earlier_work_does_not_change_the_games():
    first = game_lengths(Setup(2), STANDARD)
    game_lengths(Setup(2, 1, 3), Readings(joker="any"))
    assert game_lengths(Setup(2), STANDARD) == first


@pytest.mark.parametrize(
    ("setup", "readings"),
    [
        (Setup(2, 0, 2), STANDARD),
        (Setup(2, 1, 1), Readings(hold_back="ace-and-joker")),
        (Setup(2, 2, 1), Readings(equal="forbidden", faces="playable")),
        (Setup(3, 0, 1), Readings(after_king="free-lead")),
    ],
)
def test_against_brute_force(setup, readings):
    assert_matches_brute_force(setup, readings)


def test_spent_effort_gives_a_range_that_holds_the_truth(monkeypatch):
    monkeypatch.setattr(unrolling, "MOST_CONFLICTS", 1)
    shortest = lengths.shortest_game(Setup(), STANDARD)
    assert shortest.bound <= 11 <= shortest.moves
    assert not shortest.to_json()["exact"]
    assert "not settled" in str(shortest)


def test_a_long_game_short_of_the_bound_is_a_range(monkeypatch):
    short = lengths.shortest_game(Setup(2), STANDARD).line
    monkeypatch.setattr(lengths, "long_game", lambda *_: short)
    assert str(lengths.longest_game(Setup(2), STANDARD)) == "7 to 25 moves (not settled)"


def test_an_unfinished_game_is_refused(monkeypatch):
    monkeypatch.setattr(lengths, "long_game", lambda *_: Line(rules.dealt([(2,), (3,)]), ()))
    with pytest.raises(Disagreement):
        lengths.longest_game(Setup(2, 0, 1), STANDARD)


def test_a_timeout_gives_no_lengths():
    with budget.spending(budget.Budget(budget.Limits(timeout=1e-9))), pytest.raises(LimitReached):
        lengths.shortest_game(Setup(), STANDARD)


def test_the_results_load_without_z3():
    code = "import sys, verify.delkonge.results; sys.exit('z3' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.slow
@pytest.mark.parametrize("readings", pairwise(Readings.every(), rest="full"))
def test_every_reading_against_brute_force(readings):
    assert_matches_brute_force(Setup(2, 1, 1), readings)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("players", "readings"), pairwise(product((2, 3, 4), Readings.every()), rest="full")
)
def test_every_reading_is_settled_at_full_size(players, readings):
    jokers = (list(Readings.every()).index(readings) + players) % 3
    found = game_lengths(Setup(players, jokers), readings)
    assert found.shortest.exact and found.longest.exact
