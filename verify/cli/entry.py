"""Turns the way in which a command ended into a message and an exit status."""

import json
import re
import sys
from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import NoReturn

import typer
from rich.console import RenderableType

from verify.cli import screen
from verify.errors import BadInput
from verify.results import SCHEMA, Json


class Status(IntEnum):
    DONE = 0
    REFUTED = 1
    BAD_INPUT = 2
    UNDECIDED = 3
    FAULT = 70


def status_of(verdict: str) -> Status:
    return {"refuted": Status.REFUTED, "undecided": Status.UNDECIDED}.get(verdict, Status.DONE)


def finish(as_json: bool, fields: Json, view: Iterable[RenderableType], status: Status) -> NoReturn:
    """Prints the command's answer, as JSON or as a screen, and ends the command."""
    if as_json:
        print(json.dumps({"schema": SCHEMA} | fields, indent=2))
    else:
        screen.show(view)
    sys.stdout.flush()
    raise typer.Exit(status)


def new_app(summary: str) -> typer.Typer:
    return typer.Typer(
        help=summary,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )


def run_app(app: typer.Typer, name: str, arguments: Sequence[str] | None = None) -> int:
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
    except OSError as error:
        print(f"Error: {error}. Check the disk, and where the output goes.", file=sys.stderr)
        return Status.BAD_INPUT
    except Exception:
        # Python's own status for this is 1, which here would read as "a claim was refuted".
        sys.excepthook(*sys.exc_info())
        print("This is a fault in Regelvakt, not in your input. Please report it.", file=sys.stderr)
        return Status.FAULT
    return Status.DONE
