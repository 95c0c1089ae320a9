"""Enumerating Delkonge's move graph, against the first release."""

import json
from pathlib import Path

from benchmarks.delkonge_graph import FOUR_PLAYERS, THREE_PLAYERS
from benchmarks.harness import Measured, Row
from benchmarks.release import RELEASE, TODAY, measure_python, release
from verify.delkonge.notation import format_position
from verify.errors import Disagreement

WITH_JOKERS = (
    "A 2 2 4 7 7 9 9 9 10 J Q K / A 3 5 5 6 6 7 7 8 9 J Q K / "
    "A 3 4 4 4 6 8 8 10 10 J Q K / A 2 2 3 3 5 6 8 J Q K * *"
)
# Each deal has its floor, and the number of runs of which the fastest counts.
DEALS = {
    "Three players": (format_position(THREE_PLAYERS), 1, 9),
    "Four players": (format_position(FOUR_PLAYERS), 1.5, 3),
    "Four players, jokers": (WITH_JOKERS, 1.5, 3),
}
SCRIPT = """
import json, sys, timeit
from {module} import count, sweep
from verify.delkonge.notation import parse_position
sweep(parse_position("K / K")), sweep(parse_position("K / K / K"))
deal, sizes = parse_position(sys.argv[1]), []
seconds = min(timeit.repeat(lambda: sizes.append(count(deal)), number=1, repeat=int(sys.argv[2])))
size = sizes[0]
print(json.dumps([seconds, size.positions, size.moves, size.shortest, size.longest]))
"""


def run() -> list[Row]:
    rows = []
    for name, (deal, floor, runs) in DEALS.items():
        peer = _count(release(), "verify.delkonge.graph", deal, runs)
        ours = _count(TODAY, "verify.delkonge.states.count", deal, runs)
        if peer.result != ours.result:
            raise Disagreement(f"The release counts {peer.result}, and we count {ours.result}.")
        work = f"{ours.result[0]:,} positions"
        rows += [
            Row(f"{name}, release {RELEASE}", work, peer.seconds, peer.peak_mib),
            Row(name, work, ours.seconds, ours.peak_mib, peer.seconds / ours.seconds, floor),
        ]
    return rows


def _count(tree: Path, module: str, deal: str, runs: int) -> Measured[list[int]]:
    process = measure_python(tree, "-c", SCRIPT.format(module=module), deal, str(runs))
    seconds, *size = json.loads(process.result)
    return Measured(size, seconds, process.peak_mib)
