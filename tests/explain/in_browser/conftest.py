"""The studio's folder on a plain host, in a subfolder, and one tab in which Python stays loaded."""

import fcntl
import os
import pickle
from contextlib import contextmanager

import pytest

from explain import site
from explain.in_browser import bundle
from tests.explain.in_browser.hosting import SUBFOLDER, Tab, hosting
from verify.readings import STANDARD_RULES


@pytest.fixture(scope="package")
def built(tmp_path_factory):
    """Built once for all workers of a test run."""
    base = tmp_path_factory.getbasetemp()
    kept = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "studio.pickle"
    with kept.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not kept.exists():
            kept.write_bytes(pickle.dumps(bundle.build("nb", STANDARD_RULES, 1)))
    return pickle.loads(kept.read_bytes())


@pytest.fixture(scope="package")
def host(built, tmp_path_factory):
    top = tmp_path_factory.mktemp("host")
    site.save(built, top / SUBFOLDER)
    with hosting(top) as host:
        yield host


@contextmanager
def visiting(chromium, host, **options):
    """A new browser profile. Whatever happens in it, nothing may leave the studio's folder."""
    context = chromium.new_context(**{"viewport": {"width": 1280, "height": 800}} | options)
    context.set_default_timeout(120_000)
    requests, earlier = [], len(host.asked)
    context.on("request", lambda request: requests.append(request.url))
    yield Tab(context.new_page())
    context.close()
    inside = (host.studio, f"blob:{host.url}", "data:")
    assert [url for url in requests if not url.startswith(inside)] == []
    assert [line for line in host.asked[earlier:] if "?" in line or line[:4] != "GET "] == []


@pytest.fixture(scope="module")
def loaded(chromium, host):
    with visiting(chromium, host) as tab:
        tab.page.goto(host.studio)
        tab.screen("h1").wait_for()
        yield tab


@pytest.fixture
def tab(loaded):
    loaded.page.set_viewport_size({"width": 1280, "height": 800})
    loaded.errors.clear()
    yield loaded
    assert loaded.errors == []
    assert "Kari" not in " ".join([*loaded.addresses, loaded.page.url, loaded.stored()])


@pytest.fixture
def fresh(chromium, host):
    with visiting(chromium, host) as tab:
        yield tab
