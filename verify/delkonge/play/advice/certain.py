"""Wins that are certain: one strategy beats every hidden hand, whatever the others do together."""

from verify import budget
from verify.cards import ACE, FACES, JACK, QUEEN
from verify.delkonge.play.knowledge import Knowledge, Seat, successors
from verify.delkonge.rules import Readings


class _OutOfSteps(Exception):
    pass


class Search:
    """A memoised search over what `seat` knows. All its answers share `most_steps`."""

    def __init__(self, seat: int, readings: Readings, most_steps: int) -> None:
        self._seat, self._readings, self._steps_left = seat, readings, most_steps
        self._known: dict[Knowledge, bool] = {}

    def wins(self, knowledge: Knowledge) -> bool | None:
        """Gives None if the steps ran out."""
        try:
            return self._wins(knowledge)
        except _OutOfSteps:
            return None

    def _wins(self, knowledge: Knowledge) -> bool:
        own = knowledge.seats[self._seat - 1]
        if not own.is_in or knowledge.is_over:
            return own.is_in
        to_move = knowledge.turn == self._seat
        if to_move:
            # Every turn costs a card, so a seat is out after as many turns as it has cards.
            seats = enumerate(knowledge.seats, 1)
            others = [seat for number, seat in seats if seat.is_in and number != self._seat]
            if all(_safe_turns(own) >= other.cards for other in others):
                return True
            if any(_safe_turns(other) >= own.cards - 1 for other in others):
                return False
        if knowledge not in self._known:
            if not self._steps_left:
                raise _OutOfSteps
            self._steps_left -= 1
            budget.checkpoint()
            after = successors(knowledge, self._readings)
            # High numbers have few answers, and the ace and face cards are best kept.
            moves = sorted(after, key=lambda move: (move.rank in FACES, -move.value))
            outcomes = (self._wins(after[move]) for move in moves)
            self._known[knowledge] = any(outcomes) if to_move else all(outcomes)
        return self._known[knowledge]


def _safe_turns(seat: Seat) -> int:
    """The ace always fits, and the king is not thrown before the jack and the queen."""
    return sum(rank in seat.known for rank in (ACE, JACK, QUEEN))
