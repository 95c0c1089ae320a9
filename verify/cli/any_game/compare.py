"""`verify GAME compare`: what each question is worth."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any, NoReturn

import typer

from verify.cli import screen
from verify.cli.invocation import Invocation
from verify.cli.options import CommonOptions
from verify.cli.screen import View
from verify.engines.sampling.compare import Comparison, Effect, require_games
from verify.engines.sampling.estimates import Estimate
from verify.game import Game

Games = Annotated[int, typer.Option(metavar="N", help="Games to play under each reading.")]
_POINTS = 100
_SEATS_IN_A_ROW = 4


def run(
    game: Game,
    compare: Callable[[Any, int, int], Comparison],
    options: CommonOptions,
    *,
    players: int,
    jokers: int,
    games: int,
) -> NoReturn:
    """`compare` takes the readings in force, the number of games and the seed."""
    readings = options.readings(game.readings)
    require_games(games)
    invocation = Invocation(options, readings)
    found = invocation.compute("Playing", partial(compare, readings, games, options.seed))
    table = f"{screen.count(players, 'player')}{', with jokers' if jokers else ''}"
    invocation.answer(
        {"players": players, "jokers": jokers} | found.to_json(),
        [screen.title(f"{game.ledger.game}: {table}", readings), *view(found)],
    )


def view(found: Comparison) -> View:
    sample = f"a sample of {screen.count(found.games, 'game')}, seed {found.seed}, 95 % intervals"
    yield screen.heading("What each other reading changes", sample)
    headers = ["", "comes up, %", "new winner, %", f"length, {found.length_unit}"]
    base = ["rules in force", "", "", _level(found.length)]
    if found.forced:
        headers.append("seat 1 forces a win, %")
        base.append(_level(found.forced, _POINTS))
    rows = [[str(choice), *_cells(effect)] for choice, effect in found.effects.items()]
    yield screen.table([base, *rows], headers, numeric=range(1, len(headers)))
    for choice, why in found.cannot_come_up.items():
        yield screen.indented(f"{choice} cannot come up: {why}.")
    if unused := [choice for choice, effect in found.effects.items() if effect.unused]:
        yield screen.indented(
            f"These players never took the moves that {screen.listing(unused, 'or')} offers. "
            "Others might, so no change here does not mean that the rule makes no difference."
        )

    yield screen.heading("Each seat's chance to win", "in %, and its change in points")
    for first in range(0, len(found.seats), _SEATS_IN_A_ROW):
        seats = range(first, min(first + _SEATS_IN_A_ROW, len(found.seats)))
        rows = [["rules in force", *(_level(found.seats[seat], _POINTS) for seat in seats)]]
        for choice, effect in found.effects.items():
            rows.append([str(choice), *(_change(effect.seats[seat], _POINTS) for seat in seats)])
        headers = ["", *(f"seat {seat + 1}" for seat in seats)]
        yield screen.table(rows, headers, numeric=range(1, len(headers)))
    yield ""
    yield screen.note(
        "Each game is played under both readings, with the same cards and luck. A question "
        "comes up in a game if the two then differ anywhere."
    )
    yield screen.note(
        "* The interval does not contain 0. Where nothing truly changes, chance alone still "
        "gives up to 1 figure in 20 a star."
    )
    yield screen.note(f"The figures hold for these players only. {found.strategy}")


def _cells(effect: Effect) -> list[str]:
    forced = [_change(effect.forced, _POINTS)] if effect.forced else []
    return [_share(effect.comes_up), _share(effect.changes_winner), _change(effect.length), *forced]


def _share(rate: Estimate) -> str:
    value = screen.percent(rate.value).removesuffix(" %")
    return f"{value} ({rate.low * _POINTS:.1f}–{rate.high * _POINTS:.1f})"


def _reach(estimate: Estimate, scale: int) -> str:
    """The longer arm of the interval, and never written as 0."""
    reach = max(estimate.high - estimate.value, estimate.value - estimate.low) * scale
    return f"± {max(reach, 0.1):.1f}"


def _level(estimate: Estimate, scale: int = 1) -> str:
    return f"{estimate.value * scale:.1f} {_reach(estimate, scale)}"


def _change(estimate: Estimate, scale: int = 1) -> str:
    clear = estimate.low > 0 or estimate.high < 0
    return f"{'* ' if clear else ''}{estimate.value * scale:+z.1f} {_reach(estimate, scale)}"
