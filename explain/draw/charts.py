"""A bar chart."""

from collections.abc import Sequence
from html import escape

from explain.document.blocks import Drawing
from explain.draw.svg import drawn, label, lettering, short, stack, text_width
from explain.draw.theme import MUTED, PURPLE

_SIZE = 15
_PLOT_HEIGHT = 170
_TOP = 24
_BASE = _TOP + _PLOT_HEIGHT


def bars(
    values: Sequence[tuple[str, float, str]],
    x_title: str,
    y_title: str,
    colour: str = PURPLE.accent,
    width: float = 420,
) -> Drawing:
    """Each value is a name, a height from zero up, and the words to write over the bar."""
    if not values or any(height < 0 for _, height, _ in values):
        raise ValueError("A bar chart needs at least one value, and none below zero.")
    widest = max(max(text_width(n, _SIZE), text_width(t, _SIZE, True)) for n, _, t in values)
    slot = max(width / len(values), widest + 6)
    thickness, tallest = min(slot * 0.68, 64), max(height for _, height, _ in values) or 1
    body = ""
    for place, (name, height, text) in enumerate(values):
        x, rise = slot * (place + 0.5), _PLOT_HEIGHT * height / tallest
        body += (
            f'<rect x="{short(x - thickness / 2)}" y="{short(_BASE - rise)}" '
            f'width="{short(thickness)}" height="{short(rise)}" rx="3" fill="{escape(colour)}"/>'
            + lettering(text, x, _BASE - rise - 12, _SIZE, bold=True)
            + lettering(name, x, _BASE + 15, _SIZE)
        )
    body += (
        f'<path d="M1 {_BASE}L{short(slot * len(values) - 1)} {_BASE}" fill="none" '
        f'stroke="{MUTED}" stroke-width="1.5" stroke-linecap="round" stroke-linejoin="round"/>'
    )
    return _titled(drawn(body, slot * len(values), _BASE + 26), x_title, y_title)


def _titled(plot: Drawing, x_title: str, y_title: str) -> Drawing:
    """The y title lies flat over its axis, where it is easier to read than on end."""
    over, under = (label(title, _SIZE, bold=True, colour=MUTED) for title in (y_title, x_title))
    return stack(over, stack(plot, under, gap=0), gap=4, align="left")
