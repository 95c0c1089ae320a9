"""A teacher's own file, on the command line and in the studio."""

import json
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest

from explain.language.errors import in_norwegian
from explain.studio.app import create_app
from explain.unit import delivery
from explain.unit.file import read_unit, shipped
from explain.unit.sheets import draw
from verify.engines.workers.jobs import run_in_process
from verify.errors import BadInput
from verify.games import house_rules

SMALL = Path(__file__).with_name("small.toml")
TEXT = SMALL.read_text(encoding="utf-8")


def edited(old, new):
    assert old in TEXT
    return TEXT.replace(old, new, 1).encode()


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("version = 1", "version = 2", "units of version 1, not 2"),
        ("version = 1\n", "", "'version' is missing"),
        ("year = 4", "year = 2", "'year' must be from 3 to 10"),
        ("stage =", "stadge =", "Did you mean 'stage'?"),
        ('"pictures"', '"bilder"', "Lesson 1, 'stage': Unknown stage"),
        ("{47 : 6 = ?}", "{47 : 6 = 8}", "Lesson 1, 'goal': 47 : 6 = 8 is not true"),
        ("KM13257", "KM1", "Lesson 1, 'aims': Unknown aim"),
        ("10 min: ", "", "Lesson 1, 'steps': A step begins with its minutes"),
        ("number-line 26", "array 999", "Lesson 1, 'board': 'array' cannot picture"),
        ('["divide"]', '["divde"]', "Lesson 1, 'sheets': Unknown kind"),
        ("homework = { count = 2 }", "homework = 2", "Lesson 1, 'homework': It must be a table"),
        ('"3-6"', '"3", up-to = 18', "too few different exercises"),
        ('"Når det blir rest"', '" "', "Lesson 1, 'title': It is empty"),
        ('["story"]', '["story"]\nvariants = 9', "'test': 'variants' must be from 1 to 4"),
    ],
)
def test_a_fault_is_told_with_its_place(old, new, said):
    with pytest.raises(BadInput) as refusal:
        draw(read_unit(edited(old, new)).content)
    assert said in str(refusal.value)
    assert "Lesson" not in in_norwegian(refusal.value, "nn")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_from_notepad_gives_the_same_unit(encoding):
    saved = TEXT.replace("\n", "\r\n").encode(encoding)
    assert read_unit(saved).content == read_unit(SMALL).content


def test_a_level_that_a_house_rule_removes_gives_way_to_the_nearest():
    rules = house_rules({"kongens-gull": {"remainder": "left-behind"}})
    (taught,) = draw(read_unit(edited('["divide"]', '["share"]'), rules).content).lessons
    assert {one.level for one in taught.sheets["level-3"].sheets[0].exercises} == {2}


def test_a_teachers_text_stays_text():
    drawn = draw(read_unit(edited("Når det blir rest", "<b>#rest</b> & $")).content)
    for page in delivery.make(drawn, ["html"], ["planer", "elevark", "fasit"]).files.values():
        assert b"<b>#rest" not in page
        assert b"&lt;b&gt;#rest" in page


def test_a_plan_that_outgrows_its_page_is_told():
    steps = f'"5 min: {"Snakk sammen, " * 48}",' * 10
    drawn = draw(read_unit(edited("steps = [", f"steps = [{steps}")).content)
    assert delivery.make(drawn, ["json"]).long_plans == (1,)


def test_the_command_writes_every_format_and_replaces_its_own_files(explain, tmp_path):
    explain("unit", SMALL, "--format", "json", "--seed", "2", "-o", tmp_path)
    key = tmp_path / "opplegg-4-fasit.json"
    before = key.read_bytes()
    run = explain("unit", SMALL, "--format", "html,pdf,docx,json", "--json", "-o", tmp_path)
    assert key.read_bytes() != before
    assert (run.json["lessons"], run.json["sheets"], run.json["exercises"]) == (1, 6, 15)
    assert {path.name for path in tmp_path.iterdir()} == {key.name} | {
        f"opplegg-4-{part}.{ending}"
        for part in delivery.PARTS
        for ending in ("html", "pdf", "docx")
    }
    sheets = json.loads(key.read_bytes())["lessons"][0]["sheets"]
    assert [len(sheet["exercises"]) for sheet in sheets] == [3, 3, 3, 2, 2]


def test_a_saved_unit_is_read_back_and_never_overwritten(explain, tmp_path):
    file = tmp_path / "mitt.toml"
    explain("unit", "--year", "8", "--language", "nn", "--save", file)
    assert read_unit(file).content == read_unit(shipped(8, "nn")).content
    assert "already there" in explain("unit", "--year", "4", "--save", file).err


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["--year", "5"], "no unit for year 5"),
        ([], "Choose a unit"),
        ([SMALL, "--year", "6"], "has year 4, not 6"),
        ([SMALL, "--language", "nn"], "has language nb, not nn"),
        ([SMALL, "--lesson", "2"], "--lesson must be from 1 to 1"),
    ],
)
def test_a_refused_command_writes_nothing(explain, tmp_path, words, said):
    assert said in explain("unit", *words, "-o", tmp_path / "ut").err
    assert not (tmp_path / "ut").exists()


@pytest.fixture
def client():
    return create_app(runner=run_in_process).test_client()


def test_the_studio_gives_one_lessons_sheets_as_the_command_does(client, explain, tmp_path):
    assert "Faktortre" in client.get("/opplegg?year=8&language=nn").text
    got = client.post("/opplegg?year=6", data={"get": "elevark/1", "format": "html"})
    explain("unit", "--year", "6", "--lesson", "1", "-o", tmp_path)
    assert got.data == (tmp_path / "opplegg-6-time-1-elevark.html").read_bytes()


def test_the_studio_makes_a_teachers_unit_or_says_in_norwegian_what_is_wrong(client):
    def upload(content):
        file = (BytesIO(content), "mitt.toml")
        return client.post("/opplegg", data={"get": "own", "format": "html", "unit": file})

    assert len(ZipFile(BytesIO(upload(TEXT.encode()).data)).namelist()) == 4
    refused = upload(edited("= ?}", "= 8}"))
    assert refused.status_code == 422
    assert "Time 1, «goal»: 47 : 6 = 8 stemmer ikke." in refused.text
    assert "Velg en fil" in client.post("/opplegg", data={"get": "own", "format": "pdf"}).text


@pytest.mark.parametrize("get", ["", "prove/1", "planer/0", "planer/x", "planer/99"])
def test_the_studio_refuses_a_file_that_it_does_not_offer(client, get):
    assert client.post("/opplegg", data={"get": get, "format": "html"}).status_code in (400, 422)
