"""The figures in docs/methods/advice.md come from this test, which prints them under `-s`."""

import pytest

from verify.delkonge.play.advice import strength
from verify.delkonge.play.advice.advise import Effort
from verify.delkonge.rules import STANDARD, Setup

EFFORT = Effort(samples=1_200, listed=3_000, steps=50_000)
SEED = 2026


@pytest.mark.full
@pytest.mark.long
@pytest.mark.parametrize(
    ("players", "games", "floor"), [(4, 3_600, 0.31), (2, 1_800, 0.55), (3, 1_440, 0.37)]
)
def test_the_advised_player_wins_more_than_its_floor(players, games, floor):
    rate = strength.against_sensible(Setup(players), STANDARD, games, SEED, EFFORT).rate
    print(players, games, rate, flush=True)
    assert rate.low > floor
