"""Builds a whole solution from yes-or-no answers about forced wins, whichever engine gives them.

Each move of a winner costs one card, so the fastest win is the one that keeps the most cards.
"""

from collections.abc import Callable

from verify import budget
from verify.delkonge import rules
from verify.delkonge.rules import Move, Position, Readings
from verify.engines.search.results import Solution
from verify.errors import Disagreement

Wins = Callable[[Position], bool]
Engine = Callable[[int, int], Wins]
"""Makes the search for whether a seat can force a win and still hold a given number of cards."""

ANY_WIN = 1
"""A winner keeps at least the king."""


def winning_seat(position: Position, engine: Engine) -> tuple[int, Wins] | None:
    """Finds the seat with a forced win, and gives it with the search that decided that."""
    seats = [seat for seat, hand in enumerate(position.hands, 1) if hand]
    for seat in seats:
        budget.checkpoint()
        wins = engine(seat, ANY_WIN)
        # Between two, one has a forced win: the game is finite and has no draws.
        if (len(seats) == 2 and seat == seats[-1]) or wins(position):
            return seat, wins
    return None


def solution(position: Position, readings: Readings, engine: Engine) -> Solution[Move]:
    if (found := winning_seat(position, engine)) is None:
        return Solution(None, ())
    seat, wins = found
    own_moves = rules.legal_moves(position, readings) if seat == position.turn else ()
    winning = tuple(move for move in own_moves if wins(rules.play(position, move, readings)))
    fastest, faster = fastest_win(position, seat, wins, engine)
    return Solution(seat, winning, _best_line(position, readings, seat, fastest, faster))


def fastest_win(position: Position, seat: int, wins: Wins, engine: Engine) -> tuple[Wins, Wins]:
    """Gives two searches: for the most cards that the winner can keep, and for one card more."""
    keep = ANY_WIN
    while (faster := engine(seat, keep + 1))(position):
        budget.checkpoint(f"seat {seat} forces a win; looking for the fastest")
        wins, keep = faster, keep + 1
    return wins, faster


def _best_line(
    position: Position, readings: Readings, seat: int, fastest: Wins, faster: Wins
) -> tuple[Move, ...]:
    line = []
    while moves := rules.legal_moves(position, readings):
        for move in moves:
            after = rules.play(position, move, readings)
            if len(moves) == 1 or (fastest(after) if position.turn == seat else not faster(after)):
                break
        else:
            raise Disagreement(f"No move keeps the value of the game in {position}.")
        line.append(move)
        position = after
    if rules.winner(position) != seat:
        raise Disagreement(f"Seat {seat} should force a win, but loses its best line.")
    return tuple(line)
