"""`explain worksheet` against the first release, from the command to the last file.

No other program makes these exercises. The default sheet is not the same in the two, so a code from
the release is measured too, which gives the same exercises in both.
"""

import json
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness import Measured, Row, fastest
from benchmarks.release import TODAY, measure_python, release

_CLASS = ("--year", "4", "--variants", "30", "--format", "html,pdf")
_SCHOOL = ("--year", "4", "--variants", "300", "--format", "pdf")


def run() -> list[Row]:
    code = json.loads(_make(release(), *_CLASS).result)["code"]
    old_class, new_class, same_code = fastest(
        partial(_make, release(), *_CLASS),
        partial(_make, TODAY, *_CLASS),
        partial(_make, TODAY, "--code", code, "--format", "html,pdf"),
    )
    old_school, new_school = _make(release(), *_SCHOOL), _make(TODAY, *_SCHOOL)
    a_class, a_school = "30 sheets and key, HTML and PDF", "300 sheets and key, PDF"

    def faster(name: str, ours: Measured[str], floor: float) -> Row:
        ratio = old_class.seconds / ours.seconds
        return Row(name, a_class, ours.seconds, ours.peak_mib, ratio, floor)

    return [
        Row("The release", a_class, old_class.seconds, old_class.peak_mib),
        faster("The default set", new_class, floor=2),
        faster("The release's code", same_code, floor=4 / 3),
        Row("The release", a_school, old_school.seconds, old_school.peak_mib),
        Row(
            "The default set",
            a_school,
            new_school.seconds,
            new_school.peak_mib,
            ratio=old_school.seconds / new_school.seconds,
            most_mib=old_school.peak_mib / 2,
        ),
    ]


def _make(tree: Path, *options: str) -> Measured[str]:
    with TemporaryDirectory() as folder:
        return measure_python(tree, "-m", "explain", "worksheet", *options, "--json", "-o", folder)
