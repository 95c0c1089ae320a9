"""Sensible players who also use the freedom that a reading gives them with their face cards."""

from collections.abc import Collection
from functools import cache

import numpy as np

from verify.delkonge.kernels.play import tables
from verify.delkonge.kernels.play.tables import MOVES, Words
from verify.delkonge.kernels.play.thinkers import resourceful_game
from verify.delkonge.play import styles
from verify.delkonge.rules import Move, Position, Readings, Setup


def play_out(
    deal: Position, setup: Setup, readings: Readings, seats: Collection[int], seed: int
) -> tuple[Move, ...]:
    """The moves of a whole game. Those outside `seats` are plain sensible players."""
    game = tables.game_at(setup, [0] * setup.players, deal)
    line = np.empty(sum(map(len, deal.hands)), np.int64)
    length = resourceful_game(_table(readings), game, sum(1 << s - 1 for s in seats), seed, line)
    return tuple(MOVES[move] for move in line[:length])


@cache
def _table(readings: Readings) -> Words:
    return tables.rule_table(readings, [styles.sensible(readings)])
