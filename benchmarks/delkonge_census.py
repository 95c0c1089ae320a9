"""Solving every two-player deal of Delkonge, against SPIN enumerating a single deal for three."""

from benchmarks import spin
from benchmarks.delkonge_graph import SPIN_COMPILER_FLAGS, SPIN_SEARCH_FLAGS, THREE_PLAYERS
from benchmarks.harness import Row, measure
from verify.delkonge import stored
from verify.delkonge.play import census
from verify.delkonge.rules import FULL_HAND_SIZE, STANDARD, Readings
from verify.delkonge.states import promela
from verify.errors import Disagreement


def run() -> list[Row]:
    peer = spin.run(promela.export(THREE_PLAYERS), SPIN_COMPILER_FLAGS, SPIN_SEARCH_FLAGS)

    def row(readings: Readings) -> Row:
        ours = measure(census.every_deal, FULL_HAND_SIZE, readings, warm_up=_load_kernels)
        name = f"Every deal for two{readings.suffix()}"
        if ours.result != stored.census(readings).load():
            raise Disagreement(f"{name}: the result is not the stored one.")
        work = f"{ours.result.distinct_deals:,} deals solved"
        ratio = peer.seconds / ours.seconds
        return Row(name, work, ours.seconds, ours.peak_mib, ratio, floor=1, most_mib=4096)

    return [
        Row("SPIN, one deal for three", f"{peer.states:,} positions", peer.seconds, peer.mib),
        row(STANDARD),
        row(Readings(equal="forbidden")),
    ]


def _load_kernels() -> None:
    census.every_deal(1)
