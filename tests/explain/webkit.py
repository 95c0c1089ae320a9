"""WebKit, the iPad's engine, for page tests. It is WebKitGTK, driven by Selenium under Xvfb.

The fixture `webkit` in conftest.py gives a `WebKit`.
"""

import os
import subprocess
from contextlib import contextmanager

from tests.explain.browser import OVERFLOWING, tool

_PATIENCE_S = 180

# WebDriver has no console to read, so errors are gathered in the page once it has loaded.
_GATHER_ERRORS = """() => {
  window.errorsSeen = [];
  addEventListener("error", (event) => errorsSeen.push(event.message));
  addEventListener("unhandledrejection", (event) => errorsSeen.push(String(event.reason)));
  addEventListener("securitypolicyviolation", (event) => errorsSeen.push(event.violatedDirective));
}"""


class WebKit:
    """Elements are named by CSS selectors. `driver` is Selenium's own, for all else."""

    def __init__(self, driver, folder):
        self.driver, self._folder = driver, folder

    def open(self, html):
        """Opens a page's HTML from a file, as a reader would."""
        path = self._folder / f"page-{len(list(self._folder.iterdir()))}.html"
        path.write_text(html, encoding="utf-8")
        self.goto(path.as_uri())

    def goto(self, url):
        self.driver.get(url)
        self.evaluate(_GATHER_ERRORS)

    def reload(self):
        self.driver.refresh()
        self.evaluate(_GATHER_ERRORS)

    def evaluate(self, function, argument=None):
        """Calls a JavaScript function, such as `(n) => n + 1`, in the page."""
        return self.driver.execute_script(f"return ({function})(arguments[0])", argument)

    def wait_for(self, function, argument=None):
        """Until the JavaScript function gives something true."""
        return self._wait(lambda: self.evaluate(function, argument))

    def find(self, selector):
        """Waits for the first match that is shown."""

        def shown():
            found = self.driver.find_elements("css selector", selector)
            return next((element for element in found if element.is_displayed()), None)

        return self._wait(shown)

    def click(self, selector):
        self.find(selector).click()

    def fill(self, selector, text):
        from selenium.webdriver import Keys

        field = self.find(selector)
        field.clear()
        # WebKit's driver drops a line break unless it is sent as a key.
        field.send_keys(text.replace("\n", Keys.RETURN))

    def text(self, selector):
        return self.find(selector).get_property("innerText")

    def resize(self, width, height=800):
        """Of the page itself, without the browser's bars. The window is never under 450 px wide."""
        self.driver.set_window_size(width, height)
        self.wait_for("(width) => innerWidth === width", width)
        self.driver.set_window_size(width, 2 * height - self.evaluate("() => innerHeight"))
        self.wait_for("(height) => innerHeight === height", height)

    def overflowing(self):
        return self.evaluate(OVERFLOWING)

    @property
    def errors(self):
        """Since the last `open`, `goto` or `reload` finished loading."""
        return self.evaluate("() => errorsSeen")

    def _wait(self, condition):
        from selenium.common import StaleElementReferenceException
        from selenium.webdriver.support.wait import WebDriverWait

        waiting = WebDriverWait(self.driver, _PATIENCE_S, 0.05, [StaleElementReferenceException])
        return waiting.until(lambda _: condition())


@contextmanager
def started(folder):
    from selenium import webdriver

    # With -displayfd, Xvfb picks a free display and prints its number when it is ready.
    command = [tool("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1200x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            environment = os.environ | {
                "DISPLAY": f":{screen.stdout.readline().strip()}",
                "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
            }
            service = webdriver.WebKitGTKService(tool("WebKitWebDriver"), env=environment)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield WebKit(driver, folder)
        finally:
            screen.terminate()
