"""Fetching the pinned runtimes, from a folder that stands in for the registries."""

import os
import re
import tomllib
from hashlib import sha256

import pytest

from explain.in_browser import runtimes
from explain.in_browser.runtimes import PYODIDE, WHEELS, Pin
from explain.resources import TEMPLATES
from explain.worksheet.formats import archive
from tests import ROOT
from verify.errors import BadInput

WHEEL = archive.pack(
    {
        "toy-1.0.dist-info/METADATA": b"Metadata-Version: 2.1\nName: toy\nVersion: 1.0\n",
        "toy-1.0.dist-info/WHEEL": b"Wheel-Version: 1.0\nTag: py3-none-any\n",
    }
)
TOY = Pin("toy", "1.0", sha256(WHEEL).hexdigest())
# The command line, the server and the compiled kernels have no use in a browser.
NOT_IN_A_BROWSER = {"numba", "numpy", "psutil", "rich", "typer", "waitress"}


@pytest.fixture
def offered(tmp_path, monkeypatch):
    """The only wheel that pip can find. No npm is on the path."""
    wheel = tmp_path / "toy-1.0-py3-none-any.whl"
    wheel.write_bytes(WHEEL)
    for name in ("XDG_CACHE_HOME", "PIP_FIND_LINKS", "PATH"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    return wheel


def test_a_wheel_is_fetched_once_and_a_damaged_copy_is_not_used(offered):
    assert runtimes.fetch([TOY]) == {TOY: WHEEL}
    offered.unlink()
    assert runtimes.fetch([TOY]) == {TOY: WHEEL}
    (offered.parent / "regelvakt/runtimes" / TOY.sha256).write_bytes(WHEEL[:-1])
    with pytest.raises(BadInput, match=r"pip could not fetch toy 1\.0\. .* the network"):
        runtimes.fetch([TOY])


def test_without_npm_the_message_says_what_to_install(offered):
    with pytest.raises(BadInput, match=r"needs npm.*Install Node\.js"):
        runtimes.fetch([PYODIDE])


@pytest.mark.parametrize(
    ("script", "message"),
    [("echo other > pyodide.tgz", "does not have the SHA-256"), ("exit 1", "npm could not fetch")],
)
def test_a_wrong_or_failed_download_is_refused_and_not_kept(offered, script, message):
    npm = offered.with_name("npm")
    npm.write_text(f"#!/bin/sh\n{script}\n")
    npm.chmod(0o755)
    with pytest.raises(BadInput, match=message):
        runtimes.fetch([PYODIDE])
    assert list((offered.parent / "regelvakt/runtimes").iterdir()) == []


def test_every_dependency_is_pinned_or_known_to_be_needless():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    needed = {re.match(r"[\w-]+", line)[0].replace("-", "_") for line in listed}
    assert needed - {pin.name for pin in WHEELS} - NOT_IN_A_BROWSER == set()


def test_no_screen_goes_past_the_bridge():
    """Only a bare `location` can be bridged, and of the ways to send a request, only `fetch`."""
    past = re.compile(r"\b(window|document|self|top)\.location\b|XMLHttpRequest|sendBeacon")
    screens = [path for path in (TEMPLATES / "html").rglob("*.*") if "studio" in path.parts[-3:]]
    assert len(screens) > 20
    assert [path.name for path in screens if past.search(path.read_text(encoding="utf-8"))] == []
