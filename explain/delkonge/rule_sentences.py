"""The rules of Delkonge in a few sentences, under the house rules in force."""

from functools import cache

from explain.document.blocks import Rich
from explain.language.norsk import Language
from explain.language.texts import Texts
from verify.delkonge.rules import Readings

Sentences = tuple[Rich, ...]


@cache
def _say(language: Language, *keys: str) -> Sentences:
    return tuple(Texts(language, "delkonge/rules").rich(key) for key in keys)


def fitting(readings: Readings, language: Language) -> Sentences:
    """When a card fits, with equal values and the ace."""
    return _say(language, "fit", f"equal.{readings.equal}")


def throwing(readings: Readings, language: Language) -> Sentences:
    """A turn: when one must lay a card and when throw one. It includes the face cards' values."""
    turn = f"hold-back.{readings.hold_back}"
    return _say(language, turn, "throw", "face-values", f"faces.{readings.faces}")


def playing(readings: Readings, language: Language) -> Sentences:
    """All that a game for two without jokers needs."""
    return (*fitting(readings, language), *throwing(readings, language), *_say(language, "king"))
