"""Stands between the engines and a user's game, and turns its faults into clear errors."""

import reprlib
import traceback
from collections.abc import Callable, Iterable
from itertools import islice
from pathlib import Path
from typing import Any, Generic, TypeVar

from verify import budget
from verify.errors import BadInput
from verify.model import Model, Move, State

Result = TypeVar("Result")

METHODS = ("initial", "mover", "moves", "play", "winner")
MOST_MOVES = 1_000_000
"""In one state. More is taken for a list of moves that never ends."""


def attempt(name: str, work: Callable[..., Result], *arguments: object) -> Result:
    """Calls the user's code. What it raises becomes `BadInput`, with the place and the call."""
    try:
        return work(*arguments)
    except MemoryError:
        raise
    except (Exception, SystemExit) as error:
        call = f"{name}({', '.join(map(reprlib.repr, arguments))})" if name.isidentifier() else name
        fault = f"{type(error).__name__}{_place(error)}: {error}"
        raise BadInput(f"{call} raised {fault}. Mend that, and run again.") from error


def _place(error: BaseException) -> str:
    own = str(Path(__file__).parents[2])
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if not frame.filename.startswith((own, "<"))]
    return f" at {Path(theirs[-1].filename).name}, line {theirs[-1].lineno}" if theirs else ""


class Guarded(Generic[State, Move]):
    def __init__(self, game: "Model[State, Move] | type[Model[State, Move]]") -> None:
        self._game: Any = attempt(game.__name__, game) if isinstance(game, type) else game
        if missing := [m for m in METHODS if not callable(getattr(self._game, m, None))]:
            raise BadInput(
                f"The game has no method {', '.join(missing)}. It needs initial(), mover(state), "
                "moves(state), play(state, move) and winner(state)."
            )

    def initial(self) -> State:
        state: State = attempt("initial", self._game.initial)
        return _usable("initial", state)

    def mover(self, state: State) -> int:
        return _seat("mover", state, attempt("mover", self._game.mover, state))

    def moves(self, state: State) -> Iterable[Move]:
        moves = attempt("moves", self._listed_moves, state)
        if len(moves) > MOST_MOVES:
            raise budget.give_up(f"{reprlib.repr(state)} has more than {MOST_MOVES:,} moves")
        return moves

    def play(self, state: State, move: Move) -> State:
        after: State = attempt("play", self._game.play, state, move)
        return _usable("play", after)

    def winner(self, state: State) -> int | None:
        seat = attempt("winner", self._game.winner, state)
        return None if seat is None else _seat("winner", state, seat)

    def _listed_moves(self, state: State) -> list[Move]:
        return list(islice(self._game.moves(state), MOST_MOVES + 1))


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
