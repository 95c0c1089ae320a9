"""The first release as a peer: its files from our own history, and a way to measure a command."""

import os
import subprocess
import sys
import tarfile
import time
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness import Measured, PeerMissing
from verify.files import MIB

RELEASE = "94c8b7e"
TODAY = Path(__file__).parents[1]


def release() -> Path:
    """The folder that holds the release's files. They are unpacked under `build/` once."""
    folder = TODAY / "build" / f"release-{RELEASE}"
    if not folder.is_dir():
        packed = subprocess.run(["git", "archive", RELEASE], cwd=TODAY, capture_output=True)
        if packed.returncode:
            raise PeerMissing(f"This clone lacks the commit {RELEASE}. Run: git fetch --unshallow")
        folder.parent.mkdir(exist_ok=True)
        with TemporaryDirectory(dir=folder.parent) as scratch:
            with tarfile.open(fileobj=BytesIO(packed.stdout)) as files:
                files.extractall(Path(scratch, "files"), filter="data")
            Path(scratch, "files").rename(folder)
    return folder


def measure_python(tree: Path, *words: str) -> Measured[str]:
    """Runs `python WORDS` on the code in `tree`, which is `release()` or `TODAY`.

    The result is what it printed. The time is the whole process's, from its start to its end.
    """
    started = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, *words],
        cwd=tree,
        # An installed package has its bytecode, so a run may leave that for the next.
        env=os.environ | {"PYTHONPATH": str(tree), "PYTHONDONTWRITEBYTECODE": ""},
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        assert process.stdout
        printed = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, process.args, printed)
    unit = 1 if sys.platform == "darwin" else 1024
    return Measured(printed, time.perf_counter() - started, usage.ru_maxrss * unit / MIB)
