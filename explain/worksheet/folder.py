"""Writes a set of files into a folder that may also hold the user's own."""

import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from explain.worksheet import seal
from verify.errors import BadInput
from verify.files import draft_beside, make_folder, remove_drafts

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
    """Writes all the files or none, so that new sheets never lie beside an old key.

    It replaces only what an earlier run wrote, and writes nothing if another file is in the way.
    """
    make_folder(folder)
    contents = {folder / name: content for name, content in files.items()}
    with _one_run_at_a_time(folder):
        require_free(contents)
        for parent in {path.parent for path in contents}:
            make_folder(parent)
        _replace_together(contents)
    return list(contents)


def _replace_together(contents: Mapping[Path, bytes]) -> None:
    """Writes drafts, moves every old file aside, and only then gives the drafts their names.

    A failure undoes the moves. Even a run that is killed leaves no mix of old and new files.
    """
    targets = {path: Path(os.path.realpath(path)) for path in contents}
    drafts = {path: draft_beside(target) for path, target in targets.items()}
    parents = {target.parent for target in targets.values()}
    _clear_drafts(parents)
    try:
        with ExitStack() as undo:
            for path, content in contents.items():
                drafts[path].write_bytes(content)
            for path in contents:
                if os.path.lexists(old := targets[path]):
                    _move(old, draft_beside(old), undo)
            for path, target in targets.items():
                _move(drafts[path], target, undo)
            undo.pop_all()
    except OSError as error:
        raise BadInput.because(
            "folder.unwritable",
            "Cannot write {path}: {reason}. No file was changed. "
            "Close it if it is open in another program, or choose another folder.",
            path=str(path),
            reason=error.strerror,
        ) from error
    finally:
        _clear_drafts(parents)


def _move(source: Path, destination: Path, undo: ExitStack) -> None:
    def move_back() -> None:
        if os.path.lexists(destination):
            destination.replace(source)

    undo.callback(move_back)  # Before the move, since Ctrl-C can come between the two.
    source.replace(destination)


def _clear_drafts(folders: Iterable[Path]) -> None:
    for folder in folders:
        with suppress(OSError):
            remove_drafts(folder)


@contextmanager
def _one_run_at_a_time(folder: Path) -> Iterator[None]:
    """Makes a second run into the folder wait. Windows and some network disks have no such lock."""
    with ExitStack() as held:
        if sys.platform != "win32":
            import fcntl

            with suppress(OSError):
                handle = os.open(folder, os.O_RDONLY)
                held.callback(os.close, handle)
                fcntl.flock(handle, fcntl.LOCK_EX)
        yield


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
