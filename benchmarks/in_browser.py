"""The studio in the browser against the installed studio, both asked from the same Chromium.

The memory that has a cap is Python's whole WebAssembly heap, with Typst in it. The last row gives
the tab's process, which also holds the browser's own code, the page and the compiled WebAssembly.
"""

import gzip
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import NamedTuple

import psutil
from playwright.sync_api import Frame, sync_playwright

from benchmarks.harness import PeerMissing, Row
from explain import site
from explain.exercises.kind import YEARS
from explain.in_browser import bundle
from verify.files import MIB
from verify.readings import STANDARD_RULES

_MOST_MB, _MOST_MIB = 12, 500
_PREVIEW_TIMES, _PDF_TIMES = 2, 3
_SEEDS, _SHEETS = (2, 3, 4), 30

# `fetched` has the files that had come when the answer did.
_POST = """async ([path, fields]) => {
  const started = performance.now();
  const response = await fetch(path, { method: "POST", body: new URLSearchParams(fields) });
  const fetched = top.performance.getEntriesByType("resource").map(({ name }) => name);
  await response.arrayBuffer();
  if (!response.ok) throw new Error(`${path} gave ${response.status}`);
  return { seconds: (performance.now() - started) / 1000, fetched };
}"""


class _Times(NamedTuple):
    preview: float
    pdf: float


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass


def run() -> list[Row]:
    if (chromium := shutil.which(os.environ.get("CHROMIUM", "chromium"))) is None:
        raise PeerMissing("It needs chromium on PATH, or named in CHROMIUM.")
    files = bundle.build("nb", STANDARD_RULES, 1)
    with sync_playwright() as playwright, _hosted(files) as host:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.set_default_timeout(0)
        started = time.perf_counter()
        page.goto(f"{host}studio/index.html")
        page.frame_locator("iframe#screen").locator("h1").wait_for()
        screen = page.main_frame.child_frames[0]
        fetched = screen.evaluate(_POST, ["/ark/vis", _form(5, 1)])["fetched"]
        first = time.perf_counter() - started
        names = ["studio/index.html", *(url.removeprefix(host) for url in fetched)]
        megabytes = sum(len(gzip.compress(files[name], 6)) for name in names) / 1e6
        heap_at_first = page.workers[0].evaluate("heapSize()") / MIB
        page.locator("#said", has_text="Klar til bruk uten nett").wait_for()
        ours = _measure(screen)
        heap, process = (
            page.workers[0].evaluate("heapSize()") / MIB,
            _largest_mib("--type=renderer"),
        )
        with _installed() as address:
            page.goto(address)
            peer, peer_mib = _measure(page.main_frame), _largest_mib(sys.executable)
    previews, pdf = f"the mean of {len(YEARS) * len(_SEEDS)}", f"{_SHEETS} sheets of 12 and the key"
    return [
        Row(
            f"First preview, against {_MOST_MB} MB",
            f"{megabytes:.1f} MB gzipped",
            first,
            heap_at_first,
            ratio=_MOST_MB / megabytes,
            floor=1,
        ),
        Row("Installed, a later preview", previews, peer.preview, peer_mib),
        Row(
            "In the browser",
            previews,
            ours.preview,
            heap,
            ratio=peer.preview / ours.preview,
            floor=1 / _PREVIEW_TIMES,
        ),
        Row("Installed, PDF", pdf, peer.pdf, peer_mib),
        Row("In the browser", pdf, ours.pdf, heap, peer.pdf / ours.pdf, 1 / _PDF_TIMES, _MOST_MIB),
        Row("The tab's whole process", pdf, ours.pdf, process),
    ]


def _form(year: int, seed: int, sheets: int = 1) -> dict[str, object]:
    return {"version": 2, "year": year, "seed": seed, "count": 12, "variants": sheets}


def _measure(screen: Frame) -> _Times:
    """Each kind of work is done once off the clock, which loads its modules and templates."""

    def seconds(path: str, form: dict[str, object]) -> float:
        return float(screen.evaluate(_POST, [path, form])["seconds"])

    for year in YEARS:
        seconds("/ark/vis", _form(year, 1))
    previews = [seconds("/ark/vis", _form(year, seed)) for year in YEARS for seed in _SEEDS]
    seconds("/ark/last-ned", _form(5, 1) | {"download": "pdf"})
    classes = [_form(5, seed, _SHEETS) | {"download": "pdf"} for seed in _SEEDS]
    pdf = min(seconds("/ark/last-ned", form) for form in classes)
    return _Times(sum(previews) / len(previews), pdf)


def _largest_mib(in_command: str) -> float:
    """The highest peak of resident memory among our child processes of one sort. Linux only."""
    found = [
        Path(f"/proc/{child.pid}/status").read_text()
        for child in psutil.Process().children(recursive=True)
        if in_command in " ".join(child.cmdline())
    ]
    return max(int(status.partition("VmHWM:")[2].split()[0]) for status in found) * 1024 / MIB


@contextmanager
def _hosted(files: dict[str, bytes]) -> Iterator[str]:
    with TemporaryDirectory() as folder:
        site.save(files, Path(folder))
        with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=folder)) as host:
            Thread(target=host.serve_forever, daemon=True).start()
            yield f"http://127.0.0.1:{host.server_port}/"
            host.shutdown()


@contextmanager
def _installed() -> Iterator[str]:
    command = [sys.executable, "-m", "explain", "studio", "--no-browser", "--json", "--port", "0"]
    # A run in the background would otherwise pass on that it ignores Ctrl-C.
    hear = partial(signal.signal, signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen(command, stdout=subprocess.PIPE, preexec_fn=hear) as studio:
        assert studio.stdout
        try:
            yield json.loads(studio.stdout.readline())["url"]
        finally:
            studio.send_signal(signal.SIGINT)
