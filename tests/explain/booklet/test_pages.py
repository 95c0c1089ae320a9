"""The booklets in Chromium: on screen, by keyboard and in print."""

from dataclasses import replace

import pytest

from explain.document.blocks import Example, Figure, Section, Span, walk
from explain.render.html import render_booklet
from tests.explain.booklet.editions import PRINTED, STANDARD
from tests.explain.render.sample_booklet import picture, sample_booklet

pytestmark = pytest.mark.slow

WHOLE = {"example", "panel", "callout", "figure", "page-own"}
HEADINGS = {"heading", "chapter-head"}
PLACED = ".front, .chapter, .chapter > *, .example, .panel, .callout, figure"


def print_faults(booklet, shown):
    pages, places = shown.printed(PLACED)
    faults = []
    for number, page in enumerate(pages, 1):
        words = " ".join(page.split())
        content = words.removeprefix(f"{number} {footer(booklet)}")
        if content == words:
            faults.append(f"page {number} has no footer with its number")
        if not content:
            faults.append(f"page {number} is blank")
    for place in places:
        if "front" in place.names and place.last != 1:
            faults.append("the front runs over")
        if WHOLE & set(place.names) and place.first != place.last:
            faults.append(f"split: {place.text}")
        if HEADINGS & set(place.names) and place.next_starts not in (None, place.first):
            faults.append(f"stranded: {place.text}")
    ended, alone = 1, True
    chapters = [place for place in places if "chapter" in place.names]
    for section, place in zip(booklet.sections, chapters, strict=True):
        if (alone or section.page != "flow") and place.first != ended + 1:
            faults.append(f"{section.id} does not start the next page")
        ended, alone = place.last, section.page == "own"
    return faults


def footer(booklet):
    return " ".join(f"{booklet.title} · {booklet.edition}".split())


@pytest.mark.parametrize("edition", PRINTED)
def test_an_edition_is_sound_on_screen_and_in_print(visit, edition):
    booklet = edition.build()
    html = render_booklet(booklet)
    assert len(html.encode()) < 500_000
    shown = visit(html, width=320)
    assert shown.overflowing() == []
    for toggle in shown.page.locator(".toggle").all():
        toggle.click()
    for width in (320, 700, 1280):
        shown.resize(width)
        assert shown.overflowing() == [], width
    assert shown.violations() == []
    assert print_faults(booklet, shown) == []
    assert (shown.requests, shown.errors) == ([], [])


@pytest.mark.parametrize("edition", STANDARD, ids=str)
def test_axe_finds_nothing_on_a_phone_while_stepping(visit, edition):
    assert visit(render_booklet(edition.build()), width=320).violations() == []


@pytest.mark.parametrize("edition", STANDARD, ids=str)
def test_everything_can_be_read_without_javascript(visit, edition):
    booklet = edition.build()
    page = visit(render_booklet(booklet), javascript=False).page
    visible = page.locator("body").inner_text()
    spans = [part.text.strip() for part in walk(booklet) if isinstance(part, Span)]
    assert [text for text in spans if text not in visible] == []
    assert page.get_by_role("button").count() == 0


def test_the_keyboard_steps_through_a_game(visit):
    page = visit(render_booklet(sample_booklet())).page
    steps = page.locator(".walkthrough .panel:visible .number")
    for _ in range(20):
        page.keyboard.press("Tab")
        if page.locator(".next:focus").count():
            break
    keys = ["ArrowLeft", "Enter", "ArrowRight", "ArrowLeft", "End", "Space", "Home"]
    for key, step in zip(keys, "1232441", strict=True):
        page.keyboard.press(key)
        assert steps.all_inner_texts() == [step], key
        spoken = page.get_by_role("status").text_content()
        assert f"Steg {step} av 4" in spoken
        assert f"trekk{step} ord" in spoken
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert steps.all_inner_texts() == ["1", "2", "3", "4"]
    page.keyboard.press("Enter")
    assert steps.all_inner_texts() == ["1"]


def test_print_shows_every_step_and_no_button(visit):
    booklet = sample_booklet()
    shown = visit(render_booklet(booklet))
    assert print_faults(booklet, shown) == []
    text = "".join(visit(render_booklet(booklet)).printed(".front")[0])
    assert "trekk4" in text
    assert "Neste" not in text


def test_the_first_tab_stop_skips_to_the_rules(visit):
    page = visit(render_booklet(sample_booklet())).page
    page.keyboard.press("Tab")
    assert page.locator(":focus").bounding_box()["width"] > 50
    page.keyboard.press("Enter")
    assert page.locator(".front:focus").count() == 1


def test_the_contents_lead_to_a_chapter_and_mark_it(visit):
    page = visit(render_booklet(sample_booklet())).page
    page.get_by_role("link", name="svarene ord").click()
    page.locator("[aria-current][href='#svar']").wait_for(timeout=5000)
    assert page.locator("[aria-current]").count() == 1


def test_the_checks_find_a_faulty_screen(visit):
    faulty = '<img src="missing.png"><p style="width: 400px">bred</p></main>'
    shown = visit(render_booklet(sample_booklet()).replace("</main>", faulty), width=320)
    assert "image-alt" in dict(shown.violations())
    assert "the page scrolls sideways" in shown.overflowing()
    assert any("Content Security Policy" in error for error in shown.errors)
    assert len(visit('<img src="missing.png">').requests) == 1


def test_the_checks_find_a_faulty_print(visit):
    tall = (Figure(picture("høy", height=800)),) * 2
    section = Section("lang", "Lang", (Example("For lang", tall, {}),))
    booklet = replace(sample_booklet(), front=tall, sections=(section,))
    blank = '<div style="break-before: page; height: 1px"></div></main>'
    faults = print_faults(booklet, visit(render_booklet(booklet).replace("</main>", blank)))
    assert "the front runs over" in faults
    assert any(fault.startswith("split: For lang") for fault in faults)
    assert any(fault.endswith("is blank") for fault in faults)
