"""Makes the files in `made/`. Run it with the release installed, and never with today's code:

git worktree add ../release 94c8b7e && make -C ../release run
../release/.venv/bin/python -P tests/released/record.py [NAME...]
"""

import io
import json
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType

# The release has a `tests` package too, so this checkout's is put in its place.
sys.modules["tests"] = ModuleType("tests")
sys.modules["tests"].__path__ = [str(Path(__file__).resolve().parents[1])]

from tests.released import MADE, record_sheets, record_surface, surface, with_paths  # noqa: E402

RECORDERS = {
    "sheets": record_sheets.sheets,
    "reports": record_surface.reports,
    "studio": record_surface.studio,
    "commands": lambda run: surface.commands(),
    "names": lambda run: surface.names(),
}


def run(name, *words):
    """The standard output of one of the release's commands."""
    from verify.cli.entry import Status, run_app

    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
        status = run_app(import_module(f"{name}.cli.app").app, name, with_paths(words))
    assert status not in (Status.BAD_INPUT, Status.FAULT), err.getvalue()
    return out.getvalue()


def main(names):
    # Only the release has this module. Its workers are kept, which saves a second a command.
    supervisor = import_module("verify.engines.supervisor")
    standby, run_jobs = supervisor.Standby(room=1), supervisor.run
    supervisor.run = lambda jobs, limits, watcher=None, _=None: run_jobs(
        jobs, limits, watcher, standby
    )
    with TemporaryDirectory() as folder, chdir(folder):
        for name in names or RECORDERS:
            lines = [
                json.dumps(record, ensure_ascii=False, separators=(",", ":")) + "\n"
                for record in RECORDERS[name](run)
            ]
            (MADE / f"{name}.jsonl").write_text("".join(lines), encoding="utf-8")
    standby.close()


if __name__ == "__main__":
    main(sys.argv[1:])
