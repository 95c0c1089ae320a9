"""The commands of `verify delkonge`. Each imports its engine when it runs, to start quickly."""

from collections.abc import Callable
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from verify.cli import findings, screen
from verify.cli.any_game import ask, compare, gaps, settle
from verify.cli.any_game.graph_export import count_and_export
from verify.cli.delkonge import views
from verify.cli.delkonge.advise import advise
from verify.cli.delkonge.balance import balance
from verify.cli.delkonge.census import census
from verify.cli.delkonge.options import HandSize, Jokers, Players, PositionText
from verify.cli.entry import new_app, status_of
from verify.cli.invocation import Invocation
from verify.cli.options import (
    CommonOptions,
    Depth,
    Smtlib,
    defers_to_subcommand,
    with_option_groups,
)
from verify.cli.screen import View
from verify.delkonge import reasons, rules
from verify.delkonge.game import DELKONGE
from verify.delkonge.notation import (
    EXAMPLE,
    HIDDEN,
    format_move,
    format_position,
    parse_hand_and_top,
    parse_position,
)
from verify.delkonge.play import values
from verify.delkonge.play.compare import GAMES
from verify.delkonge.play.compare import compare as compare_games
from verify.delkonge.proofs.names import NAMES
from verify.delkonge.rules import FULL_HAND_SIZE, Move, Position, Readings, Setup
from verify.engines.search.results import Solution
from verify.engines.workers.jobs import Job
from verify.errors import BadInput, Disagreement
from verify.files import require_writable, write_whole
from verify.results import Claim

app = new_app(
    "Delkonge: play a divisor or a multiple. With no command, runs the whole check: proofs, "
    "errata, questions, and a full deal."
)


class Engine(StrEnum):
    search = "search"
    z3 = "z3"


@app.callback(invoke_without_command=True)
@with_option_groups
def whole_check(
    context: typer.Context,
    options: CommonOptions,
    players: Players = Setup.players,
    jokers: Jokers = 0,
    hand_size: HandSize = FULL_HAND_SIZE,
    smtlib: Smtlib = None,
) -> None:
    if defers_to_subcommand(context):
        return
    setup, readings = Setup(players, jokers, hand_size), options.readings(Readings)
    from verify.cli.delkonge.whole_check import DelkongeCheck

    DelkongeCheck(setup, readings, options.seed).run(Invocation(options, readings, smtlib))


@app.command()
@with_option_groups
def moves(
    text: Annotated[
        str,
        typer.Argument(
            metavar="POSITION",
            help=f'Your hand and the top, as in "A 4 Q K @ 8", or all: {EXAMPLE}.',
        ),
    ],
    options: CommonOptions,
) -> None:
    """The legal moves, each with its reason."""
    alone = "/" not in text or HIDDEN in text
    position = parse_hand_and_top(text) if alone else parse_position(text)
    shown = position._replace(hands=position.hands[:1]) if alone else position
    readings = options.readings(Readings)
    why = {
        format_move(move): reasons.reason(position, move, readings)
        for move in rules.legal_moves(position, readings)
    }
    Invocation(options, readings).answer(
        {
            "position": format_position(shown),
            "moves": list(why),
            "reasons": why,
            "refused": reasons.refusals(position, readings),
        },
        [
            screen.title("Delkonge", readings),
            views.position(shown),
            *views.legal_moves(position, readings),
        ],
    )


@app.command()
@with_option_groups
def graph(
    text: PositionText,
    options: CommonOptions,
    file: Annotated[
        Path | None,
        typer.Option("--export", metavar="FILE", help="Write .dot, .graphml, .svg or .pml."),
    ] = None,
    depth: Depth = None,
) -> None:
    """Enumerates every reachable position."""
    position, readings = parse_position(text), options.readings(Readings)
    from verify.delkonge.states import export
    from verify.delkonge.states.count import count

    counting = Job("Enumerating positions", partial(count, position, readings))
    invocation, render = Invocation(options, readings), partial(export.render, position, readings)
    size, written = count_and_export(invocation, counting, file, depth, render, export.PROMELA)
    invocation.answer(
        {"position": format_position(position)} | size.to_json(),
        [
            screen.title("Delkonge", readings),
            views.position(position),
            screen.heading("Move graph"),
            findings.graph_size(size),
            *written,
        ],
    )


@app.command()
@with_option_groups
def solve(
    text: PositionText,
    options: CommonOptions,
    engine: Annotated[
        Engine, typer.Option(case_sensitive=False, help="z3 is slower, and independent.")
    ] = Engine.search,
    file: Annotated[
        Path | None,
        typer.Option("--certificate", metavar="FILE", help="Write the strategy, for verify check."),
    ] = None,
    unseen: Annotated[
        str | None,
        typer.Option(metavar="CARDS", help="The cards that each ? in seat 2's hand may be."),
    ] = None,
    prove: Annotated[
        bool, typer.Option("--prove", help="Have Z3 prove the search's verdict.")
    ] = False,
    smtlib: Smtlib = None,
) -> None:
    """Who can force a win, and how: with open hands, or against hidden cards."""
    if smtlib and not prove:
        raise BadInput("--smtlib saves the queries of --prove. Add --prove, or leave it out.")
    if prove and unseen is not None and HIDDEN in text:
        raise BadInput("--prove is for open hands. Leave it out, or write every card.")
    if unseen is not None:
        from verify.cli.delkonge import hidden_hand

        hidden_hand.answer_if_hidden(text, unseen, options, engine == Engine.z3, file is not None)
    position, readings = parse_position(text), options.readings(Readings)
    solving = Job("Solving", partial(_solver(engine), position, readings))
    jobs: list[Job[Any]] = [solving]
    if file:
        from verify.delkonge.wins import certificate

        require_writable(file)
        jobs.append(Job("Writing the certificate", partial(certificate.make, position, readings)))
    proving: dict[str, Job[Claim]] = {}
    if prove:
        from verify.delkonge.wins import verdict_proof

        work = partial(verdict_proof.prove, position, readings)
        proving[verdict_proof.CLAIM_ID] = Job("Proving the verdict", work)
    invocation = Invocation(options, readings, smtlib)
    invocation.run([*jobs, *proving.values()])
    solution = invocation.decided(solving)
    if file:
        write_whole(file, invocation.decided(jobs[1]))
    proofs = findings.claims_of(proving)
    if any(proof.verdict == "refuted" for proof in proofs):
        raise Disagreement(f"Z3 refuses the search's verdict: {proofs[0].scope}.")

    def view() -> View:
        method = "Z3 on the symbolic rules" if engine == Engine.z3 else "exhaustive search"
        yield screen.title("Delkonge", readings)
        yield views.position(position)
        yield screen.heading("Forced wins", f"with open hands, by {method}")
        yield findings.forced_win(solution.written(format_move))
        for proof in proofs:
            yield screen.heading("Proof", "by Z3, on the symbolic rules")
            yield screen.table([(screen.verdict(proof.verdict), proof.statement or proof.scope)])
            if proof.statement:
                yield screen.note(f"Scope: {proof.scope}.")
        if solution.line:
            yield screen.heading("A best line", "the fastest win against the longest defence")
            yield from views.line(position, solution.line, readings)
        if file:
            yield f"\nWrote {file}. `verify check` re-checks it with the plain rules alone."

    about = {"position": format_position(position), "engine": engine.value}
    fields = about | solution.written(format_move).to_json()
    if proofs:
        fields |= {"proof": proofs[0].to_json()} | findings.overall(proving.values(), proofs)
    invocation.answer(fields, view(), status_of(fields.get("verdict", "")))


def _solver(engine: Engine) -> Callable[[Position, Readings], Solution[Move]]:
    if engine == Engine.z3:
        from verify.delkonge.wins import by_z3

        return by_z3.solve
    from verify.delkonge.wins import search

    return search.solve


@app.command()
@with_option_groups
def find(
    options: CommonOptions,
    own_moves: Annotated[
        int, typer.Option("--moves", metavar="N", help="Moves of its own that seat 1 needs.")
    ],
    players: Players = rules.FEWEST_PLAYERS,
    jokers: Jokers = 0,
) -> None:
    """Has Z3 find a position with exactly one winning move."""
    setup, readings = Setup(players, jokers), options.readings(Readings)
    from verify.delkonge.wins.find import find as find_endgame

    invocation = Invocation(options, readings)
    found = invocation.compute("Searching", partial(find_endgame, own_moves, setup, readings))
    title = screen.title(f"Delkonge: a forced win for {players} players", readings)
    if found is None:
        invocation.answer(
            {"position": None, "move": None}, [title, "Z3 proved that there is no such position."]
        )
    aside = "found by Z3, which tries small hands first, and confirmed by search"
    invocation.answer(
        found.to_json(), [title, screen.heading("Endgame", aside), *views.endgame(found, readings)]
    )


@app.command("ask", epilog=ask.help_on(NAMES))
@with_option_groups
def ask_question(
    asked: ask.AskOptions,
    options: CommonOptions,
    players: Players = Setup.players,
    jokers: Jokers = 0,
    hand_size: HandSize = FULL_HAND_SIZE,
) -> None:
    """Answers your own question, for every deal and every choice."""
    setup, readings = Setup(players, jokers, hand_size), options.readings(Readings)
    from verify.delkonge.proofs.ask import Games

    title = screen.title(f"Delkonge · {players} players", readings)
    ask.run(Games(setup, readings), readings, title, partial(views.game, readings), asked, options)


@app.command("settle")
@with_option_groups
def settle_questions(asked: settle.SettleOptions, options: CommonOptions) -> None:
    """Asks Z3 which readings the text allows."""
    from verify.delkonge.text.settle import TEXT

    settle.run(TEXT, views.differing_case, asked, options)


@app.command("gaps")
@with_option_groups
def find_gaps(asked: gaps.GapsOptions, options: CommonOptions) -> None:
    """Has Z3 find what the text leaves undecided, with no list of questions."""
    from verify.delkonge.text.settle import TEXT

    gaps.run(TEXT, asked, options)


app.command()(advise)
app.command()(balance)
app.command()(census)


@app.command("values")
@with_option_groups
def value_graph(
    options: CommonOptions, jokers: Jokers = 0, hand_size: HandSize = FULL_HAND_SIZE
) -> None:
    """Which values are easy to answer, which are traps, and the longest chain."""
    readings = options.readings(Readings)
    analysis = values.analyse(Setup(jokers=jokers, hand_size=hand_size), readings)
    Invocation(options, readings).answer(
        analysis.to_json(),
        [screen.title("Delkonge: what fits on what", readings), "", *views.value_table(analysis)],
    )


@app.command("compare")
@with_option_groups
def compare_readings(
    options: CommonOptions,
    players: Players = Setup.players,
    jokers: Jokers = 0,
    games: compare.Games = GAMES,
) -> None:
    """How often each question comes up, and what its other readings change."""
    sample = partial(compare_games, Setup(players, jokers))
    compare.run(DELKONGE, sample, options, players=players, jokers=jokers, games=games)
