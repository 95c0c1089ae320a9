"""Writes into a folder that may also hold the user's own files."""

import os
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from explain.worksheet.class_set import MARK
from verify.errors import BadInput
from verify.files import make_folder, write_whole

_LARGEST_FILE = 1 << 30


def is_marked(content: bytes) -> bool:
    return MARK.encode() in content


def require_free(paths: Iterable[Path], is_ours: Callable[[bytes], bool]) -> None:
    for path in paths:
        # Path.exists raises on an overlong name.
        if os.path.exists(path) and not is_ours(_content(path)):  # noqa: PTH110
            raise BadInput(
                f"{path} is already there, and Regelvakt did not write it, or it has been edited "
                "since. Move it, or choose another folder with -o."
            )


def save(
    files: Mapping[str, bytes], folder: Path, is_ours: Callable[[bytes], bool] = is_marked
) -> list[Path]:
    """Replaces only what an earlier run wrote, and writes nothing if another file is in the way."""
    make_folder(folder)
    contents = {folder / name: content for name, content in files.items()}
    require_free(contents, is_ours)
    for parent in {path.parent for path in contents}:
        make_folder(parent)
    for path, content in contents.items():
        write_whole(path, content)
    return list(contents)


def ours_without(code: str, paths: Iterable[Path]) -> list[Path]:
    """Those of our own files in which this code cannot be seen."""
    read = ((path, _content(path)) for path in paths)
    return [path for path, data in read if is_marked(data) and code.encode() not in data]


def _content(path: Path) -> bytes:
    try:
        return path.read_bytes() if path.is_file() and path.stat().st_size < _LARGEST_FILE else b""
    except OSError:
        return b""
