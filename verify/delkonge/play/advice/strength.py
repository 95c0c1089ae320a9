"""Whole games with players who follow the advice."""

from collections import Counter
from functools import partial

import numpy as np

from verify.delkonge.kernels.play.thinkers import advised_games
from verify.delkonge.play import tallies
from verify.delkonge.play.advice import outlook
from verify.delkonge.play.advice.advise import Effort
from verify.delkonge.play.results import SeatChances
from verify.delkonge.results import WinCount
from verify.delkonge.rules import Readings, Setup
from verify.engines.sampling.estimates import Batch
from verify.engines.sampling.sweep import HERE, Execution

QUICK = Effort(samples=200, listed=300, steps=5_000)
"""Takes a few milliseconds for all of one player's moves in a game."""
_BATCH = 24


def against_sensible(
    setup: Setup,
    readings: Readings,
    games: int,
    seed: int,
    effort: Effort = QUICK,
    execution: Execution = HERE,
) -> WinCount:
    """The wins of one advised player among sensible ones, in each seat in turn."""
    work = partial(_play, setup, readings, effort, False)
    return WinCount(tallies.run(work, games, _BATCH, seed, execution)["visitor"], games)


def all_advised(
    setup: Setup, readings: Readings, games: int, seed: int, execution: Execution = HERE
) -> SeatChances:
    """Every player follows the advice, and so takes the others to be sensible."""
    work = partial(_play, setup, readings, QUICK, True)
    return tallies.seat_chances(tallies.run(work, games, _BATCH, seed, execution), setup, seed)


def _play(
    setup: Setup, readings: Readings, effort: Effort, everyone: bool, batch: Batch
) -> Counter[str]:
    table = outlook.rule_table(setup, readings)
    start, results = tallies.start(setup), np.empty((batch.size, 2), np.int64)
    advised_games(table, start, tallies.SECOND_STYLE, everyone, (*effort,), batch.seed, results)
    if everyone:
        return tallies.by_seat(results, setup)
    return Counter(visitor=tallies.visitor_wins(results, setup))
