"""The figures in docs/methods/advice.md come from this test, which prints them under `-s`."""

import pytest

from verify.delkonge.play.advice import strength
from verify.delkonge.play.advice.advise import Effort
from verify.delkonge.rules import STANDARD, Setup

EFFORT = Effort(samples=600, listed=5_000, steps=100_000)


@pytest.mark.full
@pytest.mark.long
@pytest.mark.parametrize(
    ("players", "games", "floor"), [(2, 4_800, 0.55), (3, 2_400, 0.37), (4, 2_400, 0.31)]
)
def test_the_advised_player_wins_its_share_against_sensible_ones(players, games, floor):
    rate = strength.against_sensible(Setup(players), STANDARD, games, 1, EFFORT).rate
    print(players, games, rate)
    assert rate.value >= floor
