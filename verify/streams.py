"""Makes standard output and standard error safe to write to, wherever they lead."""

import codecs
import errno
import io
import os
import sys
from typing import Any, TextIO

_LOOKALIKES = dict(zip("▁▂▃▄▅▆▇█→≈±·–…«»", '._-=+*#@>~~--.""', strict=True))
_ERROR_HANDLER = "regelvakt-lookalikes"


def protect_streams() -> None:
    """After this, neither a reader that has gone nor a narrow encoding can fail a command.

    `verify check FILE | true` then still exits with its verdict. Windows gives redirected output
    an encoding without bars or arrows, so those become ASCII characters that look like them.
    """
    codecs.register_error(_ERROR_HANDLER, _lookalikes)
    sys.stdout, sys.stderr = _protected(sys.stdout), _protected(sys.stderr)


def _protected(stream: TextIO | None) -> TextIO:
    if stream is None:  # It was closed before Python started.
        descriptor = os.open(os.devnull, os.O_WRONLY)
        os.set_inheritable(descriptor, True)
        return io.TextIOWrapper(io.FileIO(descriptor, "w"), "utf-8", _ERROR_HANDLER)
    if not isinstance(stream, io.TextIOWrapper):
        return stream
    if stream.isatty():
        stream.reconfigure(errors=_ERROR_HANDLER)
        return stream
    pipe = io.BufferedWriter(_Pipe(stream.fileno(), "w", closefd=False))
    return io.TextIOWrapper(pipe, stream.encoding, _ERROR_HANDLER, line_buffering=True)


class _Pipe(io.FileIO):
    """Drops what is written once the reader has gone."""

    def write(self, data: Any, /) -> int:
        try:
            return os.write(self.fileno(), data)
        except OSError as error:
            # Windows reports a closed pipe as an invalid argument.
            if error.errno not in (errno.EPIPE, errno.EINVAL):
                raise
            return len(data)


def _lookalikes(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    missing = error.object[error.start : error.end]
    return "".join(_LOOKALIKES.get(character, "?") for character in missing), error.end
