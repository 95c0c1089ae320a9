"""The cards that have been drawn in a round, as the exercises show them."""

from collections.abc import Sequence

from explain.document.blocks import Drawing
from explain.draw import cards, svg
from explain.exercises.kind import Letters
from explain.kongens_gull.scenes import suited
from verify.cards import Rank

_CARDS_A_ROW, _CARD_SIZE, _ROW_WIDTH = 15, 0.8, 520


def card_row(ranks: Sequence[Rank], letters: Letters) -> Drawing:
    faces = [cards.card(rank, suit, letters=letters) for rank, suit in suited(ranks)]
    step = min(cards.WIDTH + 6, (_ROW_WIDTH - cards.WIDTH) / min(len(faces), _CARDS_A_ROW))
    rows = [
        cards.hand(faces[first : first + _CARDS_A_ROW], step)
        for first in range(0, len(faces), _CARDS_A_ROW)
    ]
    return svg.scaled(svg.stack(*rows, align="left"), _CARD_SIZE)
