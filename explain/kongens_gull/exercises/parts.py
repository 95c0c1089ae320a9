"""Pictures and ways of asking that the exercises about Kongens gull have in common."""

from collections.abc import Hashable, Iterable, Sequence
from typing import TypeVar

from explain.chance import Chance
from explain.document.blocks import Drawing, Rich
from explain.draw import cards, svg
from explain.exercises.kind import Letters
from explain.exercises.wording import Option
from explain.kongens_gull.scenes import suited
from explain.language.texts import Texts
from verify.cards import Rank
from verify.errors import Disagreement

Value = TypeVar("Value", bound=Hashable)

_WORDINGS = "abc"
_MOST_WRONG_OPTIONS = 3
_CARDS_A_ROW, _CARD_SIZE, _ROW_WIDTH = 15, 0.8, 520


def prompt(texts: Texts, key: str, chance: Chance, /, **values: object) -> Rich:
    return texts.rich(f"{key}.{chance.pick(_WORDINGS)}", **values)


def card_row(ranks: Sequence[Rank], letters: Letters) -> Drawing:
    faces = [cards.card(rank, suit, letters=letters) for rank, suit in suited(ranks)]
    step = min(cards.WIDTH + 6, (_ROW_WIDTH - cards.WIDTH) / min(len(faces), _CARDS_A_ROW))
    rows = [
        cards.hand(faces[first : first + _CARDS_A_ROW], step)
        for first in range(0, len(faces), _CARDS_A_ROW)
    ]
    return svg.scaled(svg.stack(*rows, align="left"), _CARD_SIZE)


def distinct(right: Value, slips: Iterable[tuple[str, Value]]) -> dict[str, Value]:
    """The slips that show in this exercise, each with an answer of its own."""
    kept: dict[str, Value] = {}
    for name, value in slips:
        if value != right and value not in kept.values():
            kept[name] = value
    return kept


def options(texts: Texts, right: str, wrong: dict[str, str]) -> tuple[Option, ...]:
    """`wrong` holds the answer that each slip gives."""
    others = [Option(text, False, texts.plain(f"hint.{slip}")) for slip, text in wrong.items()]
    return (Option(right, True), *others[:_MOST_WRONG_OPTIONS])


def require_same(kind: str, given: object, answer: object, second: object) -> None:
    if answer != second:
        raise Disagreement(f"'{kind}' with {given}: one route gives {answer}, another {second}.")
