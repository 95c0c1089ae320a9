"""SPIN as a peer: compiles a Promela model and reads the verifier's own report."""

import re
import shutil
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness import PeerMissing


@dataclass(frozen=True)
class Report:
    states: int
    transitions: int
    errors: int
    seconds: float
    """The search alone, by SPIN's own clock."""
    mib: float


def run(model: str, compiler_flags: Sequence[str], search_flags: Sequence[str] = ()) -> Report:
    if missing := [program for program in ("spin", "gcc") if not shutil.which(program)]:
        raise PeerMissing(f"it needs {' and '.join(missing)}. Try: apt install {' '.join(missing)}")
    with TemporaryDirectory() as folder:
        Path(folder, "model.pml").write_text(model)
        for command in (
            ["spin", "-a", "model.pml"],
            ["gcc", *compiler_flags, "-o", "pan", "pan.c"],
            ["./pan", *search_flags],
        ):
            done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
            if done.returncode or "Search not completed" in done.stdout:
                raise RuntimeError(f"{command[0]} failed:\n{done.stdout}{done.stderr}")

    def figure(pattern: str) -> float:
        if not (found := re.search(pattern, done.stdout)):
            raise RuntimeError(f"SPIN's report has no '{pattern}':\n{done.stdout}")
        return float(found[1])

    return Report(
        states=round(figure(r"(\S+) states, stored")),
        transitions=round(figure(r"(\S+) transitions")),
        errors=round(figure(r"errors: (\d+)")),
        seconds=figure(r"elapsed time (\S+) seconds"),
        mib=figure(r"(\S+)\s+(?:total actual memory usage|memory usage \(Mbyte)"),
    )
