"""Counts the winners of compiled games, in batches that can run on any core or cluster."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial

import numpy as np

from verify.delkonge.kernels.play import tables
from verify.delkonge.kernels.play.games import LENGTH, WINNER
from verify.delkonge.kernels.play.tables import Words
from verify.delkonge.play.results import SeatChances
from verify.delkonge.rules import Setup
from verify.engines.compiled.cache import digest_of_sources
from verify.engines.sampling.estimates import Batch
from verify.engines.sampling.sweep import Execution, Sweep
from verify.errors import BadInput

SECOND_STYLE = tables.FIRST_STYLE + 1
Work = Callable[[Batch], Mapping[str, int]]


def start(setup: Setup) -> Words:
    """A game before the deal, in which every seat has the table's first style."""
    return tables.new_game(setup, [0] * setup.players)


def by_seat(results: Words, setup: Setup, prefix: str = "") -> Counter[str]:
    wins, lengths = np.bincount(results[:, WINNER], minlength=setup.players), results[:, LENGTH]
    counts = {f"{prefix}seat {seat}": count for seat, count in enumerate(wins.tolist())}
    counts[f"{prefix}moves"] = int(lengths.sum())
    counts[f"{prefix}squares"] = int(lengths @ lengths)
    return Counter(counts)


def seat_chances(totals: Counter[str], setup: Setup, seed: int, prefix: str = "") -> SeatChances:
    """Reads the totals of `by_seat`."""
    wins = tuple(totals[f"{prefix}seat {seat}"] for seat in range(setup.players))
    return SeatChances(seed, wins, totals[f"{prefix}moves"], totals[f"{prefix}squares"])


def visitor_wins(results: Words, setup: Setup) -> int:
    """The wins of a player who took each seat in turn."""
    return int((results[:, WINNER] == np.arange(len(results)) % setup.players).sum())


def run(
    work: "partial[Counter[str]]", games: int, size: int, seed: int, at: Execution
) -> Counter[str]:
    """`size` is a multiple of 12, so that a batch has whole rounds of the seats at every table."""
    module = work.func.__module__
    checked = partial(_with_same_code, module, digest_of_sources(module), work)
    return Sweep(checked, {}, games, size, seed, "games").run(at)


def _with_same_code(module: str, digest: bytes, work: Work, batch: Batch) -> Mapping[str, int]:
    if digest != digest_of_sources(module):
        raise BadInput("A worker has another version of Regelvakt. Install the same everywhere.")
    return work(batch)
