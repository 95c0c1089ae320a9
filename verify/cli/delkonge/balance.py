"""`verify delkonge balance`, and each seat's chance in the whole check."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from verify.cli import screen
from verify.cli.delkonge.options import Players
from verify.cli.invocation import Invocation
from verify.cli.options import CommonOptions, with_option_groups
from verify.cli.screen import View, percent
from verify.delkonge.play.fairness import chart
from verify.delkonge.play.results import SENSIBLE, Balance, Measured, SeatChances, Variant
from verify.delkonge.rules import FULL_HAND_SIZE, Readings, Setup
from verify.engines.sampling.compare import FEWEST_GAMES, MOST_GAMES, require_games
from verify.engines.sampling.estimates import Estimate
from verify.engines.sampling.sweep import Execution
from verify.errors import BadInput, require_range
from verify.files import require_writable, write_whole
from verify.rulefile import read_choices

GAMES = 4_800
_GAMES_FOR_EACH_ADVISED = 10


@with_option_groups
def balance(
    options: CommonOptions,
    players: Players = Setup.players,
    games: Annotated[int, typer.Option(metavar="N", help="Games for each variant.")] = GAMES,
    advised_games: Annotated[
        int | None,
        typer.Option(metavar="N", help="Games with advised players. Default: a tenth of --games."),
    ] = None,
    jokers: Annotated[
        int | None, typer.Option(metavar="0-2", help="Keep to this many jokers.")
    ] = None,
    hand_size: Annotated[
        int | None, typer.Option(metavar="1-9", help="Keep to this many cards dealt.")
    ] = None,
    file: Annotated[
        Path | None, typer.Option("--export", metavar="FILE.svg", help="Draw the result.")
    ] = None,
    workers: Annotated[
        int | None, typer.Option(metavar="N", help="Threads. Default: all cores.")
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster.")
    ] = None,
) -> None:
    """Ranks readings, hand sizes and jokers by fairness. A --rule that you give is kept."""
    setup = Setup(players, jokers or 0, FULL_HAND_SIZE if hand_size is None else hand_size)
    with options.limited():
        fixed = read_choices(Readings, options.rule or (), options.rule_file)
    readings, execution = Readings().choosing(fixed), Execution(workers, scheduler)
    require_games(games)
    if advised_games is None:
        advised_games = max(games // _GAMES_FOR_EACH_ADVISED, FEWEST_GAMES)
    require_range("--advised-games", advised_games, FEWEST_GAMES, MOST_GAMES)
    if file:
        if file.suffix.lower() != ".svg":
            raise BadInput(
                f"The drawing is an SVG file. Try --export {file.stem or 'balance'}.svg."
            )
        require_writable(file)
    sizes = (games, advised_games, options.seed, execution)
    invocation = Invocation(options, readings)
    work = partial(_balance, Variant(setup, readings), fixed, jokers, hand_size, sizes)
    found = invocation.compute("Playing the variants", work)
    if file:
        write_whole(file, chart.to_svg(found))
    invocation.answer({"players": players} | found.to_json(), _view(found, file))


def _balance(
    in_force: Variant,
    fixed: Mapping[str, str],
    jokers: int | None,
    hand_size: int | None,
    sizes: tuple[int, int, int, Execution],
) -> Balance:
    # Only the worker loads numba.
    from verify.delkonge.play.fairness.balance import balance, variants

    return balance(in_force, variants(in_force.setup.players, fixed, jokers, hand_size), *sizes)


def seat_chances(found: SeatChances) -> View:
    """The whole check's lines on fairness."""
    sample = f"a sample of {found.games:,} games between sensible players"
    yield screen.heading("Each seat's chance", f"{sample}, ± {_reach(*found.chances)} points")
    seats = ", ".join(f"seat {n} wins {percent(c.value)}" for n, c in enumerate(found.chances, 1))
    advice = "Take turns to start" if found.gap.low else "No seat has a clear edge"
    yield screen.indented(f"{seats.capitalize()}. {advice}.")


def _view(found: Balance, file: Path | None) -> View:
    setup, readings = found.in_force
    yield screen.title(f"Delkonge: the fairest variants for {setup.players} players", readings)
    yield (
        f"Ranked {screen.count(len(found.ranked), 'variant')} on a sample of "
        f"{found.ranked[0].seats.games:,} games each, seed {found.seed}. --json lists them all."
    )

    def name(variant: Variant) -> str:
        return f"{variant}{' (in force)' * (variant == found.in_force)}"

    def row(one: Measured) -> list[str]:
        figures = (_seats(one.seats), _points(one.seats.gap), _points(one.skill))
        return [*figures, f"{one.seats.length.value:.1f}", name(one.variant)]

    fresh = f"{found.remeasured[0].seats.games:,} fresh games each, 95 % intervals"
    yield screen.heading("The best, measured again", fresh)
    headers = ("seats, %", "gap", "skill", "moves", "variant")
    yield screen.table(map(row, found.remeasured), headers, numeric=(1, 2, 3))

    games = next(iter(found.advised.values())).everyone.games
    yield screen.heading("With advised players", f"{games:,} fresh games each")
    yield screen.table(
        (
            (_seats(everyone), _points(everyone.gap), _points(alone.rate), name(variant))
            for variant, (everyone, alone) in found.advised.items()
        ),
        ("all advised: seats, %", "gap", "one advised wins, %", "variant"),
        numeric=(1, 2),
    )
    yield ""
    yield screen.note(
        "Gap: the best seat's chance less the worst's, in points. Skill: the points that a "
        "sensible player wins over an even share, against players who lay any card that fits. "
        f"{SENSIBLE} An advised player follows `advise`, on up to {found.advised_samples} draws."
    )
    yield screen.note("Under any rules, a match is even if each player starts equally often.")
    if file:
        yield f"\nWrote {file}."


def _seats(found: SeatChances) -> str:
    return " ".join(f"{chance.value * 100:4.1f}" for chance in found.chances)


def _points(figure: Estimate) -> str:
    return f"{figure.value * 100:z.1f} ± {_reach(figure)}"


def _reach(*figures: Estimate) -> str:
    """The longest arm of any of the intervals, and never written as 0."""
    reach = max(max(one.high - one.value, one.value - one.low) for one in figures)
    return f"{max(reach * 100, 0.1):.1f}"
