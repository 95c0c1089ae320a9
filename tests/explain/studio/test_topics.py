"""Topics, the teacher's numbers and typed sums, through Flask's test client."""

import json
from io import BytesIO
from urllib.parse import parse_qs, urlsplit

import pytest

from explain.exercises.curriculum import YEAR_OF_AIM
from explain.exercises.kind import YEARS
from explain.kinds import KINDS, mix
from explain.studio import topics, typed_sums
from explain.studio.app import create_app
from tests.explain.studio.running import FORM, Page
from verify.engines.workers.jobs import run_in_process
from verify.errors import BadInput
from verify.readings import STANDARD_RULES

SUMS = FORM | {"version": "2", "kinds": "divide"}


@pytest.fixture(scope="module")
def client():
    return create_app(runner=run_in_process).test_client()


def editor_links(client, year):
    links = Page(client.get(f"/emner?year={year}").text).links
    return [link for link in links if link.startswith("/ark")]


def exercises(client, link):
    fields = Page(client.get(link).text).fields | {"download": "json"}
    made = client.post("/ark/last-ned", data=fields)
    assert made.status_code == 200, (link, made.text)
    return json.loads(made.data)["sheets"][0]["exercises"]


def test_the_first_screen_draws_no_exercise_and_leads_to_everything(client, monkeypatch):
    monkeypatch.setattr(topics, "generate", lambda _: pytest.fail("An exercise was drawn."))
    links = Page(client.get("/").text).links
    assert [f"/emner?language=nb&year={year}" in links for year in YEARS] == [True] * 8
    paths = {urlsplit(link).path for link in links}
    assert paths >= {"/opplegg", "/retting", "/hefte/delkonge.pdf", "/bord/kongens-gull.html"}
    assert "/ark?language=nb&diagnostic=1" in links


@pytest.mark.parametrize("query", ["", "?year=2", "?year=fire"])
def test_topics_of_no_year_lead_to_the_first_screen(client, query):
    assert client.get(f"/emner{query}").location == "/?language=nb"


def test_every_topic_has_a_picture_and_every_kind_is_a_topic():
    every, offered = topics.every_topic("nn"), set()
    for year in YEARS:
        samples = topics.samples(year, "nn", STANDARD_RULES, 1)
        assert [one.topic for one in samples] == [one for one in every if year in one.years]
        assert all(one.drawing and one.words for one in samples)
        offered.update(kind for one in samples for kind in one.topic.kinds)
    assert offered == set(KINDS)


@pytest.mark.parametrize(
    "year", [year if year == 4 else pytest.param(year, marks=pytest.mark.full) for year in YEARS]
)
def test_every_topic_and_aim_leads_to_a_sheet_that_serves_it(client, year):
    for link in editor_links(client, year):
        if "diagnostic" in (asked := parse_qs(urlsplit(link).query)):
            continue
        made = exercises(client, link)
        assert {one["kind"] for one in made} == set(asked.get("kinds", mix(year, 2))), link
        assert all(year in KINDS[one["kind"]].years for one in made), link
        assert len(made) == {"compact": 30, "large": 6}.get(asked.get("layout", [""])[0], 12)
        for wish in asked.get("remainder", ()):
            left = {one["given"]["dividend"] % one["given"]["divisor"] > 0 for one in made}
            assert left == {wish == "always"}


def test_every_aim_that_a_kind_practises_is_offered_once(client):
    shown = "".join(client.get(f"/emner?year={year}").text for year in YEARS)
    cited = {aim for kind in KINDS.values() for aim in kind.aims}
    assert {aim: shown.count(f"<b>{aim}</b>") for aim in YEAR_OF_AIM} == {
        aim: int(aim in cited) for aim in YEAR_OF_AIM
    }


@pytest.mark.parametrize(
    ("chosen", "field", "reason"),
    [
        ({"divisors": "ni"}, "divisors", "ikke en liste"),
        ({"divisors": "1", "remainder": "always"}, "divisors", "aldri rest"),
        ({"divisors": "9", "up-to": "5"}, "up-to", "minst 9"),
        ({"divisors": "9", "up-to": "18", "remainder": "never"}, "up-to", "for få ulike"),
        ({"divisors": "40", "method": "array"}, "method", "kan ikke vise deling på 40"),
        ({"kinds": "chain", "remainder": "never"}, "remainder", "sine egne tall"),
        ({"kinds": "chain", "method": "split"}, "method", "ingen metode"),
    ],
)
def test_an_impossible_choice_gets_its_reason_beside_a_field_that_was_filled_in(
    client, chosen, field, reason
):
    for path in ("/ark/vis", "/ark/last-ned"):
        errors = client.post(path, data=SUMS | chosen | {"download": "json"}).json["errors"]
        assert list(errors) == [field] and reason in errors[field]


def test_a_kind_that_cannot_follow_the_numbers_is_named(client):
    made = client.post("/ark/vis", data=SUMS | {"kinds": ["divide", "chain"], "divisors": "9"})
    [note] = made.json["notes"]
    assert note.startswith(f"«{KINDS['chain'].title('nb')}» har sine egne tall")


@pytest.mark.parametrize(
    ("line", "numbers"),
    [
        ("84:7", ("84", "7")),
        ("\t84 / 7 = ___", ("84", "7")),
        ("b) 1\N{NO-BREAK SPACE}234 567 : 12 =", ("1234567", "12")),
        ("3. 7,5 : 3", ("7,5", "3")),
        ("3.5 : 7", ("3.5", "7")),
        *((wrong, None) for wrong in ("84 7", "8 4 : 7", "84 : 7 = 12", "84 : 7 : 2", "-8 : 2")),
    ],
)
def test_a_typed_sum_is_read_or_refused(line, numbers):
    if numbers:
        assert typed_sums.read(f"\r\n{line}\r\n") == [(2, *numbers)]
    else:
        with pytest.raises(BadInput, match="Line 2"):
            typed_sums.read(f"\r\n{line}\r\n")


def test_typed_sums_come_last_and_a_fault_is_told_by_its_line(client):
    held = [{"kind": "divide", "dividend": "9", "divisor": "2"}]

    def add(text):
        fields = {"adding": "divide", "own-sums": text, "situations": json.dumps(held)}
        return client.post("/ark/vis", data=SUMS | fields).json

    made = add("84 : 7\n\n1 000 : 8")
    assert made["added"] == 2
    assert [one["dividend"] for one in json.loads(made["situations"])] == ["9", "84", "1000"]
    assert add("84 : 7\n\n5 : 0")["errors"]["own"].startswith("Linje 3: ")
    assert add("9 : 2")["errors"]["own"].startswith("Linje 1: Dette delestykket har du allerede")


def test_the_table_of_a_class_list_shows_each_pupils_year_level_and_layout(client):
    from_file = {"file": (BytesIO("Navn;Nivå;Trinn;Oppsett\nÅse;1;3;stor\nPer;;;\n".encode()), "a")}
    html = client.post("/ark/klasseliste", data=from_file).json["html"]
    assert "Åse, 3. trinn, nivå 1, stor skrift" in " ".join(html.split())
    assert "1 med stor skrift, 1 uten eget oppsett" in " ".join(html.split())
