"""The `verify` command."""

import os
import sys
from importlib import import_module

_INTERRUPTED = 130


def main() -> None:
    launch("verify")


def launch(command: str) -> None:
    try:
        # Imported here, so that Ctrl-C during start-up ends cleanly too.
        from verify.cli.entry import run_app

        status = run_app(import_module(f"{command}.cli.app").app, command)
    except KeyboardInterrupt:
        status = _INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 1
    if status == _INTERRUPTED:
        print("Interrupted.", file=sys.stderr)
    sys.exit(status)
