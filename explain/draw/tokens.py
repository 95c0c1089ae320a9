"""Gold, and the people who want it."""

from typing import Literal

from explain.document.blocks import Drawing
from explain.draw.svg import drawn, lettering, moved, place, short, text_width, use
from explain.draw.theme import GOLD, GOLD_DARK, GOLD_TINT, INK, MUTED, NO, YES
from explain.language.norsk import number

ThiefState = Literal["inside", "out", "caught"]

MOST_COUNTABLE = 20

_COIN_STEP = 21
_COINS_A_ROW = 5
_SEAT_COLOURS = ("#d1495b", "#2f7fc1", "#2a9d8f", "#e98a2b", "#8461c4", "#6f9a37", "#d670ad")
_HAIRSTYLES = 4


def gold(amount: int) -> Drawing:
    """Tokens in rows of five, or a labelled heap when there are too many to count."""
    if amount < 0:
        raise ValueError(f"An amount of gold cannot be negative: {amount}.")
    if amount == 0:
        ring = f'<circle cx="10.5" cy="10.5" r="9.4" fill="none" stroke="{MUTED}" '
        nought = lettering("0", 10.5, 10.5, 13, bold=True, colour=MUTED)
        return drawn(f'{ring}stroke-dasharray="3 2.9"/>{nought}', _COIN_STEP, _COIN_STEP)
    if amount > MOST_COUNTABLE:
        return _tagged(drawn(use("heap"), 80, 54), amount, y=42)
    spots = [divmod(coin, _COINS_A_ROW) for coin in range(amount)]
    body = "".join(use("coin", (x + 0.5) * _COIN_STEP, (y + 0.5) * _COIN_STEP) for y, x in spots)
    return drawn(body, min(amount, _COINS_A_ROW) * _COIN_STEP, (spots[-1][0] + 1) * _COIN_STEP)


def chest(amount: int | None = None) -> Drawing:
    box = drawn(use("chest"), 88, 79)
    return box if amount is None else _tagged(box, amount, y=53)


def sack(amount: int | None = None) -> Drawing:
    """Where a thief keeps the gold that is safe."""
    bag = drawn(use("loot"), 88, 79)
    return bag if amount is None else _tagged(bag, amount, y=53)


def thief(seat: int, state: ThiefState = "inside") -> Drawing:
    """`seat` is the number on the shirt. One who is out has a sack; one caught is behind bars."""
    figure = use(f"thief-{state}", 30, 27, colour=_seat_colour(seat))
    return drawn(figure + _seat_number(seat, 30, 56), 60, 68)


def player(seat: int, active: bool = False, out: bool = False) -> Drawing:
    """`seat` is the number on the shirt. The one to move has a halo; one who is out is pale."""
    halo = f'<circle cx="30" cy="33" r="28.5" fill="{GOLD}" stroke="{GOLD_DARK}"/>'
    hair = use(f"hair-{(seat - 1) % _HAIRSTYLES}", 30, 27)
    figure = use("player", 30, 27, colour=_seat_colour(seat)) + hair
    if out:
        figure = f'<g opacity=".35">{figure}</g>'
    return drawn((halo if active else "") + figure + _seat_number(seat, 30, 56), 60, 68)


def thumb(up: bool) -> Drawing:
    flip = "" if up else ' transform="matrix(1 0 0 -1 0 42)"'
    return drawn(f"<g{flip}>{use('thumb', 21, 22.5, colour=YES if up else NO)}</g>", 42, 42)


def _seat_colour(seat: int) -> str:
    return _SEAT_COLOURS[(seat - 1) % len(_SEAT_COLOURS)]


def _seat_number(seat: int, x: float, y: float) -> str:
    disc = f'<circle r="11" fill="#fff" stroke="{INK}" stroke-width="1.3"/>'
    return moved(disc + lettering(str(seat), 0, 0, 17 if seat < 10 else 14, bold=True), x, y)


def _tagged(drawing: Drawing, amount: int, y: float) -> Drawing:
    text = number(amount)
    width = text_width(text, 18, bold=True) + 18
    plate = (
        f'<rect x="1" y="1" width="{short(width - 2)}" height="24" rx="12" '
        f'fill="{GOLD_TINT}" stroke="{GOLD_DARK}" stroke-width="1.5"/>'
    )
    tag = drawn(plate + lettering(text, width / 2, 13, 18, bold=True), width, 26)
    return place([(drawing, 0, 0), (tag, (drawing.width - width) / 2, y)])
