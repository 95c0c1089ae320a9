"""Forced wins against a hidden hand: one strategy must beat every holding.

Seat 1 chooses by what it has seen, so the search runs over what it knows. Seat 2 may make any move
that some holding allows. Every line is thus real play for at least one holding.
"""

from functools import lru_cache

from verify import budget
from verify.cards import FACES, JACK, KING, QUEEN
from verify.delkonge.holdings import HiddenPosition, Holdings, own_moves, replies, successors
from verify.delkonge.results import FailedMove, HiddenSolution
from verify.delkonge.rules import STANDARD, Hand, Move, Readings, legal_moves, play, replay
from verify.delkonge.wins import search
from verify.errors import Disagreement

_CHECKPOINT_EVERY = 1 << 12
_MOST_STEPS_TO_EXPLAIN = 150_000


class Search:
    """A memoised search. With `remembered`, it keeps only that many of its latest results."""

    def __init__(self, readings: Readings, remembered: int | None = None) -> None:
        self.readings, self.steps = readings, 0
        self._wins_to_move = lru_cache(remembered)(self._some_move_wins)
        self._wins_waiting = lru_cache(remembered)(self._every_reply_loses)

    def wins(self, position: HiddenPosition) -> bool:
        """Whether one strategy for seat 1 beats every holding."""
        hand, other, top, turn = position
        if position.winner is not None:
            return position.winner == 1
        return (self._wins_to_move if turn == 1 else self._wins_waiting)(hand, other, top)

    def winning_moves(self, position: HiddenPosition) -> list[Move]:
        """Lists the moves that keep seat 1's forced win or, if seat 2 is to move, deny it."""
        after = successors(position, self.readings)
        return [move for move in after if self.wins(after[move]) == (position.turn == 1)]

    def _some_move_wins(self, hand: Hand, other: Holdings, top: int | None) -> bool:
        self.steps += 1
        if self.steps % _CHECKPOINT_EVERY == 0:
            budget.checkpoint(f"{self.steps:,} positions")
        # A turn costs one card, and the king cannot be forced out before the jack and the queen.
        if _spare_faces(hand) >= len(other.known) + other.hidden:
            return True
        if _spare_faces(other.known) >= len(hand) - 1:
            return False
        # High cards have few answers, and a face card that is kept can be thrown later.
        moves = sorted(own_moves(hand, top, self.readings), key=_highest_number_first)
        return any(
            move.rank != KING and self._wins_waiting(left, other, move.value)
            for move, left in moves
        )

    def _every_reply_loses(self, hand: Hand, other: Holdings, top: int | None) -> bool:
        moves = sorted(replies(other, top, self.readings), key=_highest_number_first)
        return all(
            move.rank == KING or self._wins_to_move(hand, left, move.value) for move, left in moves
        )


def _spare_faces(hand: Hand) -> int:
    return (JACK in hand) + (QUEEN in hand)


def _highest_number_first(option: tuple[Move, object]) -> tuple[bool, int]:
    move, _ = option
    return move.rank >= FACES[0], -move.value


def solve(position: HiddenPosition, readings: Readings = STANDARD) -> HiddenSolution:
    """Finds seat 1's forced wins, always exactly, and what can go wrong after each other move."""
    searching = Search(readings)
    after = successors(position, readings)
    winning = searching.winning_moves(position)
    failing = {move: later for move, later in after.items() if move not in winning}
    unproved: dict[Move | None, HiddenPosition] = dict(failing.items())
    if not winning:
        unproved[None] = position
    beaten, complete = _refuting_draws(unproved, position.other, searching)
    failures = tuple(
        FailedMove(move, _reply(later, beaten.get(move), searching), beaten.get(move))
        for move, later in failing.items()
    )
    for failure in failures:
        _confirm(position, failure, readings)
    return HiddenSolution(tuple(winning), failures, beaten.get(None), complete)


def _refuting_draws(
    unproved: dict[Move | None, HiddenPosition], other: Holdings, searching: Search
) -> tuple[dict[Move | None, Hand], bool]:
    """Finds the lowest hidden cards that beat seat 1 in each position, even with open hands.

    The second result is False if the effort ran out before every draw was tried.
    """
    found: dict[Move | None, Hand] = {}
    last_step = searching.steps + _MOST_STEPS_TO_EXPLAIN
    for draw in other.draws():
        if len(found) == len(unproved):
            break
        if searching.steps > last_step:
            return found, False
        for key, position in unproved.items():
            if key not in found and not searching.wins(position.given(draw)):
                found[key] = draw
    return found, True


def _reply(position: HiddenPosition, draw: Hand | None, searching: Search) -> Move | None:
    seen = position if draw is None else position.given(draw)
    after = successors(seen, searching.readings)
    return next((move for move in after if not searching.wins(after[move])), None)


def _confirm(position: HiddenPosition, failure: FailedMove, readings: Readings) -> None:
    """Plays the failure through the rules, and has the search for open hands judge its end."""
    moves = [move for move in (failure.move, failure.reply) if move]
    if failure.beaten_by is None:
        starts = map(position.opened, position.other.draws())
        sound = any(
            failure.reply in legal_moves(play(start, failure.move, readings), readings)
            for start in starts
        )
    else:
        end = replay(position.opened(failure.beaten_by), moves, readings)[-1]
        sound = search.forced_winner(end, readings) == 2
    if not sound:
        raise Disagreement(f"The rules do not bear out {failure} in {position}.")
