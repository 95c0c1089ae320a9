"""The `verify` command."""

import gc
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

from verify.budget import collect_seldom
from verify.streams import protect_streams

if TYPE_CHECKING:
    from typer import Typer

_INTERRUPTED = 130


def main() -> None:
    def load() -> "Typer":
        from verify.cli.app import app

        return app

    launch("verify", load)


def launch(command: str, load: Callable[[], "Typer"]) -> None:
    """Runs a command. `load` imports it late, so that Ctrl-C during start-up ends cleanly too."""
    protect_streams()
    collect_seldom()
    try:
        from verify.cli.entry import run_app

        status = run_app(load(), command)
    except KeyboardInterrupt:
        status = _INTERRUPTED
    if status == _INTERRUPTED:
        print("Interrupted.", file=sys.stderr)
    gc.freeze()  # Otherwise Python looks through every object once more on its way out.
    sys.exit(status)
