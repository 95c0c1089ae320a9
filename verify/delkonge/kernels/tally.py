"""The positions, moves and game lengths that a sweep counts in one turn."""

from collections.abc import Sequence
from typing import NamedTuple

NO_GAME = 1 << 30


class TurnCount(NamedTuple):
    positions: int = 0
    moves: int = 0
    fewest: int = NO_GAME
    """The fewest moves that the losers made in a game which the mover has now won."""
    most: int = -NO_GAME


def total(parts: Sequence[tuple[int, int, int, int]]) -> TurnCount:
    positions, moves, fewest, most = zip(TurnCount(), *parts, strict=True)
    return TurnCount(sum(positions), sum(moves), min(fewest), max(most))
