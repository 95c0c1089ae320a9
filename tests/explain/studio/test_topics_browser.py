"""Topics, folds, typed sums and printing in Chromium."""

import pytest

from tests.explain.studio.editing import button, exercises, json_key, settled

pytestmark = pytest.mark.slow


def test_a_topic_sets_its_own_choices_and_keeps_the_others(page):
    page.goto("/ark?year=4&kinds=divide&remainder=always")
    assert page.input_value("#topic") == "remainder"
    assert "Alltid med rest" in page.inner_text("#numbers-box > summary")
    page.fill("#divisors", "2-9")
    page.select_option("#topic", "drill")
    assert len(exercises(page)) == 30
    page.reload()
    chosen = [page.input_value(f"#{name}") for name in ("topic", "divisors", "remainder")]
    assert chosen == ["drill", "2-9", ""]

    page.select_option("#topic", "diagnostic")
    assert "Hvordan deler du?" in settled(page)
    assert page.is_hidden("#divisors") and page.is_hidden("#swap-one")
    page.select_option("#topic", "story")
    assert len(exercises(page)) == 12 and page.input_value("#divisors") == "2-9"


def test_an_impossible_choice_opens_its_fold_and_outlasts_a_reload(page):
    page.goto("/ark?year=4&kinds=divide&up-to=40&count=2")
    settled(page)
    assert page.is_hidden("#up-to")
    page.fill("#divisors", "50")
    for _ in range(2):
        settled(page)
        assert page.is_visible("#up-to[aria-invalid]")
        assert "minst 50" in page.inner_text("#up-to-error")
        page.reload()


def test_typed_sums_are_added_once_and_are_never_left_out_of_a_download(page):
    page.goto("/ark?year=5&kinds=written&count=1")
    page.click("#own-box > summary")
    page.fill("#own-sums", "84 : 7\n612 6")
    button(page, "Legg til sist på arket").click()
    assert len(exercises(page)) == 1 and page.inner_text("#own-error").startswith("Linje 2")
    assert page.input_value("#own-sums") == "84 : 7\n612 6"
    page.fill("#own-sums", "84 : 7\n612 : 6")
    button(page, "Legg til sist på arket").dblclick()
    assert len(exercises(page)) == 3
    assert page.inner_text("#own-error") == page.input_value("#own-sums") == ""
    page.locator("#own-list button").first.dblclick()
    page.fill("#own-sums", "1 000 : 8")
    own = json_key(page)["sheets"][0]["exercises"][1:]
    assert [(one["kind"], one["given"]["dividend"]) for one in own] == [
        ("written", 612),
        ("written", 1000),
    ]


def test_printing_waits_for_the_sheet_that_the_form_describes(page):
    page.goto("/ark?year=4&count=2")
    settled(page)
    page.evaluate("""() => {
      const frame = document.getElementById("preview"), count = document.getElementById("count");
      frame.addEventListener("load", () => {
        const tasks = frame.contentDocument.querySelectorAll(".task");
        frame.contentWindow.print = () => (window.printed = tasks.length);
      });
      count.value = 3;
      count.dispatchEvent(new Event("input", { bubbles: true }));
      document.getElementById("print").click();
    }""")
    assert page.wait_for_function("() => window.printed").json_value() == 3
    page.emulate_media(media="print")
    chosen = page.frame_locator("#preview").locator(".task").first
    assert chosen.evaluate("(task) => getComputedStyle(task).outlineStyle") == "none"
