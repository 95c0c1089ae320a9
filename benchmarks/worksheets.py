"""Class sets as HTML and PDF, from the order to the last byte. No peer makes these exercises.

The class's ratio is to the five seconds that it may take. The school's is to the class, sheet for
sheet.
"""

from benchmarks.harness import Row, measure

_YEAR, _EXERCISES = 5, 12
_CLASS, _SCHOOL = 30, 300
_MOST_SECONDS, _MOST_GROWTH = 5, 12


def run() -> list[Row]:
    small, large = measure(_make, _CLASS), measure(_make, _SCHOOL)
    times = _SCHOOL / _CLASS
    return [
        Row(
            f"A class, against {_MOST_SECONDS} seconds",
            small.result,
            small.seconds,
            small.peak_mib,
            ratio=_MOST_SECONDS / small.seconds,
            floor=1,
        ),
        Row(
            "A school, against the class",
            large.result,
            large.seconds,
            large.peak_mib,
            ratio=times * small.seconds / large.seconds,
            floor=times / _MOST_GROWTH,
        ),
    ]


def _make(sheets: int) -> str:
    # A teacher waits for these to load too.
    from explain.worksheet.delivery import make
    from explain.worksheet.order import Order

    made = make(Order(_YEAR, count=_EXERCISES, variants=sheets), ("html", "pdf"))
    return f"{sheets} sheets of {_EXERCISES} with their key, in {len(made.files)} files"
