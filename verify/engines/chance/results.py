"""What checking and solving a game with chance give."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic

from verify.engines.search.results import Solution
from verify.engines.search.traces import Trace
from verify.model import Move, State
from verify.results import Json


@dataclass(frozen=True, kw_only=True)
class ChanceSolution(Solution[Move]):
    """A forced win here holds however chance falls."""

    values: tuple[float, ...]
    """What each seat can secure on average against all the others together, in seat order."""
    error: float
    """No true value is further than this from the one given, here or in `openings`."""
    openings: tuple[tuple[Move, float], ...] = ()
    """What the first mover can secure after each move. Empty if chance moves first."""

    def written(self, write: Callable[[Move], str]) -> "ChanceSolution[str]":
        plain = super().written(write)
        return ChanceSolution(
            plain.forced_winner,
            plain.winning_moves,
            plain.line,
            values=self.values,
            error=self.error,
            openings=tuple((write(move), value) for move, value in self.openings),
        )

    def to_json(self) -> Json:
        return super().to_json() | {
            "values": list(self.values),
            "error": self.error,
            "openings": [{"move": move, "value": value} for move, value in self.openings],
        }


@dataclass(frozen=True, kw_only=True)
class Trap(Trace[State, Move], Generic[State, Move]):
    """A shortest way to a state from which no luck can end the game, and then one loop."""

    trap_start: int
    """The index of the first state from which the seats can keep play going for ever."""
    can_end: bool
    """Whether other moves could still end the game from there."""

    def to_json(self) -> Json:
        return super().to_json() | {"trap_start": self.trap_start, "can_end": self.can_end}
