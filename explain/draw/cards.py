"""Playing cards, alone and in hands and piles."""

from collections.abc import Sequence
from enum import Enum
from typing import Literal

from explain.document.blocks import Drawing
from explain.draw.svg import drawn, lettering, moved, place, use
from verify.cards import ACE, JACK, JOKER, KING, QUEEN

Mark = Literal["yes", "no", "chosen"]
Letters = Literal["AJQK", "EKnDK"]

WIDTH, HEIGHT = 72, 102

_LIFT = 14
_INDEX_STRIP = 30
"""The left edge of a card, which holds its index, its badge and its mark."""

_LETTERS = {
    "AJQK": {ACE: "A", JACK: "J", QUEEN: "Q", KING: "K"},
    "EKnDK": {ACE: "E", JACK: "Kn", QUEEN: "D", KING: "K"},
}


class Suit(Enum):
    SPADES = "spades"
    HEARTS = "hearts"
    DIAMONDS = "diamonds"
    CLUBS = "clubs"


def card(
    rank: int,
    suit: Suit = Suit.SPADES,
    *,
    mark: Mark | None = None,
    faded: bool = False,
    value: int | None = None,
    letters: Letters = "AJQK",
) -> Drawing:
    """Ace is 1 and king 13. `value` is a badge for what a jack or a joker counts as."""
    if not ACE <= rank <= JOKER:
        raise ValueError(f"A rank is 1 to 13, or {JOKER} for a joker, not {rank}.")
    index = _LETTERS[letters].get(rank, str(rank))
    body = use("card-joker" if rank == JOKER else f"card-{suit.value}-{index}")
    if faded:
        body += use("veil")
    if value is not None:
        y = 61 if mark in ("yes", "no") else 86
        body += use("badge", 15.5, y) + lettering(str(value), 15.5, y, 17, bold=True)
    if mark:
        body += use(mark)
    return drawn(body, WIDTH, HEIGHT + (_LIFT if mark == "chosen" else 0))


def joker(*, mark: Mark | None = None, faded: bool = False, value: int | None = None) -> Drawing:
    return card(JOKER, mark=mark, faded=faded, value=value)


def back() -> Drawing:
    return drawn(use("back"), WIDTH, HEIGHT)


def deck() -> Drawing:
    return place([(drawn(use("blank"), WIDTH, HEIGHT), n, n) for n in (6, 3)] + [(back(), 0, 0)])


def empty_place() -> Drawing:
    return drawn(use("empty"), WIDTH, HEIGHT)


def hand(cards: Sequence[Drawing], step: float | None = None) -> Drawing:
    """Overlapping from left to right, with a chosen card lifted. No cards is an empty place."""
    if not cards:
        return empty_place()
    if step is None:
        step = _INDEX_STRIP * max(one.width for one in cards) / WIDTH
    height = max(one.height for one in cards)
    return place((one, slot * step, height - one.height) for slot, one in enumerate(cards))


def pile(top: Drawing) -> Drawing:
    """`top` on cards that were thrown before it."""
    size, margin = top.width / WIDTH, top.width / 12
    middle = (margin + top.width / 2, margin + HEIGHT * size / 2)
    under = use("blank", -WIDTH / 2, -HEIGHT / 2)
    thrown = "".join(moved(under, *middle, scale=size, turn=turn) for turn in (-7, 5))
    body = thrown + moved(top.body, margin, margin)
    return drawn(body, top.width + 2 * margin, top.height + 2 * margin)
