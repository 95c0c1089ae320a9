"""The studio as tests meet it: through Flask's test client, or as the running command."""

import json
import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from html.parser import HTMLParser

FORM = {"year": "4", "count": "4", "variants": "1", "seed": "1"}
CLASS = "Navn;Nivå;Målform\nBjørn Ås;1;\nČáhci <b>Ødegård;3;nynorsk\nKari;;\n"
# Far more work than any test waits for.
ENDLESS = FORM | {"year": "9", "level": "3", "count": "12", "variants": "1000", "sheet": "1000"}


class Page(HTMLParser):
    """A screen's links, its messages by id, and its fields as a browser would send them."""

    def __init__(self, html):
        super().__init__()
        self.links, self.fields, self.texts = [], {}, {}
        self._within = self._select = None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        name = given.get("name")
        self._within = given.get("id")
        if tag == "a":
            self.links.append(given["href"])
        elif tag == "select":
            self._select = name
        elif tag == "option" and ("selected" in given or self._select not in self.fields):
            self.fields[self._select] = given["value"]
        elif name and name.startswith("note-"):
            self.fields.setdefault(name, []).append(given["value"])
        elif given.get("type") == "checkbox":
            if "checked" in given:
                self.fields.setdefault(name, []).append(given["value"])
        elif tag == "input" and "value" in given:
            self.fields[name] = given["value"]

    def handle_endtag(self, tag):
        self._within = None

    def handle_data(self, data):
        if self._within == "pupils":
            self.fields["pupils"] = data.removeprefix("\n")
        elif self._within:
            self.texts[self._within] = data


@dataclass
class Running:
    process: subprocess.Popen
    url: str

    def stop(self):
        """Ctrl-C. Gives all that it has printed since the address."""
        self.process.send_signal(signal.SIGINT)
        return "".join(self.process.communicate(timeout=120))


@contextmanager
def running(folder, *options):
    """`explain studio`, with `folder` as its home and its place for temporary files."""
    command = [sys.executable, "-m", "explain", "studio", "--no-browser", "--json"]
    with subprocess.Popen(
        [*command, "--port", "0", *options],
        cwd=folder,
        env=os.environ | {"HOME": str(folder), "TMPDIR": str(folder)},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        # A test run in the background would otherwise pass on that it ignores Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        try:
            yield Running(process, json.loads(process.stdout.readline())["url"])
        finally:
            process.kill()
