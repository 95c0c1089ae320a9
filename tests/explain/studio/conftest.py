"""One running studio for all the browser tests, and a fresh visit to it for each."""

import re

import pytest

from tests.explain.browser import Visit
from tests.explain.studio.running import running


@pytest.fixture(scope="package")
def address(tmp_path_factory):
    with running(tmp_path_factory.mktemp("studio"), "--timeout", "3600") as studio:
        yield studio.url


@pytest.fixture
def studio(chromium, address):
    context = chromium.new_context(base_url=address, viewport={"width": 1280, "height": 800})
    context.set_default_timeout(60_000)
    visit = Visit(context.new_page())

    def log(message):
        # The browser logs the status of a refused form.
        if message.type == "error" and not re.search("status of (400|422)", message.text):
            visit.errors.append(message.text)

    context.on("request", lambda request: visit.requests.append(request.url))
    visit.page.on("console", log)
    visit.page.on("pageerror", lambda error: visit.errors.append(str(error)))
    yield visit
    context.close()
    assert visit.errors == []
    for url in visit.requests:
        assert url.removeprefix("blob:").startswith((address, "data:"))
        assert url.startswith("data:") or "Kari" not in url


@pytest.fixture
def page(studio):
    return studio.page
