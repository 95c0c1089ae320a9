"""Draws the cards of one small picture, such as a hand beside the top of the pile."""

from collections import Counter
from collections.abc import Iterable

from explain.chance import Chance
from explain.document.blocks import Drawing
from explain.draw import cards, svg
from verify.cards import JACK, NUMBERS, SUITS, Rank

STEP = 32
"""How far each card of a hand lies to the right of the one before."""


class Deck:
    """Gives each card a suit, so that a picture never shows the same card twice."""

    def __init__(self, letters: cards.Letters, chance: Chance) -> None:
        self._letters = letters
        self._suits = chance.shuffled(cards.Suit)
        self._taken: Counter[Rank] = Counter()

    def card(self, rank: Rank, value: int | None = None, seat: int | None = None) -> Drawing:
        """A seat's own cards share a suit."""
        self._taken[rank] += 1
        suit = self._suits[(rank + self._taken[rank]) % SUITS if seat is None else seat]
        return cards.card(rank, suit, value=value, letters=self._letters)

    def hand(self, ranks: Iterable[Rank], caption: str, seat: int | None = None) -> Drawing:
        faces = [self.card(rank, seat=None if rank in NUMBERS else seat) for rank in ranks]
        return svg.captioned(cards.hand(faces, STEP), caption)

    def table(self, top: int | None, caption: str, seat: int | None = None) -> Drawing:
        if top is None:
            return svg.captioned(cards.empty_place(), caption)
        face = self.card(top, top if top >= JACK else None, None if top in NUMBERS else seat)
        return svg.captioned(cards.pile(face), caption)


def side_by_side(*drawings: Drawing) -> Drawing:
    return svg.row(*drawings, gap=20, align="end")
