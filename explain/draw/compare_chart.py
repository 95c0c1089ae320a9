"""A chart of what each other reading is worth. It is for rule authors, so it is in English."""

from base64 import b64encode

from explain.document.blocks import Drawing, Palette
from explain.draw.svg import boxed, drawn, label, lettering, short, stack, standalone, text_width
from explain.draw.theme import GOLD, INK, LINE, MUTED
from explain.resources import TEMPLATES
from verify.engines.sampling.compare import Comparison
from verify.engines.sampling.estimates import CONFIDENCE, Estimate

_SIZE = 14
_PLOT, _LABELS, _COLUMN = 400, 70, 150
_TOP, _ROW, _BAR = 46, 52, 16


def chart(palette: Palette, title: str, found: Comparison) -> Drawing:
    """Two bars for each reading, and beside them the change in seat 1's chance and in length."""
    colours = {"comes up": GOLD, "changes who wins": palette.accent}
    left = max(text_width(str(choice), _SIZE, bold=True) for choice in found.effects) + 14
    columns = [left + _PLOT + _LABELS + _COLUMN * place for place in (0.6, 1.7)]
    bottom = _TOP + _ROW * len(found.effects)
    body = _legend(colours, left) + _grid(left, bottom)
    headers = ("Seat 1's chance\npercentage points", f"Length\n{found.length_unit} a game")
    for x, header in zip(columns, headers, strict=True):
        name, unit = header.split("\n")
        body += lettering(name, x, 14, _SIZE, bold=True) + lettering(unit, x, 32, 12, colour=MUTED)
    for place, (choice, effect) in enumerate(found.effects.items()):
        y = _TOP + _ROW * (place + 0.5)
        body += lettering(str(choice), left - 12, y, _SIZE, bold=True, anchor="end")
        body += _bar(effect.comes_up, left, y - _BAR / 2 - 1, colours["comes up"])
        if effect.unused:
            note = "not measured: the sampled players never use this freedom"
            body += lettering(note, left + 4, y + _BAR / 2 + 1, 13, colour=MUTED, anchor="start")
            continue
        body += _bar(effect.changes_winner, left, y + _BAR / 2 + 1, colours["changes who wins"])
        changes = (_change(effect.seats[0], 100), _change(effect.length))
        for x, text in zip(columns, changes, strict=True):
            body += lettering(text, x, y, _SIZE)
    notes = [
        f"A sample of {found.games:,} games, each played under both readings with the same cards. "
        f"Whiskers and ± are {CONFIDENCE * 100:.0f} % intervals.",
        found.strategy,
        *(f"{choice} cannot come up: {why}." for choice, why in found.cannot_come_up.items()),
    ]
    whole = stack(
        label(title, 20, bold=True, colour=palette.deep),
        drawn(body, columns[-1] + _COLUMN / 2, bottom + 32),
        *(label(note, 12, colour=MUTED) for note in notes),
        gap=6,
        align="left",
    )
    return boxed(whole, padding=20)


def as_file(drawing: Drawing) -> str:
    """With its fonts inside, since no page around it brings them."""
    faces = ""
    for weight, name in ((400, "Regular"), (800, "ExtraBold")):
        font = b64encode((TEMPLATES / "fonts" / f"Nunito-{name}.woff2").read_bytes()).decode()
        source = f"url(data:font/woff2;base64,{font})"
        faces += f"@font-face{{font-family:Nunito;font-weight:{weight};src:{source}}}"
    return standalone(drawing).replace("<defs>", f"<defs><style>{faces}</style>", 1) + "\n"


def _legend(colours: dict[str, str], x: float) -> str:
    body = ""
    for name, colour in colours.items():
        body += f'<rect x="{short(x)}" y="16" width="14" height="14" rx="2" fill="{colour}"/>'
        body += lettering(name, x + 20, 23, _SIZE, anchor="start")
        x += text_width(name, _SIZE) + 44
    return body


def _grid(left: float, bottom: float) -> str:
    body = ""
    for percent in range(0, 101, 25):
        x = left + _PLOT * percent / 100
        body += f'<path d="M{short(x)} {_TOP}V{short(bottom)}" stroke="{LINE}"/>'
        text = f"{percent} %{' of games' if percent == 100 else ''}"
        body += lettering(text, x, bottom + 12, 12, colour=MUTED)
    return body


def _bar(share: Estimate, left: float, y: float, colour: str) -> str:
    low, high = (short(left + _PLOT * end) for end in (share.low, share.high))
    top = short(y - 4)
    return (
        f'<rect x="{short(left)}" y="{short(y - _BAR / 2)}" width="{short(_PLOT * share.value)}" '
        f'height="{_BAR}" fill="{colour}"/>'
        f'<path d="M{low} {top}v8m0 -4H{high}m0 -4v8" fill="none" stroke="{INK}" '
        'stroke-width="1.5"/>'
    ) + lettering(f"{share.value * 100:.1f} %", float(high) + 6, y, 13, anchor="start")


def _change(change: Estimate, scale: int = 1) -> str:
    reach = max(change.high - change.value, change.value - change.low) * scale
    return f"{change.value * scale:+z.1f} ± {max(reach, 0.1):.1f}".replace("-", "\N{MINUS SIGN}")
