import re
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from itertools import product

import pytest
from pypdf import PdfReader

from explain.language.norsk import LANGUAGES
from explain.report import chapter
from explain.site import lesson
from tests.explain.browser import Visit
from tests.explain.site.built_site import all_house_rules, lesson_page, report_page
from tests.sweeps import each_once

pytestmark = pytest.mark.slow

GAMES = ("delkonge", "kongens-gull")
OWN_PAGES = ("index.html", "rapport.html", *map(lesson.file_name, GAMES))


@pytest.fixture
def browse(chromium):
    """Opens a page of the site. A request that leaves the site is noted, and not made."""
    contexts = []

    def open_page(top, name, width=1280, **options):
        contexts.append(chromium.new_context(viewport={"width": width, "height": 800}, **options))
        visit = Visit(contexts[-1].new_page())

        def intercept(route):
            if route.request.url.startswith(f"{top}/") and route.request.is_navigation_request():
                return route.continue_()
            visit.requests.append(route.request.url)
            return route.abort()

        contexts[-1].route("**/*", intercept)
        visit.page.on("console", lambda m: m.type == "error" and visit.errors.append(m.text))
        visit.page.on("pageerror", lambda error: visit.errors.append(str(error)))
        visit.page.goto(f"{top}/{name}")
        return visit

    yield open_page
    for context in contexts:
        context.close()


@pytest.fixture(params=["memory stick", "web host"])
def top(request, site, tmp_path):
    """The address of a copy, in another folder than the site was made in."""
    copy = shutil.copytree(site, tmp_path / "skole" / "matte")
    if request.param == "memory stick":
        yield copy.as_uri()
        return
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/skole/matte"
        server.shutdown()


def tab_to(page, target):
    for _ in range(120):
        page.keyboard.press("Tab")
        if target.evaluate("(element) => element === document.activeElement"):
            return
    pytest.fail(f"The Tab key never reaches {target}.")


def follow(page, name, arrives_at):
    tab_to(page, page.get_by_role("link", name=name).first)
    page.keyboard.press("Enter")
    page.wait_for_url(re.compile(f"{re.escape(arrives_at)}$"))


def shown_positions(page):
    return page.locator(".position:visible h3").all_inner_texts()


def assert_sound(visit):
    for width in (1280, 320):
        visit.resize(width)
        assert visit.violations() == []
        assert visit.overflowing() == []
    assert (visit.requests, visit.errors) == ([], [])


@pytest.mark.parametrize(
    ("language", "name"), each_once(product(LANGUAGES, OWN_PAGES), rest="full")
)
def test_a_page_is_accessible_and_fits_a_phone(browse, site, language, name):
    assert_sound(browse(site.as_uri(), f"{language}/{name}"))


@pytest.mark.full
def test_the_report_with_every_house_rule_is_accessible_and_fits_a_phone(visit, monkeypatch):
    monkeypatch.setattr(chapter, "FRESH_GAMES", 20)
    assert_sound(visit(report_page(all_house_rules("nn")).decode()))


def test_each_sort_of_page_opens_with_no_error_and_asks_for_nothing(browse, site):
    visit = browse(site.as_uri(), "index.html", width=360)
    of_games = (f"{game}-{part}" for game in GAMES for part in ("regler", "spill"))
    for name in (*of_games, "trinn-8-oppgaver", "trinn-8-fasit"):
        visit.page.goto(f"{site.as_uri()}/nb/{name}.html")
        assert visit.page.locator("h1").first.is_visible(), name
    assert (visit.requests, visit.errors) == ([], [])


def test_a_teacher_finds_her_way_by_keyboard(browse, top):
    visit = browse(top, "index.html", width=360)
    page = visit.page
    follow(page, "Hopp til innholdet", "#innhold")
    follow(page, re.compile("Plan for en time.*Kongens gull"), "nb/kongens-gull-time.html")
    follow(page, "Nynorsk", "nn/kongens-gull-time.html")
    follow(page, "Oppgåveark", "nn/index.html#ark")
    follow(page, re.compile("^Fasit.*4. trinn"), "nn/trinn-4-fasit.html")
    page.go_back()
    follow(page, re.compile("Spel på skjermen.*Delkonge"), "nn/delkonge-spill.html")
    assert "Delkonge" in page.title()
    assert (visit.requests, visit.errors) == ([], [])


@pytest.mark.parametrize("width", [1280, 360])
def test_a_click_in_the_graph_shows_that_position(browse, site, width):
    page = browse(site.as_uri(), "nb/rapport.html#trekkgraf", width, java_script_enabled=False).page
    assert shown_positions(page) == ["Stilling 1"]
    for number, node in enumerate(page.locator(".node").all(), 1):
        node.click()
        page.wait_for_url(f"**#stilling-{number}")
        assert shown_positions(page) == [f"Stilling {number}"]
        assert 0 <= page.locator(".position:visible h3").bounding_box()["y"] < 700
        if width == 1280:
            assert 0 <= node.bounding_box()["y"] < 780


def test_the_graph_is_played_to_the_end_by_keyboard(browse, site):
    page = browse(site.as_uri(), "nb/rapport.html#trekkgraf").page
    tab_to(page, page.locator("#node-3"))
    assert shown_positions(page) == ["Stilling 3"]
    page.keyboard.press("Enter")
    page.wait_for_url("**#stilling-3")
    while (moves := page.locator(".position:visible .items a")).count():
        target = moves.last.get_attribute("href")
        tab_to(page, moves.last)
        page.keyboard.press("Enter")
        page.wait_for_url(f"**{target}")
    assert "har vunnet" in page.locator(".position:visible").inner_text()
    follow(page, "Fra starten", "#stilling-1")
    assert shown_positions(page) == ["Stilling 1"]


@pytest.mark.parametrize(("language", "game"), each_once(product(LANGUAGES, GAMES), rest="full"))
def test_a_lesson_plan_prints_on_one_a4_page(visit, site, language, game):
    standard = (site / language / lesson.file_name(game)).read_bytes()
    for source in (standard, lesson_page(all_house_rules(language), game)):
        page = visit(source.decode()).page
        (sheet,) = PdfReader(BytesIO(page.pdf(prefer_css_page_size=True))).pages
        size = [round(float(length) * 25.4 / 72) for length in sheet.mediabox[2:]]
        assert size == [210, 297]
        assert "KortRegler" in sheet.extract_text()


def test_the_button_prints_the_plan(browse, site):
    page = browse(site.as_uri(), "nb/delkonge-time.html").page
    page.evaluate("() => { window.printed = 0; window.print = () => window.printed++; }")
    tab_to(page, page.get_by_role("button", name="Skriv ut planen"))
    page.keyboard.press("Enter")
    assert page.evaluate("window.printed") == 1


def test_each_sort_of_page_prints_without_its_bar_and_leads_back(browse, site):
    visit = browse(site.as_uri(), "index.html", width=320)
    page = visit.page
    for name in ("delkonge-regler", "trinn-4-oppgaver", "trinn-4-fasit", "kongens-gull-spill"):
        page.goto(f"{site.as_uri()}/nb/{name}.html")
        assert page.locator(".site-toolbar").bounding_box()["height"] == 44, name
        assert visit.violations() == [], name
        if "spill" not in name:
            page.evaluate("() => { window.printed = 0; window.print = () => window.printed++; }")
            page.get_by_role("button", name="Skriv ut").click()
            assert page.evaluate("window.printed") == 1, name
            page.emulate_media(media="print")
            assert not page.locator(".site-toolbar").is_visible(), name
            page.emulate_media(media="screen")
        follow(page, "Forsiden", "nb/index.html#ark" if "trinn" in name else "nb/index.html#spill")
    assert (visit.requests, visit.errors) == ([], [])
