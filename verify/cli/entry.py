"""Turns the way in which a command ended into a message and an exit status."""

import io
import re
import sys
from collections.abc import Sequence
from enum import IntEnum

import typer

from verify.errors import BadInput


class Status(IntEnum):
    DONE = 0
    REFUTED = 1
    BAD_INPUT = 2
    UNDECIDED = 3
    FAULT = 70


def status_of(verdict: str) -> Status:
    return {"refuted": Status.REFUTED, "undecided": Status.UNDECIDED}.get(verdict, Status.DONE)


def new_app(summary: str) -> typer.Typer:
    return typer.Typer(
        help=summary,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )


def run_app(app: typer.Typer, name: str, arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    words = sys.argv[1:] if arguments is None else arguments
    # A position whose first player is out starts with a dash, but is no option.
    words = [f" {word}" if re.match(r"-\s*/", word) else word for word in words]
    try:
        app(args=words, prog_name=name)
    except SystemExit as stop:
        return stop.code if isinstance(stop.code, int) else Status.DONE
    except BadInput as error:
        print(f"Error: {error}", file=sys.stderr)
        return Status.BAD_INPUT
    except BrokenPipeError:
        raise
    except OSError as error:
        print(f"Error: {error}. Check the disk, and where the output goes.", file=sys.stderr)
        return Status.BAD_INPUT
    except Exception:
        # Python's own status for this is 1, which here would read as "a claim was refuted".
        sys.excepthook(*sys.exc_info())
        print("This is a fault in Regelvakt, not in your input. Please report it.", file=sys.stderr)
        return Status.FAULT
    return Status.DONE
