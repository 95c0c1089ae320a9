"""`verify kongens-gull advise`: one instruction for the choice where a history stops."""

from functools import partial
from typing import Any, Literal, NamedTuple

from rich.text import Text

from verify.cli import findings, screen
from verify.cli.entry import status_of
from verify.cli.invocation import Invocation
from verify.cli.kongens_gull import history, views
from verify.cli.kongens_gull.options import Exact, History, TableOptions
from verify.cli.options import CommonOptions, with_option_groups
from verify.cli.screen import View
from verify.engines.workers.jobs import Job
from verify.errors import BadInput
from verify.kongens_gull.best_play import solvers
from verify.kongens_gull.notation import read_words
from verify.kongens_gull.replay import replay
from verify.kongens_gull.results import Advice, LastRound
from verify.kongens_gull.rules import Phase, Readings, Table
from verify.results import Undecided

ADVICE_LIMITS = (
    "This maximises your expected gold from this round, and assumes that the others do the same. "
    "It leaves out the banks, so it takes no account of who leads, and the later rounds, where a "
    "bust now means one guard fewer."
)


class Instruction(NamedTuple):
    seats: tuple[int, ...]
    choice: Literal["leave", "stay", "mix"]
    aim: Literal["win", "gold"]
    words: str


@with_option_groups
def advise(
    text: History, table: TableOptions, options: CommonOptions, exact: Exact = False
) -> None:
    """Whether to stay or leave where a history stops, and any forced win in the last round."""
    setup, readings = table.setup(), options.readings(Readings)
    played = replay(read_words(text), setup, readings)
    at = played.table
    if at.phase is not Phase.CHOICE:
        raise BadInput(
            f"There is no choice to advise on here ({history.where(at, setup).lower()}). "
            'End the history on a card that catches nobody, as in "7 J 5".'
        )
    advising = Job("Solving", partial(solvers.advise, at, readings, insist_on_exact=exact))
    jobs: list[Job[Any]] = [advising]
    if at.round == setup.rounds:
        from verify.kongens_gull.wins import last_round

        jobs.append(Job("Seeking a forced win", partial(last_round.decide, at, setup, readings)))
    invocation = Invocation(options, readings)
    invocation.run(jobs)
    gold, ending = advising.result, jobs[1].result if len(jobs) > 1 else None
    outcome, advised = findings.overall(jobs), instruction(at, gold, ending)

    fields = history.to_json(played, setup, readings) | outcome
    if isinstance(gold, Advice):
        fields |= gold.to_json() | {"limits": ADVICE_LIMITS}
    if ending is None:
        fields["forced_winner"] = None
    elif isinstance(ending, LastRound):
        fields |= ending.to_json()
    if advised:
        fields |= {
            "advice": advised.choice,
            "advice_seats": list(advised.seats),
            "advice_aim": advised.aim,
        }
    view = [
        views.title(setup, readings),
        screen.heading(history.where(at, setup), f"{at.remainder} on the table"),
        *history.standing(at, setup),
        *_view(advised, gold, ending),
    ]
    invocation.answer(fields, view, status_of(outcome.get("verdict", "")))


def instruction(
    table: Table, gold: Advice | Undecided, ending: LastRound | Undecided | None
) -> Instruction | None:
    """Picks the one thing to advise. A certain win comes before more gold on average."""
    if (
        isinstance(ending, LastRound)
        and ending.forced_winner
        and ending.strategy
        and ending.strategy.choice
    ):
        return Instruction(
            (ending.forced_winner,), ending.strategy.choice, "win", str(ending.strategy)
        )
    if isinstance(gold, Undecided):
        return None
    chance = gold.choice.leave_chance
    if 0 < chance < 1:
        words = (
            f"Leave with a chance of {screen.percent(chance)}. If all do that, leaving and staying "
            "are worth the same, and nobody gains by doing otherwise."
        )
        return Instruction(table.inside, "mix", "gold", words)
    return Instruction(
        table.inside, "leave" if chance else "stay", "gold", "Leave." if chance else "Stay."
    )


def _view(
    advised: Instruction | None, gold: Advice | Undecided, ending: LastRound | Undecided | None
) -> View:
    if advised:
        aim = "to be sure of winning" if advised.aim == "win" else "for the most gold this round"
        yield screen.heading("Advice", f"to {history.seats(advised.seats).lower()}, {aim}")
        yield screen.indented(Text(advised.words, "bold green"))
    if ending is not None:
        yield screen.heading("Who can force a win", "whatever the cards and the other players do")
        yield from screen.part(ending, _forced_win)
    method = {"enumerated": "exact", "abstracted": "by abstraction; --exact takes longer"}
    yield screen.heading(
        "Expected gold this round", method[gold.method] if isinstance(gold, Advice) else ""
    )
    yield from screen.part(gold, partial(_gold, advised))


def _forced_win(ending: LastRound) -> View:
    if ending.strategy is None:
        yield from map(screen.indented, ending.sentences())
        yield screen.note("The plain rules have played each of these endings through.")
        return
    how = (
        "by following the advice"
        if ending.strategy.choice
        else "since it is out and nobody can catch up"
    )
    yield screen.indented(f"Seat {ending.forced_winner} has a forced win, {how}. Z3 proved it.")


def _gold(advised: Instruction | None, gold: Advice) -> View:
    _, leaving, staying = map(float, gold.choice)
    yield screen.table([("By leaving", f"{leaving:.3f}"), ("By staying", f"{staying:.3f}")])
    if advised and advised.aim == "win":
        yield screen.note(
            "These figures leave out the banks. The advice does not rest on them, since a win "
            "counts for more than gold."
        )
    else:
        yield screen.note(ADVICE_LIMITS)
