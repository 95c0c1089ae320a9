"""Stands between the engines and a user's game that has `chances` or `payoffs`."""

import math
import reprlib
from collections.abc import Iterable, Mapping, Sized
from decimal import Decimal
from numbers import Rational, Real
from typing import Any, NamedTuple

from verify.engines.search.repeatable import describe_call
from verify.engines.search.user_game import METHODS, CheckedGame
from verify.errors import BadInput
from verify.model import Move, State

CHANCE = 0
"""Stands for chance where a seat is expected."""
MOST_SEATS = 100
_LARGEST_NUMBER = 1e100
_ROUNDING_IN_A_SUM = 1e-9


class Outcomes(NamedTuple):
    """The moves that chance can make in a state, and their probabilities, which sum to 1."""

    moves: tuple[Any, ...]
    probabilities: tuple[float, ...]


def checked(game: Any) -> CheckedGame[Any, Any]:
    """Wraps a game or its class in the checks that suit its methods."""
    plain: CheckedGame[Any, Any] = CheckedGame(game, needs=())
    if plain.has("chances") or plain.has("payoffs"):
        return CheckedChanceGame(plain.game)
    return CheckedGame(plain.game)


class CheckedChanceGame(CheckedGame[State, Move]):
    """Shows chance to the search as one more mover, whose moves are the possible outcomes."""

    def __init__(self, game: Any) -> None:
        self.has_payoffs = callable(getattr(game, "payoffs", None))
        super().__init__(game, [m for m in METHODS if m != "winner" or not self.has_payoffs])
        self.outcomes: dict[State, Outcomes] = {}
        """For each state found so far in which chance moves."""
        self._has_chances = self.has("chances")
        self._latest: tuple[object, Outcomes] = ((), Outcomes((), ()))
        self._first_payoffs: tuple[State, int] | None = None

    def moves(self, state: State) -> Iterable[Move]:
        if self._has_chances and (given := self.ask("chances", self._listed_chances, state)):
            # A die gives the same answer in most states, and is checked and kept only once.
            if given is not self._latest[0]:
                self._latest = given, _outcomes(state, given)
            self.outcomes[state] = self._latest[1]
        return super().moves(state)

    def mover(self, state: State) -> int:
        if state in self.outcomes:
            return CHANCE
        return _in_range("mover", state, super().mover(state))

    def winner(self, state: State) -> int | None:
        """Without a `winner` method, a seat wins by scoring more than every other."""
        if self.has("winner"):
            seat = super().winner(state)
            return None if seat is None else _in_range("winner", state, seat)
        scores = self.payoffs(state)
        alone = len(scores) > 1 and scores.count(max(scores)) == 1
        return scores.index(max(scores)) + 1 if alone else None

    def payoffs(self, state: State) -> tuple[Any, ...]:
        """Gives a finished game's numbers in seat order."""
        scores = self.ask("payoffs", self._listed_payoffs, state)
        if not (isinstance(scores, tuple) and 0 < len(scores) <= MOST_SEATS):
            raise _refusal(
                "payoffs",
                state,
                reprlib.repr(scores),
                f"Give a number for each seat, in seat order, as in (1, 0), for 1 to {MOST_SEATS} "
                "seats.",
            )
        for score in scores:
            if not _is_number(score):
                fix = f"A payoff is a number between -{_LARGEST_NUMBER:g} and {_LARGEST_NUMBER:g}."
                raise _refusal("payoffs", state, f"the payoff {reprlib.repr(score)}", fix)
        first, seats = self._first_payoffs = self._first_payoffs or (state, len(scores))
        if len(scores) != seats:
            fault = f"{reprlib.repr(scores)}, but {describe_call('payoffs', (first,))} gave {seats}"
            raise _refusal("payoffs", state, fault, "Give every seat a number in every ending.")
        return scores

    def _listed_moves(self, state: State) -> list[Move]:
        outcomes = self.outcomes.get(state)
        return list(outcomes.moves) if outcomes else super()._listed_moves(state)

    def _listed_chances(self, state: State) -> object:
        """Copies the answer, since the game may use its dict again."""
        given = self.game.chances(state)
        if given is None or given is False or (isinstance(given, Sized) and len(given) == 0):
            return None
        if not isinstance(given, Mapping):
            return [given]
        pairs = tuple(given.items())
        latest: Any = self._latest[0]
        # The moves 1 and True are equal, but a game may tell them apart.
        same = pairs == latest and list(map(type, given)) == [type(move) for move, _ in latest]
        return latest if same else pairs

    def _listed_payoffs(self, state: State) -> object:
        given = self.game.payoffs(state)
        if isinstance(given, Mapping):
            seats = range(1, len(given) + 1)
            return tuple(given[seat] for seat in seats) if set(given) == set(seats) else given
        in_order = isinstance(given, Iterable) and not isinstance(given, str | set | frozenset)
        return tuple(given) if in_order else given


def _outcomes(state: object, given: Any) -> Outcomes:
    """`given` is a tuple of pairs, or a list that holds an answer which was no mapping."""
    if isinstance(given, list):
        fix = "Give {move: probability} where chance moves, and None elsewhere."
        raise _refusal("chances", state, reprlib.repr(given[0]), fix)
    for move, probability in given:
        if not _is_number(probability) or probability < 0:
            fault = f"{reprlib.repr(move)} the probability {reprlib.repr(probability)}"
            raise _refusal("chances", state, fault, "A probability is a number from 0 to 1.")
    moves = tuple(move for move, probability in given if probability > 0)
    numbers = [probability for _, probability in given if probability > 0]
    total = math.fsum(numbers)
    exact = all(isinstance(number, Rational) for number in numbers)
    if sum(numbers) != 1 if exact else abs(total - 1) > _ROUNDING_IN_A_SUM:
        fault = f"probabilities that sum to {sum(numbers) if exact else format(total, '.12g')}"
        fix = "They must sum to 1. List every outcome once, and write 1 / 6, not 0.167."
        raise _refusal("chances", state, fault, fix)
    return Outcomes(moves, tuple(float(number) / total for number in numbers))


def _is_number(value: Any) -> bool:
    if not isinstance(value, float | int | Real | Decimal):
        return False
    number: Any = value if isinstance(value, Rational) else float(value)
    return bool(abs(number) <= _LARGEST_NUMBER)


def _in_range(method: str, state: object, seat: int) -> int:
    if not 1 <= seat <= MOST_SEATS:
        fix = f"Seats are counted from 1, up to {MOST_SEATS}. Chance needs no seat."
        raise _refusal(method, state, str(seat), fix)
    return seat


def _refusal(method: str, state: object, fault: str, fix: str) -> BadInput:
    return BadInput(f"{describe_call(method, (state,))} gave {fault}. {fix}")
