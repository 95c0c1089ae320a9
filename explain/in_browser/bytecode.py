"""Compiles beforehand the modules that a first sheet needs.

Compiling them is most of what starting the studio would cost a browser. Bytecode belongs to one
version of Python, so the pinned Pyodide compiles it, under Node.js.
"""

import shutil
import subprocess
from collections.abc import Mapping, Sequence
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import ZipFile

from explain.worksheet.formats import archive
from verify.errors import BadInput

STANDARD_LIBRARY = "python_stdlib.zip"


class Compiled(NamedTuple):
    standard_library: bytes
    """Pyodide's own, with bytecode in place of the source of those modules."""
    packages: bytes
    """The `__pycache__` folders, to unpack over the wheels."""


def compile_for(pyodide: Mapping[str, bytes], wheels: Sequence[bytes]) -> Compiled:
    script = Path(__file__).with_name("bytecode.mjs")
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for name, content in pyodide.items():
            (folder / name).write_bytes(content)
        for number, wheel in enumerate(wheels):
            (folder / f"{number}.whl").write_bytes(wheel)
        if (node := shutil.which("node")) is None:
            raise BadInput(
                "The studio in the browser needs Node.js, to compile its Python. Install it, and "
                "run this again. Without --studio, the site needs no tools."
            )
        done = subprocess.run([node, script], cwd=folder, capture_output=True, check=False)
        if done.returncode:
            said = done.stderr.decode(errors="replace").strip()[-1000:]
            raise BadInput(
                f"Node.js could not run the studio. It must be version 20 or newer. It said: {said}"
            )
        made = _unpacked((folder / "compiled.zip").read_bytes())
    library = _unpacked(pyodide[STANDARD_LIBRARY])
    for name in sorted(name for name in made if "__pycache__" not in name):
        del library[name.removesuffix("c")]
        library[name] = made.pop(name)
    return Compiled(archive.pack(library), archive.pack(dict(sorted(made.items()))))


def _unpacked(packed: bytes) -> dict[str, bytes]:
    with ZipFile(BytesIO(packed)) as files:
        return {name: files.read(name) for name in files.namelist()}
