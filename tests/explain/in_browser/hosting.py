"""A plain static web host, and a visit to the studio that it serves."""

import threading
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from tests.explain.browser import AXE, OVERFLOWING

SUBFOLDER = "skole/matte"
_SETTLED = """() => document.getElementById("screen").contentDocument
  ?.getElementById("paper")?.getAttribute("aria-busy") === "false" """
# Everything that a page can keep, but for the release's own files.
_STORED = """async () => {
  const kept = [JSON.stringify([localStorage, sessionStorage, history.state]), document.cookie];
  kept.push(...(await indexedDB.databases()).map(({ name }) => `database ${name}`));
  for (const name of await caches.keys()) {
    const cache = await caches.open(name);
    for (const { url } of await cache.keys())
      kept.push(url, url.includes("/files/") ? "" : await (await cache.match(url)).text());
  }
  return kept.join(" ");
}"""


class _Handler(SimpleHTTPRequestHandler):
    def parse_request(self):
        understood = super().parse_request()
        self.server.asked.append(self.requestline)
        # A host that is down closes the connection with no answer.
        self.close_connection = True
        return understood and self.server.up

    def handle(self):
        # A tab may be closed in the middle of a download.
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, *arguments):
        pass


@contextmanager
def hosting(folder):
    """The host has its `url`, each line that it was `asked`, and `up`, which a test may unset."""
    handler = partial(_Handler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as host:
        host.url, host.asked, host.up = f"http://127.0.0.1:{host.server_port}/", [], True
        host.studio = f"{host.url}{SUBFOLDER}/studio/"
        threading.Thread(target=host.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()


class Tab:
    """`page` is the browser's own page, and `screen` finds things in the studio's screen."""

    def __init__(self, page):
        self.page, self.screen = page, page.frame_locator("iframe#screen").locator
        self.errors, self.addresses = [], []
        page.on("console", lambda said: said.type == "error" and self.errors.append(said.text))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("framenavigated", lambda frame: self.addresses.append(frame.url))

    @property
    def frame(self):
        return self.page.locator("iframe#screen").element_handle().content_frame()

    def go(self, address):
        """As when an address is pasted over the last one, which leaves Python running."""
        with self.new_screen():
            self.page.evaluate("(address) => (location.hash = address)", address)

    @contextmanager
    def new_screen(self):
        self.page.evaluate("document.getElementById('screen').dataset.old = 'yes'")
        yield
        self.page.wait_for_selector("iframe#screen:not([data-old])")

    def sheet(self):
        """The text of the preview, once it is made."""
        self.page.wait_for_function(_SETTLED, polling=50)
        return self.frame.evaluate(
            "document.getElementById('preview').contentDocument.body.innerText"
        )

    def download(self, selector):
        """The name and the content of the file that a click gives."""
        with self.page.expect_download() as coming:
            self.screen(selector).dispatch_event("click")
        return coming.value.suggested_filename, Path(coming.value.path()).read_bytes()

    def wait_until_it_says(self, words):
        self.page.locator("#said", has_text=words).wait_for()

    def stored(self):
        return self.page.evaluate(_STORED)

    def violations(self):
        """By axe, in the page and the screen together. The preview runs no script, not even axe."""
        frames = [self.page.main_frame, *self.page.main_frame.child_frames]
        for frame in frames:
            if not frame.evaluate("'axe' in window"):
                frame.evaluate(AXE.read_text(encoding="utf-8"))
        found = self.page.evaluate(
            """axe.run({exclude: [["#screen", "#preview"]]}, {preload: false,
            resultTypes: ["violations"]}).then((result) => result.violations)"""
        )
        return [(rule["id"], node["html"][:120]) for rule in found for node in rule["nodes"]]

    def overflowing(self):
        frames = [self.page.main_frame, *self.page.main_frame.child_frames]
        return [found for frame in frames for found in frame.evaluate(OVERFLOWING)]
