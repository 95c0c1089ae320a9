"""`verify delkonge --players 3` as a whole process, against the first release."""

import json

from benchmarks.harness import Row
from benchmarks.release import RELEASE, TODAY, measure_python, release
from verify.errors import Disagreement

_COMMAND = ("-m", "verify", "delkonge", "--players", "3", "--json")
_RUNS = 3


def run() -> list[Row]:
    trees = (release(), TODAY)
    # Off the clock, each side compiles its kernels, and the bytecode that an installation has.
    for tree in trees:
        measure_python(tree, "-m", "compileall", "-q", "verify")
    before, after = (json.loads(measure_python(tree, *_COMMAND).result) for tree in trees)
    for field in ("verdict", "deal", "graph", "solve", "lengths", "values", "endgame"):
        if before[field] != after[field]:
            raise Disagreement(f"The release gives {field} {before[field]}, not {after[field]}.")
    rounds = [[measure_python(tree, *_COMMAND) for tree in trees] for _ in range(_RUNS)]
    old, new = (min(runs, key=lambda one: one.seconds) for runs in zip(*rounds, strict=True))
    work = "the whole check, three players"
    return [
        Row(f"Release {RELEASE}", work, old.seconds, old.peak_mib),
        Row("verify delkonge", work, new.seconds, new.peak_mib, old.seconds / new.seconds, 4 / 3),
    ]
