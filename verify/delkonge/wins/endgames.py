"""A forced win made to order, as `find` gives it."""

from dataclasses import dataclass

from verify.delkonge.notation import format_move, format_position
from verify.delkonge.rules import Move, Position
from verify.results import Json


@dataclass(frozen=True)
class Endgame:
    position: Position
    move: Move
    """Seat 1's only winning move."""
    moves: int
    """How many moves of its own seat 1 needs against the longest defence."""
    line: tuple[Move, ...]

    def to_json(self) -> Json:
        return {
            "position": format_position(self.position),
            "move": format_move(self.move),
            "moves": self.moves,
            "line": [format_move(move) for move in self.line],
        }
