"""Decoration: the ground of a game's banner, and the icons."""

from collections.abc import Iterable

from explain.document.blocks import Drawing, Palette
from explain.draw.svg import drawn, moved, use

ICONS = ("players", "cards", "goal", "rounds", "maths")

_WIDTH, _HEIGHT = 900, 190


def icon(name: str) -> Drawing:
    if name not in ICONS:
        raise ValueError(f"There is no icon {name!r}. Choose from {', '.join(ICONS)}.")
    return drawn(use(f"icon-{name}"), 40, 40)


def banner(palette: Palette, scene: str) -> Drawing:
    """The scene must leave the left 45 % plain, for the title."""
    ground = f'<rect width="{_WIDTH}" height="{_HEIGHT}" fill="{palette.deep}"/>'
    return drawn(ground + scene, _WIDTH, _HEIGHT)


def sparkles(spots: Iterable[tuple[int, int, float]]) -> str:
    return "".join(moved(use("sparkle"), x, y, scale=size) for x, y, size in spots)
