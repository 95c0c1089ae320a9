"""Drawings as PNG, for the formats whose readers cannot be trusted with SVG."""

import json
from collections.abc import Iterable

from explain.document.blocks import Drawing
from explain.draw import svg
from explain.render.typst_library import typst
from explain.resources import TEMPLATES
from verify import budget

_PAGE_FOR_EACH = b"""
#set page(width: auto, height: auto, margin: 0pt, fill: white)
#for (svg, width) in json(bytes(sys.inputs.drawings)) {
  page(image(bytes(svg), format: "svg", width: width * 1pt))
}
"""
_POINTS_PER_INCH = 72
_BATCH = 100


def as_png(drawings: Iterable[Drawing], pixels_per_unit: float) -> dict[Drawing, bytes]:
    """Renders each different drawing once, on a white ground."""
    different = list(dict.fromkeys(drawings))
    fonts = typst.Fonts(
        include_system_fonts=False, include_embedded_fonts=False, font_paths=[TEMPLATES / "fonts"]
    )
    images: dict[Drawing, bytes] = {}
    for start in range(0, len(different), _BATCH):
        budget.checkpoint(f"{start} of {len(different)} pictures")
        batch = different[start : start + _BATCH]
        sources = [(svg.standalone(drawing), max(drawing.width, 1)) for drawing in batch]
        pages = typst.compile(
            _PAGE_FOR_EACH,
            font_paths=fonts,
            ignore_system_fonts=True,
            format="png",
            ppi=_POINTS_PER_INCH * pixels_per_unit,
            sys_inputs={"drawings": json.dumps(sources)},
        )
        images.update(zip(batch, pages if isinstance(pages, list) else [pages], strict=True))
    return images
