"""The shared shapes, by name: those in templates/art, and the face of each card."""

import re
from functools import cache

from explain.draw import outlines
from explain.draw.theme import CARD_RED, INK
from explain.resources import TEMPLATES

PREFIX = "s-"
"""Keeps the shapes' ids apart from a page's own."""

_LEFT, _MIDDLE, _RIGHT = 26, 36, 46
_CORNERS = [(x, y) for x in (_LEFT, _RIGHT) for y in (30, 72)]
_SIX = [*_CORNERS, (_LEFT, 51), (_RIGHT, 51)]
_EIGHT = [(x, y) for x in (_LEFT, _RIGHT) for y in (29, 43.7, 58.3, 73)]
_PIPS: dict[str, list[tuple[float, float]]] = {
    "2": [(_MIDDLE, 35), (_MIDDLE, 67)],
    "3": [(_MIDDLE, 33), (_MIDDLE, 51), (_MIDDLE, 69)],
    "4": [*_CORNERS],
    "5": [*_CORNERS, (_MIDDLE, 51)],
    "6": [*_SIX],
    "7": [*_SIX, (_MIDDLE, 40.5)],
    "8": [*_SIX, (_MIDDLE, 40.5), (_MIDDLE, 61.5)],
    "9": [*_EIGHT, (_MIDDLE, 51)],
    "10": [*_EIGHT, (_MIDDLE, 36.3), (_MIDDLE, 65.7)],
}
_PORTRAITS = {"J": "jack", "Kn": "jack", "Q": "queen", "D": "queen", "K": "king"}
_RED_SUITS = ("hearts", "diamonds")
_BLUE_ROBE = "#27406e"


def referred_to(markup: str) -> frozenset[str]:
    return frozenset(re.findall(r'href="#([^"]+)"', markup))


@cache
def shape(name: str) -> str:
    """The element that defines `name`. A card is named like `s-card-hearts-Q`."""
    if name.startswith(outlines.PREFIX):
        return outlines.in_outline(shape(PREFIX + name.removeprefix(outlines.PREFIX)))
    kind, *details = name.removeprefix(PREFIX).split("-")
    if kind == "card":
        return f'<g id="{name}">{_joker() if details == ["joker"] else _face(*details)}</g>'
    return _drawn()[name]


@cache
def _drawn() -> dict[str, str]:
    """In an art file, each shape starts a line, and any further lines of it are indented."""
    found = {}
    for path in sorted((TEMPLATES / "art").glob("*.svg")):
        for line in re.sub(r"\n +", "", path.read_text(encoding="utf-8")).splitlines():
            if start := re.match(r'<g id="([^"]+)">', line):
                found[start[1]] = line
    return found


def _pip(suit: str, x: float, y: float, size: float) -> str:
    """Pips below the middle are upside down, as on any card."""
    upright = -size if y > 51 else size
    return f'<use href="#s-{suit}" transform="matrix({size} 0 0 {upright} {x} {y})"/>'


def _letters(text: str) -> str:
    fit = 'x="14" font-size="19" letter-spacing="-1.5"' if len(text) > 1 else 'x="12"'
    return f'<text {fit} y="20.5">{text}</text>'


def _printed(colour: str, markup: str) -> str:
    return (
        f'<use href="#s-blank"/><g fill="{colour}" font-family="Nunito" font-weight="800" '
        f'font-size="22" text-anchor="middle">{markup}</g>'
    )


def _face(suit: str, text: str) -> str:
    colour = CARD_RED if suit in _RED_SUITS else INK
    index = _letters(text) + _pip(suit, 10.5, 30, 0.5)
    if text in _PORTRAITS:
        robe = CARD_RED if suit in _RED_SUITS else _BLUE_ROBE
        portrait = f'<use href="#s-{_PORTRAITS[text]}" x="42" y="52" color="{robe}"/>'
        return _printed(colour, f'<use href="#s-arch"/>{portrait}{index}')
    if text in _PIPS:
        size = 0.76 if int(text) <= 3 else 0.66 if int(text) <= 6 else 0.56
        pips = "".join(_pip(suit, x, y, size) for x, y in _PIPS[text])
        middle = f'<use href="#s-pip-panel"/>{pips}'
    else:
        middle = _pip(suit, _MIDDLE, 51, 1.6)
    # The second index is upright too: upside down, a 6 reads as a 9.
    second = f'<g transform="translate({44.5 if len(text) > 1 else 48} 76)">{_letters(text)}</g>'
    return _printed(colour, middle + index + second)


def _joker() -> str:
    letters = "".join(
        f'<text x="9.5" y="{32 + 10 * place}" font-size="11">{letter}</text>'
        for place, letter in enumerate("JOKER")
    )
    portrait = '<use href="#s-arch"/><use href="#s-joker" x="42" y="52"/>'
    return _printed("#5b3e96", portrait + _pip("star", 12, 12.5, 0.8) + letters)
