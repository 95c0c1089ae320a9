"""`solve --engine z3`, against the first release. That gave up on a full deal."""

import json
from pathlib import Path

from benchmarks.harness import Measured, Row
from benchmarks.release import RELEASE, TODAY, measure_python, release
from verify.errors import Disagreement

WITH_A_JOKER = "A 2 2 3 8 J Q K * / A 4 5 5 6 7 J Q K"
FULL_DEAL = "A 2 4 4 5 6 7 8 8 10 J Q K / A 2 6 7 8 8 9 9 10 10 J Q K"
FLOOR = 10
SCRIPT = """
import json, sys, time
from {module} import solve
from verify.delkonge.notation import parse_position
started = time.perf_counter()
found = solve(parse_position(sys.argv[1]))
seconds = time.perf_counter() - started
print(json.dumps([seconds, found.forced_winner, found.winning_moves, found.line]))
"""


def run() -> list[Row]:
    peer = _solve(release(), "verify.delkonge.quantified", WITH_A_JOKER)
    ours = _solve(TODAY, "verify.delkonge.wins.by_z3", WITH_A_JOKER)
    full = _solve(TODAY, "verify.delkonge.wins.by_z3", FULL_DEAL)
    searched = _solve(TODAY, "verify.delkonge.wins.search", FULL_DEAL)
    if peer.result != ours.result or full.result != searched.result:
        raise Disagreement("Z3's solution differs from its peer's.")
    work, ratio = "five cards and a joker", peer.seconds / ours.seconds
    return [
        Row(f"Release {RELEASE}", work, peer.seconds, peer.peak_mib),
        Row("solve --engine z3", work, ours.seconds, ours.peak_mib, ratio, FLOOR),
        Row("solve --engine z3", "a full two-player deal", full.seconds, full.peak_mib),
    ]


def _solve(tree: Path, module: str, position: str) -> Measured[list[object]]:
    process = measure_python(tree, "-c", SCRIPT.format(module=module), position)
    seconds, *solution = json.loads(process.result)
    return Measured(solution, seconds, process.peak_mib)
