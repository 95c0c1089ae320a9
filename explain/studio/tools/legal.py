"""«Er dette lov?»: a Delkonge position from clicked cards."""

from collections.abc import Mapping
from typing import NamedTuple

from flask import request

from explain.delkonge.turns import is_named
from explain.document.blocks import Drawing
from explain.draw import cards
from explain.language.texts import Texts
from explain.studio import state
from explain.studio.tools.fields import number_in
from explain.studio.tools.rulings import HAND_SUIT, rulings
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


def show() -> tuple[str, int]:
    language, readings = state.language(), state.house_rules()[Readings]
    texts = Texts(language, "studio_tools.legal")
    asked = any(field in request.args for field in ("top", "hand", "joker-value"))
    top = request.args.get("top", "")
    held = request.args.getlist("hand") if asked else [str(rank) for rank in OWN_CARDS]
    hand = tuple(rank for name, rank in _HELD.items() if name in held)
    joker_value = number_in("joker-value", _JOKER_VALUES)

    faults = {}
    if asked:
        if top not in (_EMPTY, _JOKER, *_LAID):
            faults["top"] = "top"
        if top == _JOKER and joker_value is None:
            faults["joker-value"] = "joker-value"
        if fault := "card" if set(held) - set(_HELD) else _impossible(hand, readings):
            faults["hand"] = fault

    found, cleared = [], False
    if asked and not faults:
        laid = Move(JOKER, joker_value) if top == _JOKER and joker_value else _LAID.get(top)
        value = rules.top_after(laid, readings) if laid else None
        found, cleared = rulings(hand, value, readings, language), bool(laid) and value is None

    page = state.page(
        "studio/tools/legal.html",
        table=_table_buttons(top, texts),
        hand=[_button(name, rank, None, rank in hand, texts) for name, rank in _HELD.items()],
        joker_values=_JOKER_VALUES,
        joker_value=joker_value,
        errors={f: texts.plain(f"errors.{id}", most=FULL_HAND_SIZE) for f, id in faults.items()},
        rulings=found,
        cleared=cleared,
        house_rules=readings.house_rules(),
    )
    return page, 400 if faults else 200


def _impossible(hand: Hand, readings: Readings) -> str | None:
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
