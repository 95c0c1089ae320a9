"""What the engines need to know about a game."""

from collections.abc import Hashable, Iterable
from typing import Protocol, TypeVar

State = TypeVar("State", bound=Hashable)
Move = TypeVar("Move")


class Model(Protocol[State, Move]):
    """A turn-taking game with hashable states. Seats count from 1."""

    def initial(self) -> State: ...

    def mover(self, state: State) -> int: ...

    def moves(self, state: State) -> Iterable[Move]:
        """The legal moves, in the same order each time. Empty when the game is over."""

    def play(self, state: State, move: Move) -> State: ...

    def winner(self, state: State) -> int | None:
        """The seat that has won a finished game, or None for a draw."""
