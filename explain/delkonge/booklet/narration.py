"""Replayed turns as words, arithmetic and pictures. Every number comes from the turn."""

from explain.delkonge.booklet.edition import Edition
from explain.delkonge.scenes import verdicts
from explain.delkonge.turns import Turn, is_named
from explain.document.blocks import Panel, Rich, joined
from explain.language import norsk
from verify.cards import KING, NUMBERS
from verify.delkonge import rules
from verify.delkonge.notation import Line
from verify.delkonge.rules import OWN_CARDS


def facts(edition: Edition, turn: Turn) -> dict[str, object]:
    """What a text may say about a turn."""
    rank = turn.move.rank
    return {
        "name": edition.scenes.name(turn.seat),
        "next": edition.scenes.name(turn.after.turn),
        "top": turn.before.top,
        "rank": rank,
        "value": turn.move.value,
        "own": rank in OWN_CARDS,
        "named": is_named(rank),
        "misfits": turn.misfits,
    }


def tell(edition: Edition, turn: Turn) -> Rich:
    values = facts(edition, turn)
    parts = [] if turn.thrown else [edition.rich("move.lays", **values)]
    parts.append(edition.rich(f"move.{turn.ground.name.lower()}", **values))
    if turn.thrown and values["named"]:
        parts.append(edition.rich("move.names", **values))
    if turn.move.rank == KING:
        ending = "out" if rules.winner(turn.after) is None else "wins"
        parts.append(edition.rich(f"move.{ending}", **values))
    return joined(*parts)


def panel(edition: Edition, turn: Turn) -> Panel:
    """A turn with every card 2–10 of the hand tried."""
    played = () if turn.move.rank in NUMBERS else played_division(turn)
    arithmetic = (*divisions(turn, turn.numbers), *played)
    return Panel(edition.scenes.before(turn, verdicts(turn)), tell(edition, turn), "", arithmetic)


def divisions(turn: Turn, values: tuple[int, ...]) -> tuple[str, ...]:
    """Leaves out an equal value that a house rule refuses, since its division comes out even."""
    top = turn.before.top
    return tuple(
        norsk.division(*turn.pair(value))
        for value in values
        if top is not None and (value != top or rules.fits(value, top, turn.readings))
    )


def played_division(turn: Turn) -> tuple[str, ...]:
    return () if turn.thrown else divisions(turn, (turn.move.value,))


def replay_of(line: tuple[Turn, ...]) -> dict[str, str]:
    written = Line(line[0].before, tuple(turn.move for turn in line)).to_json()
    return {"position": written["position"], "moves": " ".join(written["moves"])}
