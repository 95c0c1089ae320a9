"""The practice pages, as their tests load, read and press them."""

import json
import re
from functools import cache

import pytest

from explain.delkonge.table import page as delkonge
from explain.kongens_gull.table import page as kongens_gull

delkonge_page, gull_page = cache(delkonge.render), cache(kongens_gull.render)

PHONES = ({"width": 360, "height": 640}, {"width": 740, "height": 360})
UNFILLED = re.compile(r"undefined|null|NaN|false|[{}`*]")
BETWEEN_PRESSES_MS, A_ROUND_MS = 500, 60_000

# Defines `offScreen`, which names the shown elements that are not wholly on the screen.
OFF_SCREEN = """() => { window.offScreen = (selector) => [...document.querySelectorAll(selector)]
  .filter((one) => {
    const {top, bottom, left, right} = one.getBoundingClientRect();
    const scroller = one.parentElement.closest("#events")?.getBoundingClientRect();
    const [least, most] = [scroller?.top ?? 0, Math.min(scroller?.bottom ?? Infinity, innerHeight)];
    return bottom > top && (top < least - 1 || bottom > most + 1 || left < 0 || right > innerWidth);
  }).map((one) => `${one.id || one.className}: ${one.textContent.slice(0, 40)}`);
}"""


def data_of(page):
    return json.loads(re.search('id="table-data">(.*?)</script>', page)[1])


class Player:
    """Sits at a table with a finger and a keyboard. Time passes only when the player lets it."""

    def __init__(self, visit, html, width=768):
        self.seen = visit(html, width=width, touch=True, reduced_motion="reduce")
        self.page = self.seen.page
        self.page.clock.install(time=0)
        self.page.clock.pause_at(3600)

    def wait(self, milliseconds=A_ROUND_MS):
        self.page.clock.run_for(milliseconds)

    def tap(self, selector):
        self.wait(BETWEEN_PRESSES_MS)
        self.page.tap(selector)

    def double_tap(self, selector):
        """Returns the id of the button that lay under the second tap."""
        self.wait(BETWEEN_PRESSES_MS)
        target = self.page.locator(selector)
        target.scroll_into_view_if_needed()
        box = target.bounding_box()
        spot = [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]
        self.page.touchscreen.tap(*spot)
        self.wait(200)
        under = "([x, y]) => document.elementFromPoint(x, y).closest('button')?.id"
        second = self.page.evaluate(under, spot)
        self.page.touchscreen.tap(*spot)
        return second

    def press(self, key):
        self.wait(BETWEEN_PRESSES_MS)
        self.page.keyboard.press(key)

    def press_until(self, key, control):
        for _ in range(30):
            if self.focused == str(control):
                return
            self.page.keyboard.press(key)
        pytest.fail(f"{key} does not reach {control}.")

    @property
    def focused(self):
        return self.page.evaluate(
            "(({id, name, dataset, textContent}) => id || name || dataset.rank || textContent)"
            "(document.activeElement)"
        )

    def read(self, selector):
        return self.page.text_content(selector)

    def check_the_screen(self):
        """At the width of a small phone, a tablet on end and a laptop."""
        size = self.page.viewport_size
        for width in (320, 768, 1280):
            self.seen.resize(width)
            assert self.seen.overflowing() == []
        self.page.set_viewport_size(size)

    def check_with_axe(self):
        """axe needs a running clock, so call this only while the page waits for the pupil."""
        self.page.clock.resume()
        assert self.seen.violations() == []
        self.page.clock.pause_at(self.page.evaluate("Date.now()") / 1000 + 60)

    def leave(self):
        assert self.seen.errors == self.seen.requests == []
