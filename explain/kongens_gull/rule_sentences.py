"""The rules of Kongens gull in a few sentences, under the house rules in force."""

from functools import cache

from explain.document.blocks import Rich
from explain.language.norsk import Language
from explain.language.texts import Texts
from verify.kongens_gull.rules import Readings

Sentences = tuple[Rich, ...]


@cache
def _say(language: Language, *keys: str) -> Sentences:
    return tuple(Texts(language, "kongens_gull/rules").rich(key) for key in keys)


def sharing(readings: Readings, language: Language) -> Sentences:
    """Equal shares, and what a remainder is."""
    return _say(language, "sharing")


def gold_cards(readings: Readings, language: Language) -> Sentences:
    return _say(language, "gold-cards")


def carrying(readings: Readings, language: Language) -> Sentences:
    """What new gold does to a remainder on the table."""
    return _say(language, f"remainder.{readings.remainder}")


def leaving(readings: Readings, language: Language) -> Sentences:
    """What those who leave get. With guards in play, add `leaving_after_guard`."""
    return _say(language, f"leavers.{readings.leavers}")


def leaving_after_guard(readings: Readings, language: Language) -> Sentences:
    return _say(language, "after-guard-kept") if readings.after_guard == "kept" else ()


def guards(readings: Readings, language: Language) -> Sentences:
    return _say(language, "guards")


def deck(readings: Readings, language: Language) -> Sentences:
    """The deck of round 1."""
    return _say(language, "deck")
