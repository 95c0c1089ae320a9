"""`verify delkonge census`: who can force a win, in every deal or in a sample."""

import os
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Annotated, NoReturn

import typer
from rich.columns import Columns
from rich.console import RenderableType

from verify.cards import NUMBERS
from verify.cli import screen
from verify.cli.delkonge.options import HandSize, Jokers, Players
from verify.cli.entry import Status
from verify.cli.invocation import Invocation
from verify.cli.options import CommonOptions, with_option_groups
from verify.cli.screen import View, percent
from verify.delkonge.play import census_sample
from verify.delkonge.play.census import every_deal
from verify.delkonge.results import Census, Sample, Unbeatable, WinCount
from verify.delkonge.rules import FEWEST_PLAYERS, FULL_HAND_SIZE, Readings, Setup
from verify.engines.sampling.sweep import HERE, Execution, cache_folder
from verify.engines.workers.jobs import Job
from verify.errors import BadInput
from verify.files import make_folder
from verify.results import Undecided

_EXAMPLES_SHOWN = 2


@with_option_groups
def census(
    options: CommonOptions,
    players: Players = FEWEST_PLAYERS,
    jokers: Jokers = 0,
    hand_size: HandSize = FULL_HAND_SIZE,
    deals: Annotated[
        int | None, typer.Option(metavar="N", help="Sample this many deals, not all.")
    ] = None,
    workers: Annotated[
        int | None, typer.Option(metavar="N", help="Threads for a sample. Default: all cores.")
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Sample on this Dask cluster.")
    ] = None,
    checkpoint: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Where a sample saves its progress. Default: your cache."),
    ] = None,
) -> None:
    """Who can force a win: in every two-player deal, or in a sample."""
    setup, readings = Setup(players, jokers, hand_size), options.readings(Readings)
    invocation = Invocation(options, readings)
    if deals is not None:
        execution = Execution(workers, scheduler, checkpoint or cache_folder())
        if checkpoint:
            make_folder(checkpoint)
            if not os.access(checkpoint, os.W_OK):
                raise BadInput(f"Cannot write in {checkpoint}. Give --checkpoint another folder.")
        _sample(invocation, setup, deals, readings, options.seed, execution)
    if players > FEWEST_PLAYERS or jokers:
        raise BadInput(
            "Every deal can be solved only for two players without jokers. "
            "Add --deals 1000 for a sample."
        )
    if Execution(workers, scheduler, checkpoint) != HERE:
        raise BadInput("--workers, --scheduler and --checkpoint are for samples. Add --deals 1000.")
    _every_deal(invocation, hand_size, readings)


def _every_deal(invocation: Invocation, hand_size: int, readings: Readings) -> NoReturn:
    job = Job("Solving every deal", partial(every_deal, hand_size, readings))
    invocation.run([job])
    if isinstance(job.result, Undecided):
        words = ["delkonge", "census", "--hand-size", str(hand_size), "--deals", "10000"]
        offer = ["A sample needs far less time and memory.", *screen.commands([words], readings)]
        invocation.answer(
            job.result.to_json(), [screen.undecided(job.result), *offer], Status.UNDECIDED
        )
    about = {"players": FEWEST_PLAYERS, "jokers": 0, "method": "enumerated"}
    invocation.answer(about | job.result.to_json(), _census_view(job.result, readings))


def _sample(
    invocation: Invocation,
    setup: Setup,
    deals: int,
    readings: Readings,
    seed: int,
    execution: Execution,
) -> NoReturn:
    sweep = census_sample.sweep(setup, deals, readings, seed)
    if (earlier := sweep.saved(execution)).trials:
        print(f"Resuming after {sweep.covered(earlier)}.", file=sys.stderr, flush=True)
    job = Job("Sampling", partial(census_sample.sample, setup, deals, readings, seed, execution))
    invocation.run([job])
    if (saved := sweep.saved(execution)).trials:
        print(f"Saved {sweep.covered(saved)}. The same command resumes.", file=sys.stderr)
    sample = invocation.decided(job)
    invocation.answer(sample.to_json(), _sample_view(sample, readings))


def _sample_view(sample: Sample, readings: Readings) -> View:
    setup = sample.setup
    yield screen.title(f"Delkonge: a sample of {screen.count(sample.deals, 'deal')}", readings)
    yield (
        f"{setup.players} players, {screen.count(setup.hand_size, 'card')} dealt to each, "
        f"{screen.count(setup.jokers, 'joker')}, seed {sample.seed}"
    )
    yield screen.heading("Forced wins", "with open hands, by exhaustive search of each deal")
    yield _shares([*_by_seat(sample.forced), ("nobody", sample.unforced)])
    yield screen.heading("Sensible play", "each sees only its own hand and the cards played")
    yield _shares(_by_seat(sample.sensible))
    yield screen.heading("Against random play", "one sensible player, in each seat in turn")
    yield _shares([("it wins", sample.against_random)])
    yield screen.note(f"A random player in its place would win {percent(1 / setup.players)}.")


def _by_seat(shares: Sequence[WinCount]) -> list[tuple[str, WinCount]]:
    return [(f"seat {seat}", share) for seat, share in enumerate(shares, 1)]


def _shares(rows: Sequence[tuple[str, WinCount]]) -> RenderableType:
    return screen.table(
        (
            (
                f"{name:7}",
                f"{share.wins:,}",
                screen.strong(percent(share.rate.value)),
                f"{percent(share.rate.low)} to {percent(share.rate.high)}",
            )
            for name, share in rows
        ),
        ("", "deals", "share", "95 % interval"),
        numeric=(1, 2),
    )


def _census_view(found: Census, readings: Readings) -> View:
    yield screen.title("Delkonge: every deal for two players", readings)
    yield (
        f"{screen.count(found.hand_size, 'card')} dealt to each: {found.distinct_deals:,} "
        f"distinct deals, weighted as {found.deals:,} with suits"
    )
    yield screen.heading("Forced wins", "with open hands; exact, by backward induction")
    wins = {"the starter": found.starter_wins, "the second": found.deals - found.starter_wins}
    yield screen.table(
        (
            (name, screen.strong(_fine_percent(count / found.deals)), f"{count:,} deals")
            for name, count in wins.items()
        ),
        numeric=(1, 2),
    )
    yield screen.heading("Hands that win against everything", f"of {found.distinct_hands:,}")
    yield screen.table(
        [
            ("the starter", _unbeatable(found.unbeatable_starter, found.deals)),
            ("the second", _unbeatable(found.unbeatable_second, found.deals)),
        ]
    )
    yield screen.heading(
        "The starter's forced wins for each card", "by how many copies of it the starter holds"
    )
    shares = {
        (held.rank, held.copies): percent(held.share) for held in found.holdings if held.deals
    }
    copies = sorted({count for _, count in shares})
    yield screen.table(
        ((str(rank), *(shares.get((rank, n), "") for n in copies)) for rank in NUMBERS),
        ("card", *map(str, copies)),
        numeric=range(len(copies) + 1),
    )
    yield screen.heading(
        "Openings", "of the deals where the starter can play it, the share that it wins by force"
    )
    openings = [opening for opening in found.openings if opening.deals]
    yield screen.indented(
        Columns([f"{o.move:>4} {percent(o.share):>7}" for o in openings], padding=(0, 2))
    )


def _unbeatable(found: Unbeatable, deals: int) -> str:
    if not found.hands:
        return "none"
    return (
        f"{screen.count(found.hands, 'hand')}, in {percent(found.deals / deals)} of deals, "
        f"such as {screen.listing(found.examples[:_EXAMPLES_SHOWN])}"
    )


def _fine_percent(share: float) -> str:
    return f"{share * 100:.2f} %" if 0.001 < share < 0.999 else percent(share)
