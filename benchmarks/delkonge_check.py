"""`verify delkonge --players 3` as a whole process, against the first release."""

import json
from functools import partial

from benchmarks.harness import Row, fastest
from benchmarks.release import RELEASE, TODAY, measure_python, release
from verify.errors import Disagreement

_COMMAND = ("-m", "verify", "delkonge", "--players", "3", "--json")


def run() -> list[Row]:
    sides = [partial(measure_python, tree, *_COMMAND) for tree in (release(), TODAY)]
    # Off the clock, each side compiles its kernels and its bytecode.
    before, after = (json.loads(side().result) for side in sides)
    for field in ("verdict", "deal", "graph", "solve", "lengths", "values", "endgame"):
        if before[field] != after[field]:
            raise Disagreement(f"The release gives {field} {before[field]}, not {after[field]}.")
    old, new = fastest(*sides)
    work = "the whole check, three players"
    return [
        Row(f"Release {RELEASE}", work, old.seconds, old.peak_mib),
        Row("verify delkonge", work, new.seconds, new.peak_mib, old.seconds / new.seconds, 4 / 3),
    ]
