"""A tagged PDF, set by Typst. Content reaches the templates as JSON, so no text is markup."""

import json
from collections.abc import Mapping
from dataclasses import is_dataclass
from typing import Literal

from explain.document.blocks import Booklet, Drawing, Palette
from explain.draw import svg, theme
from explain.language.texts import Texts
from explain.render.typst_library import typst
from explain.resources import TEMPLATES

Fonts = Literal["bundled", "embedded", "system"]
"""Which fonts may be used: Nunito alone, also Typst's own, or also the machine's."""

_REMEMBERED = 10


def render_booklet(booklet: Booklet) -> bytes:
    texts = Texts(booklet.language, "page")
    return typeset(
        "booklet",
        booklet.palette,
        {
            "booklet": booklet,
            "title": texts.plain("title", game=booklet.title),
            "kicker": texts.plain("rules"),
        },
    )


def typeset(
    template: str, palette: Palette, content: Mapping[str, object], fonts: Fonts = "bundled"
) -> bytes:
    """Compiles `templates/typst/TEMPLATE.typ`. Typst refuses anything that breaks PDF/UA-1."""
    colours = {name.lower(): value for name, value in vars(theme).items() if _is_colour(value)}
    return typst.compile(
        TEMPLATES / "typst" / f"{template}.typ",
        font_paths=typst.Fonts(
            include_system_fonts=fonts == "system",
            include_embedded_fonts=fonts != "bundled",
            font_paths=[TEMPLATES / "fonts"],
        ),
        ignore_system_fonts=fonts != "system",
        sys_inputs={
            "content": json.dumps(content, default=_as_data),
            "colours": json.dumps(colours | palette._asdict()),
        },
        pdf_standards="ua-1",
    )


def forget() -> None:
    """Frees what Typst has laid out. It keeps that until ten more documents have been set."""
    fonts = typst.Fonts(include_system_fonts=False, include_embedded_fonts=False)
    for _ in range(_REMEMBERED + 1):
        typst.compile(b"", font_paths=fonts, ignore_system_fonts=True)


def _is_colour(value: object) -> bool:
    return isinstance(value, str) and value.startswith("#")


def _as_data(part: object) -> Mapping[str, object]:
    if isinstance(part, Drawing):
        return {"svg": svg.standalone(part), "width": part.width, "height": part.height}
    if is_dataclass(part):
        return {"type": type(part).__name__, **vars(part)}
    if isinstance(part, Mapping):
        return dict(part)
    raise TypeError(f"A document cannot hold a {type(part).__name__}.")
