"""From a pupil's link to the follow-up sheets, with Python in the browser."""

import zipfile
from io import BytesIO

import pytest

from tests.explain.worksheet.practice.sets import diagnostic

pytestmark = pytest.mark.slow


def test_a_pupil_takes_the_test_and_the_teacher_marks_the_receipt(tab):
    made = diagnostic(variants=3)
    sheet = made.sheets[1]
    tab.go(f"#/oving?code={sheet.code}")
    for exercise in sheet.exercises:
        wrong = {one.id: one.answer for one in exercise.wording.mistakes}
        tab.screen("[data-field='0']").fill(wrong.get("digitwise", exercise.wording.short_answer))
        tab.screen("#check").dispatch_event("click")
    tab.screen("#confirm-yes").dispatch_event("click")
    line = tab.screen("#receipt").inner_text()
    tab.page.evaluate("history.back()")
    assert tab.screen("#task-name:visible").inner_text() == "Oppgave 9 av 9"
    tab.page.evaluate("history.go(-8)")
    tab.screen("#task-name:text('Oppgave 1 av 9')").wait_for()

    tab.go("#/retting?language=nb")
    tab.screen("#code").fill(made.code)
    tab.screen("#answers").fill(f"Kari: {line}")
    with tab.new_screen():
        tab.screen("#mark").click()
    assert "Deler hvert siffer for seg\n\nKari" in tab.screen(".groups").inner_text()
    name, content = tab.download("[name=download][value=html]")
    assert name == "oppfolging.zip"
    assert b"Kari" in zipfile.ZipFile(BytesIO(content)).read("oppfolging.html")
