import pytest

from tests.explain.browser import FLAGS, Visit, tool
from tests.explain.webkit import started


@pytest.fixture(scope="module")
def chromium():
    # Only the slow tests have playwright.
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=tool("chromium"), args=FLAGS)
        yield browser
        browser.close()


@pytest.fixture(scope="module")
def webkit(tmp_path_factory):
    with started(tmp_path_factory.mktemp("webkit")) as browser:
        yield browser


@pytest.fixture
def visit(chromium, tmp_path):
    """Opens a page's HTML from a file, as a reader would."""
    contexts = []

    def open_page(html, *, width=1280, javascript=True, touch=False, **options):
        """`options` are those of Playwright's `new_context`."""
        path = tmp_path / f"page-{len(contexts)}.html"
        path.write_text(html, encoding="utf-8")
        options |= {"java_script_enabled": javascript, "has_touch": touch}
        contexts.append(chromium.new_context(viewport={"width": width, "height": 800}, **options))
        return Visit.of(contexts[-1], path)

    yield open_page
    for context in contexts:
        context.close()


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The folder that `explain site` wrote."""
    from tests.explain.site.built_site import build_once

    return build_once(tmp_path_factory.getbasetemp())
