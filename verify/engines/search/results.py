"""What enumerating and solving a game give, whichever engine did the work."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic

from verify.model import Move
from verify.results import Json


@dataclass(frozen=True)
class GraphSize:
    positions: int
    moves: int
    shortest: int | None
    """Moves in the shortest game. None if no game ends."""
    longest: int | None
    """Moves in the longest game. None if play can go on for ever."""

    def to_json(self) -> Json:
        return {
            "positions": self.positions,
            "moves": self.moves,
            "shortest": self.shortest,
            "longest": self.longest,
        }


@dataclass(frozen=True)
class Solution(Generic[Move]):
    forced_winner: int | None
    """The seat that wins whatever all the others do, even together."""
    winning_moves: tuple[Move, ...]
    """Every move by which the player to move keeps a forced win of their own."""
    line: tuple[Move, ...] = ()
    """The winner's fastest win against the longest defence. Empty without a forced winner."""

    def written(self, write: Callable[[Move], str]) -> "Solution[str]":
        """Makes the same solution with each move as text."""
        moves, line = (tuple(map(write, moves)) for moves in (self.winning_moves, self.line))
        return Solution(self.forced_winner, moves, line)

    def to_json(self) -> Json:
        """Needs the moves as text, so call `written` first."""
        return {
            "forced_winner": self.forced_winner,
            "winning_moves": list(self.winning_moves),
            "line": list(self.line),
        }
