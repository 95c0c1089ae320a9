"""Each seat's chance when all play sensibly."""

from collections import Counter
from functools import partial

from verify.delkonge.kernels.play import tables
from verify.delkonge.kernels.play.games import play_games
from verify.delkonge.play import styles, tallies
from verify.delkonge.play.results import SeatChances
from verify.delkonge.rules import Readings, Setup
from verify.engines.sampling.estimates import Batch
from verify.engines.sampling.sweep import HERE

_BATCH = 12_000


def seat_chances(setup: Setup, readings: Readings, games: int, seed: int) -> SeatChances:
    totals = tallies.run(partial(_play, setup, readings), games, _BATCH, seed, HERE)
    return tallies.seat_chances(totals, setup, seed)


def _play(setup: Setup, readings: Readings, batch: Batch) -> Counter[str]:
    table = tables.rule_table(readings, [styles.sensible(readings)])
    return tallies.by_seat(play_games(table, tallies.start(setup), *batch), setup)
