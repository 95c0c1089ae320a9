"""The colours and the banner of Delkonge."""

from explain.document.blocks import Drawing
from explain.draw import artwork, theme
from explain.draw.cards import HEIGHT, WIDTH, Suit, card
from explain.draw.svg import moved, use

PALETTE = theme.TEAL


def _thrown(rank: int, suit: Suit, x: int, y: int, turn: int) -> str:
    centred = moved(card(rank, suit).body, -WIDTH / 2, -HEIGHT / 2)
    shadow = '<rect x="-34" y="-47" width="72" height="102" rx="8" fill-opacity=".25"/>'
    return moved(shadow + centred, x, y, turn=turn)


def banner() -> Drawing:
    """The king, between cards that fit on one another."""
    glow = (
        f'<path d="M455 190A208 182 0 0 1 871 190Z" fill="{PALETTE.accent}" fill-opacity=".45"/>'
        f'<path d="M533 190A130 150 0 0 1 793 190Z" fill="{PALETTE.accent}"/>'
    )
    cards = (
        _thrown(3, Suit.CLUBS, 492, 122, -24)
        + _thrown(6, Suit.DIAMONDS, 545, 96, -11)
        + _thrown(4, Suit.SPADES, 781, 96, 11)
        + _thrown(8, Suit.HEARTS, 834, 122, 24)
    )
    king = moved(use("king", colour="#c22f3a"), 663, 88, scale=2.3)
    stars = [(452, 52, 1.3), (490, 28, 0.7), (594, 26, 1), (738, 22, 0.8), (846, 36, 1.4)]
    scene = (
        glow
        + cards
        + king
        + artwork.sparkles([*stars, (876, 64, 0.7), (578, 170, 1), (752, 168, 1)])
    )
    return artwork.banner(PALETTE, scene)
