"""The two optional methods of a user's game, as typing protocols."""

from collections.abc import Iterable, Mapping
from typing import Any, Protocol, SupportsFloat

from verify.model import Model, Move, State, TransitionSystem


class ChanceModel(Model[State, Move], Protocol[State, Move]):
    """A turn-taking game with dice or drawn cards."""

    def chances(self, state: State) -> Mapping[Any, SupportsFloat] | None:
        """Gives each outcome's probability where chance moves, and nothing elsewhere."""


class ScoredModel(TransitionSystem[State, Move], Protocol[State, Move]):
    """A turn-taking game that ends in scores. It may have `chances` and `winner` too."""

    def mover(self, state: State) -> int: ...

    def payoffs(self, state: State) -> Iterable[SupportsFloat]:
        """Gives a finished game's number for each seat, in seat order."""
