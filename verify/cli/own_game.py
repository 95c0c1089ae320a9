"""`verify model`: checks a game that the user wrote."""

import math
import random
import sys
from dataclasses import dataclass, replace
from functools import partial
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from typing import Annotated, Any

import typer

from verify import api
from verify.cli import findings, screen
from verify.cli.entry import Status, status_of
from verify.cli.invocation import Invocation
from verify.cli.options import CommonOptions, with_option_groups
from verify.cli.screen import View
from verify.engines.chance.results import ChanceSolution, Trap
from verify.engines.chance.user_game import CheckedChanceGame, checked
from verify.engines.search.explore import StateGraph
from verify.engines.search.results import GraphSize, Solution
from verify.engines.search.solve import solve_graph
from verify.engines.search.traces import Trace
from verify.engines.search.user_game import METHODS, CheckedGame, attempt
from verify.engines.workers.jobs import Job
from verify.errors import BadInput, LimitReached, quoted, shortened, unknown
from verify.results import Claim, Json, Undecided

_MOST_STEPS_SHOWN = 30
_MOST_OPENINGS_SHOWN = 10
_MOST_DECIMALS = 7
_OPEN_INFORMATION = "open information: every seat sees the whole state, hidden cards included"
_MODULE = "regelvakt_user_game"


@dataclass(frozen=True)
class Report:
    """States and moves are text here, since the user's own types stay in the worker."""

    terminates: Claim
    size: GraphSize
    solution: Solution[str]
    notes: tuple[str, ...]
    chance_moves: bool
    no_values: Undecided | None
    """Why a game that should have values has none."""


@with_option_groups
def model(
    target: Annotated[str, typer.Argument(metavar="FILE.py:NAME", help="An object or a class.")],
    options: CommonOptions,
    max_states: Annotated[
        int, typer.Option(metavar="N", help="Give up past this many states.")
    ] = api.MAX_STATES,
) -> None:
    """Checks your own turn-taking game: whether it ends, who can force a win, and the odds."""
    file, colon, name = target.rpartition(":")
    if not colon or not name.isidentifier():
        raise BadInput(
            f"Give the file and the game's name, as in nim.py:Nim, not {quoted(target)}."
        )
    if options.rule or options.rule_file:
        raise BadInput("House rules are for the two card games. Put yours in the game's own code.")
    invocation = Invocation(options, None)
    job = Job("Exploring", partial(_examine, Path(file), name, max_states, options.seed))
    invocation.run([job])
    if isinstance(report := job.result, Undecided):
        claim = Claim("terminates", "undecided", "enumerated", f"Not decided: {report}.")
        stop = report.to_json()
        fields = stop | {"claims": [claim.to_json()], "graph": stop, "solve": stop}
        invocation.answer(fields, [screen.undecided(report)], Status.UNDECIDED)
    overall: Json = {"verdict": report.terminates.verdict}
    solved = report.solution.to_json() | {"assumes": _OPEN_INFORMATION}
    if report.no_values:
        solved |= report.no_values.to_json() | {"values": None}
        if report.terminates.verdict == "holds":
            overall = report.no_values.to_json()
    invocation.answer(
        overall
        | {
            "claims": [report.terminates.to_json()],
            "graph": report.size.to_json(),
            "solve": solved,
            "notes": list(report.notes),
        },
        _view(name, report),
        status_of(overall["verdict"]),
    )


def _examine(file: Path, name: str, max_states: int, seed: int) -> Report:
    random.seed(seed)
    undrawn = random.getstate()
    game = checked(_load(file, name))
    notes = []
    if random.getstate() != undrawn:
        notes.append(
            "The game used the random module as it was set up, so these results hold for that "
            f"draw alone (--seed {seed})."
        )
    graph = api.graph_of(game, max_states)
    claim, solution = api.termination(game, graph), solve_graph(game, graph)
    chance_moves, no_values = False, None
    if isinstance(game, CheckedChanceGame):
        chance_moves = bool(game.outcomes)
        try:
            solution = api.with_values(game, graph, solution)
        except LimitReached as stop:
            no_values = Undecided(stop.reason, stop.covered)
    if not game.has("payoffs"):
        notes += _note_on_draws(game, graph)
    game.require_repeatable(graph)
    if isinstance(cycle := claim.witness, Trace):
        in_words = replace(cycle, states=_texts(cycle.states), moves=_texts(cycle.moves))
        claim = replace(claim, witness=in_words)
    written = solution.written(partial(attempt, "str", str))
    return Report(claim, graph.size, written, tuple(notes), chance_moves, no_values)


def _note_on_draws(game: CheckedGame[Any, Any], graph: StateGraph[Any, Any]) -> list[str]:
    endings = [state for index, state in enumerate(graph.states) if graph.is_final(index)]
    draws = [state for state in endings if game.winner(state) is None]
    if not draws:
        return []
    return [
        f"The game can end with no winner, in {len(draws):,} of its "
        f"{screen.count(len(endings), 'final state')}. The nearest is "
        f"{shortened(attempt('str', str, draws[0]), 200)}. If that is not meant as a draw, the "
        "rules may have a hole there."
    ]


def _texts(items: tuple[object, ...]) -> tuple[str, ...]:
    return tuple(attempt("str", str, item) for item in items)


def _load(file: Path, name: str) -> Any:
    spec = spec_from_file_location(_MODULE, file)
    if not file.is_file() or spec is None or spec.loader is None:
        raise BadInput(f"There is no Python file {file}. Check its name, which ends in .py.")
    # As `python FILE` does, so that the game can import the files beside it.
    sys.path.insert(0, str(file.resolve().parent))
    module = sys.modules[_MODULE] = module_from_spec(spec)
    attempt(f"Loading {file.name}", spec.loader.exec_module, module)
    if not hasattr(module, name):
        games = [key for key, value in vars(module).items() if hasattr(value, METHODS[0])]
        if not games:
            raise BadInput(f"{file} has no {name}, and nothing else with a method {METHODS[0]}().")
        raise unknown(f"game in {file}:", name, games)
    return getattr(module, name)


def _view(name: str, report: Report) -> View:
    yield screen.title(name)
    yield from findings.show_claims([report.terminates], _cycle)
    yield screen.heading("Move graph")
    yield findings.graph_size(report.size)
    yield screen.heading("Forced wins", "by exhaustive search; a draw or endless play is no win")
    if report.chance_moves and report.solution.forced_winner is None:
        yield screen.indented("Nobody can force a win: bad luck and the others can stop any seat.")
    else:
        yield findings.forced_win(report.solution)
        if report.chance_moves:
            yield screen.indented("That holds however chance falls.")
    if line := report.solution.line:
        more = f", and {len(line) - _MOST_STEPS_SHOWN:,} more" * (len(line) > _MOST_STEPS_SHOWN)
        yield screen.indented(f"A best line: {', '.join(line[:_MOST_STEPS_SHOWN])}{more}.")
    if report.no_values:
        yield screen.heading("Values")
        yield screen.indented(screen.undecided(report.no_values))
    elif isinstance(report.solution, ChanceSolution):
        yield from _values(report.solution)
    yield screen.note(f"This assumes {_OPEN_INFORMATION}.")
    if report.notes:
        yield screen.heading("Notes")
        yield from map(screen.indented, report.notes)


def _values(solution: ChanceSolution[str]) -> View:
    # No more decimals are shown than the bound supports, so each is right to one in the last.
    sure = math.floor(-math.log10(2 * solution.error)) if solution.error else _MOST_DECIMALS
    decimals = min(sure, _MOST_DECIMALS)

    def rounded(value: float) -> str:
        return f"{round(value, decimals):z,.{max(decimals, 0)}f}"

    yield screen.heading("Values", "what each seat can secure on average, by interval iteration")
    seats = [(f"Seat {seat}", rounded(value)) for seat, value in enumerate(solution.values, 1)]
    yield screen.table(seats, numeric=[1])
    if solution.openings:
        best_first = sorted(solution.openings, key=lambda opening: -opening[1])
        rows = [(rounded(value), move) for move, value in best_first[:_MOST_OPENINGS_SHOWN]]
        if len(best_first) > _MOST_OPENINGS_SHOWN:
            rows.append(("…", f"and {len(best_first) - _MOST_OPENINGS_SHOWN:,} more"))
        yield screen.table(rows, ["Secures", "First move"], numeric=[0])
    yield screen.note(
        f"Each is within {10.0**-decimals:g} of the true value, against all the other seats "
        "together. Without payoffs, a value is the chance to win. Endless play pays 0."
    )


def _cycle(claim: Claim) -> View:
    trace = claim.witness
    assert isinstance(trace, Trace)
    steps = list(enumerate(zip(("", *trace.moves), trace.states, strict=True)))
    rows = [(str(number), f"{move} → {state}".strip(" →")) for number, (move, state) in steps]
    if len(rows) > _MOST_STEPS_SHOWN:
        rows[_MOST_STEPS_SHOWN // 2 : -_MOST_STEPS_SHOWN // 2] = [("…", "")]
    yield screen.table(rows, numeric=[0])
    yield screen.indented(f"That is state {trace.cycle_start} again, so play can go on for ever.")
    if isinstance(trace, Trap):
        fate = "the seats can avoid every ending" if trace.can_end else "no ending can be reached"
        yield screen.indented(f"From state {trace.trap_start} on, {fate}, however chance falls.")
