"""Decoration: each game's banner, and the icons."""

from collections.abc import Iterable

from explain.document.blocks import Drawing
from explain.draw.cards import HEIGHT, WIDTH, Suit, card
from explain.draw.svg import drawn, moved, use
from explain.draw.theme import PALETTES

ICONS = ("players", "cards", "age", "time", "goal", "rounds", "maths")

_WIDTH, _HEIGHT = 900, 190


def icon(name: str) -> Drawing:
    if name not in ICONS:
        raise ValueError(f"There is no icon {name!r}. Choose from {', '.join(ICONS)}.")
    return drawn(use(f"icon-{name}"), 40, 40)


def banner(game: str) -> Drawing:
    """The left 45 % is plain, for the title."""
    palette = PALETTES[game]
    scene = _throne_room if game == "delkonge" else _treasury
    ground = f'<rect width="{_WIDTH}" height="{_HEIGHT}" fill="{palette.deep}"/>'
    return drawn(ground + scene(palette.accent), _WIDTH, _HEIGHT)


def _sparkles(spots: Iterable[tuple[int, int, float]]) -> str:
    return "".join(moved(use("sparkle"), x, y, scale=size) for x, y, size in spots)


def _thrown(rank: int, suit: Suit, x: int, y: int, turn: int) -> str:
    centred = moved(card(rank, suit).body, -WIDTH / 2, -HEIGHT / 2)
    shadow = '<rect x="-34" y="-47" width="72" height="102" rx="8" fill-opacity=".25"/>'
    return moved(shadow + centred, x, y, turn=turn)


def _throne_room(accent: str) -> str:
    """The king, between cards that fit on one another."""
    glow = (
        f'<path d="M455 190A208 182 0 0 1 871 190Z" fill="{accent}" fill-opacity=".45"/>'
        f'<path d="M533 190A130 150 0 0 1 793 190Z" fill="{accent}"/>'
    )
    cards = (
        _thrown(3, Suit.CLUBS, 492, 122, -24)
        + _thrown(6, Suit.DIAMONDS, 545, 96, -11)
        + _thrown(4, Suit.SPADES, 781, 96, 11)
        + _thrown(8, Suit.HEARTS, 834, 122, 24)
    )
    king = moved(use("king", colour="#c22f3a"), 663, 88, scale=2.3)
    stars = [(452, 52, 1.3), (490, 28, 0.7), (594, 26, 1), (738, 22, 0.8), (846, 36, 1.4)]
    return glow + cards + king + _sparkles([*stars, (876, 64, 0.7), (578, 170, 1), (752, 168, 1)])


def _treasury(accent: str) -> str:
    """A thief creeps up on the chest, and a guard stands by."""
    castle = (
        f'<path d="M430 190V120h12v10h12v-10h12v10h14V64h-6L502 20L530 64h-6V100h14V90h14v10h14V90'
        "h14v10h14V36h14v12h14V36h14v12h14V36h26v12h14V36h14v12h14V36h14V100h14V90h14v10h14V90h14"
        f'v10h18V64h-6L834 20L862 64h-6V130h14v-10h12v10h18V190Z" fill="{accent}" '
        'fill-opacity=".6"/>'
        '<path d="M497 92V80a5 5 0 0 1 10 0V92Z" fill="#ffd968"/>'
        '<path d="M566 16a17 17 0 1 0 15 26a15 15 0 0 1-15-26Z" fill="#fdf3d7"/>'
        '<path d="M604 190V118a59 59 0 0 1 118 0V190Z" fill="#241740"/>'
    )
    treasure = (
        moved(use("chest"), 597, 73, scale=1.5)
        + moved(use("heap"), 700, 141, scale=0.9)
        + use("coins", 596, 180)
        + use("coin", 618, 179)
    )
    thief = moved(use("thief-out", colour="#2a9d8f"), 528, 123.5, scale=1.82)
    guard = moved(use("guard"), 816, 115, scale=1.85)
    stars = [(446, 62, 1.1), (466, 26, 0.7), (630, 18, 0.7), (760, 52, 1.2), (790, 22, 0.8)]
    return castle + thief + guard + treasure + _sparkles([*stars, (882, 30, 0.8)])
