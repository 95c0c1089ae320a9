"""`solve --engine z3`, against the first release. That gave up on a full deal."""

import json

from benchmarks.harness import Measured, Row
from benchmarks.release import RELEASE, TODAY, measure_python, release
from verify.errors import Disagreement

WITH_A_JOKER = "A 2 2 3 8 J Q K * / A 4 5 5 6 7 J Q K"
FULL_DEAL = "A 2 4 4 5 6 7 8 8 10 J Q K / A 2 6 7 8 8 9 9 10 10 J Q K"
SOLVE = ("-m", "verify", "delkonge", "solve", "--json", "--engine")
FLOOR = 10


def run() -> list[Row]:
    peer = measure_python(release(), *SOLVE, "z3", WITH_A_JOKER)
    ours = measure_python(TODAY, *SOLVE, "z3", WITH_A_JOKER)
    full = measure_python(TODAY, *SOLVE, "z3", FULL_DEAL)
    searched = measure_python(TODAY, *SOLVE, "search", FULL_DEAL)
    if _solution(peer) != _solution(ours) or _solution(full) != _solution(searched):
        raise Disagreement("Z3's solution differs from its peer's.")
    work, ratio = "five cards and a joker", peer.seconds / ours.seconds
    return [
        Row(f"Release {RELEASE}", work, peer.seconds, peer.peak_mib),
        Row("solve --engine z3", work, ours.seconds, ours.peak_mib, ratio, FLOOR),
        Row("solve --engine z3", "a full two-player deal", full.seconds, full.peak_mib),
    ]


def _solution(command: Measured[str]) -> list[object]:
    report = json.loads(command.result)
    return [report[field] for field in ("forced_winner", "winning_moves", "line")]
