"""The link that a teacher shares, opened as a colleague would."""

import json

import pytest

from explain.studio.app import create_app
from tests.explain.studio.running import FORM, Page
from verify.engines.workers.jobs import run_in_process

STUDIO = "https://skole.example/studio/"
SENT = FORM | {
    "version": "2",
    "swaps": "2",
    "title": "Brøk & <deling> #1",
    "pupils": "Kari Ås;2\nJan-Ove;1;nynorsk",
    "situations": json.dumps([{"kind": "share", "gold": "97", "players": "4"}]),
}
QUERY = "?language=nn&rule=equal%3Dforbidden"


@pytest.fixture(scope="module")
def client():
    return create_app(runner=run_in_process, published=STUDIO).test_client()


def test_a_link_gives_the_same_sheets_and_title_without_the_names(client):
    def key(fields, query):
        made = client.post(f"/ark/last-ned{query}", data={**fields, "download": "json"}).json
        return made["title"], [(sheet["code"], sheet["exercises"]) for sheet in made["sheets"]]

    link = client.post(f"/ark/lenke{QUERY}", data=SENT).json["link"]
    assert "Kari" not in link and "Ove" not in link
    address = link.removeprefix(f"{STUDIO}#")
    opened = Page(client.get(address).text).fields
    assert key(opened, address.removeprefix("/ark")) == key(SENT, QUERY)


@pytest.mark.parametrize(
    ("title", "kept"),
    [
        ("Til KARI", False),
        ("Karis ark", False),
        ("Ove", False),
        ("Gruppe Ås", False),
        ("Karibia", True),
        ("Januar", True),
    ],
)
def test_a_title_with_a_pupils_name_is_left_out_and_the_teacher_is_told(client, title, kept):
    answer = client.post("/ark/lenke", data=SENT | {"title": title}).json
    assert ("title=" in answer["link"]) == kept
    assert ("Tittelen er ikke med" in answer["note"]) != kept


def test_without_a_published_studio_the_link_is_to_this_machine():
    answer = create_app(runner=run_in_process).test_client().post("/ark/lenke", data=FORM).json
    assert answer["link"].startswith("http://localhost/ark?language=nb&")
    assert "bare på denne maskinen" in answer["note"]


def test_a_form_with_an_error_gets_no_link(client):
    answer = client.post("/ark/lenke", data=FORM | {"count": "tolv"})
    assert (answer.status_code, list(answer.json["errors"])) == (422, ["count"])
