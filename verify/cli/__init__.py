"""The `verify` command."""

import os
import sys

_INTERRUPTED = 130


def main() -> None:
    try:
        # Imported here, so that Ctrl-C during start-up ends cleanly too.
        from verify.cli.app import app
        from verify.cli.entry import run_app

        status = run_app(app, "verify")
    except KeyboardInterrupt:
        status = _INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 1
    if status == _INTERRUPTED:
        print("Interrupted.", file=sys.stderr)
    sys.exit(status)
