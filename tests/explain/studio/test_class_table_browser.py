"""A class list in Chromium: what was read is shown, and the teacher settles what is in doubt."""

from io import BytesIO

import pytest
from openpyxl import Workbook

from tests.explain.studio.editing import (
    button,
    code_of,
    file,
    json_key,
    open_unfolded,
    settled,
)

pytestmark = pytest.mark.slow


def two_classes():
    book, content = Workbook(), BytesIO()
    book.active.title = "5A"
    for row in (["Navn"], ["Ida Berg"], ["Jon Dal"]):
        book.active.append(row)
    other = book.create_sheet("5B")
    for row in (
        ["Elev", "Kallenavn", "Nivå"],
        ["Kari <b>Vik", "Kaja", 3],
        ["Ørjan Bø", "Ørre", 1],
        ["Side 1 av 1"],
    ):
        other.append(row)
    book.save(content)
    return file("klasser.xlsx", content.getvalue())


def names(page):
    return [sheet["pupil"] for sheet in json_key(page)["sheets"]]


def test_the_teacher_sees_what_was_read_and_chooses_sheet_columns_and_rows(studio, page):
    open_unfolded(page)
    page.fill("#pupils", "Kari;2;nynorsk\nOla")
    page.locator("#pupils-read", has_text="Leste 2 elever.").wait_for()
    assert "1 på nivå 2, 1 uten eget nivå" in page.inner_text("#pupils-table")

    page.set_input_files("#pupils-file", two_classes())
    page.locator("#pupils-file-error", has_text="flere ark").wait_for()
    assert page.input_value("#pupils") == "Kari;2;nynorsk\nOla"
    studio.requests.clear()
    button(page, "Last ned oppgaver og fasit (PDF)").click()
    page.wait_for_selector("#pupils-file:focus")
    assert not [url for url in studio.requests if "last-ned" in url]
    button(page, "Ikke bruk den").click()
    assert names(page) == ["Kari", "Ola"]

    page.set_input_files("#pupils-file", two_classes())
    page.select_option("#list-sheet", "5B")
    assert names(page) == ["Kari <b>Vik", "Ørjan Bø"]
    read = page.inner_text("#pupils-table .read")
    assert "Kari <b>Vik; Ørjan Bø" in read and "Ikke brukt: B «Kallenavn»" in read
    assert "«Side 1 av 1» (bunntekst)" in read
    studio.resize(320)
    assert (studio.violations(), studio.overflowing()) == ([], [])

    page.select_option("#list-column-A", "ignored")
    page.wait_for_selector("#pupils-unused:visible")
    page.select_option("#list-column-B", "name")
    assert names(page) == ["Kaja", "Ørre"]
    page.uncheck("#list-line-2")
    assert names(page) == ["Ørre"]

    page.fill("#pupils", "Kari;Ørjan\nÅse;Per")
    page.locator("#pupils-error", has_text="én elev eller to").wait_for()
    button(page, "Bruk kolonnene slik de står nedenfor").click()
    assert names(page) == ["Kari Ørjan", "Åse Per"]
    settled(page)
    assert page.inner_text("#pupils-error") == "" and "Noe må" not in page.inner_text("#downloads")


def test_a_named_set_keeps_its_exercises_without_the_names(page):
    open_unfolded(page)
    page.fill("#pupils", "Kari;1\nOla;3")
    page.locator("#pupils-read", has_text="Leste 2 elever.").wait_for()
    code = code_of(page)
    page.reload()
    assert code_of(page) == code and "Kari" not in settled(page)
    assert "de samme oppgavene uten navn" in page.inner_text("#retype-pupils")
    page.fill("#pupils", "Ola;3\nKari;1")
    page.wait_for_selector("#other-class:visible")
    page.fill("#pupils", "Kari;1\nOla;3")
    page.wait_for_selector("#other-class", state="hidden")
    assert code_of(page) == code
