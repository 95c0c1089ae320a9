"""What every benchmark shares: a fresh process to measure in, and the table of results.

A case is a module with `run() -> list[Row]`, listed in `__main__.py`.
"""

import resource
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from multiprocessing import get_context
from pathlib import Path
from typing import Any, Generic, TypeVar

from rich import box
from rich.table import Table

from verify.files import MIB

Result = TypeVar("Result")


class PeerMissing(Exception):
    """A program to compare with is not installed. The message says how to get it."""


@dataclass(frozen=True)
class Measured(Generic[Result]):
    result: Result
    seconds: float
    peak_mib: float
    """Peak resident memory of the whole process, the interpreter included."""


@dataclass(frozen=True)
class Row:
    name: str
    work: str
    """What was done, such as "22,427,907 positions"."""
    seconds: float
    peak_mib: float
    ratio: float | None = None
    """How many times as fast as the peer. None in the peer's own row."""
    floor: float | None = None
    """The least ratio that is accepted."""
    most_mib: float | None = None

    @property
    def met(self) -> bool:
        fast = self.floor is None or (self.ratio is not None and self.ratio >= self.floor)
        return fast and (self.most_mib is None or self.peak_mib <= self.most_mib)


def measure(
    work: Callable[..., Result], *arguments: Any, warm_up: Callable[[], object] | None = None
) -> Measured[Result]:
    """Times one call of `work(*arguments)` in a process of its own.

    `warm_up` runs there first, off the clock, to load or compile kernels. Both must be picklable.
    """
    with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as pool:
        return pool.submit(_timed, work, arguments, warm_up).result()


def fastest(*sides: Callable[[], Measured[Result]], runs: int = 5) -> list[Measured[Result]]:
    """Each side's fastest run. They take turns, so that a slow spell of the machine hits all."""
    rounds = [[side() for side in sides] for _ in range(runs)]
    return [min(own, key=lambda one: one.seconds) for own in zip(*rounds, strict=True)]


def _timed(
    work: Callable[..., Result], arguments: tuple[Any, ...], warm_up: Callable[[], object] | None
) -> Measured[Result]:
    if warm_up:
        warm_up()
    started = time.perf_counter()
    result = work(*arguments)
    return Measured(result, time.perf_counter() - started, _peak_mib())


def _peak_mib() -> float:
    # On Linux ru_maxrss starts from the parent's size, and VmHWM does not.
    if (status := Path("/proc/self/status")).exists():
        return int(status.read_text().partition("VmHWM:")[2].split()[0]) * 1024 / MIB
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / MIB


def table(title: str, rows: list[Row]) -> Table:
    shown = Table("Case", "Work", title=title, title_justify="left", box=box.SIMPLE_HEAD)
    for heading in ("Seconds", "MiB", "Ratio", "Floor", "Most MiB", ""):
        shown.add_column(heading, justify="right", no_wrap=True)
    for row in rows:
        verdict = "[green]met" if row.met else "[red]missed"
        shown.add_row(
            row.name,
            row.work,
            f"{row.seconds:.3f}",
            f"{row.peak_mib:,.0f}",
            _times(row.ratio),
            _times(row.floor),
            "" if row.most_mib is None else f"{row.most_mib:,.0f}",
            "" if row.floor is None and row.most_mib is None else verdict,
        )
    return shown


def _times(ratio: float | None) -> str:
    if ratio is None:
        return ""
    return f"{ratio:.2f}×" if ratio < 10 else f"{ratio:,.0f}×"
