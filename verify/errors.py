"""The ways in which a request can end without an answer."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from types import MappingProxyType
from typing import Self


class BadInput(ValueError):
    """The user's input is wrong. The message names the cause and the fix, in English.

    An error that a teacher can meet is made with `because`. It then carries a key and its values,
    from which a front end can word it in another language.
    """

    key: str | None = None
    values: Mapping[str, object] = MappingProxyType({})

    @classmethod
    def because(cls, key: str, english: str, /, **values: object) -> Self:
        """Makes an error whose message is the format string `english`, filled in with `values`.

        The values cross process boundaries, so they are plain data. One may be another
        `BadInput`, when this error only says where that one arose.
        """
        error = cls(english.format(**values))
        error.key, error.values = key, values
        return error


class LimitReached(Exception):
    """A time or memory limit stopped the work, so there is no verdict."""

    def __init__(self, reason: str, covered: str = "") -> None:
        super().__init__(reason, covered)
        self.reason = reason
        self.covered = covered

    def __str__(self) -> str:
        return f"{self.reason} (covered: {self.covered})" if self.covered else self.reason


class Disagreement(RuntimeError):
    """Two routes to one answer differ, which is a fault in Regelvakt and never a verdict."""


def nearest(word: str, valid: Iterable[str]) -> str | None:
    """The valid word that `word` is most likely a slip for."""
    by_folded = {candidate.casefold(): candidate for candidate in valid}
    close = get_close_matches(word.casefold(), by_folded, n=1, cutoff=0.55)
    return by_folded[close[0]] if close else None


def unknown(kind: str, word: str, valid: Iterable[str]) -> BadInput:
    """The error for a word outside a closed list, with the nearest valid one."""
    choices = list(valid)
    guess = nearest(word, choices)
    hint = f" Did you mean '{guess}'?" if guess else ""
    return BadInput(f"Unknown {kind} {quoted(word)}.{hint} Choose from: {', '.join(choices)}.")


def one_of(kind: str, word: str, valid: Iterable[str]) -> str:
    """`word` from a closed list of lower-case words, in any letter case."""
    choices = list(valid)
    if (folded := word.strip().casefold()) not in choices:
        raise unknown(kind, word, choices)
    return folded


def quoted(text: str, most: int = 60) -> str:
    """The user's text, fit for a one-line message."""
    return repr(text if len(text) <= most else text[: most - 1] + "…")


def require_range(name: str, value: int, low: int, high: int) -> None:
    if not low <= value <= high:
        closest = min(max(value, low), high)
        raise BadInput(f"{name} must be from {low} to {high}, not {value}. Try {closest}.")
