"""The page with the licences of all that the studio's folder hands to a browser."""

import json
import re
from collections.abc import Iterator, Mapping
from io import BytesIO
from zipfile import ZipFile

from explain.draw import theme
from explain.in_browser.runtimes import PYODIDE, PYTHON, WHEELS, Pin
from explain.language.norsk import Language
from explain.language.texts import Texts
from explain.render.html import render_page
from explain.resources import TEMPLATES

_IN_A_WHEEL = re.compile(r"\.dist-info/(licenses/.+|LICEN[CS]E.*)")


def render(language: Language, fetched: Mapping[Pin, bytes]) -> bytes:
    notices = {
        f"Pyodide {PYODIDE.version}": _kept("pyodide"),
        f"Python {PYTHON}": _kept("python"),
        "Emscripten": _kept("emscripten"),
        "Nunito": (TEMPLATES / "fonts" / "OFL.txt").read_text(encoding="utf-8"),
    }
    for pin in WHEELS:
        found = "\n\n".join(_in_wheel(fetched[pin]))
        notices[f"{pin.name} {pin.version}"] = found or _kept(pin.name)
    notices["typst-assets"] = _kept("typst_assets")
    text = Texts(language, "in_browser.licences").plain
    return render_page(
        "in_browser/licences.html", (), language, theme.DEFAULT, notices=notices, text=text
    ).encode()


def _kept(name: str) -> str:
    """We keep the licences that the packages themselves come without."""
    return (TEMPLATES / "licences" / f"{name}.txt").read_text(encoding="utf-8")


def _in_wheel(wheel: bytes) -> Iterator[str]:
    """Its licence files, and from its bill of materials the libraries that are compiled into it."""
    with ZipFile(BytesIO(wheel)) as files:
        for name in files.namelist():
            if _IN_A_WHEEL.search(name):
                yield files.read(name).decode()
            elif name.endswith(".cyclonedx.json"):
                parts = json.loads(files.read(name))["components"]
                yield "\n".join(
                    f"{part['name']} {part['version']}: {licence['expression']}"
                    for part in parts
                    for licence in part["licenses"]
                )
