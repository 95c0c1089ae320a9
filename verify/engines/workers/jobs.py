"""Jobs, and the runner that does them in the calling process. This module is pure Python."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from verify.budget import Budget, Limits, MemoryGauge, spending
from verify.errors import LimitReached
from verify.results import Undecided

Result = TypeVar("Result")


@dataclass(eq=False)
class Job(Generic[Result]):
    title: str
    work: Callable[[], Result]
    """Must be picklable: a module-level function, or a `functools.partial` of one."""
    needs: str | None = None
    """Names something that is slow to load. Jobs that need the same prefer the same worker."""
    result: Result | Undecided = field(init=False, default=Undecided("it was not started"))


Watcher = Callable[[Mapping[str, str]], None]
"""Is told what each running job has covered, by the job's title. It may raise to stop them all."""

Runner = Callable[[Sequence[Job[Any]], Limits, Watcher | None], None]
"""Does the jobs under the limits and sets each one's `result`. Their `BadInput` is raised.

There are two: `run_in_process`, and `supervisor.run`, which can also kill a job.
"""


def run_in_process(
    jobs: Sequence[Job[Any]],
    limits: Limits,
    watcher: Watcher | None = None,
    memory: MemoryGauge | None = None,
) -> None:
    """Does the jobs one after another, for a platform with no processes, such as a browser.

    A job is stopped only when it calls `budget.checkpoint`. A memory limit needs `memory`.
    """
    budget = Budget(limits, memory=memory)

    def report(covered: str) -> None:
        if watcher:
            watcher({job.title: covered})

    budget.on_progress = report
    for job in jobs:
        budget.covered = ""
        job.result = result_within(budget, job.work)


def result_within(budget: Budget, work: Callable[[], Result]) -> Result | Undecided:
    """Gives the result of `work`, or `Undecided` if a limit stopped it."""
    if budget.out_of_time():
        return Undecided(budget.time_reason())
    try:
        with spending(budget):
            return work()
    except LimitReached as stop:
        return Undecided(stop.reason, stop.covered)
    except MemoryError:
        return Undecided("memory ran out", budget.covered)
