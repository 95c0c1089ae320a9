"""The studio's screen for marking, and the projector's link for pupils."""

import io
import zipfile

import pytest

from explain.studio.app import create_app
from explain.worksheet import links
from tests.explain.studio.running import Page
from tests.explain.worksheet.marking.test_follow_up import table
from tests.explain.worksheet.practice.sets import diagnostic
from verify.engines.workers.jobs import run_in_process

PUBLISHED = "https://skole.example.org/studio/"


@pytest.fixture(scope="module")
def client():
    return create_app(runner=run_in_process, published=PUBLISHED).test_client()


def answers():
    return table(diagnostic(variants=3), ["reversed", "Kari Bjørk", "overshoots"])


def test_a_file_becomes_text_that_can_be_mended(client):
    sent = {"code": "feil", "answers-file": (io.BytesIO(answers().encode("cp1252")), "svar.csv")}
    response = client.post("/retting", data=sent)
    texts = Page(response.text).texts
    assert response.status_code == 422 and texts["code-error"]
    assert texts["answers"].strip() == answers()


def test_the_screen_leads_to_a_test_with_its_practice_page(client):
    link = next(one for one in Page(client.get("/retting").text).links if "year=4" in one)
    form = Page(client.get(link).text).fields
    assert client.post("/ark/vis", data=form).json["code"] == diagnostic(4).code
    download = client.post("/ark/last-ned", data=form | {"download": "practice"})
    assert b'"isTest":true' in download.data


def test_the_projector_has_the_link_to_the_sheet_that_it_shows(client):
    made = diagnostic(variants=3)
    html = client.get("/prosjektor", query_string={"code": made.code, "sheet": 2}).text
    assert f"{PUBLISHED}#{links.PRACTICE}?code={made.sheets[1].code}" in html
    unpublished = create_app(runner=run_in_process).test_client()
    assert 'id="show-link"' not in unpublished.get(f"/prosjektor?code={made.code}").text


@pytest.mark.slow
def test_a_teacher_marks_a_class_and_gets_the_follow_up_sheets(studio, page):
    page.goto("/retting")
    assert studio.violations() == []
    page.fill("#code", diagnostic(variants=3).code)
    page.fill("#answers", answers().replace("\t1\t", "\t9\t", 2).replace("Ark\t9", "Ark\t1"))
    page.click("#mark")
    assert "Linje 2 har ark 9" in page.inner_text("#answers-error")
    page.fill("#answers", answers())
    page.dblclick("#mark")
    assert "Snur divisjonen\n\nreversed" in page.inner_text(".groups")
    assert studio.violations() == []
    page.click(".languages [lang=nn]")
    page.wait_for_selector("text=Kven kan jobbe saman")
    with page.expect_download() as download:
        page.click("[name=download][value=html]")
    with zipfile.ZipFile(download.value.path()) as files:
        assert "Kari Bjørk" in files.read("oppfolging.html").decode()
    studio.resize(360)
    assert [one for one in studio.overflowing() if not one.startswith("textarea")] == []
    assert page.evaluate("localStorage.length + sessionStorage.length") == 0
