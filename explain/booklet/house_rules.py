"""The readings that differ from the standard, in a short sentence each."""

from explain.document.blocks import Block, Callout, Items, Rich
from explain.language.norsk import Language
from explain.language.texts import game_texts
from verify.readings import BaseReadings


def sentences(language: Language, readings: BaseReadings) -> tuple[Rich, ...]:
    texts = game_texts(language, readings.game, "booklet.house-rules")
    return tuple(texts.rich(f"{q}.{reading}") for q, reading in readings.house_rules().items())


def box(language: Language, readings: BaseReadings, title: str) -> tuple[Block, ...]:
    """A box that lists them, or nothing under the standard rules."""
    items = sentences(language, readings)
    return (Callout(title, (Items(items),), "house-rules"),) if items else ()
