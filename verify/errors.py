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

    def in_file(self, path: object) -> "BadInput":
        """Makes the same error with the name of the file in front."""
        return BadInput.because("file.within", "{path}: {cause}", path=str(path), cause=self)


class RulesDiffer(BadInput):
    """A game's `rules.py` no longer plays the game that the proofs are about."""

    @classmethod
    def about(cls, scene: str, what: str, played: str, proved: str) -> Self:
        return cls(
            f"The rules that play are not the rules that are proved. {scene}, they differ on "
            f"{what}: rules.py gives {played}, and proofs/symbolic.py gives {proved}. "
            "Make the same change in both files, or undo it."
        )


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
    """Finds the valid word that `word` is most likely a misspelling of."""
    by_folded = {candidate.casefold(): candidate for candidate in valid}
    close = get_close_matches(shortened(word).casefold(), by_folded, n=1, cutoff=0.55)
    return by_folded[close[0]] if close else None


def unknown(kind: str, word: str, valid: Iterable[str]) -> BadInput:
    """Makes the error for a word outside a closed list, and suggests the nearest valid one."""
    choices = list(valid)
    guess = nearest(word, choices) or ""
    hint = " Did you mean '{guess}'?" if guess else ""
    return BadInput.because(
        "word.unknown",
        "Unknown {what} {word!r}." + hint + " Choose from: {choices}.",
        what=kind,
        word=shortened(word),
        guess=guess,
        choices=", ".join(choices),
    )


def one_of(kind: str, word: str, valid: Iterable[str]) -> str:
    """Looks `word` up, in any letter case, in a closed list of lower-case words."""
    choices = list(valid)
    if (folded := word.strip().casefold()) not in choices:
        raise unknown(kind, word, choices)
    return folded


def shortened(text: str, most: int = 60) -> str:
    """Cuts the user's text to a length that fits in a one-line message."""
    return text if len(text) <= most else text[: most - 1] + "…"


def quoted(text: str, most: int = 60) -> str:
    return repr(shortened(text, most))


def require_range(name: str, value: int, low: int, high: int) -> None:
    """`name` is an option such as `--year`, a key in quotes, or a phrase."""
    if not low <= value <= high:
        raise BadInput.because(
            "number.range",
            "{name} must be from {low} to {high}, not {value}. Try {closest}.",
            name=name,
            field=name.strip("-'"),
            low=low,
            high=high,
            value=value,
            closest=min(max(value, low), high),
        )
