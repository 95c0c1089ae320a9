"""The studio's tools in Chromium."""

import re

import pytest

from explain.document.blocks import as_plain
from explain.kinds import KINDS
from explain.worksheet import code
from explain.worksheet.generate import generate
from explain.worksheet.order import Order

pytestmark = pytest.mark.slow

# Presses the right arrow through the whole sheet, and measures each screen.
EVERY_SCREEN = """() => {
  const screens = [], spent = (id) => document.getElementById(id).ariaDisabled === "true";
  for (;;) {
    const slide = document.querySelector(".slide:not([hidden])");
    const bar = document.getElementById("controls").getBoundingClientRect();
    const cut = [...slide.querySelectorAll(":not(svg *, details *)")].some((part) => {
      const box = part.getBoundingClientRect();
      return box.height && (box.top < 0 || box.bottom > bar.top || box.right > innerWidth);
    });
    screens.push({
      name: `${slide.firstElementChild.textContent}, ${screens.length}`,
      cut: cut || bar.bottom > innerHeight + 1 || slide.scrollHeight > slide.clientHeight,
      type: parseFloat(getComputedStyle(slide).fontSize),
    });
    if (spent("forward") && spent("next")) return screens;
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true }));
  }
}"""


def press(page, selector, key):
    """Tabs until the element has the focus, and presses the key there."""
    for _ in range(80):
        if page.evaluate("(selector) => document.activeElement.matches(selector)", selector):
            return page.keyboard.press(key)
        page.keyboard.press("Tab")
    return pytest.fail(f"The keyboard does not reach {selector}.")


def assert_accessible(studio):
    assert studio.violations() == []
    for width in (320, 1280):
        studio.resize(width)
        assert studio.overflowing() == []


def test_a_house_rule_chosen_by_keyboard_decides_what_is_legal(studio):
    page = studio.page
    page.goto("/husregler")
    assert_accessible(studio)
    press(page, "[name=equal]", "ArrowDown")
    assert "rule=equal%3Dforbidden" in page.url
    with page.expect_navigation():
        press(page, "nav [href*='/lov']", "Enter")

    press(page, "[name=top]", "ArrowRight")
    press(page, "[name=hand][value='2']", "Space")
    press(page, "[name=hand][value='13']", "Space")
    with page.expect_navigation():
        press(page, "form button", "Enter")
    assert "Velg kongen også" in page.inner_text("#error-hand")
    assert_accessible(studio)

    press(page, "[name=hand][value='13']", "Space")
    with page.expect_navigation():
        press(page, "form button", "Enter")
    assert "passer ikke lik verdi" in page.inner_text(".refused [data-rank='2']")
    assert page.locator(".allowed h3").all_inner_texts() == ["Legg esset"]
    assert_accessible(studio)

    page.locator("label:has([name=top][value=joker]) svg").click()
    assert page.is_hidden("#svar")
    page.select_option("#joker-value", "6")
    with page.expect_navigation():
        page.click("form button")
    assert "6 : 2 = 3" in page.inner_text(".allowed [data-rank='2']")


def test_a_booklet_is_downloaded_and_opened(studio):
    page = studio.page
    page.goto("/husregler?language=nn")
    page.check("[name=leftover][value=carried]")
    page.select_option("#players-kongens-gull", "4")
    with page.expect_download() as download:
        page.click("[value='kongens-gull.html']")
    assert download.value.suggested_filename == "kongens-gull-nn.html"
    booklet = download.value.path().read_text(encoding="utf-8")
    assert "Resten blir liggjande til neste omgang." in booklet
    assert "4\N{NO-BREAK SPACE}spelarar · utan jokerar" in booklet

    with page.expect_navigation():
        page.click("[value='delkonge.open']")
    assert page.locator(".stepper").first.is_visible(), "the booklet's own script has not run"


def test_the_projector_reveals_a_step_at_a_time(studio):
    page, made = studio.page, generate(Order(4, count=4))
    first = made.sheets[0].exercises[0].wording
    page.goto("/prosjektor?code=feil")
    assert_accessible(studio)
    press(page, "#code", "Control+A")
    page.keyboard.type(made.code)
    with page.expect_navigation():
        page.keyboard.press("Enter")

    def shown():
        return page.locator(".slide:visible h2").inner_text(), page.locator(".step:visible").count()

    for revealed in range(len(first.steps) + 1):
        assert shown() == ("Oppgave 1 av 4", revealed)
        page.keyboard.press("ArrowRight")
    assert as_plain(first.answer) in page.inner_text(".result:visible")
    assert_accessible(studio)
    page.keyboard.press("ArrowRight")
    assert shown() == ("Oppgave 2 av 4", 0)
    press(page, "#forward", "Enter")
    assert shown() == ("Oppgave 2 av 4", 1)
    page.keyboard.press("ArrowLeft")
    assert shown() == ("Oppgave 2 av 4", 0)
    for _ in range(3):
        press(page, "#next", "Enter")
    assert shown() == ("Oppgave 4 av 4", 0)
    assert_accessible(studio)


@pytest.mark.parametrize(
    ("width", "height", "full_screen"),
    [
        pytest.param(1920, 1080, True, marks=pytest.mark.full),
        pytest.param(1280, 720, False, marks=pytest.mark.full),
        (1024, 768, True),
    ],
)
def test_the_projector_shows_all_of_every_kind_at_every_step(studio, width, height, full_screen):
    page = studio.page
    page.set_viewport_size({"width": width, "height": height})
    # The last level has the longest exercises.
    order = Order(7, kinds=tuple(KINDS), level=3, count=len(KINDS))
    page.goto(f"/prosjektor?code={code.encode(order)}")
    page.evaluate("document.fonts.ready")
    if full_screen:
        page.click("#full-screen")
        page.wait_for_selector("#stage:fullscreen")
        page.evaluate("new Promise(requestAnimationFrame)")
    screens = page.evaluate(EVERY_SCREEN)
    assert [screen["name"] for screen in screens if screen["cut"]] == []
    assert min(screen["type"] for screen in screens) >= height / 50
    assert max(screen["type"] for screen in screens) >= height / 20


def test_the_methods_picture_grows_with_the_steps_on_the_projector(studio):
    class_set = generate(Order(5, ("divide",), level=2, count=1, method="chunks"))
    wording = class_set.sheets[0].exercises[0].wording
    page = studio.page
    page.goto(f"/prosjektor?code={class_set.code}")
    for shown in range(1, len(wording.steps) + 1):
        page.keyboard.press("ArrowRight")
        picture = page.locator(".given > .drawing:visible")
        numbers = re.findall(">([^<]+)</text>", wording.worked.picture(shown).drawing.body)
        assert picture.locator("text").all_text_contents() == numbers
