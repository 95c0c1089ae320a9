"""Writes into a folder that may also hold the user's own files."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from explain.worksheet.class_set import MARK
from verify.errors import BadInput
from verify.files import make_folder, write_whole

_LARGEST_FILE = 1 << 30


def save(files: Mapping[str, bytes], folder: Path) -> list[Path]:
    """Replaces only what an earlier run wrote, and writes nothing if another file is in the way."""
    make_folder(folder)
    contents = {folder / name: content for name, content in files.items()}
    for path in contents:
        if path.exists() and MARK.encode() not in _content(path):
            raise BadInput(
                f"{path} is already there, and Regelvakt did not write it, or it has been edited "
                "since. Move it, or choose another folder with -o."
            )
    for parent in {path.parent for path in contents}:
        make_folder(parent)
    for path, content in contents.items():
        write_whole(path, content)
    return list(contents)


def ours_without(code: str, paths: Iterable[Path]) -> list[Path]:
    """Those of our own files in which this code cannot be seen."""
    read = ((path, _content(path)) for path in paths)
    return [path for path, data in read if MARK.encode() in data and code.encode() not in data]


def _content(path: Path) -> bytes:
    try:
        return path.read_bytes() if path.is_file() and path.stat().st_size < _LARGEST_FILE else b""
    except OSError:
        return b""
