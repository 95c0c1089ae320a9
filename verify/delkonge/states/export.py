"""A Delkonge move graph as a file."""

from verify.delkonge import rules
from verify.delkonge.notation import format_hand, format_move, format_position
from verify.delkonge.rules import Move, Position, Readings
from verify.delkonge.states import promela
from verify.engines.graphs import export

PROMELA = ".pml"


def labels(start: Position, readings: Readings) -> export.Labels[Position, Move]:
    return export.Labels(
        title=f"Delkonge: {format_position(start)}{readings.suffix()}",
        state=_state_label,
        move=format_move,
        notation=format_position,
    )


def render(start: Position, readings: Readings, ending: str, depth: int | None = None) -> str:
    if ending == PROMELA:
        return promela.export(start, readings)
    return export.render(rules.Game(start, readings), labels(start, readings), ending, depth)


def _state_label(position: Position) -> str:
    """The hands stay in their seats, and an arrow marks the one to move."""
    table = "empty table" if position.top is None else f"top {position.top}"
    won = rules.winner(position)
    hands = (
        f"{'>' if seat == position.turn and not won else ' '}{seat}: {format_hand(hand)}"
        for seat, hand in enumerate(position.hands, 1)
    )
    return "\n".join([f"seat {won} wins" if won else table, *hands])
