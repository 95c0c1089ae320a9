"""Fetches Pyodide with npm and the libraries with pip, as `runtimes.toml` pins them."""

import shutil
import subprocess
import sys
import tomllib
from collections.abc import Mapping, Sequence
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from verify import budget
from verify.engines.sampling.sweep import cache_folder
from verify.errors import BadInput
from verify.files import make_folder, write_whole

_PINS = tomllib.loads(Path(__file__).with_name("runtimes.toml").read_text(encoding="utf-8"))
_WITHOUT = "Without --studio, the site needs no tools and no network."


class Pin(NamedTuple):
    name: str
    version: str
    sha256: str
    platform: str = "any"
    module: str | None = None
    """The import that first needs it. With None it is loaded at the start."""


PYTHON: str = _PINS["pyodide"]["python"]
PYODIDE = Pin("pyodide", _PINS["pyodide"]["version"], _PINS["pyodide"]["sha256"])
WHEELS = tuple(Pin(name, **pinned) for name, pinned in _PINS["wheels"].items())


def fetch(pins: Sequence[Pin] = (PYODIDE, *WHEELS)) -> Mapping[Pin, bytes]:
    """Each pinned file's content. Only those that the cache lacks, or has damaged, are fetched."""
    with TemporaryDirectory() as scratch:
        cache = (cache_folder() or Path(scratch)) / "runtimes"
        make_folder(cache)
        found = _by_digest([cache / pin.sha256 for pin in pins])
        while missing := [pin for pin in pins if pin.sha256 not in found]:
            budget.checkpoint(f"{len(pins) - len(missing)} of {len(pins)} runtimes")
            together = _fetched_together(missing)
            _download(together, Path(scratch))
            found |= _by_digest(list(Path(scratch).iterdir()))
            for pin in together:
                if pin.sha256 not in found:
                    raise BadInput(
                        f"The download of {pin.name} {pin.version} does not have the SHA-256 that "
                        "Regelvakt has pinned, so it was not used. Try again, and if it happens "
                        "again, ask whoever runs your package mirror."
                    )
                write_whole(cache / pin.sha256, found[pin.sha256])
    return {pin: found[pin.sha256] for pin in pins}


def _by_digest(paths: Sequence[Path]) -> dict[str, bytes]:
    contents = (path.read_bytes() for path in paths if path.is_file())
    return {sha256(content).hexdigest(): content for content in contents}


def _fetched_together(missing: Sequence[Pin]) -> list[Pin]:
    """One run of pip takes the wheels of one platform."""
    if PYODIDE in missing:
        return [PYODIDE]
    return [pin for pin in missing if pin.platform == missing[0].platform]


def _download(pins: Sequence[Pin], folder: Path) -> None:
    if pins == [PYODIDE]:
        if (npm := shutil.which("npm")) is None:
            raise BadInput(
                "The studio in the browser needs npm, to fetch Pyodide. Install Node.js, which "
                f"has it, and run this again. {_WITHOUT}"
            )
        tool, probe = "npm", "npm ping"
        command = [npm, "pack", "--ignore-scripts", f"pyodide@{PYODIDE.version}"]
    else:
        tool, probe = "pip", f"python -m pip index versions {pins[0].name}"
        command = [
            *(sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary", ":all:"),
            *("--platform", pins[0].platform, "--python-version", PYTHON, "--no-input"),
            *(f"{pin.name}=={pin.version}" for pin in pins),
        ]
    # The tools' own messages are left out, since a mirror's address may hold a password.
    if subprocess.run(command, cwd=folder, capture_output=True, check=False).returncode:
        names = ", ".join(f"{pin.name} {pin.version}" for pin in pins)
        raise BadInput(
            f"{tool} could not fetch {names}. The first build needs {tool} and the network: "
            f"`{probe}` shows what is wrong. {_WITHOUT}"
        )
