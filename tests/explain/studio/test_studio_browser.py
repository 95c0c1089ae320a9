"""The start screen and the editor in Chromium, as a teacher uses them."""

import json
import re

import pytest

from explain.studio import guards
from tests.explain.studio.editing import (
    EDITOR,
    button,
    code_of,
    downloaded,
    exercises,
    file,
    open_unfolded,
    pdf_texts,
    settled,
    unfold,
)
from tests.explain.studio.running import CLASS, running

pytestmark = pytest.mark.slow


@pytest.fixture
def large_file(tmp_path):
    (path := tmp_path / "stor.txt").write_bytes(b" " * guards.MOST_BYTES)
    return path


def test_a_year_and_a_topic_give_a_sheet_and_its_key(page):
    page.goto("/")
    page.get_by_role("link", name="4. trinn", exact=True).click()
    page.get_by_role("link", name="Divisjon med rest").click()
    sheet = downloaded(page, button(page, "Last ned oppgaver og fasit (PDF)").click)
    assert sheet.suggested_filename == "4-trinn-pdf.zip"
    assert [code_of(page) in text for text in pdf_texts(sheet).values()] == [True, True]
    assert len(exercises(page)) == 12


def test_the_preview_follows_each_choice_and_survives_a_reload(studio, page):
    page.goto("/ark?year=4&kinds=share&kinds=divide&kinds=story")
    page.get_by_label("Trinn", exact=True).select_option("10")
    unfold(page)
    assert page.get_by_label("Finn alle løsningene").is_checked()
    assert not page.get_by_label("Del gullet").first.is_checked()
    page.get_by_label("Finn alle løsningene").uncheck()
    page.get_by_label("Nivå").select_option("2")
    page.get_by_label("Oppgaver på hvert ark").fill("3")
    before = exercises(page)
    assert len(before) == 3

    page.frame_locator("#preview").locator(".task").nth(1).click()
    button(page, "Bytt oppgaven").click()
    after = exercises(page)
    assert [old == new for old, new in zip(before, after, strict=True)] == [True, False, True]
    page.reload()
    assert exercises(page) == after
    button(page, "Bytt alle").click()
    assert exercises(page) != after
    # Playwright listens for its own click with a script, which the preview's sandbox reports.
    studio.errors = [error for error in studio.errors if "Blocked script execution" not in error]


def add_situation(page):
    page.fill("#own-share-gold", "97")
    page.fill("#own-share-players", "4")
    button(page, "Legg til sist på arket").click()
    settled(page)


def test_the_sheet_comes_back_from_the_house_rules_and_asks_for_the_names_again(studio, page):
    open_unfolded(page)
    page.fill("#title", "Til Kari")
    page.fill("#pupils", "Kari")
    add_situation(page)
    page.get_by_role("link", name="Husregler").click()
    page.check("[name=equal][value=forbidden]")
    page.get_by_role("link", name="Lag oppgaver", exact=True).click()
    assert len(shown := exercises(page)) == 5 and "97" in shown[4]
    assert "Husregler som gjelder" in page.inner_text("main")
    assert "laget med en klasseliste" in page.inner_text("#retype-pupils")
    assert page.input_value("#pupils") == page.input_value("#title") == ""
    assert page.evaluate("localStorage.length + sessionStorage.length") == 0

    page.fill("#pupils", "Kari")
    settled(page)
    assert page.is_hidden("#retype-pupils") and page.is_visible("#retype-title")


def test_swaps_outlast_a_change_of_count_and_are_not_undone_in_silence(page):
    page.goto(f"{EDITOR}&swaps=2+4")
    swapped = exercises(page)
    for count in "34":
        page.fill("#count", count)
        settled(page)
    assert exercises(page) == swapped
    page.fill("#count", "3")
    settled(page)
    button(page, "Bytt oppgaven").click()
    settled(page)
    assert (page.input_value("[name=swaps]"), page.inner_text("#swaps-note")) == ("2 1 4", "")
    page.select_option("#level", "2")
    assert "gjelder ikke lenger" in page.inner_text("#swaps-note")


def test_the_frame_and_the_selector_name_the_same_exercise(page):
    def chosen():
        settled(page)
        tasks = page.frame_locator("#preview").locator(".task").all()
        framed = [n for n, t in enumerate(tasks, 1) if "solid" in (t.get_attribute("style") or "")]
        assert framed == [int(page.input_value("#swap"))]
        return framed[0], page.is_enabled("#swap-one"), page.is_visible("#own-chosen")

    open_unfolded(page)
    add_situation(page)
    assert chosen() == (5, False, True)
    page.click("#own-list button")
    assert chosen() == (4, True, False)
    page.select_option("#swap", "2")
    button(page, "Bytt alle").click()
    assert chosen() == (2, True, False)


@pytest.mark.long
def test_a_class_gets_every_format_and_the_work_comes_back(page):
    open_unfolded(page, f"{EDITOR}&rule=equal%3Dforbidden")
    page.get_by_label("Egen tittel").fill("Øving – <i>Kari’s</i> ark")
    page.set_input_files("#pupils-file", file("5b.csv", CLASS.encode("utf-16")))
    page.locator("#pupils-read", has_text="Leste 3 elever.").wait_for()
    page.fill("#own-share-gold", "97")
    page.fill("#own-share-players", "4")
    button(page, "Legg til sist på arket").click()
    assert "97" in exercises(page)[4]
    page.get_by_label("Ark", exact=True).select_option("2")
    assert "Čáhci <b>Ødegård" in settled(page) and "<i>Kari’s</i>" in settled(page)
    code = code_of(page)

    with page.expect_popup() as opened:
        button(page, "Vis på storskjerm").click()
    assert "97" in opened.value.locator(".slide").nth(4).text_content()
    opened.value.close()

    page.get_by_text("Flere formater").click()
    files = {}
    for one in page.locator("[data-download]").all():
        made = downloaded(page, one.click)
        files[made.suggested_filename.removeprefix("Øving-i-Kari-s-i-ark")] = made
    assert list(files) == [
        *("-pdf.zip", "-oppgaver.pdf", "-fasit.pdf", "-html.zip", "-docx.zip", "-fasit.json"),
        *("-moodle.xml", "-qti.zip", "-kahoot.xlsx", "-oving.html", ".toml"),
    ]
    assert "Bjørn Ås" in pdf_texts(files["-pdf.zip"])["oppgaver.pdf"]
    assert json.loads(files["-fasit.json"].path().read_bytes())["code"] == code
    recipe = file("min.toml", files[".toml"].path().read_bytes())

    page.goto("/")
    page.set_input_files("#recipe", recipe)
    button(page, "Åpne oppskriften").click()
    settled(page)
    page.get_by_label("Lim inn en klasseliste").fill(CLASS)
    assert code_of(page) == code

    page.goto("/")
    page.get_by_label("Koden på arket").fill(code)
    button(page, "Finn fasiten").click()
    page.get_by_text("Koden trenger den samme klasselisten").wait_for()
    page.set_input_files("#pupils-file", file("5b.csv", CLASS.encode()))
    page.set_input_files("#code-recipe", recipe)
    button(page, "Finn fasiten").click()
    assert "97 : 4 = 24 rest 1" in " ".join(settled(page).split())
    assert code_of(page) == code


def test_errors_stand_beside_their_fields_and_nothing_typed_is_lost(studio, page, large_file):
    open_unfolded(page)
    good = exercises(page)
    page.fill("#own-share-gold", "mye")
    page.fill("#own-share-players", "4")
    button(page, "Legg til sist på arket").click()
    assert exercises(page) == good
    assert "«Gull» må være et helt tall" in page.inner_text("#own-error")

    typed = {"count": "tolv", "pupils": "Navn;Nivå\nKari;7", "own-share-gold": "mye"}
    for name, text in typed.items():
        page.fill(f"#{name}", text)
    settled(page)
    assert page.inner_text("#count-error") == "Skriv et helt tall fra 1 til 200."
    assert page.inner_text("#pupils-error").startswith("Linje 2: «7» er ikke et nivå.")
    assert studio.violations() == []
    button(page, "Last ned oppgaver og fasit (PDF)").click()
    page.wait_for_selector("#count[aria-invalid]:focus")

    page.get_by_role("link", name="Nynorsk").click()
    page.get_by_text("Skriv eit heilt tal frå 1 til 200.").wait_for()
    for wrong, message in ((file("5b.pdf", b"%PDF"), "ikkje tekst"), (large_file, "for stor")):
        page.set_input_files("#pupils-file", wrong)
        page.locator("#pupils-file-error", has_text=message).wait_for()
    assert {name: page.input_value(f"#{name}") for name in typed} == typed
    assert page.inner_text("#count-error")


def test_the_start_screen_explains_a_wrong_file(studio, page, large_file):
    page.goto("/")
    page.set_input_files("#recipe", large_file)
    page.locator("#recipe-error", has_text="Filen er for stor.").wait_for()
    page.set_input_files("#recipe", file("min.toml", b"year = 4\ntitle = Deling"))
    button(page, "Åpne oppskriften").click()
    page.locator("#recipe-error", has_text="Linje 2").wait_for()
    assert studio.violations() == []


def test_a_slow_preview_gives_way_and_quick_changes_do_not_pile_up(studio, page):
    page.goto("/ark?year=9&level=3&variants=1000")
    settled(page)
    studio.requests.clear()
    with page.expect_event("requestfailed"):
        with page.expect_request("**/ark/vis*"):
            page.select_option("#sheet", "1000")
        page.evaluate("""() => {
          const sheet = document.getElementById("sheet");
          for (const number of [9, 8, 7, 6, 5, 4, 3, 2]) {
            sheet.value = number;
            sheet.dispatchEvent(new Event("input", { bubbles: true }));
          }
        }""")
    assert re.search(r"\b[Aa]rk\s2\b", settled(page))
    assert sum("/ark/vis" in url for url in studio.requests) == 2


def tab_to(page, selector, key="Tab"):
    for _ in range(80):
        page.keyboard.press(key)
        if page.evaluate("(selector) => document.activeElement.matches(selector)", selector):
            return
    pytest.fail(f"The keyboard does not reach {selector}.")


def test_the_keyboard_alone(page):
    keys = page.keyboard
    page.goto("/")
    tab_to(page, ".years li:nth-child(2) a")
    with page.expect_navigation():
        keys.press("Enter")
    tab_to(page, "#topic-share")
    keys.press("Enter")
    before = exercises(page)
    tab_to(page, "#swap")
    keys.press("ArrowDown")
    tab_to(page, "#swap-one")
    keys.press("Enter")
    assert [at for at, new in enumerate(exercises(page)) if new != before[at]] == [1]
    tab_to(page, "#count", "Shift+Tab")
    keys.type("3")
    tab_to(page, "#class-box > summary")
    keys.press("Enter")
    tab_to(page, "#pupils")
    keys.type("Kari\nOla")
    tab_to(page, "#own-box > summary", "Shift+Tab")
    keys.press("Enter")
    tab_to(page, "#own-share-gold")
    keys.type("97")
    keys.press("Tab")
    keys.type("4\n")
    assert len(exercises(page)) == 4
    tab_to(page, "#own-list button", "Shift+Tab")
    keys.press("Enter")
    assert len(exercises(page)) == 3
    tab_to(page, "#formats summary", "Shift+Tab")
    keys.press("Enter")
    tab_to(page, "[data-download=json]")
    key = json.loads(downloaded(page, lambda: keys.press("Enter")).path().read_bytes())
    assert [sheet["pupil"] for sheet in key["sheets"]] == ["Kari", "Ola"]


@pytest.mark.parametrize(
    ("width", "language"), [pytest.param(1280, "nb", marks=pytest.mark.full), (320, "nn")]
)
def test_the_screens_pass_axe_and_fit(studio, page, width, language):
    studio.resize(width)
    own = json.dumps([{"kind": "share", "gold": 97, "players": 4}])
    for path in ("/?", f"{EDITOR}&variants=2&situations={own}&"):
        page.goto(f"{path}language={language}&rule=equal%3Dforbidden")
        page.click("summary")
        if path != "/?":
            settled(page)
            assert (studio.violations(), studio.overflowing()) == ([], [])
            unfold(page)
        assert (studio.violations(), studio.overflowing()) == ([], [])
    page.goto(f"/emner?year=5&language={language}")
    assert (studio.violations(), studio.overflowing()) == ([], [])


def test_a_link_from_another_page_opens_the_front_page(page, studio, address, tmp_path):
    (portal := tmp_path / "portal.html").write_text(f'<a href="{address}">Regelvakt</a>')
    page.goto(portal.as_uri())
    studio.requests.clear()
    with page.expect_request(address) as asked:
        page.click("a")
    assert asked.value.header_value("Sec-Fetch-Site") == "cross-site"
    assert asked.value.response().status == 200


@pytest.mark.full
def test_a_studio_that_has_been_stopped_is_named_as_the_cause(chromium, tmp_path):
    with chromium.new_context() as context, running(tmp_path) as studio:
        context.set_default_timeout(180_000)
        page = context.new_page()
        page.goto(studio.url + EDITOR[1:])
        settled(page)
        studio.stop()
        page.fill("#count", "5")
        page.locator("#preview-error", has_text="Regelvakt svarer ikke.").wait_for()
        assert page.input_value("#count") == "5"
