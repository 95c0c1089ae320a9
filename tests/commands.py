import json
from dataclasses import dataclass
from functools import partial
from importlib import import_module

import pytest

from verify.cli.entry import run_app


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


@pytest.fixture
def run_command(capfd, tmp_path, monkeypatch):
    """Runs a command in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(name, *arguments):
        app = import_module(f"{name}.cli.app").app
        return Outcome(run_app(app, name, list(map(str, arguments))), *capfd.readouterr())

    return run


@pytest.fixture
def verify(run_command):
    return partial(run_command, "verify")


@pytest.fixture
def explain(run_command):
    return partial(run_command, "explain")
