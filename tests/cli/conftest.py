import json
from dataclasses import dataclass

import pytest

from verify.cli.app import app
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
def verify(capfd, tmp_path, monkeypatch):
    """Runs the command in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        status = run_app(app, "verify", [str(argument) for argument in arguments])
        return Outcome(status, *capfd.readouterr())

    return run
