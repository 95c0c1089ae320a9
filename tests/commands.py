"""Fixtures that run `verify` and `explain` as a user would, but without starting a process."""

import json
import pickle
from dataclasses import dataclass
from functools import partial
from importlib import import_module

import pytest

from verify.cli.entry import run_app
from verify.engines.workers import supervisor
from verify.errors import LimitReached
from verify.results import Undecided


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def text(self):
        """The screen with its line breaks and alignment taken out."""
        return " ".join(self.out.split())

    def assert_refused(self, *fragments):
        assert (self.status, self.out) == (2, "")
        assert "Traceback" not in self.err
        for fragment in fragments:
            assert fragment in self.err


def _as_sent(value):
    """What arrives when a value is sent to or from a worker."""
    return pickle.loads(pickle.dumps(value))


def run_here(in_workers, jobs, limits, *others, **named):
    """Runs jobs in this process, where all is loaded, unless a limit may have to kill them."""
    if limits.timeout or limits.max_memory:
        in_workers(jobs, limits, *others, **named)
        return
    for job in jobs:
        try:
            job.result = _as_sent(_as_sent(job.work)())
        except LimitReached as stop:
            job.result = Undecided(stop.reason, stop.covered)


@pytest.fixture
def run_command(request, capfd, tmp_path, monkeypatch):
    """Runs a command in an empty folder. Mark a test `workers` to give its jobs real workers."""
    monkeypatch.chdir(tmp_path)

    def run(name, *arguments):
        app = import_module(f"{name}.cli.app").app
        with monkeypatch.context() as patch:
            if not request.node.get_closest_marker("workers"):
                patch.setattr(supervisor, "run", partial(run_here, supervisor.run))
            return Outcome(run_app(app, name, list(map(str, arguments))), *capfd.readouterr())

    return run


@pytest.fixture
def verify(run_command):
    return partial(run_command, "verify")


@pytest.fixture
def explain(run_command):
    return partial(run_command, "explain")
