"""Reading what users saved, and writing files whole or not at all."""

import os
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from verify import budget
from verify.errors import BadInput

MIB = 1 << 20
_DRAFT = ".regelvakt-draft"
_ABANDONED_AFTER_SECONDS = 60
_ENCODING_NAMES = {
    "ascii": "UTF-8", "utf-8": "UTF-8", "utf-8-sig": "UTF-8",
    "utf-16": "UTF-16", "utf-16-le": "UTF-16", "utf-16-be": "UTF-16",
    "cp1252": "Windows-1252", "mac-roman": "Mac Roman",
}  # fmt: skip


@dataclass(frozen=True)
class Decoded:
    text: str
    """Every line ends in a plain line feed."""
    encoding: str
    """UTF-8, UTF-16, Windows-1252 or Mac Roman."""

    @property
    def is_utf8(self) -> bool:
        """Any other encoding may be a guess, so the user should be shown what was read."""
        return self.encoding == "UTF-8"


def decode(data: bytes) -> Decoded:
    """Reads bytes in one of the encodings that editors and spreadsheets use for Norwegian."""
    import chardet

    codec = chardet.detect(
        data, include_encodings=_ENCODING_NAMES, compat_names=False, max_bytes=len(data) + 1
    )["encoding"]
    if codec is None:
        raise BadInput.because("file.binary", "It is not a text file. Save it as text in UTF-8.")
    try:
        text = data.decode(codec)
    except UnicodeDecodeError as error:
        raise BadInput.because(
            "file.damaged",
            "Line {line} holds a character that is not {encoding}. Save the file again in UTF-8.",
            line=data.count(b"\n", 0, error.start) + 1,
            encoding=_ENCODING_NAMES[codec],
        ) from None
    return Decoded(text.replace("\r\n", "\n").replace("\r", "\n"), _ENCODING_NAMES[codec])


def read_bytes(path: Path, *, most_mib: int = 1) -> bytes:
    """Reads a file, but never more of it than `most_mib` or the current budget allows."""
    try:
        data = _read_in_time(path, most_mib * MIB + 1)
    except OSError as error:
        raise BadInput.because(
            "file.unreadable",
            "Cannot read {path}: {reason}. Check the file's name.",
            path=str(path),
            reason=error.strerror,
        ) from error
    if len(data) > most_mib * MIB:
        raise BadInput.because(
            "file.large",
            "{path} is larger than {most} MiB. Check that it is the right file.",
            path=str(path),
            most=most_mib,
        )
    return data


def _read_in_time(path: Path, most: int) -> bytes:
    seconds = budget.seconds_left()
    if seconds is None or path.is_file():
        return _read(path, most)
    # A pipe or a terminal can keep its reader waiting for ever, so a thread waits in our place.
    from concurrent.futures import Future, wait
    from contextvars import copy_context
    from threading import Thread

    answer: Future[bytes] = Future()

    def read() -> None:
        try:
            answer.set_result(_read(path, most))
        except Exception as error:
            answer.set_exception(error)

    Thread(target=copy_context().run, args=(read,), daemon=True).start()
    while not wait([answer], timeout=0.05).done:
        budget.checkpoint(f"nothing yet, since {path} is still being read")
    return answer.result()


def _read(path: Path, most: int) -> bytes:
    data = bytearray()
    with path.open("rb") as file:
        while chunk := file.read(min(MIB, most - len(data))):
            data += chunk
            if len(data) > MIB:
                budget.checkpoint(f"{len(data) // MIB} MiB of {path} read")
                # The bytes are about to be copied.
                budget.reserve(len(data))
    return bytes(data)


def require_writable(path: Path) -> None:
    """Refuses a path that cannot be written, before any work is spent on its content."""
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
    draft = draft_beside(target)
    try:
        if target.exists() and not target.is_file():
            # A device or a pipe must be written to, not replaced.
            path.write_bytes(data)
            return
        _remove_abandoned_drafts(target.parent)
        try:
            draft.write_bytes(data)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise BadInput(f"Cannot write {path}: {error.strerror}. Choose another place.") from error


def draft_beside(target: Path) -> Path:
    """Makes up a hidden name in the same folder, of the kind that `remove_drafts` deletes."""
    return target.with_name(f".{os.urandom(16).hex()}{_DRAFT}")


def remove_drafts(folder: Path) -> None:
    """Deletes the drafts left by a writer that was killed in the middle of a file."""
    for draft in folder.glob(f".*{_DRAFT}"):
        draft.unlink(missing_ok=True)


def _remove_abandoned_drafts(folder: Path) -> None:
    """Spares a fresh draft, since another run may be writing into the same folder."""
    for draft in folder.glob(f".*{_DRAFT}"):
        with suppress(OSError):
            if time.time() - draft.stat().st_ctime > _ABANDONED_AFTER_SECONDS:
                draft.unlink()
