"""What the engines need to know about a game."""

from collections.abc import Hashable, Iterable
from typing import Protocol, TypeVar

State = TypeVar("State", bound=Hashable)
Move = TypeVar("Move")


class TransitionSystem(Protocol[State, Move]):
    """Hashable states and the moves between them, which is all that enumeration needs."""

    def initial(self) -> State: ...

    def moves(self, state: State) -> Iterable[Move]:
        """Lists the legal moves, in the same order each time. A finished game has none."""

    def play(self, state: State, move: Move) -> State: ...


class Model(TransitionSystem[State, Move], Protocol[State, Move]):
    """A turn-taking game. Seats count from 1."""

    def mover(self, state: State) -> int: ...

    def winner(self, state: State) -> int | None:
        """Gives the seat that has won a finished game, or None for a draw."""
