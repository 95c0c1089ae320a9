"""Documents as self-contained web pages."""

import base64
import hashlib
from collections.abc import Iterable
from functools import cache
from urllib.parse import quote

import jinja2
from markupsafe import Markup

from explain.document.blocks import Booklet, Drawing, Palette, as_plain, walk
from explain.draw import svg, theme
from explain.language.norsk import Language
from explain.language.texts import Texts
from explain.resources import TEMPLATES

_FONTS = {400: "Nunito-Regular", 700: "Nunito-Bold", 800: "Nunito-ExtraBold"}


def render_booklet(booklet: Booklet) -> str:
    return render_page(
        "booklet/booklet.html",
        booklet,
        booklet.language,
        booklet.palette,
        scripts=("booklet/stepper.js", "booklet/contents.js"),
    )


def render_page(
    template: str,
    document: object,
    language: Language,
    palette: Palette,
    scripts: Iterable[str] = (),
    **values: object,
) -> str:
    """`template` extends `page.html`. Every drawing that it shows must be within `document`."""
    drawings = [part for part in walk(document) if isinstance(part, Drawing)]
    symbols = frozenset[str]().union(*(drawing.symbols for drawing in drawings))
    script = script_of(scripts)
    page = _environment().get_template(template)
    return page.render(
        document=document,
        language=language,
        palette=palette,
        say=Texts(language, "page").plain,
        sprite=Markup(svg.definitions(symbols)),
        script=Markup(script),
        script_hash=script_hash(script),
        **values,
    )


def render_fragment(template: str, **values: object) -> str:
    """A piece of a page, from a template that does not extend `page.html`."""
    return _environment().get_template(template).render(values)


def script_of(files: Iterable[str]) -> str:
    return "".join((TEMPLATES / "html" / name).read_text(encoding="utf-8") for name in files)


def script_hash(script: str) -> str:
    """By which a page's content security policy lets this script run, and no other."""
    return _base64(hashlib.sha256(script.encode()).digest())


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES / "html"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {
        "kind": lambda block: type(block).__name__,
        "plain": as_plain,
        "units": lambda length: f"{round(length, 2):g}",
        "css_string": _css_string,
        "svg_url": lambda source: f"data:image/svg+xml,{quote(str(source).strip())}",
    }
    fonts = TEMPLATES / "fonts"
    environment.globals |= {
        "theme": theme,
        "fonts": {w: _base64((fonts / f"{name}.woff2").read_bytes()) for w, name in _FONTS.items()},
    }
    return environment


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode("ascii")


def _css_string(text: str) -> Markup:
    """HTML's escapes mean nothing inside a style element."""
    escaped = "".join(c if c.isalnum() or c == " " else f"\\{ord(c):06x} " for c in text)
    return Markup(f'"{escaped}"')
