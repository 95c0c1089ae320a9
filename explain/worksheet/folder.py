"""Writes a set of files into a folder that may also hold the user's own."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from explain.worksheet import seal
from verify.errors import BadInput
from verify.files import make_folder, write_whole

_LARGEST_FILE = 1 << 30


def require_free(paths: Iterable[Path]) -> None:
    """Refuses if any of the paths holds something that a run must not replace."""
    for path in paths:
        # Path.exists raises on an overlong name.
        if os.path.exists(path) and not seal.is_ours(path.name, _content(path)):  # noqa: PTH110
            raise BadInput.because(
                "folder.taken",
                "{path} is already there, and Regelvakt did not write it, or it has been edited "
                "since. Move it, or choose another folder with -o.",
                path=str(path),
            )


def save(files: Mapping[str, bytes], folder: Path) -> list[Path]:
    """Replaces only what an earlier run wrote, and writes nothing if another file is in the way."""
    make_folder(folder)
    contents = {folder / name: content for name, content in files.items()}
    require_free(contents)
    for parent in {path.parent for path in contents}:
        make_folder(parent)
    for path, content in contents.items():
        write_whole(path, content)
    return list(contents)


def of_other_sets(code: str, paths: Iterable[Path]) -> list[Path]:
    """Those of our own files that do not show this code, and so may belong to another set."""
    return [
        path
        for path in paths
        if seal.is_ours(path.name, content := _content(path))
        and not (code and code.encode() in content)
    ]


def _content(path: Path) -> bytes:
    try:
        return path.read_bytes() if path.is_file() and path.stat().st_size < _LARGEST_FILE else b""
    except OSError:
        return b""
