"""The commands of `verify kongens-gull`."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from verify.cli import findings, screen
from verify.cli.any_game import ask, compare, gaps, settle
from verify.cli.any_game.graph_export import count_and_export
from verify.cli.entry import new_app, status_of
from verify.cli.invocation import Invocation
from verify.cli.kongens_gull import history, views
from verify.cli.kongens_gull.advise import advise
from verify.cli.kongens_gull.options import Exact, Fresh, History, Jokers, Players, TableOptions
from verify.cli.options import (
    CommonOptions,
    Depth,
    Smtlib,
    defers_to_subcommand,
    with_option_groups,
)
from verify.engines.workers.jobs import Job
from verify.errors import BadInput
from verify.kongens_gull import notation, rules, stored
from verify.kongens_gull import replay as replaying
from verify.kongens_gull.best_play import solvers
from verify.kongens_gull.game import KONGENS_GULL
from verify.kongens_gull.play import simulate as simulating
from verify.kongens_gull.play.compare import GAMES
from verify.kongens_gull.play.compare import compare as compare_games
from verify.kongens_gull.play.odds import odds as odds_of
from verify.kongens_gull.play.players import parse_strategy
from verify.kongens_gull.proofs.names import NAMES
from verify.kongens_gull.results import BestPlay
from verify.kongens_gull.rules import Readings, Setup
from verify.stored import Obtained

app = new_app(
    "Kongens gull: share the gold, and push your luck. With no command, runs the whole check: "
    "proofs, questions, odds and best play."
)


def _best_play(
    table: TableOptions, readings: Readings, seed: int, *, exact: bool = False, fresh: bool = False
) -> Callable[[], Obtained[BestPlay]]:
    setup = table.setup()
    if setup.players == 1 and table.rounds is not None:
        return partial(Obtained.computed, partial(solvers.alone, setup, readings))
    if exact:
        return partial(Obtained.computed, partial(solvers.exactly, setup, readings))
    return partial(stored.best_play(setup, readings, seed).obtain, fresh=fresh)


@app.callback(invoke_without_command=True)
@with_option_groups
def whole_check(
    context: typer.Context,
    table: TableOptions,
    options: CommonOptions,
    smtlib: Smtlib = None,
    fresh: Fresh = False,
) -> None:
    if defers_to_subcommand(context):
        return
    setup, readings = table.setup(), options.readings(Readings)
    from verify.cli.kongens_gull.whole_check import KongensGullCheck

    solving = _best_play(table, readings, options.seed, fresh=fresh)
    check = KongensGullCheck(setup, readings, options.seed, solving, fresh=fresh)
    check.run(Invocation(options, readings, smtlib))


@app.command()
@with_option_groups
def replay(text: History, table: TableOptions, options: CommonOptions) -> None:
    """Plays a history, with every division shown."""
    setup, readings = table.setup(), options.readings(Readings)
    played = replaying.replay(notation.read_words(text), setup, readings)
    Invocation(options, readings).answer(
        history.to_json(played, setup, readings),
        [
            views.title(setup, readings),
            "",
            *history.steps(played, readings),
            screen.heading(history.where(played.table, setup)),
            *history.standing(played.table, setup),
        ],
    )


@app.command()
@with_option_groups
def states(
    table: TableOptions,
    options: CommonOptions,
    file: Annotated[
        Path | None,
        typer.Option("--export", metavar="FILE", help="Write .dot, .graphml, .svg or .prism."),
    ] = None,
    depth: Depth = None,
) -> None:
    """Counts the reachable states of round 1, exactly."""
    setup, readings = table.setup(), options.readings(Readings)
    from verify.kongens_gull.states import export
    from verify.kongens_gull.states.count import count

    counting = Job("Counting states", partial(count, setup, readings))
    invocation, render = Invocation(options, readings), partial(export.render, setup, readings)
    found, written = count_and_export(invocation, counting, file, depth, render, export.PRISM)
    invocation.answer(
        found.to_json(),
        [views.title(setup, readings), views.state_count(Obtained(found, stored=False)), *written],
    )


@app.command()
@with_option_groups
def odds(table: TableOptions, options: CommonOptions) -> None:
    """When the guards strike in round 1."""
    setup, readings = table.setup(), options.readings(Readings)
    found = odds_of(setup)
    Invocation(options, readings).answer(
        found.to_json(),
        [
            views.title(setup, readings),
            screen.heading("When the guards strike", "round 1, if someone always stays; exact"),
            *views.odds_chart(found),
            views.odds_summary(found),
        ],
    )


@app.command()
@with_option_groups
def solve(
    table: TableOptions, options: CommonOptions, exact: Exact = False, fresh: Fresh = False
) -> None:
    """Best play in round 1, or for one player over --rounds."""
    setup, readings = table.setup(), options.readings(Readings)
    invocation = Invocation(options, readings)
    work = _best_play(table, readings, options.seed, exact=exact, fresh=fresh)
    found = invocation.compute("Solving", work)
    invocation.answer(
        found.to_json(),
        [
            views.title(replace(setup, rounds=rules.ROUNDS), readings),
            screen.heading("Best play", views.BEST_PLAY_AIM),
            *views.best_play(found),
        ],
    )


@app.command()
@with_option_groups
def thumb(table: TableOptions, options: CommonOptions, fresh: Fresh = False) -> None:
    """A rule of thumb for when to leave, and what following it costs."""
    setup, readings = table.setup(), options.readings(Readings)
    invocation = Invocation(options, readings)
    rule = stored.rule_of_thumb(setup, readings, options.seed)
    match = stored.thumb_match(setup, readings, options.seed)
    fitting = Job("Fitting the rule", partial(rule.obtain, fresh=fresh))
    playing = Job("Playing whole games", partial(match.obtain, fresh=fresh))
    jobs: list[Job[Any]] = [fitting, playing] if setup.players > 1 else [fitting]
    invocation.run(jobs)
    found, outcome = invocation.decided(fitting), findings.overall(jobs)
    view = [views.title(setup, readings), *views.rule_of_thumb(found)]
    fields = found.to_json() | outcome | {"match": None}
    if setup.players > 1:
        view += ["", *screen.part(playing.result, views.thumb_match)]
        fields["match"] = playing.result.to_json()
    invocation.answer(fields, view, status_of(outcome.get("verdict", "")))


app.command()(advise)


@app.command(context_settings={"allow_extra_args": True})
@with_option_groups
def simulate(
    context: typer.Context,
    table: TableOptions,
    options: CommonOptions,
    names: Annotated[
        list[str],
        typer.Option(
            "--strategy",
            metavar="S",
            help="One a seat: best, to-win, thumb, threshold:N or random[:P].",
        ),
    ],
    games: Annotated[int, typer.Option(metavar="N", help="Games to play.")] = simulating.GAMES,
) -> None:
    """Plays whole games between strategies."""
    setup, readings = table.setup(), options.readings(Readings)
    if context.args and len(names) > 1:
        raise BadInput("Write --strategy before every seat's strategy, or once before them all.")
    strategies = [parse_strategy(name) for name in (*names, *context.args)]
    invocation = Invocation(options, readings)
    found = invocation.compute(
        "Playing", partial(simulating.simulate, setup, readings, strategies, games, options.seed)
    )
    invocation.answer(
        found.to_json(),
        [
            views.title(setup, readings),
            screen.heading(f"A sample of {screen.count(games, 'game')}", f"seed {options.seed}"),
            *views.simulation(found),
        ],
    )


@app.command("ask", epilog=ask.help_on(NAMES))
@with_option_groups
def ask_question(asked: ask.AskOptions, table: TableOptions, options: CommonOptions) -> None:
    """Answers your own question, for every order of cards and every choice."""
    setup, readings = table.setup(), options.readings(Readings)
    from verify.kongens_gull.proofs.ask import Games

    show = partial(views.game, setup, readings)
    ask.run(Games(setup, readings), readings, views.title(setup, readings), show, asked, options)


@app.command("settle")
@with_option_groups
def settle_questions(
    asked: settle.SettleOptions, table: TableOptions, options: CommonOptions
) -> None:
    """Asks Z3 which readings the text allows. It picks its own players and jokers."""
    from verify.kongens_gull.text.settle import TEXT

    table.setup()  # The table is not used, but a wrong one is still refused.
    settle.run(TEXT, views.differing_case, asked, options)


@app.command("gaps")
@with_option_groups
def find_gaps(asked: gaps.GapsOptions, options: CommonOptions) -> None:
    """Has Z3 find what the text leaves undecided, with no list of questions."""
    from verify.kongens_gull.text.settle import TEXT

    gaps.run(TEXT, asked, options)


@app.command("compare")
@with_option_groups
def compare_readings(
    options: CommonOptions,
    players: Players = Setup.players,
    jokers: Jokers = False,
    games: compare.Games = GAMES,
) -> None:
    """How often each question comes up, and what its other reading changes."""
    sample = partial(compare_games, Setup(players, jokers))
    compare.run(KONGENS_GULL, sample, options, players=players, jokers=jokers, games=games)
