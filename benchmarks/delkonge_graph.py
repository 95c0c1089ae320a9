"""Enumerating Delkonge's move graph, against SPIN on our own Promela model of the same deal."""

from benchmarks import spin
from benchmarks.harness import Measured, Row, measure
from verify.delkonge.notation import parse_position
from verify.delkonge.states import count, promela
from verify.engines.search.results import GraphSize
from verify.errors import Disagreement

THREE_PLAYERS = parse_position(
    "A 2 3 3 4 4 6 7 7 9 J Q K / A 2 2 3 4 5 6 7 8 10 J Q K / A 3 4 5 6 8 9 9 10 10 J Q K"
)
FOUR_PLAYERS = parse_position(
    "A 2 3 6 6 6 7 8 9 10 J Q K / A 2 3 3 7 7 9 9 10 10 J Q K / "
    "A 3 4 4 4 4 5 8 8 9 J Q K / A 2 2 5 5 5 6 7 8 10 J Q K"
)

# Everything that an exact search of this model can do without, and a roomy hash table.
SPIN_COMPILER_FLAGS = ("-O2", "-DSAFETY", "-DNOREDUCE", "-DNOBOUNDCHECK", "-DNOFAIR", "-DNOCOMP")
SPIN_SEARCH_FLAGS = ("-w26",)


def run() -> list[Row]:
    peer = spin.run(promela.export(THREE_PLAYERS), SPIN_COMPILER_FLAGS, SPIN_SEARCH_FLAGS)
    three = measure(count.count, THREE_PLAYERS, warm_up=_load_kernels)
    four = measure(count.count, FOUR_PLAYERS, warm_up=_load_kernels)
    size = three.result
    if (peer.states, peer.transitions - 1, peer.errors) != (size.positions, size.moves, 0):
        raise Disagreement(f"SPIN reports {peer}, but the kernels count {size}.")

    def row(name: str, ours: Measured[GraphSize], floor: float, most_mib: float) -> Row:
        positions = ours.result.positions
        ratio = (positions / ours.seconds) / (peer.states / peer.seconds)
        work = _work(positions, ours.seconds)
        return Row(name, work, ours.seconds, ours.peak_mib, ratio, floor, most_mib)

    return [
        Row("SPIN, three players", _work(peer.states, peer.seconds), peer.seconds, peer.mib),
        row("Three players", three, floor=30, most_mib=500),
        row("Four players", four, floor=10, most_mib=2048),
    ]


def _work(positions: int, seconds: float) -> str:
    return f"{positions:,} positions, {positions / seconds / 1e6:,.1f} million a second"


def _load_kernels() -> None:
    count.sweep(parse_position("K / K"))
    count.sweep(parse_position("K / K / K"))
