"""`verify delkonge advise`: what to play, seeing your own hand alone."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from typing import Annotated

import typer
from rich.text import Text

from verify.cards import format_card, format_cards, parse_cards
from verify.cli import screen
from verify.cli.delkonge.options import HandSize, Jokers, Players
from verify.cli.invocation import Invocation
from verify.cli.options import CommonOptions, with_option_groups
from verify.cli.screen import View, percent
from verify.delkonge.notation import format_move, move_words, parse_move
from verify.delkonge.play.advice import history
from verify.delkonge.play.knowledge import Knowledge
from verify.delkonge.play.results import Advice, MoveChance
from verify.delkonge.rules import FULL_HAND_SIZE, Hand, Move, Readings, Setup
from verify.errors import BadInput

_EXAMPLE = '"A 2 3 4 5 6 7 8 9 10 J Q K" --played "4 8"'


@with_option_groups
def advise(
    text: Annotated[
        str, typer.Argument(metavar="HAND", help=f"What you hold now, as in {_EXAMPLE}.")
    ],
    options: CommonOptions,
    played: Annotated[
        str, typer.Option(metavar="MOVES", help="Every move so far, your own too. It is your turn.")
    ] = "",
    players: Players = Setup.players,
    jokers: Jokers = 0,
    hand_size: HandSize = FULL_HAND_SIZE,
) -> None:
    """What to play, seeing only your own hand and the moves so far."""
    setup, readings = Setup(players, jokers, hand_size), options.readings(Readings)
    hand, moves = _parse_hand(text), _parse_played(played)
    # A slip is refused at once, without the wait for a worker and its kernels.
    history.follow(hand, moves, setup, readings)
    invocation = Invocation(options, readings)
    work = partial(_advise, hand, moves, setup, readings, options.seed)
    advice = invocation.compute("Weighing the moves", work)
    title = screen.title(f"Delkonge · {players} players · move {len(moves) + 1}", readings)
    invocation.answer(asdict(setup) | advice.to_json(), [title, *_view(advice)])


def _advise(
    hand: Hand, moves: Sequence[Move], setup: Setup, readings: Readings, seed: int
) -> Advice:
    # Only the worker loads numba.
    from verify.delkonge.play.advice.advise import advise

    return advise(hand, moves, setup, readings, seed)


def _parse_hand(text: str) -> Hand:
    if set(text) & set("/@?") or not text.strip():
        raise BadInput(
            f"Give your own cards alone, and the moves so far in --played, as in {_EXAMPLE}. "
            "For a position with open hands, use verify delkonge solve."
        )
    return tuple(sorted(parse_cards(text)))


def _parse_played(text: str) -> list[Move]:
    moves = []
    for number, word in enumerate(move_words(text), 1):
        try:
            moves.append(parse_move(word))
        except BadInput as error:
            raise BadInput(f"Move {number} of --played: {error}") from None
    return moves


def _view(advice: Advice) -> View:
    knowledge = advice.knowledge
    rows = [
        (Text(f"Seat {number}", "dim"), _known(knowledge, number))
        for number in range(1, len(knowledge.seats) + 1)
    ]
    yield screen.table([*rows, (Text("On top", "dim"), str(knowledge.top or "nothing"))])
    yield Text.assemble("\n", (f"Play {format_move(advice.best)}.", "bold"), f" {_remark(advice)}")

    deals = f"{screen.count(advice.deals, 'deal')} of the unseen cards"
    if advice.samples:
        worth = f"worth {advice.effective_samples:,} independent ones"
        how = f"{advice.samples:,} draws ({worth}) from the {deals}, seed {advice.seed}"
    else:
        how = f"exact, over the {deals}"
    yield screen.heading("Your chance to win", how)
    yield screen.table(
        (
            (screen.strong(format_move(move)), percent(found.chance.value), _aside(found, advice))
            for move, found in advice.moves.items()
        ),
        ("move", "chance", "95 % interval" if advice.samples else ""),
        numeric=[1],
    )
    yield ""
    yield screen.note(advice.assumption)


def _known(knowledge: Knowledge, number: int) -> str:
    if not (seat := knowledge.seats[number - 1]).is_in:
        return "out"
    cards = "? " * seat.hidden + format_cards(seat.known)
    if lacks := knowledge.ruled_out(seat):
        return f"{cards}  (has no {screen.listing(map(format_card, lacks), 'or')})"
    return f"{cards}  (you)" if number == knowledge.turn else cards


def _remark(advice: Advice) -> str:
    best = advice.moves[advice.best]
    if best.certain:
        return "It wins for certain if you play on rightly, whatever the others hold and do."
    if len(advice.moves) == 1:
        return "It is your only move."
    if not best.chance.high:
        return "No move wins unless the others depart from sensible play."
    if advice.close:
        others = screen.listing(map(format_move, advice.close), "or")
        return f"The sample cannot tell it from {others}."
    return "It gives the best chance."


def _aside(found: MoveChance, advice: Advice) -> str:
    if found.certain:
        return "wins for certain"
    if advice.samples:
        return f"{percent(found.chance.low)} to {percent(found.chance.high)}"
    return "against sensible play; not shown for every play" if found.chance.low == 1 else ""
