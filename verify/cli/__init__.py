"""The `verify` command."""

import sys
from importlib import import_module

from verify.streams import protect_streams

_INTERRUPTED = 130


def main() -> None:
    launch("verify")


def launch(command: str) -> None:
    protect_streams()
    try:
        # Imported here, so that Ctrl-C during start-up ends cleanly too.
        from verify.cli.entry import run_app

        status = run_app(import_module(f"{command}.cli.app").app, command)
    except KeyboardInterrupt:
        status = _INTERRUPTED
    if status == _INTERRUPTED:
        print("Interrupted.", file=sys.stderr)
    sys.exit(status)
