"""A game and its kind are registered from outside, with no change to the packages."""

import json
from pathlib import Path

import pytest

from explain import games
from explain.language import texts
from explain.studio.app import create_app
from tests.explain.studio.running import FORM
from tests.toy import TEXTS, TOY, Readings
from verify.engines.workers.jobs import run_in_process
from verify.errors import BadInput
from verify.games import GAMES
from verify.rulefile import choose_readings


@pytest.fixture(autouse=True)
def toy():
    texts.add_folder(TEXTS)
    games.register(TOY)
    yield
    del games.GAMES[TOY.id], GAMES[TOY.id]


@pytest.fixture
def rule_file(tmp_path):
    path = tmp_path / "rules.toml"
    path.write_text('[delkonge]\nequal = "forbidden"\n[toy]\nlast-match = "loses"\n')
    return path


def test_the_games_house_rules_are_read_from_a_rule_file(rule_file):
    assert choose_readings(Readings, file=rule_file) == Readings("loses")
    with pytest.raises(BadInput, match="loses"):
        choose_readings(Readings, ["last-match=looses"])


def test_the_kind_is_on_a_sheet_under_its_house_rule_and_the_code_gives_it_again(
    explain, rule_file
):
    asked = ["--year", 5, "--kind", "take-matches", "--count", 4, "--rules", rule_file]
    made = explain("worksheet", *asked, "--format", "html,json", "-o", "first")
    assert made.status == 0, made.err
    sheet = json.loads(Path("first/fasit.json").read_bytes())["sheets"][0]
    assert len(sheet["exercises"]) == 4
    for exercise in sheet["exercises"]:
        assert (exercise["given"]["matches"] - exercise["answer"]["take"]) % 3 == 1
    assert "Den som tar den siste, taper." in Path("first/oppgaver.html").read_text("utf-8")

    explain("worksheet", "--code", sheet["code"], "--format", "json", "-o", "again")
    again = json.loads(Path("again/fasit.json").read_bytes())["sheets"][0]
    assert again["exercises"] == sheet["exercises"]


def test_the_kind_is_in_the_studio():
    client = create_app(runner=run_in_process).test_client()
    assert client.get("/").status_code == 200
    assert "Ta fyrstikker" in client.get("/ark?year=5").text
    preview = client.post("/ark/vis?rule=last-match%3Dloses", data=FORM | {"kinds": "take-matches"})
    assert "Den som tar den siste, taper." in str(preview.json["pages"])
