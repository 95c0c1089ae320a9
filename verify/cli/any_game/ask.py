"""The `ask` command, which is the same for every game."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any, NoReturn

import typer
from rich.console import RenderableType
from rich.text import Text

from verify.cli import screen
from verify.cli.entry import Status
from verify.cli.invocation import Invocation
from verify.cli.options import CommonOptions, Smtlib
from verify.cli.screen import View
from verify.engines.ask.expression import Name, Vocabulary
from verify.engines.ask.parse import parse
from verify.engines.ask.results import Answer, Mode
from verify.engines.workers.jobs import Job
from verify.errors import BadInput, require_range
from verify.readings import BaseReadings
from verify.results import Undecided

if TYPE_CHECKING:
    from verify.engines.ask.subject import Subject

MOST_EFFORT = 1000


@dataclass(frozen=True)
class AskOptions:
    can: Annotated[
        list[str] | None, typer.Option(metavar="EXPR", help="Can this ever be true in a game?")
    ] = None
    always: Annotated[
        list[str] | None,
        typer.Option(metavar="EXPR", help="Is this true at every moment of every game?"),
    ] = None
    effort: Annotated[
        int, typer.Option(metavar="N", help="Let Z3 work N times as long before it gives up.")
    ] = 1
    smtlib: Smtlib = None

    def question(self, vocabulary: Vocabulary) -> tuple[Mode, str]:
        given: dict[Mode, list[str] | None] = {"can": self.can, "always": self.always}
        asked = [(mode, text) for mode, texts in given.items() for text in texts or ()]
        if len(asked) != 1:
            raise BadInput(
                "Ask one question, with either --can or --always, as in: "
                f"--can '{vocabulary.example}'. --help lists the names."
            )
        require_range("--effort", self.effort, 1, MOST_EFFORT)
        return asked[0]


def help_on(names: Iterable[Name]) -> str:
    """Lists the names for the foot of `--help`, where a leading \\b keeps the line breaks."""
    lines = "\n".join(f"  {name!s:15} {name.meaning}" for name in names)
    return (
        f"\b\nNames, where s is a seat:\n{lines}\n\n"
        "EXPR is written like Python: whole numbers, cards in quotes, + - * // %, comparisons, "
        "and, or, not, and any, all, sum, min or max over seats."
    )


def run(
    subject: "Subject[Any]",
    readings: BaseReadings,
    title: Text,
    show_game: Callable[[Any], Iterable[RenderableType]],
    asked: AskOptions,
    options: CommonOptions,
) -> NoReturn:
    from verify.engines.ask.search import ask

    mode, text = asked.question(subject.vocabulary)
    job = Job(
        "Asking Z3", partial(ask, subject, mode, parse(text, subject.vocabulary), asked.effort)
    )
    invocation = Invocation(options, readings, asked.smtlib)
    invocation.run([job])
    answer = Answer.undecided(job.result) if isinstance(job.result, Undecided) else job.result
    status = Status.REFUTED if (mode, answer.answer) == ("always", "no") else Status.DONE
    invocation.answer(
        {mode: text} | answer.to_json(),
        [title, *_view(mode, text, answer, show_game)],
        Status.UNDECIDED if answer.stopped else status,
    )


def _view(
    mode: Mode, text: str, answer: Answer, show_game: Callable[[Any], Iterable[RenderableType]]
) -> View:
    yield screen.heading("Can this happen?" if mode == "can" else "Is this always true?")
    yield screen.indented(" ".join(text.split()))
    yield ""
    if answer.stopped:
        yield screen.indented(screen.undecided(answer.stopped))
        return
    style = "bold red" if (mode, answer.answer) == ("always", "no") else "bold green"
    if answer.witness is None:
        how = "Z3 proved that it never does." if mode == "can" else "Z3 proved it."
    else:
        how = f"It {'happens' if mode == 'can' else 'fails'} at the end of the game below."
    yield screen.indented(Text.assemble((f"{answer.answer.capitalize()}.", style), f" {how}"))
    yield screen.note(f"Scope: {answer.scope}.")
    if answer.witness is not None:
        which = "A shortest game" if answer.shortest else "A game, perhaps not the shortest"
        yield screen.heading(which, "replayed by the plain rules")
        yield from show_game(answer.witness)
    if answer.values:
        yield screen.heading("Where it stops")
        yield screen.table(_value_row(name, value) for name, value in answer.values.items())


def _value_row(name: str, value: int | list[int]) -> tuple[str, str]:
    if isinstance(value, list):
        return f"{name}(s)", ", ".join(f"seat {s}: {each}" for s, each in enumerate(value, 1))
    return name, str(value)
