"""Finds out whether a user's game gives the same answer each time that it is asked.

A game that rolls its own dice, or changes a state in place, has no fixed graph. Any verdict on the
graph that one search happened to see would be false.
"""

import random
import reprlib
from collections.abc import Callable
from typing import Any

from verify.errors import BadInput

_DEEPEST = 6
_AGAINST_CHANCE = (
    "Leave the dice and the deal to Regelvakt: let chances(state) give {move: probability} where "
    "chance moves, and let play(state, move) take the outcome."
)
_AGAINST_CHANGE = "Return a new state, and leave the old one and the game object as they were."


def require_same(name: str, arguments: tuple[object, ...], first: object, again: object) -> None:
    if not _alike(first, again):
        raise BadInput(
            f"{describe_call(name, arguments)} gave {reprlib.repr(first)} at first, and "
            f"{reprlib.repr(again)} when asked again. So the game rolls dice, or changes "
            f"something in place. {_AGAINST_CHANCE} {_AGAINST_CHANGE}"
        )


def require_no_draw(name: str, arguments: tuple[object, ...], call: Callable[[], object]) -> None:
    """Refuses a call that draws from the `random` module, even if the draw rarely matters.

    A call that seeds the generator first is repeatable: it always leaves it in the same state.
    """
    seen = {random.getstate()}
    # Three draws in a row rule out that another thread made them.
    for _ in range(3):
        call()
        if (state := random.getstate()) in seen:
            return
        seen.add(state)
    raise BadInput(f"{describe_call(name, arguments)} draws random numbers. {_AGAINST_CHANCE}")


def fingerprint(state: object) -> object:
    """Gives a value that changes if the state's hash does, or if a number or text in it does."""
    if hasattr(state, "__dict__") and type(state).__hash__ is object.__hash__:
        return {key: value for key, value in vars(state).items() if isinstance(value, int | str)}
    return hash(state)


def require_unchanged(move: object, before: Any, state: object) -> None:
    """`before` is the state's `fingerprint` from before `play` was called."""
    now: Any = fingerprint(state)
    # A new attribute may be a cache, so only those that were there before are compared.
    if not (before.items() <= now.items() if isinstance(before, dict) else before == now):
        raise BadInput(
            f"play(state, {reprlib.repr(move)}) changed the state in place. {_AGAINST_CHANGE}"
        )


def describe_call(name: str, arguments: tuple[object, ...]) -> str:
    return f"{name}({', '.join(map(reprlib.repr, arguments))})"


def _alike(first: Any, again: Any, depth: int = 0) -> bool:
    """Tests equality, but compares objects that define none by their attributes."""
    try:
        if first is again or first == again or depth > _DEEPEST:
            return True
    except Exception:  # An array, say, whose comparison has no single answer.
        return repr(first) == repr(again)
    if type(first) is not type(again):
        return False
    if isinstance(first, tuple | list):
        pairs = zip(first, again, strict=False)
        return len(first) == len(again) and all(_alike(*pair, depth + 1) for pair in pairs)
    if isinstance(first, dict):
        return all(_alike(first[key], again[key], depth + 1) for key in first.keys() & again.keys())
    if hasattr(first, "__dict__") or hasattr(first, "__slots__"):
        return _alike(object.__getstate__(first), object.__getstate__(again), depth + 1)
    return False
