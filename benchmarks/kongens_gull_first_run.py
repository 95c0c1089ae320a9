"""`verify kongens-gull` under a house rule against the first release, with no kernel compiled yet.

Nothing is stored for a house rule, so this is the longest wait that a rule author meets.
"""

import json
import os
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from benchmarks.harness import Measured, Row, fastest
from benchmarks.release import TODAY, measure_python, release
from verify.errors import Disagreement

_COMMAND = ("-m", "verify", "kongens-gull", "--rule", "leavers=only-even", "--json")


def run() -> list[Row]:
    old, new = fastest(partial(_first_run, release()), partial(_first_run, TODAY))
    before, after = (json.loads(one.result) for one in (old, new))
    for field in ("verdict", "solve", "tokens"):
        if before[field] != after[field]:
            raise Disagreement(f"The release gives {field} {before[field]}, not {after[field]}.")
    work = "the whole check, leavers=only-even"
    return [
        Row("The release", work, old.seconds, old.peak_mib),
        Row("A first run", work, new.seconds, new.peak_mib, old.seconds / new.seconds, floor=4 / 3),
    ]


def _first_run(tree: Path) -> Measured[str]:
    with TemporaryDirectory() as empty, patch.dict(os.environ, NUMBA_CACHE_DIR=empty):
        return measure_python(tree, *_COMMAND)
