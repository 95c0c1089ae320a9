"""Real Chromium for page tests. The fixture `visit` in conftest.py opens a page in it."""

import os
import re
import shutil
import subprocess
from dataclasses import dataclass, field
from typing import Any

import pytest

from tests import ROOT

AXE = ROOT / "build/node_modules/axe-core/axe.min.js"
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]

OVERFLOWING = """() => {
  const found = [];
  if (document.documentElement.scrollWidth > innerWidth) found.push("the page scrolls sideways");
  for (const element of document.querySelectorAll("body :not(svg *)")) {
    if (element.closest(".unseen, .skip, .art, .sprite")) continue;
    const box = element.getBoundingClientRect();
    // The drawn cards of Kongens gull are meant to lie over each other.
    const spills = element instanceof HTMLElement && !element.matches("#cards > li")
      && element.scrollWidth > element.clientWidth + 1;
    if (spills || box.left < -0.5 || box.right > innerWidth + 0.5)
      found.push(`${element.localName}.${element.classList}: ${element.textContent.slice(0, 60)}`);
  }
  return found;
}"""

# The marks are out of the flow, so that they move nothing.
_MARK_EDGES = """(selector) => [...document.querySelectorAll(selector)].map((element, at, all) => {
  const words = element.textContent.trim().slice(0, 60);
  element.style.position = "relative";
  for (const edge of ["top", "bottom"]) {
    const mark = (element.rows?.[0].cells[0] ?? element).appendChild(document.createElement("i"));
    mark.textContent = `@${edge}${at}@`;
    mark.style = `position: absolute; ${edge}: 4px; left: 40%; margin: 0; font: 2px/1 Nunito`;
  }
  return [[...element.classList, element.localName], words, all.indexOf(element.nextElementSibling)];
})"""  # noqa: E501


def tool(name):
    found = shutil.which(os.environ.get(name.upper(), name))
    if found is None:
        pytest.fail(f"This test needs {name}. Put it on PATH, or name it in {name.upper()}.")
    return found


@dataclass
class Placed:
    """Where an element came to lie in print. Pages count from 1."""

    names: list[str]
    """Its classes and its tag."""
    text: str
    first: int
    last: int
    next_starts: int | None


@dataclass
class Visit:
    page: Any
    requests: list[str] = field(default_factory=list)
    """What the page asked for beside itself. None of it is fetched."""
    errors: list[str] = field(default_factory=list)
    """Script errors, and whatever the page's own security policy refused."""

    @classmethod
    def of(cls, context, path):
        visit = cls(context.new_page())

        def intercept(route):
            if route.request.url == path.as_uri():
                return route.continue_()
            visit.requests.append(route.request.url)
            return route.abort()

        def log(message):
            if message.type == "error":
                visit.errors.append(message.text)

        context.route("**/*", intercept)
        visit.page.on("console", log)
        visit.page.on("pageerror", lambda error: visit.errors.append(str(error)))
        visit.page.goto(path.as_uri())
        visit.page.evaluate("document.fonts.ready")
        return visit

    def resize(self, width):
        self.page.set_viewport_size({"width": width, "height": 800})

    def violations(self):
        """By all of axe's default rules: WCAG 2.1 A and AA, and its best practices."""
        if not AXE.is_file():
            pytest.fail("This test needs axe-core. `make test-slow` installs it.")
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text(encoding="utf-8"))
        found = self.page.evaluate(
            "axe.run({preload: false, resultTypes: ['violations']}).then((r) => r.violations)"
        )
        return [(rule["id"], node["html"][:120]) for rule in found for node in rule["nodes"]]

    def overflowing(self):
        return self.page.evaluate(OVERFLOWING)

    def printed(self, selector):
        """Each page's text, and the place of every element that matches."""
        marked = self.page.evaluate(_MARK_EDGES, selector)
        pdf = self.page.pdf(prefer_css_page_size=True)
        command = [tool("pdftotext"), "-raw", "-", "-"]
        text = subprocess.run(command, input=pdf, capture_output=True, check=True).stdout.decode()
        pages = text.split("\f")[:-1]
        mark = re.compile(r"@(top|bottom)(\d+)@")
        page_of = {
            (edge, int(index)): number
            for number, page in enumerate(pages, 1)
            for edge, index in mark.findall(page)
        }
        places = [
            Placed(
                names, words, page_of["top", i], page_of["bottom", i], page_of.get(("top", after))
            )
            for i, (names, words, after) in enumerate(marked)
        ]
        return [mark.sub("", page) for page in pages], places
