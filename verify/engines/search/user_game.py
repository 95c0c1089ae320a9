"""Stands between the engines and a user's game, and turns its faults into clear errors."""

import os
import random
import reprlib
import time
import traceback
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, Generic, TypeVar

from verify import budget
from verify.engines.search import repeatable
from verify.engines.search.explore import StateGraph
from verify.engines.search.repeatable import describe_call
from verify.errors import BadInput
from verify.model import Model, Move, State

Result = TypeVar("Result")

METHODS = ("initial", "mover", "moves", "play", "winner")
MOST_MOVES = 1_000_000
"""The most in one state. More than this is taken for a list of moves that never ends."""
# Every call is made again once. A small game is replayed many times, since a die can repeat itself.
_MOST_REPLAYS, _SECONDS_FOR_REPLAYS = 50, 0.1
# The first moves are replayed at once, since a game with dice may never be explored to its end.
_MOVES_REPLAYED_AT_ONCE = 100

_Call = tuple[str, Callable[..., object], tuple[object, ...], object]
"""A method's name, the method, its arguments, and what it gave."""


def attempt(name: str, work: Callable[..., Result], *arguments: object) -> Result:
    """Calls the user's code. What it raises becomes `BadInput`, with the place and the call."""
    try:
        return work(*arguments)
    except MemoryError:
        raise
    except (Exception, SystemExit) as error:
        call = describe_call(name, arguments) if name.isidentifier() else name
        fault = f"{type(error).__name__}{_place(error)}: {error}"
        raise BadInput(f"{call} raised {fault}. Mend that, and run again.") from error


def _place(error: BaseException) -> str:
    own = str(Path(__file__).parents[2]) + os.sep
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if not frame.filename.startswith((own, "<"))]
    return f" at {Path(theirs[-1].filename).name}, line {theirs[-1].lineno}" if theirs else ""


class CheckedGame(Generic[State, Move]):
    """Wraps a user's game, and raises `BadInput` wherever it breaks the protocol."""

    def __init__(
        self, game: "Model[State, Move] | type[Model[State, Move]]", needs: Iterable[str] = METHODS
    ) -> None:
        self.game: Any = attempt(game.__name__, game) if isinstance(game, type) else game
        if missing := [method for method in needs if not self.has(method)]:
            raise BadInput(
                f"The game has no method {', '.join(missing)}. It needs initial(), mover(state), "
                "moves(state), play(state, move) and winner(state)."
            )
        self._random_state = random.getstate()
        self._moves_played = 0
        self._answers: dict[tuple[str, Callable[[State], Any]], dict[State, object]] = {}

    def has(self, method: str) -> bool:
        return callable(getattr(self.game, method, None))

    def initial(self) -> State:
        state: State = attempt("initial", self.game.initial)
        return _usable("initial", state)

    def mover(self, state: State) -> int:
        return _seat("mover", state, self.ask("mover", self.game.mover, state))

    def moves(self, state: State) -> Iterable[Move]:
        moves = attempt("moves", self._listed_moves, state)
        if len(moves) > MOST_MOVES:
            raise budget.give_up(f"{reprlib.repr(state)} has more than {MOST_MOVES:,} moves")
        return moves

    def play(self, state: State, move: Move) -> State:
        before = repeatable.fingerprint(state)
        after: State = _usable("play", attempt("play", self.game.play, state, move))
        repeatable.require_unchanged(move, before, state)
        self._moves_played += 1
        if self._moves_played <= _MOVES_REPLAYED_AT_ONCE:
            self._repeat(("play", self.game.play, (state, move), after), self._has_drawn())
        return after

    def winner(self, state: State) -> int | None:
        seat = self.ask("winner", self.game.winner, state)
        return None if seat is None else _seat("winner", state, seat)

    def ask(self, name: str, question: Callable[[State], Result], state: State) -> Result:
        """Calls the user's code on a state, and keeps the answer for `require_repeatable`."""
        answer = attempt(name, question, state)
        self._answers.setdefault((name, question), {})[state] = answer
        return answer

    def require_repeatable(self, graph: StateGraph[State, Move]) -> None:
        """Makes every call again, and raises `BadInput` unless each gives what it gave before."""
        budget.checkpoint(f"{len(graph.states):,} states found, but not yet replayed")
        has_drawn, started = self._has_drawn(), time.monotonic()
        for _ in range(_MOST_REPLAYS):
            for call in self._calls(graph):
                self._repeat(call, has_drawn)
            if time.monotonic() - started > _SECONDS_FOR_REPLAYS:
                return

    def _calls(self, graph: StateGraph[State, Move]) -> Iterator[_Call]:
        yield "initial", self.game.initial, (), graph.states[0]
        for state, edges in zip(graph.states, graph.edges, strict=False):
            budget.checkpoint()
            yield "moves", self._listed_moves, (state,), [move for move, _ in edges]
            for move, target in edges:
                yield "play", self.game.play, (state, move), graph.states[target]
        for (name, question), answers in self._answers.items():
            for state, answer in answers.items():
                budget.checkpoint()
                yield name, question, (state,), answer

    def _repeat(self, call: _Call, has_drawn: bool) -> None:
        name, method, arguments, first = call
        if has_drawn:
            repeatable.require_no_draw(name, arguments, partial(attempt, name, method, *arguments))
        repeatable.require_same(name, arguments, first, attempt(name, method, *arguments))

    def _has_drawn(self) -> bool:
        """Tells whether anything has used the `random` module since the game was set up."""
        return random.getstate() != self._random_state

    def _listed_moves(self, state: State) -> list[Move]:
        return list(islice(self.game.moves(state), MOST_MOVES + 1))


def _usable(method: str, state: State) -> State:
    if state is None:
        raise BadInput(f"{method}() gave None. It must return a state.")
    try:
        hash(state)
    except TypeError:
        raise BadInput(
            f"{method}() gave the state {reprlib.repr(state)}, which is not hashable. Use tuples, "
            "frozensets or frozen dataclasses, not lists, sets or dicts."
        ) from None
    return state


def _seat(method: str, state: object, seat: object) -> int:
    if isinstance(seat, bool) or not isinstance(seat, int):
        raise BadInput(
            f"{method}({reprlib.repr(state)}) gave {reprlib.repr(seat)}, which is no seat. "
            "Seats are whole numbers, counted from 1."
        )
    return seat
