"""Options that many commands share, declared once as dataclasses."""

import inspect
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, is_dataclass
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer

from verify.budget import Limits, spending
from verify.cli import screen
from verify.cli.entry import Status, finish
from verify.engines.workers.memory import measured
from verify.errors import BadInput, LimitReached
from verify.readings import Readings
from verify.results import Undecided
from verify.rulefile import choose_readings, read_all_choices

Without = Annotated[
    list[str] | None,
    typer.Option(
        "--without", metavar="ID", help="Leave out a clause or an assumption. Repeatable."
    ),
]
Smtlib = Annotated[
    Path | None,
    typer.Option("--smtlib", metavar="DIR", help="Save each Z3 query, with its expected answer."),
]
Depth = Annotated[
    int | None,
    typer.Option("--depth", metavar="N", help="Export only the first N steps."),
]
QuestionId = Annotated[
    str | None, typer.Argument(metavar="[QUESTION]", help="One question. Default: all of them.")
]


@dataclass(frozen=True)
class CommonOptions:
    """The options that every command takes."""

    rule: Annotated[
        list[str] | None,
        typer.Option("--rule", metavar="QUESTION=READING", help="A house rule. Repeatable."),
    ] = None
    rule_file: Annotated[
        Path | None,
        typer.Option("--rules", metavar="FILE.toml", help="House rules from a file. --rule wins."),
    ] = None
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False
    seed: Annotated[int, typer.Option(metavar="N", help="Fixes every random choice.")] = 1
    timeout: Annotated[
        float | None, typer.Option(metavar="SECONDS", help="Give up after this long.")
    ] = None
    max_memory: Annotated[
        float | None, typer.Option(metavar="MIB", help="Give up past this much memory.")
    ] = None

    started: float = field(init=False, default_factory=time.monotonic)

    def limits(self) -> Limits:
        return Limits(self.timeout, self.max_memory, counted_from=self.started)

    @contextmanager
    def limited(self) -> Iterator[None]:
        """Holds the reading of files to the limits, and ends the command as undecided past one.

        The block runs in this process, where nothing can kill it. So parse what may be costly
        with `Invocation.compute`, from the bytes that the block has read.
        """
        try:
            with spending(measured(self.limits())):
                yield
        except LimitReached as error:
            stop = Undecided(error.reason, error.covered)
            finish(self.as_json, stop.to_json(), [screen.undecided(stop)], Status.UNDECIDED)

    def readings(self, game: type[Readings]) -> Readings:
        with self.limited():
            return choose_readings(game, self.rule or (), self.rule_file)

    def choices(self) -> dict[str, dict[str, str]]:
        """Reads the chosen house rules of every game, by game id."""
        with self.limited():
            return read_all_choices(self.rule or (), self.rule_file)


def with_option_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Lets a command take a dataclass of options as one parameter, which typer cannot."""
    parameters: list[inspect.Parameter] = []
    groups: dict[str, Any] = {}
    for parameter in inspect.signature(command).parameters.values():
        if is_dataclass(parameter.annotation):
            groups[parameter.name] = parameter.annotation
        else:
            parameters.append(parameter)
    for group in groups.values():
        parameters += inspect.signature(group).parameters.values()

    @wraps(command)
    def regrouped(**values: Any) -> None:
        for name, group in groups.items():
            values[name] = group(**{k: values.pop(k) for k in inspect.signature(group).parameters})
        command(**values)

    flat = [parameter.replace(kind=inspect.Parameter.KEYWORD_ONLY) for parameter in parameters]
    regrouped.__signature__ = inspect.Signature(flat)  # type: ignore[attr-defined]
    regrouped.__annotations__ = {parameter.name: parameter.annotation for parameter in flat}
    return regrouped


def defers_to_subcommand(context: typer.Context) -> bool:
    """Tells whether a subcommand follows. Options before it would be lost, so they are refused."""
    if context.invoked_subcommand is None:
        return False
    for option in context.command.params:
        source = context.get_parameter_source(option.name or "")
        if source is not None and source.name == "COMMANDLINE":
            raise BadInput(
                f"Options follow the last command word. Write: {context.command_path} "
                f"{context.invoked_subcommand} … {option.opts[0]} …"
            )
    return True


def with_version(app: typer.Typer) -> typer.Typer:
    @app.callback(no_args_is_help=True)
    def top_level(
        version: Annotated[
            bool, typer.Option("--version", callback=_print_version, help="Print the version.")
        ] = False,
    ) -> None:
        pass

    return app


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"regelvakt {version('regelvakt')}")
        raise typer.Exit
