"""First visits, a pupil's link, no network, a new release, and browsers that cannot run it."""

import gzip
import json
import re
import subprocess
import sys
from urllib.parse import urljoin, urlsplit

import pytest

from explain import site
from explain.in_browser import bundle
from explain.in_browser.runtimes import WHEELS
from explain.worksheet import links
from explain.worksheet.generate import generate
from explain.worksheet.order import Order
from tests.explain.in_browser.conftest import visiting
from tests.explain.in_browser.hosting import SUBFOLDER, hosting
from tests.explain.studio.test_webkit import CATCH_DOWNLOAD
from verify.readings import STANDARD_RULES

pytestmark = pytest.mark.slow

LARGE = re.compile("typst|z3_solver")


def test_after_the_first_preview_it_works_with_the_host_gone(fresh, host):
    earlier, held = len(host.asked), []
    fresh.page.route("**/*.wasm", lambda route: held.append(route))
    fresh.page.goto(host.studio)
    fresh.screen("main a[href*='year=4']").first.wait_for()
    fresh.wait_until_it_says("Henter Regelvakt")
    fresh.page.wait_for_function("document.getElementById('progress').value > 0")
    assert fresh.page.workers == [] and not LARGE.search(" ".join(host.asked[earlier:]))
    fresh.screen("main a[href*='year=4']").first.dblclick()
    held.pop().continue_()
    fresh.screen("#topic-mix").click()
    sheet = fresh.sheet()
    fresh.wait_until_it_says("Klar til bruk uten nett")
    fresh.page.unroute_all()
    host.up = False
    try:
        fresh.page.reload()
        assert fresh.sheet() == sheet
        assert fresh.download("[data-download='pdf/fasit']")[1].startswith(b"%PDF")
        fresh.wait_until_it_says("Klar til bruk uten nett")
    finally:
        host.up = True
    assert fresh.errors == []


def test_a_pupils_link_makes_the_practice_page_without_typst_or_z3(chromium, host):
    order = Order(5, variants=3, published=host.studio)
    sheet, earlier = generate(order).sheets[2], len(host.asked)
    phone = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
    with visiting(chromium, host, **phone) as pupil:
        pupil.page.goto(links.practice_link(order, sheet))
        pupil.screen("h1").first.wait_for()
        assert sheet.code in pupil.frame.content()
        assert (pupil.violations(), pupil.overflowing(), pupil.errors) == ([], [], [])
        assert pupil.page.is_hidden("#status")
    assert not LARGE.search(" ".join(host.asked[earlier:]))


@pytest.mark.parametrize("lack", ["scripts", "WebAssembly", "host"])
def test_where_it_cannot_run_it_says_so_and_offers_the_ready_made_sheets(
    chromium, host, built, tmp_path, lack
):
    context = chromium.new_context(java_script_enabled=lack != "scripts")
    if lack == "WebAssembly":
        context.add_init_script("delete window.WebAssembly")
    page, path = context.new_page(), tmp_path / "index.html"
    path.write_bytes(built["studio/index.html"])
    page.goto(path.as_uri() if lack == "host" else host.studio)
    said = page.inner_text("body")
    assert ("som en fil" in said, "kan ikke lage" in said) == (lack == "host", lack != "host")
    assert page.is_visible("[href='../nb/trinn-4-oppgaver.pdf']")
    context.close()


def test_a_download_that_fails_is_told_and_can_be_tried_again(fresh, host):
    fresh.page.route("**/*-start.json", lambda route: route.fulfill(body="Sperret"), times=1)
    fresh.page.route("**/*.wasm", lambda route: route.abort())
    fresh.page.goto(host.studio)
    fresh.wait_until_it_says("Se etter at du er på nett")
    assert fresh.violations() == []
    fresh.page.get_by_role("button", name="Prøv igjen").click()
    fresh.screen("h1").wait_for()


def test_at_most_12_mb_come_before_the_first_preview(built):
    page = built["studio/index.html"]
    release = json.loads(re.search(rb'type="application/json">(.*?)</script>', page)[1])
    files = [*release["pyodide"].values(), *release["first"], release["ready"][release["home"]]]
    contents = [page, *(built[f"studio/{file['path']}"] for file in files)]
    assert sum(len(gzip.compress(content, 6)) for content in contents) <= 12e6


def test_every_runtime_has_its_licence(built):
    page = built["studio/lisenser.html"].decode()
    notices = dict(re.findall(r"(?s)<summary>([^ <]+).*?</summary><pre>(.*?)</pre>", page))
    for name in ("Pyodide", "Python", "Emscripten", *(pin.name for pin in WHEELS)):
        assert re.search("(?i)licen[cs]e|permission|redistribution", notices[name]), name


def test_the_main_path_in_webkit(webkit, host):
    def in_screen(function):
        """Asks from the top, since WebDriver loses the frame whenever the address changes."""
        webkit.driver.switch_to.default_content()
        frame = "document.getElementById('screen').contentWindow"
        return webkit.wait_for(f"() => {{ const view = {frame}; return view && ({function}) }}")

    def sheet():
        in_screen("view.document.getElementById('paper')?.getAttribute('aria-busy') === 'false'")
        return in_screen("view.document.getElementById('preview').contentDocument.body.innerText")

    def enter():
        webkit.driver.switch_to.frame(webkit.find("iframe#screen"))

    webkit.goto(host.studio)
    webkit.resize(768, 1000)
    enter()
    webkit.click("main a[href*='year=4']")
    in_screen("view.document.getElementById('topic-mix')?.id")
    enter()
    webkit.click("#topic-mix")
    first = sheet()
    enter()
    webkit.click("#swap-one")
    assert sheet() != first
    enter()
    webkit.click("#class-box > summary")
    webkit.fill("#pupils", "Kari;2\nOla")
    in_screen("view.document.getElementById('pupils-read').textContent.includes('2 elever')")
    assert "Kari" in sheet()
    enter()
    webkit.evaluate(CATCH_DOWNLOAD)
    webkit.click("[data-download=pdf]")
    saved = in_screen("view.saved")
    assert "oppgaver.pdf" in saved and "fasit.pdf" in saved
    enter()
    webkit.click(".screens [href*='/prosjektor']")
    in_screen("view.document.getElementById('next')?.id")
    enter()
    webkit.click("#next")
    shown = in_screen("view.document.querySelector('.slide:not([hidden]) h2').textContent")
    assert shown.startswith("Oppgave 2 av")
    assert webkit.driver.current_url.endswith("#2.0") and "Kari" not in webkit.driver.current_url
    assert webkit.errors == []


@pytest.mark.full
def test_a_new_release_replaces_the_old_one_on_the_host_and_in_the_browser(
    chromium, built, tmp_path, monkeypatch
):
    def publish(files):
        site.save(files, tmp_path / SUBFOLDER)
        bundle.remove_earlier(tmp_path / SUBFOLDER, files)

    def code_of(files):
        return next(name for name in files if name.endswith("regelvakt.zip")).rpartition("/")[2]

    code = bundle._our_code()
    monkeypatch.setattr(bundle, "_our_code", lambda: code + b"\0")
    later = bundle.build("nb", STANDARD_RULES, 2)
    publish(built)
    own = tmp_path / SUBFOLDER / "studio/files/notes.txt"
    own.write_text("Kept by the school")
    with hosting(tmp_path) as host, visiting(chromium, host) as tab:
        tab.page.goto(f"{host.studio}#/ark?year=4")
        first = tab.sheet()
        tab.wait_until_it_says("Klar til bruk uten nett")
        publish(later)
        assert own.exists() and not own.with_name(code_of(built)).exists()
        host.asked.clear()
        tab.page.goto("about:blank")
        tab.page.goto(f"{host.studio}#/ark?year=4")
        second = tab.sheet()
        assert second != first
        tab.wait_until_it_says("Klar til bruk uten nett")
        assert code_of(later) in tab.stored() and code_of(built) not in tab.stored()
        assert not LARGE.search(" ".join(host.asked))
        host.up = False
        tab.page.goto("about:blank")
        tab.page.goto(f"{host.studio}index.html#/ark?year=4")
        assert tab.sheet() == second


@pytest.mark.full
def test_the_command_writes_a_site_and_a_studio_that_link_to_each_other(built, tmp_path):
    command = [sys.executable, "-m", "explain", "site", "--studio", "-o", tmp_path, "--json"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert str(tmp_path / "studio/index.html") in json.loads(done.stdout)["files"]
    assert all((tmp_path / name).read_bytes() == content for name, content in built.items())
    for name in ("index.html", "nn/index.html", "studio/index.html"):
        markup = re.sub(r"(?s)<script.*?</script>", "", (tmp_path / name).read_text("utf-8"))
        hrefs = re.findall(r'<a [^>]*href="([^"]+)"', markup)
        targets = {urlsplit(urljoin(name, href)).path for href in hrefs}
        assert all((tmp_path / target).is_file() for target in targets)
        assert ("nb/index.html" if "studio" in name else "studio/index.html") in targets
