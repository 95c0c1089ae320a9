"""`verify kongens-gull advise`: one instruction for the choice where a history stops."""

from dataclasses import replace
from functools import partial
from typing import Annotated, Any, Literal, NamedTuple

import typer
from rich.text import Text

from verify.cli import findings, screen
from verify.cli.entry import status_of
from verify.cli.invocation import Invocation
from verify.cli.kongens_gull import history, views
from verify.cli.kongens_gull.options import History, TableOptions
from verify.cli.kongens_gull.scores import ScoreOptions
from verify.cli.options import CommonOptions, with_option_groups
from verify.cli.screen import View
from verify.engines.sampling.estimates import Estimate
from verify.engines.workers.jobs import Job
from verify.errors import BadInput, require_range
from verify.kongens_gull.best_play import solvers
from verify.kongens_gull.play.simulate import FEWEST_GAMES, MOST_GAMES
from verify.kongens_gull.results import Advice, LastRound, WinningStrategy
from verify.kongens_gull.rules import Phase, Readings, Table
from verify.kongens_gull.wins import chance
from verify.kongens_gull.wins.results import WinChance
from verify.results import Undecided

ADVICE_LIMITS = (
    "The gold figures are for this round, when all play for the most gold in it. They leave out "
    "the banks, so they take no account of who leads, and the later rounds."
)


class Instruction(NamedTuple):
    choice: Literal["leave", "stay", "mix"]
    aim: Literal["win", "gold"]
    why: str
    words: str


@with_option_groups
def advise(
    text: History,
    scores: ScoreOptions,
    table: TableOptions,
    options: CommonOptions,
    seat: Annotated[
        int | None, typer.Option(metavar="N", help="Your seat; by default the lowest inside.")
    ] = None,
    games: Annotated[
        int, typer.Option(metavar="N", help="Games to sample, where the chance is not exact.")
    ] = chance.GAMES,
    exact: Annotated[
        bool, typer.Option("--exact", help="Allow no abstraction in the gold figures.")
    ] = False,
) -> None:
    """Whether to stay or leave where a history stops, for the best chance of winning the game."""
    setup, readings = table.setup(), options.readings(Readings)
    require_range("--games", games, FEWEST_GAMES, MOST_GAMES)
    played = scores.replay(text, setup, readings)
    at = played.table
    if at.phase is not Phase.CHOICE:
        raise BadInput(
            f"There is no choice to advise on here ({history.where(at, setup).lower()}). "
            'End the history on a card that catches nobody, as in "7 J 5".'
        )
    you = _seat(seat, at)
    winning = Job(
        "Weighing the chance of winning",
        partial(chance.win_chance, at, you, setup, readings, games, options.seed),
    )
    advising = Job("Solving", partial(solvers.advise, at, readings, insist_on_exact=exact))
    jobs: list[Job[Any]] = [winning, advising]
    if at.round == setup.rounds:
        from verify.kongens_gull.wins import last_round

        jobs.append(Job("Seeking a forced win", partial(last_round.decide, at, setup, readings)))
    invocation = Invocation(options, readings)
    invocation.run(jobs)
    gold, ending = advising.result, jobs[2].result if len(jobs) > 2 else None
    win = with_proof(winning.result, you, ending)
    outcome, advised = findings.overall(jobs), instruction(you, win, gold, ending)

    fields = history.to_json(played, setup, readings) | outcome
    fields |= {"seat": you, "win_chance": win.to_json() if isinstance(win, WinChance) else None}
    if isinstance(gold, Advice):
        fields |= gold.to_json() | {"limits": ADVICE_LIMITS}
    if ending is None:
        fields["forced_winner"] = None
    elif isinstance(ending, LastRound):
        fields |= ending.to_json()
    if advised:
        fields |= {"advice": advised.choice, "advice_aim": advised.aim}
    view = [
        views.title(setup, readings),
        screen.heading(history.where(at, setup), f"{at.remainder} on the table"),
        *history.standing(at, setup),
        *_view(you, advised, win, gold, ending),
    ]
    invocation.answer(fields, view, status_of(outcome.get("verdict", "")))


def _seat(seat: int | None, table: Table) -> int:
    if seat is None:
        return table.inside[0]
    require_range("--seat", seat, 1, len(table.banked))
    if seat not in table.inside:
        raise BadInput(
            f"Seat {seat} has left this round, and has no choice to make. Give --seat one that is "
            f"inside: {', '.join(map(str, table.inside))}."
        )
    return seat


def _sure_plan(seat: int, ending: LastRound | Undecided | None) -> WinningStrategy | None:
    if isinstance(ending, LastRound) and ending.forced_winner == seat:
        return ending.strategy
    return None


def with_proof(
    win: WinChance | Undecided, seat: int, ending: LastRound | Undecided | None
) -> WinChance | Undecided:
    """Where Z3 has proved that a choice wins, that takes the place of its sample."""
    plan = _sure_plan(seat, ending)
    if not plan or isinstance(win, Undecided) or not win.games:
        return win
    sure = Estimate(1.0, 1.0, 1.0)
    win = replace(win, leave=sure) if plan.choice == "leave" else replace(win, stay=sure)
    leave, stay = win.leave, win.stay
    gain = Estimate(leave.value - stay.value, leave.low - stay.high, leave.high - stay.low)
    return replace(win, gain=gain)


def instruction(
    seat: int,
    win: WinChance | Undecided,
    gold: Advice | Undecided,
    ending: LastRound | Undecided | None,
) -> Instruction | None:
    """Picks the one thing to advise. Gold decides only where the chance of winning does not."""
    if (plan := _sure_plan(seat, ending)) and plan.choice:
        return Instruction(plan.choice, "win", "to be sure of winning", str(plan))
    if isinstance(win, Undecided):
        return None
    if better := win.better:
        return Instruction(better, "win", "for the best chance of winning", f"{better.title()}.")
    if isinstance(gold, Undecided):
        return None
    why, leaves = "for the most gold, as the chances of winning are level", gold.choice.leave_chance
    if 0 < leaves < 1:
        return Instruction("mix", "gold", why, f"Leave with a chance of {screen.percent(leaves)}.")
    return Instruction("leave" if leaves else "stay", "gold", why, "Leave." if leaves else "Stay.")


def _view(
    seat: int,
    advised: Instruction | None,
    win: WinChance | Undecided,
    gold: Advice | Undecided,
    ending: LastRound | Undecided | None,
) -> View:
    if advised:
        yield screen.heading("Advice", f"to seat {seat}, {advised.why}")
        yield screen.indented(Text(advised.words, "bold green"))
    how = ""
    if isinstance(win, WinChance):
        how = f"a sample of {screen.count(win.games, 'game')} each way" if win.games else "exact"
    yield screen.heading("Chance of winning the game", how)
    yield from screen.part(win, _chances)
    method = {"enumerated": "exact", "abstracted": "by abstraction; --exact takes longer"}
    yield screen.heading(
        "Expected gold this round", method[gold.method] if isinstance(gold, Advice) else ""
    )
    yield from screen.part(gold, _gold)
    if ending is not None:
        yield screen.heading("Who can force a win", "whatever the cards and the other players do")
        yield from screen.part(ending, partial(_forced_win, seat))


def _chances(win: WinChance) -> View:
    def interval(found: Estimate) -> str:
        if found.low == found.high:
            return "proved" if win.games else ""
        return f"95 % interval {screen.percent(found.low)} to {screen.percent(found.high)}"

    yield screen.table(
        (
            (name, screen.percent(found.value), interval(found))
            for name, found in (("By leaving", win.leave), ("By staying", win.stay))
        ),
        numeric=[1],
    )
    close = "" if win.is_clear else " The sample cannot tell the two apart; more --games may."
    yield screen.note(f"{win.assumption} A tie among k is 1/k of a win.{close}")


def _forced_win(seat: int, ending: LastRound) -> View:
    if ending.strategy is None:
        yield from map(screen.indented, ending.sentences())
        yield screen.note("The plain rules have played each of these endings through.")
        return
    how = "by following the advice"
    if not ending.strategy.choice:
        how = "since it is out and nobody can catch up"
    elif ending.forced_winner != seat:
        how = f"as --seat {ending.forced_winner} shows"
    yield screen.indented(f"Seat {ending.forced_winner} has a forced win, {how}. Z3 proved it.")


def _gold(gold: Advice) -> View:
    _, leaving, staying = map(float, gold.choice)
    yield screen.table([("By leaving", f"{leaving:.3f}"), ("By staying", f"{staying:.3f}")])
    yield screen.note(ADVICE_LIMITS)
