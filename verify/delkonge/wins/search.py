"""Forced wins with open hands, by memoised search."""

import sys
from functools import cache, partial
from math import prod

from verify.delkonge import rules
from verify.delkonge.rules import STANDARD, Move, Position, Readings
from verify.delkonge.wins import forced
from verify.engines.search.results import Solution

_KERNEL = "verify.delkonge.kernels.search"
# Up to this many combinations of cards left, plain Python is done before numba has loaded.
_SMALL_ENDGAME = 1 << 14


def solve(
    position: Position, readings: Readings = STANDARD, *, compiled: bool | None = None
) -> Solution[Move]:
    """Who can force a win, by which moves, and the fastest line.

    `compiled` picks the kernel or plain Python, which answer alike. None takes the quicker.
    """
    return forced.solution(position, readings, engine(position, readings, compiled=compiled))


def forced_winner(
    position: Position, readings: Readings = STANDARD, *, compiled: bool | None = None
) -> int | None:
    """The seat that wins whatever all the others do, even together."""
    found = forced.winning_seat(position, engine(position, readings, compiled=compiled))
    return found[0] if found else None


def engine(start: Position, readings: Readings, *, compiled: bool | None = None) -> forced.Engine:
    """Makes searches that answer for `start` and for every position that play reaches from it."""
    if compiled is None:
        compiled = _KERNEL in sys.modules or _subhands(start) > _SMALL_ENDGAME
    if not compiled:
        return partial(_plain_search, readings)

    from verify.delkonge.kernels.search import CompiledSearch

    return lambda seat, keep: CompiledSearch(start, readings, seat, keep).wins


def _subhands(position: Position) -> int:
    return prod(
        hand.count(rank) * len(rules.values_of(rank)) + 1
        for hand in position.hands
        for rank in set(hand)
    )


def _plain_search(readings: Readings, seat: int, keep: int) -> forced.Wins:
    @cache
    def wins(position: Position) -> bool:
        if len(position.hands[seat - 1]) < keep:
            return False
        moves = rules.legal_moves(position, readings)
        outcomes = (wins(rules.play(position, move, readings)) for move in moves)
        if not moves:
            return rules.winner(position) == seat
        return any(outcomes) if position.turn == seat else all(outcomes)

    return wins
