"""One run of a command: its house rules, its limits, and how it answers."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NoReturn, TypeVar

from rich.console import RenderableType

from verify.cli import screen
from verify.cli.entry import Status, finish
from verify.cli.options import CommonOptions
from verify.cli.progress import showing_progress
from verify.engines.workers import supervisor
from verify.engines.workers.jobs import Job
from verify.files import make_folder, remove_drafts
from verify.readings import BaseReadings
from verify.results import Json, Undecided

Result = TypeVar("Result")


class Invocation:
    def __init__(
        self, options: CommonOptions, readings: BaseReadings | None, smtlib: Path | None = None
    ) -> None:
        self._limits = options.limits()
        self._as_json = options.as_json
        self._readings = readings
        self._smtlib = smtlib

    def run(self, jobs: Sequence[Job[Any]]) -> None:
        """Runs the jobs under the limits, which count from the start of the command."""
        if self._smtlib:
            make_folder(self._smtlib)
            for job in jobs:
                job.work = partial(_recorded, self._smtlib, job.work)
        try:
            with showing_progress() as watcher:
                supervisor.run(jobs, self._limits, watcher)
        finally:
            if self._smtlib:
                remove_drafts(self._smtlib)

    def compute(self, title: str, work: Callable[[], Result]) -> Result:
        """Runs the command's only job. If a limit stops it, the command ends as undecided."""
        job = Job(title, work)
        self.run([job])
        return self.decided(job)

    def decided(self, job: Job[Result]) -> Result:
        if isinstance(job.result, Undecided):
            self.answer(job.result.to_json(), [screen.undecided(job.result)], Status.UNDECIDED)
        return job.result

    def answer(
        self, fields: Json, view: Iterable[RenderableType], status: Status = Status.DONE
    ) -> NoReturn:
        rules = {"rules": self._readings.to_json()} if self._readings else {}
        finish(self._as_json, rules | fields, view, status)


def _recorded(folder: Path, work: Callable[[], Result]) -> Result:
    from verify.engines.smt import queries

    with queries.recording(folder):
        return work()
