"""Reading what users saved, and writing files whole or not at all."""

import codecs
import os
import uuid
from pathlib import Path

from verify.errors import BadInput

MIB = 1 << 20
_DRAFT = ".regelvakt-draft"


def read_text(path: Path, *, most_mib: int = 1) -> str:
    """The text of a file, however the user's editor encoded it and ended its lines."""
    try:
        with path.open("rb") as file:
            data = file.read(most_mib * MIB + 1)
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}. Check the file's name.") from error
    if len(data) > most_mib * MIB:
        raise BadInput(f"{path} is larger than {most_mib} MiB. Check that it is the right file.")
    try:
        text = decode(data)
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise BadInput(f"{path} is not a text file. Save it as plain text in UTF-8.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252")


def require_writable(path: Path) -> None:
    """Refuses a hopeless destination before any work is spent on its content."""
    if os.path.isdir(path):  # noqa: PTH112  (Path.is_dir raises on an overlong name)
        raise BadInput(f"{path} is a folder. Give a file name.")
    if not os.path.isdir(path.parent):  # noqa: PTH112
        raise BadInput(f"Cannot write {path}: there is no folder {path.parent}. Create it first.")


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"Cannot use {path} as a folder: {error.strerror}. Name another.") from error


def write_whole(path: Path, content: str | bytes) -> None:
    """Replaces `path` in one step, so a failure or Ctrl-C leaves the old file as it was."""
    require_writable(path)
    data = content.encode() if isinstance(content, str) else content
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{uuid.uuid4().hex}{_DRAFT}")
    try:
        if target.exists() and not target.is_file():
            # A device or a pipe must be written to, not replaced.
            path.write_bytes(data)
            return
        try:
            draft.write_bytes(data)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise BadInput(f"Cannot write {path}: {error.strerror}. Choose another place.") from error


def remove_drafts(folder: Path) -> None:
    """Clears up after a writer that was killed in the middle of a file."""
    for draft in folder.glob(f".*{_DRAFT}"):
        draft.unlink(missing_ok=True)
