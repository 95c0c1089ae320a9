"""A teacher in Chromium, with the studio's folder on a plain host."""

import json
import subprocess
import zipfile
from io import BytesIO
from xml.etree.ElementTree import canonicalize

import pytest

from explain.cli.app import app
from explain.kinds import KINDS
from explain.studio.app import create_app
from explain.worksheet import delivery
from tests.explain.browser import tool
from tests.explain.in_browser.hosting import Tab
from tests.explain.unit.test_own_unit import SMALL
from verify.cli.entry import run_app
from verify.engines.workers.jobs import run_in_process

pytestmark = pytest.mark.slow

CLASS = "Navn;Nivå;Målform\nKari Ås;2;nynorsk\nOla;1;\n"
SHEET = "/ark?language=nb&version=2&year=5&seed=7&count=4&kinds=divide&kinds=story"
COMMAND = ["--year", "5", "--seed", "7", "--count", "4", "--kind", "divide", "--kind", "story"]


def installed():
    return create_app(runner=run_in_process).test_client()


def as_read(name, content):
    """Typst, and the packing of a zip file, give a few other bytes in a browser."""
    if name.endswith(".pdf"):
        command = [tool("pdftotext"), "-layout", "-", "-"]
        return subprocess.run(command, input=content, capture_output=True, check=True).stdout
    if zipfile.is_zipfile(BytesIO(content)):
        files = zipfile.ZipFile(BytesIO(content))
        if name.endswith(".xlsx"):
            # openpyxl writes with lxml where that is installed, and it spells XML otherwise.
            return {inner: canonicalize(files.read(inner)) for inner in files.namelist()}
        return {inner: as_read(inner, files.read(inner)) for inner in files.namelist()}
    return content


def with_class(tab):
    tab.go(SHEET)
    tab.sheet()
    tab.screen("#class-box > summary").click()
    listed = {"name": "5A.csv", "mimeType": "text/csv", "buffer": CLASS.encode("cp1252")}
    tab.screen("#pupils-file").set_input_files(listed)
    tab.screen("#pupils-read").filter(has_text="2 elever").wait_for()
    assert "Kari Ås" in tab.sheet()


def test_from_the_first_screen_to_a_sheet_and_back_by_keyboard(tab):
    tab.go("/?language=nn")
    tab.page.keyboard.press("Tab")
    tab.page.keyboard.press("Enter")
    assert tab.frame.evaluate("document.activeElement.id") == "main"
    tab.screen("main a[href*='year=4']").first.focus()
    with tab.new_screen():
        tab.page.keyboard.press("Enter")
    with tab.new_screen():
        tab.screen("#topic-remainder").press("Enter")
    first = tab.sheet()
    assert (
        tab.page.title().startswith("Arket ditt") and tab.page.get_attribute("html", "lang") == "nn"
    )
    tab.screen("#swap-one").press("Enter")
    swapped = tab.sheet()
    assert swapped != first and "swaps=1" in tab.page.url
    with tab.new_screen():
        tab.page.go_back()
    assert "#/emner?language=nn" in tab.page.url
    with tab.new_screen():
        tab.page.go_forward()
    assert tab.sheet() == swapped


def test_every_download_is_the_commands(tab, host, tmp_path):
    with_class(tab)
    (tmp_path / "5A.csv").write_text(CLASS, encoding="utf-8")
    for name in delivery.FORMATS:
        options = ["--pupils", tmp_path / "5A.csv", "--format", name, "-o", tmp_path / name]
        assert run_app(app, "explain", ["worksheet", *COMMAND, *map(str, options)]) == 0
        made = {
            path.name: as_read(path.name, path.read_bytes()) for path in (tmp_path / name).iterdir()
        }
        got = as_read(*tab.download(f"[data-download={name}]"))
        assert got == (made if len(made) > 1 else next(iter(made.values()))), name


def test_every_kind_gives_the_installed_studios_exercises(tab):
    tab.go("/?language=nb")
    ask = """(fields) => fetch("/ark/vis", {method: "POST", body: new URLSearchParams(fields)})
      .then((response) => response.json())"""
    client = installed()
    for kind in KINDS.values():
        fields = {"version": "2", "kinds": kind.id, "year": kind.years[-1], "count": 3}
        fields |= {"variants": 1, "seed": 1}
        here = client.post("/ark/vis", data=fields).json["pages"]["fasit"]
        assert tab.frame.evaluate(ask, fields)["pages"]["fasit"] == here, kind.id


def test_a_language_switch_posts_the_class_along_and_the_projector_gets_a_window(tab):
    with_class(tab)
    with tab.new_screen():
        tab.screen(".languages [lang=nn]").click()
    assert "Kari Ås" in tab.sheet()
    with tab.page.context.expect_page() as opening:
        tab.screen("#projector").click()
    projector = Tab(opening.value)
    projector.screen("#next").click()
    projector.page.keyboard.press("ArrowRight")
    assert projector.page.url.endswith("#2.1") and "Kari" not in projector.page.url
    assert (projector.violations(), projector.errors, projector.page.workers) == ([], [], [])
    projector.page.close()


def test_a_shared_link_gives_the_title_and_own_situations_and_no_name(tab, host):
    own = json.dumps([{"kind": "share", "gold": "97", "players": "4"}])
    tab.go(f"{SHEET}&situations={own}")
    for fold in ("paper", "class"):
        tab.screen(f"#{fold}-box > summary").click()
    tab.screen("#title").fill("Før prøven")
    tab.screen("#pupils").fill("Kari")
    tab.screen("#pupils-read").filter(has_text="1 elev").wait_for()
    before = tab.sheet()
    tab.screen("#share").click()
    tab.screen("#shared-note").filter(has_text="Tittelen er med").wait_for()
    link = tab.screen("#shared-link").input_value()
    tab.go(link.removeprefix(host.studio))
    assert tab.sheet().split() == before.replace("Kari", "").split()
    assert "Før prøven" in before and "97" in before and "title=" in tab.page.url


def test_a_code_and_a_recipe_open_the_sheet_again(tab):
    tab.go(SHEET.replace("=nb", "=nn"))
    sheet = tab.sheet()
    code = tab.screen("#status").inner_text().split()[-1]
    name, recipe = tab.download("[data-download=recipe]")
    # The set's own language makes the studio send the form on to another address.
    tab.go("/?language=nb")
    tab.screen("#recipe").set_input_files(
        {"name": name, "mimeType": "text/plain", "buffer": recipe}
    )
    with tab.new_screen():
        tab.screen("form:has(#recipe) > button").click()
    assert tab.sheet() == sheet
    tab.go("/?language=nb")
    tab.screen("#code").fill(code)
    with tab.new_screen():
        tab.screen("#code").press("Enter")
    tab.sheet()
    assert code in tab.screen("#status").inner_text()


def test_a_booklet_is_proved_under_a_house_rule(tab):
    tab.go("/husregler?language=nb")
    tab.screen("[name=equal][value=forbidden]").check()
    assert "rule=equal%3Dforbidden" in tab.page.url
    got = tab.download("[name=booklet][value='delkonge.html']")
    here = installed().get("/hefte/delkonge.html?language=nb&rule=equal%3Dforbidden")
    assert got == ("delkonge-nb.html", here.data)


def test_a_lesson_of_a_unit_is_the_installed_studios(tab):
    tab.go("/opplegg?language=nb&year=4")
    got = as_read(*tab.download("[name=get][value='fasit/1']"))
    sent = {"get": "fasit/1", "format": "pdf"}
    assert got == as_read("fasit.pdf", installed().post("/opplegg?year=4", data=sent).data)


def test_every_screen_in_the_menu_passes_axe_and_fits_a_phone(tab):
    tab.page.set_viewport_size({"width": 360, "height": 740})
    tab.go("/?language=nb")
    menu = tab.screen(".screens a").evaluate_all("(all) => all.map((a) => a.getAttribute('href'))")
    for address in [SHEET, *menu, "/emner?year=8", "/finnes-ikke"]:
        tab.go(address)
        if address == SHEET:
            tab.sheet()
        assert (tab.violations(), tab.overflowing()) == ([], []), address


@pytest.mark.full
def test_long_work_shows_its_progress_and_can_be_stopped(tab):
    tab.go(f"{SHEET}&variants=1000&count=12".replace("&count=4", ""))
    first = tab.sheet()
    tab.screen("[data-download=html]").dispatch_event("click")
    tab.page.locator("#count", has_text="av 1000").wait_for()
    tab.page.locator("#stop").press("Enter")
    tab.screen("#download-error").filter(has_text="Du stoppet arbeidet.").wait_for()
    tab.screen("#swap-one").click()
    assert tab.sheet() not in ("", first)


def test_a_unit_is_made_from_the_teachers_own_file_and_for_one_lesson(tab):
    tab.go("/opplegg?language=nb&year=6")
    name, plan = tab.download("[value='planer/1']")
    here = installed().post("/opplegg?year=6", data={"get": "planer/1", "format": "pdf"})
    assert as_read(name, plan) == as_read("opplegg-6-time-1-planer.pdf", here.data)
    tab.screen("[name=format]").select_option("html")
    tab.screen("[name=unit]").set_input_files(SMALL)
    assert tab.download("[value=own]")[0] == "opplegg-4.zip"
