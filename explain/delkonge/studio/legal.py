"""«Er dette lov?»: reads a position from the cards that were clicked."""

from collections.abc import Mapping
from typing import NamedTuple

from explain.booklet.house_rules import sentences
from explain.delkonge.studio.questions import questions
from explain.delkonge.studio.rulings import HAND_SUIT, TEXTS, open_questions, rulings
from explain.delkonge.turns import is_named
from explain.document.blocks import Drawing
from explain.draw import cards
from explain.language.norsk import Language
from explain.language.texts import Texts
from explain.screens import Query
from verify.cards import JACK, JOKER, KING, QUEEN, RANKS, Rank
from verify.delkonge import rules
from verify.delkonge.rules import FULL_HAND_SIZE, OWN_CARDS, Hand, Move, Readings

_EMPTY, _JOKER = "empty", "joker"
_LAID: Mapping[str, Move] = {
    f"{rank}-{value}" if is_named(rank) else str(rank): Move(rank, value)
    for rank in RANKS
    if rank != JOKER
    for value in rules.values_of(rank)
}
_HELD: Mapping[str, Rank] = {str(rank): rank for rank in RANKS}
_JOKER_VALUES = range(rules.VALUES[0], rules.VALUES[-1] + 1)


class _Button(NamedTuple):
    value: str
    label: str
    drawing: Drawing
    checked: bool


def values(query: Query, readings: Readings, language: Language) -> dict[str, object]:
    """The cards to click, and the rulings on those that were clicked."""
    texts = Texts(language, TEXTS)
    asked = any(field in query for field in ("top", "hand", "joker-value"))
    top, named = (query.get(field, [""])[0].strip() for field in ("top", "joker-value"))
    held = query.get("hand", ()) if asked else [str(rank) for rank in OWN_CARDS]
    hand = tuple(rank for name, rank in _HELD.items() if name in held)
    joker_value = next((value for value in _JOKER_VALUES if str(value) == named), None)

    errors = {}
    if asked:
        if top not in (_EMPTY, _JOKER, *_LAID):
            errors["top"] = "top"
        if top == _JOKER and joker_value is None:
            errors["joker-value"] = "joker-value"
        if error := "card" if set(held) - set(_HELD) else _impossible(hand, readings):
            errors["hand"] = error

    found, cleared, undecided = [], False, {}
    if asked and not errors:
        laid = Move(JOKER, joker_value) if top == _JOKER and joker_value else _LAID.get(top)
        value = rules.top_after(laid, readings) if laid else None
        found, cleared = rulings(hand, value, readings, language), bool(laid) and value is None
        undecided = open_questions(hand, laid, readings, questions(language))

    return {
        "table": _table_buttons(top, texts),
        "hand": [_button(name, rank, None, rank in hand, texts) for name, rank in _HELD.items()],
        "joker_values": _JOKER_VALUES,
        "joker_value": joker_value,
        "errors": {
            field: texts.plain(f"errors.{key}", most=FULL_HAND_SIZE)
            for field, key in errors.items()
        },
        "rulings": found,
        "undecided": undecided,
        "cleared": cleared,
        "house_rules": sentences(language, readings),
    }


def _impossible(hand: Hand, readings: Readings) -> str | None:
    """The key of the reason why no player can hold this hand, if there is one."""
    if KING not in hand:
        return "king"
    if JACK in hand and QUEEN not in hand and readings.faces == "thrown":
        return "queen"
    return "too-many" if len(set(hand) - set(OWN_CARDS)) > FULL_HAND_SIZE else None


def _table_buttons(top: str, texts: Texts) -> list[_Button]:
    suit = cards.Suit.SPADES
    return [
        *(
            _button(name, rank, value if is_named(rank) else None, top == name, texts, suit)
            for name, (rank, value) in _LAID.items()
        ),
        _button(_JOKER, JOKER, None, top == _JOKER, texts),
        _Button(_EMPTY, texts.plain("empty"), cards.empty_place(), top == _EMPTY),
    ]


def _button(
    name: str,
    rank: Rank,
    value: int | None,
    checked: bool,
    texts: Texts,
    suit: cards.Suit = HAND_SUIT,
) -> _Button:
    label = texts.plain("card", rank=rank, value=value)
    return _Button(name, label, cards.card(rank, suit, value=value), checked)
