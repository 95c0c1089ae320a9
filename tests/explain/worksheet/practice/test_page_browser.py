"""The practice page as a pupil uses it."""

from dataclasses import replace

import pytest

from explain.kinds import KINDS
from explain.worksheet.marking.marked import mark
from explain.worksheet.practice.page import render
from explain.worksheet.practice.questions import questions_of
from tests.explain.worksheet.practice.sets import diagnostic, known_sums, of_kind

pytestmark = pytest.mark.slow

FIELD = "[data-field='0']"
ENTER = "\ue007"
"""As WebDriver spells the key."""
VOICES = """(voices) => {
  window.spoken = [];
  window.SpeechSynthesisUtterance = function (text) { this.text = text; };
  speechSynthesis.getVoices = () => voices;
  speechSynthesis.speak = ({ text, voice }) => spoken.push([text, voice.name]);
  speechSynthesis.onvoiceschanged();
}"""
SMALL_TARGETS = """() =>
  [...document.querySelectorAll("button, summary, .options > label, [data-field]")]
  .map((one) => [one.outerHTML.slice(0, 60), one.getBoundingClientRect()])
  .filter(([, box]) => box.width && Math.min(box.width, box.height) < 44).map(([html]) => html)"""


def press(page, selector):
    """Without the pause that the guard against double taps would need between real clicks."""
    page.dispatch_event(selector, "click")


def answer(page, text):
    page.fill(FIELD, text)
    press(page, "#check")
    return " ".join(page.inner_text("#feedback").split())


def require_sound(visit):
    assert visit.violations() == []
    assert visit.overflowing() == []
    assert visit.page.evaluate(SMALL_TARGETS) == []
    assert (visit.errors, visit.requests) == ([], [])


def test_a_pupil_works_through_a_sheet_and_the_teacher_reads_the_receipt(visit):
    made = known_sums()
    opened = visit(render(made), width=360, touch=True)
    page = opened.page
    assert answer(page, "") == "Skriv svaret ditt først."
    assert answer(page, "Kari").startswith("Skriv svaret med tall")
    assert "Kari" not in page.evaluate("JSON.stringify([localStorage, history.state])")
    assert "Stopper for tidlig. Resten din er stor nok" in answer(page, "2 rest 7")
    page.reload()
    assert "Stopper for tidlig" in page.inner_text("#feedback")
    assert "Skriver resten som desimal" in answer(page, "3,2")
    assert "Se på resten" in answer(page, "3")
    press(page, "#hint")
    assert "Finn en del av 17" in page.inner_text("#steps") and page.is_visible("#hint-picture svg")
    require_sound(opened)
    assert answer(page, " 3 R 2").startswith("Riktig!")

    press(page, "#next")
    for _ in range(4):
        press(page, "#hint")
    assert "Altså" not in page.inner_text("#steps") and "din tur" in page.inner_text("#feedback")
    assert answer(page, "3").startswith("Riktig!")
    press(page, "#next")
    assert "Overser hva resten betyr" in answer(page, "3 båter")
    press(page, "#next")
    assert answer(page, "2.50").startswith("Riktig!")
    press(page, "#next")
    assert answer(page, "0").startswith("Riktig!")
    page.go_back()
    assert page.inner_text("#task-name") == "Oppgave 4 av 6"
    page.go_forward()
    press(page, "#next")

    page.fill("[data-square='0']", "1")
    page.fill("[data-square='8']", "2")
    press(page, "#check")
    assert "Glemmer null i svaret" in page.inner_text("#feedback")
    require_sound(opened)
    press(page, "#next")
    line = page.inner_text("#receipt")
    assert line.startswith("Ark 1: 2r7 3* 3 2,5 0 12 (")
    require_sound(opened)
    page.reload()
    assert page.inner_text("#receipt") == line
    (pupil,) = mark(line, made).pupils_json()
    assert (pupil["name"], pupil["right"], pupil["hints"]) == ("Ark 1", 3, 1)

    press(page, "#restart")
    press(page, "#confirm-yes")
    assert page.input_value(FIELD) == "" and page.inner_text("#task-name") == "Oppgave 1 av 6"


def test_written_division_by_keyboard_alone(visit):
    page = visit(render(known_sums())).page
    page.focus("#tasks > :last-child")
    page.keyboard.press("Enter")
    page.keyboard.type("1601\n")
    assert "Riktig så langt" in page.inner_text("#feedback")
    page.keyboard.type("00122130\n")
    assert "se på utregningen" in page.inner_text("#feedback")
    assert page.locator("[aria-invalid=true]").get_attribute("data-square") == "10"
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("ArrowLeft")
    page.keyboard.type("2\n")
    assert page.inner_text("#feedback").startswith("Riktig!")
    assert page.evaluate("document.activeElement.id") == "next"


def test_a_double_tap_counts_once(visit):
    page = visit(render(known_sums()), width=360, touch=True).page
    page.fill(FIELD, "3 rest 2")
    box = page.locator("#check").bounding_box()
    for _ in range(2):
        page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    assert page.inner_text("#task-name") == "Oppgave 1 av 6" and page.is_hidden("#steps > li")
    page.dblclick("#next", delay=0, position={"x": 60, "y": 20})
    assert page.inner_text("#task-name") == "Oppgave 2 av 6"


def test_a_test_gives_no_help_until_it_is_handed_in(visit):
    made = diagnostic(variants=3)
    opened = visit(render(made), width=320)
    page = opened.page
    require_sound(opened)
    press(page, "#sheets > :nth-child(2)")
    for exercise in made.sheets[1].exercises:
        assert page.is_hidden("#hint")
        wrong = {one.id: one.answer for one in exercise.wording.mistakes}
        assert "Ikke helt" not in answer(page, wrong.get("reversed", exercise.wording.short_answer))
    press(page, "#confirm-yes")
    line = page.inner_text("#receipt")
    (pupil,) = mark(f"Ida: {line}", made).pupils_json()
    assert [pupil[key] for key in ("name", "sheet", "misconceptions")] == ["Ida", 2, ["reversed"]]
    press(page, "#review")
    assert "Snur divisjonen" in page.inner_text("#feedback")
    assert answer(page, made.sheets[1].exercises[2].wording.short_answer).startswith("Riktig!")
    press(page, "#finish")
    assert page.inner_text("#receipt") == line


@pytest.mark.long
@pytest.mark.parametrize("place", [2, *(pytest.param(n, marks=pytest.mark.full) for n in (0, 1))])
def test_every_kind_is_answered_right_on_a_phone(visit, place):
    sheets = [of_kind(kind).sheets[0] for kind in KINDS.values()]
    sheet = replace(sheets[0], exercises=tuple(one.exercises[place] for one in sheets))
    made = replace(of_kind(KINDS["divide"]), sheets=(sheet,))
    opened = visit(render(made), width=360)
    page = opened.page
    for question in questions_of(sheet):
        page.evaluate(
            """([values, ticked]) => {
              const task = turn().task;
              const type = (input, value) => {
                input.value = value;
                input.dispatchEvent(new Event("input", { bubbles: true }));
              };
              squareInputs().forEach((input, place) => type(input, task.setUp.squares[place][3]));
              fieldInputs().forEach((input) => type(input, values[input.dataset.field]));
              ticked?.forEach((place) => optionInputs().at(place).click());
              byId("check").click();
              while (!byId("hint").hidden) byId("hint").click();
            }""",
            [
                [str(float(field.value)) for field in question.fields],
                (sorted(question.right) or [-1]) if question.options else None,
            ],
        )
        assert page.inner_text("#feedback").startswith("Riktig!"), question.exercise.given
        assert opened.overflowing() == [], question.exercise.given
        press(page, "#next")
    assert mark(page.inner_text("#receipt"), made).pupils_json()[0]["right"] == len(sheet.exercises)
    assert opened.errors == []


def test_only_a_local_norwegian_voice_reads_aloud(visit):
    page = visit(render(known_sums())).page
    others = [
        {"name": "remote", "lang": "nb-NO", "localService": False},
        {"name": "dutch", "lang": "nl-NL", "localService": True},
    ]
    page.evaluate(VOICES, others)
    assert page.is_hidden("#speak-task")
    page.evaluate(VOICES, [*others, {"name": "local", "lang": "nb-NO", "localService": True}])
    page.click("#speak-task")
    assert page.evaluate("spoken") == [["Hva er 17 delt på 5?", "local"]]


@pytest.mark.parametrize(
    "fault",
    [
        "Storage.prototype.setItem = () => { throw new Error('refused'); }",
        'Storage.prototype.getItem = () => \'{"place": 99, "tasks": [{"last": "<b>"}, 4]}\'',
    ],
)
def test_the_page_works_when_storage_is_refused_or_damaged(visit, fault):
    opened = visit(render(known_sums()))
    opened.page.add_init_script(fault)
    opened.page.reload()
    assert answer(opened.page, "3 rest 2").startswith("Riktig!")
    opened.page.reload()
    assert ("Riktig!" in opened.page.inner_text("#feedback")) == ("refused" in fault)
    assert opened.errors == []


def test_the_main_path_in_webkit(webkit):
    made = known_sums(language="nn")
    webkit.open(render(made))
    webkit.fill(FIELD, f"2 rest 7{ENTER}")
    assert "Stoppar for tidleg" in webkit.text("#feedback")
    webkit.reload()
    webkit.click("#hint")
    webkit.find("#hint-picture svg")
    webkit.fill(FIELD, f"3 rest 2{ENTER}")
    assert webkit.text("#feedback").startswith("Rett!")
    webkit.click("#tasks > :last-child")
    webkit.find("[data-square='0']").click()
    for digit in f"160100122120{ENTER}":
        webkit.driver.switch_to.active_element.send_keys(digit)
    assert webkit.text("#feedback").startswith("Rett!")
    assert webkit.overflowing() == []
    webkit.click("#finish")
    assert mark(webkit.text("#receipt"), made).pupils_json()[0]["answers"][::5] == [
        "2 rest 7",
        "102",
    ]
    assert webkit.errors == []
