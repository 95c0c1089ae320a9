"""A link as a QR code."""

from itertools import groupby

from explain.document.blocks import Drawing
from explain.draw.theme import INK

LONGEST_LINK = 2953
"""In characters: what the largest QR code holds."""

_MODULE = 4
_QUIET_ZONE = 4
"""The white modules on each side that the standard asks for."""


def qr_code(link: str) -> Drawing:
    import segno  # Few sheets have a link.

    rows = list(segno.make_qr(link, error="L").matrix_iter(border=_QUIET_ZONE))
    path = ""
    for y, row in enumerate(rows):
        x = 0
        for is_dark, run in groupby(row):
            width = len(list(run)) * _MODULE
            path += f"M{x} {y * _MODULE}h{width}v{_MODULE}h-{width}z" if is_dark else ""
            x += width
    side = len(rows) * _MODULE
    body = f'<rect width="{side}" height="{side}" fill="#fff"/><path d="{path}" fill="{INK}"/>'
    return Drawing(body, side, side)
