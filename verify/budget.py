"""Limits and progress for the work under way.

Long loops call `checkpoint`, which stops them in good order. What cannot stop itself (Z3, a
compilation) is killed from outside by `supervisor`. This module is pure Python: whoever starts the
work supplies the means to measure memory.
"""

import gc
import math
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Protocol

from verify.errors import BadInput, LimitReached

# Without --max-memory, giving up here beats being killed by the operating system.
_SHARE_OF_FREE_MEMORY = 0.85
_MEMORY_CHECK_SECONDS = 0.02


@dataclass(frozen=True)
class Limits:
    timeout: float | None = None
    """Seconds on the clock."""
    max_memory: float | None = None
    """MiB of resident memory."""
    counted_from: float | None = None
    """When the clock started, by `time.monotonic`. By default it starts with each `Budget`."""

    def __post_init__(self) -> None:
        for flag, value in (("--timeout", self.timeout), ("--max-memory", self.max_memory)):
            if value is not None and not 0 < value < float("inf"):
                raise BadInput(f"{flag} must be a number above 0, not {value:g}. Try {flag} 600.")


class MemoryGauge(Protocol):
    """Measures memory, in bytes."""

    def in_use(self) -> int: ...

    def available(self) -> int: ...


@dataclass
class Budget:
    """Limits, counted from the moment that the work began."""

    limits: Limits
    on_progress: Callable[[str], None] | None = None
    memory: MemoryGauge | None = None
    """Without a gauge, memory is neither measured nor limited."""
    started: float = field(default_factory=time.monotonic)
    covered: str = ""
    summarising: bool = False
    """True inside `summarised`, where `covered` stays as it is."""
    memory_checked: float = 0.0
    most_bytes: float = field(init=False, default=math.inf)

    def __post_init__(self) -> None:
        if self.limits.counted_from is not None:
            self.started = self.limits.counted_from
        if self.limits.max_memory:
            if self.memory is None:
                raise TypeError("A memory limit cannot be kept without a gauge to measure it.")
            self.most_bytes = self.limits.max_memory * 2**20
        elif self.memory:
            self.most_bytes = self.memory.available() * _SHARE_OF_FREE_MEMORY

    def seconds_left(self) -> float | None:
        if self.limits.timeout is None:
            return None
        return self.limits.timeout - (time.monotonic() - self.started)

    def out_of_time(self) -> bool:
        left = self.seconds_left()
        return left is not None and left <= 0

    def time_reason(self) -> str:
        return f"the time limit of {self.limits.timeout:g} s was reached"

    def memory_reason(self) -> str:
        if self.limits.max_memory:
            return f"it needs more than the memory limit of {self.limits.max_memory:g} MiB"
        return "it needs more memory than this machine has free"


_current: ContextVar[Budget | None] = ContextVar("budget", default=None)


@contextmanager
def spending(budget: Budget) -> Iterator[None]:
    """Makes `budget` the one that this module's functions consult inside the block."""
    token = _current.set(budget)
    try:
        yield
    finally:
        _current.reset(token)


def checkpoint(covered: str | None = None) -> None:
    """Reports what is done so far, and raises `LimitReached` if a limit has been passed."""
    if (budget := _current.get()) is None:
        return
    if covered is not None and covered != budget.covered and not budget.summarising:
        budget.covered = covered
        if budget.on_progress:
            budget.on_progress(covered)
    if budget.out_of_time():
        raise LimitReached(budget.time_reason(), budget.covered)
    if (now := time.monotonic()) - budget.memory_checked > _MEMORY_CHECK_SECONDS:
        budget.memory_checked = now
        reserve(0)


@contextmanager
def summarised(covered: str) -> Iterator[None]:
    """Reports `covered` for the whole block, in place of what the work inside it reports.

    Someone who waits for sheets wants to hear "3 of 28 sheets", and not how far the solver has
    come with one exercise. The outermost block wins.
    """
    checkpoint(covered)
    budget = _current.get() or Budget(Limits())
    before, budget.summarising = budget.summarising, True
    try:
        yield
    finally:
        budget.summarising = before


def bytes_left() -> float:
    budget = _current.get()
    return budget.most_bytes - budget.memory.in_use() if budget and budget.memory else math.inf


def reserve(size: float) -> None:
    """Call before allocating `size` bytes: raises `LimitReached` if they do not fit."""
    if (budget := _current.get()) and size > bytes_left():
        raise LimitReached(budget.memory_reason(), budget.covered)


def seconds_left() -> float | None:
    budget = _current.get()
    return budget.seconds_left() if budget else None


def give_up(reason: str) -> LimitReached:
    """Makes the error for work that stops for a reason of its own, with what it had covered."""
    budget = _current.get()
    return LimitReached(reason, budget.covered if budget else "")


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def collect_seldom() -> None:
    """For our own processes. Python looks for cycles every 700 objects, and seldom finds any."""
    gc.set_threshold(50_000)
