"""Nothing is lost or left standing in Chromium: on quick clicks, Back, reload or a new language."""

import pytest

from explain.worksheet import code
from explain.worksheet.order import Order
from tests.explain.studio.editing import (
    EDITOR,
    button,
    code_of,
    downloaded,
    file,
    json_key,
    open_unfolded,
    pdf_texts,
    settled,
)

pytestmark = pytest.mark.slow


def click_at_once(page, *selectors):
    """No answer from the studio can arrive between these clicks."""
    page.evaluate("(all) => all.forEach((one) => document.querySelector(one).click())", selectors)


def test_a_download_waits_for_a_swap_and_never_mixes_two_sets(page):
    page.goto(f"{EDITOR}&variants=2&sheet=2")
    before = code_of(page)
    both = downloaded(page, lambda: click_at_once(page, "#swap-one", "[data-download=pdf]"))
    assert (swapped := code_of(page)) != before
    assert [swapped in text for text in pdf_texts(both).values()] == [True, True]
    assert page.is_hidden("#download-outdated")

    page.click("#formats summary")
    sheets = downloaded(page, button(page, "Bare oppgavene (PDF)").click)
    assert sheets.suggested_filename == "4-trinn-oppgaver.pdf"
    click_at_once(page, "#swap-one", "#swap-all")
    page.wait_for_selector("#download-outdated:visible")
    key = downloaded(page, button(page, "Bare fasiten (PDF)").click)
    assert list(pdf_texts(key)) == ["oppgaver.pdf", "fasit.pdf"]
    assert "De hører sammen" in page.inner_text("#download-notes")
    assert page.input_value("[name=swaps]") == ""


def test_a_message_goes_with_its_cause(page):
    open_unfolded(page)
    page.fill("#count", "tolv")
    button(page, "Last ned oppgaver og fasit (PDF)").click()
    page.wait_for_selector("#count[aria-invalid]:focus")
    settled(page)
    assert "Noe må rettes" in page.inner_text("#downloads")
    page.fill("#count", "2")
    settled(page)
    assert "Noe må rettes" not in page.inner_text("#downloads")

    button(page, "Legg til sist på arket").click()
    page.wait_for_selector("#own-error:not(:empty)")
    page.fill("#own-share-gold", "9")
    settled(page)
    assert page.inner_text("#own-error") == "" and "Noe må" not in page.inner_text("#downloads")


def test_the_editor_and_its_projector_outlast_a_new_language_and_a_reload(page):
    open_unfolded(page)
    page.fill("#title", "Til Kari")
    page.fill("#pupils", "Kari;1\nOla;3")
    page.select_option("#sheet", "2")
    settled(page)
    with page.expect_navigation():
        click_at_once(page, "#swap-one", ".languages [lang=nn]")
    assert "Ola" in settled(page) and page.input_value("[name=swaps]") == "1"
    prompt = json_key(page)["sheets"][1]["exercises"][0]["prompt"]

    with page.expect_popup() as opened:
        button(page, "Vis på storskjerm").click()
    projector = opened.value

    def shown():
        projector.wait_for_selector("#controls")
        heading = projector.locator(".slide:visible h2").inner_text()
        return heading, projector.locator(".step:visible").count(), projector.input_value("#sheet")

    projector.click("#next")
    projector.keyboard.press("Space")
    assert shown() == ("Oppgåve 2 av 4", 1, "2")
    with projector.expect_navigation():
        projector.click(".languages [lang=nb]")
    assert shown() == ("Oppgave 2 av 4", 1, "2") and projector.inner_text("h1") == "Til Kari"
    projector.reload()
    assert shown() == ("Oppgave 2 av 4", 1, "2")

    page.get_by_role("link", name="Storskjerm").click()
    assert page.inner_text(".prompt:visible").split() == prompt.split()


def test_the_start_screen_keeps_files_and_text_after_a_typo_and_a_new_language(page):
    printed = code.encode(Order(4, count=2))
    page.goto("/")
    page.fill("#code", printed[:-1])
    page.click("summary")
    page.set_input_files("#code-recipe", file("min.toml", 'title = "Brøk"'.encode()))
    button(page, "Finn fasiten").click()
    page.locator("#code-error", has_text="feil eller mangler").wait_for()
    page.fill("#code", f"kode {printed} · ark 1")
    assert page.inner_text("#code-error") == ""
    page.set_input_files("#recipe", file("annen.toml", b"year = 7"))
    with page.expect_navigation():
        page.click(".languages [lang=nn]")
    assert "min.toml" in page.inner_text("#code-recipe-kept")
    assert "annen.toml" in page.inner_text("#recipe-kept")
    button(page, "Finn fasiten").click()
    assert code_of(page) == printed and page.input_value("#title") == "Brøk"


def test_house_rules_and_rulings_outlast_a_new_language_and_back(page):
    page.goto("/husregler")
    page.select_option("#players-delkonge", "4")
    page.check("[name=jokers-delkonge]")
    page.check("[name=equal][value=forbidden]")
    page.click(".languages [lang=nn]")
    page.wait_for_selector("html[lang=nn]")
    assert page.input_value("#players-delkonge") == "4"
    assert page.is_checked("[name=jokers-delkonge]")
    assert page.is_checked("[name=equal][value=forbidden]")

    page.goto("/lov?top=4&hand=8&hand=13")
    page.check("[name=top][value='5']")
    assert page.is_hidden("#svar")
    with page.expect_navigation():
        page.click("form button")
    page.go_back()
    assert page.is_checked("[name=top][value='4']") and "8 : 4" in page.inner_text("#svar")
    page.check("[name=top][value='2']")
    page.click(".languages [lang=nn]")
    page.wait_for_selector("html[lang=nn]")
    assert page.is_checked("[name=top][value='2']") and "8 : 2" in page.inner_text("#svar")


def test_a_narrow_editor_shows_choices_at_once_and_only_the_page_scrolls(studio, page):
    page.goto(EDITOR)
    settled(page)
    for width in (768, 360):
        studio.resize(width)
        assert page.locator("#year").bounding_box()["y"] < 700
        page.wait_for_function("""() => {
          const sheet = document.getElementById("preview").contentDocument.documentElement;
          return sheet.scrollHeight <= sheet.clientHeight;
        }""")
        assert studio.overflowing() == []
