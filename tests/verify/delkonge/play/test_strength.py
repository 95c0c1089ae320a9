"""The figures in docs/methods/advice.md come from this test, which prints them under `-s`."""

import pytest

from verify.delkonge.play.advice import strength
from verify.delkonge.play.advice.advise import Effort
from verify.delkonge.rules import STANDARD, Setup

EFFORT = Effort(samples=4_000, listed=5_000, steps=100_000)


@pytest.mark.full
@pytest.mark.long
@pytest.mark.parametrize(
    ("players", "games", "target"), [(4, 3_600, 0.31), (2, 3_600, 0.55), (3, 1_800, 0.37)]
)
def test_the_advised_player_wins_more_than_an_even_share(players, games, target):
    rate = strength.against_sensible(Setup(players), STANDARD, games, 3, EFFORT).rate
    print(players, games, rate, flush=True)
    # A sample this small can show that the advice helps, and can refute a target, but not prove it.
    assert rate.low > 1 / players and rate.high >= target
