import json
import re
from pathlib import Path

import pytest

from explain.exercises.kind import YEARS

RECIPE = """# Bjørns oppskrift
version = 1
title = "Øving – deling"
year = 4
kinds = ["share"]
count = 2
[kongens-gull]
leavers = "only-even"
[[situation]]
gold = 9
players = 4
"""


def key(folder="out"):
    return json.loads(Path(folder, "fasit.json").read_text(encoding="utf-8"))


@pytest.fixture
def worksheet(explain):
    return lambda *arguments: explain("worksheet", "-o", "out", "--format", "json", *arguments)


def test_kinds_keeps_every_word_whole_in_forty_columns(explain, monkeypatch):
    wide = explain("kinds").out
    for name, value in {"FORCE_COLOR": "1", "TERM": "xterm", "COLUMNS": "40"}.items():
        monkeypatch.setenv(name, value)
    narrow = re.sub(r"\x1b\[[0-9;]*m", "", explain("kinds").out)
    assert max(map(len, narrow.splitlines())) <= 40
    assert set(narrow.split()) == set(wide.split())


def test_kinds(explain):
    kinds = {kind["id"]: kind for kind in explain("kinds", "--json").json["kinds"]}
    assert len(kinds) == 21
    assert kinds["share"]["years"] == [3, 4, 5, 6] and "KM13255" in kinds["share"]["aims"]


@pytest.mark.slow
def test_a_class_set_in_every_format_repeats_byte_for_byte(explain):
    Path("klasse.csv").write_bytes("Navn;Nivå;Målform\nBjørn;1;nynorsk\nÅse;3;\n".encode("cp1252"))
    Path("a").mkdir()
    Path("a/notater.txt").write_text("mine")
    formats = ["--format", "html,pdf,docx,json,moodle,qti,kahoot"]
    command = ["worksheet", "--year", 4, "--count", 3, "--pupils", "klasse.csv", *formats, "-o"]
    for folder in ("a", "a", "b"):
        outcome = explain(*command, folder)
        assert outcome.status == 0 and "Read 2 pupils" in outcome.err
    made = {file.name: file.read_bytes() for file in Path("b").iterdir()}
    assert len(made) == 10
    assert {file.name: file.read_bytes() for file in Path("a").iterdir()} == made | {
        "notater.txt": b"mine"
    }
    sheets = key("a")["sheets"]
    assert [(s["pupil"], s["language"], s["exercises"][0]["level"]) for s in sheets] == [
        ("Bjørn", "nn", 1),
        ("Åse", "nb", 3),
    ]


def test_code_alone_rebuilds_the_set(worksheet):
    rules = ["--rule", "equal=forbidden", "--rule", "leftover=carried"]
    worksheet("--year", 5, "--variants", 2, "--seed", -77, "--language", "nn", *rules)
    first = key()
    assert first["sheets"][0]["pupil"] is None
    Path("out/fasit.json").unlink()
    assert worksheet("--code", first["code"].lower()).status == 0
    assert key() == first
    worksheet("--code", first["code"], "--count", 3).assert_refused("already fixes the count")


@pytest.mark.parametrize(
    "content",
    [
        RECIPE.encode(),
        RECIPE.replace("\n", "\r\n").encode("utf-8-sig"),
        RECIPE.encode("utf-16"),
        RECIPE.encode("cp1252"),
        RECIPE.replace("year = 4", 'Year = "4"')
        .replace('kinds = ["share"]', 'KIND = "Share"')
        .encode(),
    ],
)
def test_recipe_with_a_situation_of_its_own(worksheet, content):
    Path("min.toml").write_bytes(content)
    assert worksheet("min.toml").status == 0
    made = key()
    assert (made["title"], made["rules"]["leavers"]) == ("Øving – deling", "only-even")
    assert made["sheets"][0]["exercises"][2]["answer"] == {"each": 2, "remainder": 1}
    assert worksheet("min.toml", "--code", made["code"]).status == 0 and key() == made
    worksheet("--code", made["code"]).assert_refused("RECIPE.toml")


def test_options_win_over_the_recipe(worksheet):
    Path("min.toml").write_text(RECIPE)
    worksheet("min.toml", "--count", 5, "--rule", "leavers=floor")
    assert (len(key()["sheets"][0]["exercises"]), key()["rules"]["leavers"]) == (6, "floor")


@pytest.mark.slow
@pytest.mark.parametrize("year", YEARS)
def test_shipped_recipes_work_with_their_hints_switched_on_too(explain, worksheet, year):
    assert explain("recipe", "--year", year, "-o", "r.toml").status == 0
    explain("recipe", "--year", year, "-o", "r.toml").assert_refused("already there")
    lines = Path("r.toml").read_text().splitlines()
    hints = [line.removeprefix("# ") if "=" in line or "[" in line else line for line in lines]
    Path("all.toml").write_text("\n".join(hints))
    assert worksheet("all.toml", "--variants", 1).status == 0
    assert key()["year"] == year and key()["sheets"][0]["exercises"][-1]["level"] is None


@pytest.mark.parametrize(
    ("change", "fragment"),
    [
        (("year", "yaer"), "Did you mean 'year'"),
        (("year = 4", 'year = "fire"'), "whole number"),
        (('"share"', '"shar"'), "Did you mean 'share'"),
        (("version = 1", "version = 3"), "Upgrade"),
        (("players = 4", "players = 0"), "Situation 1"),
        (("gold = 9", "glod = 9"), "Situation 1"),
        ((RECIPE, ""), "empty"),
    ],
)
def test_broken_recipe(worksheet, change, fragment):
    Path("min.toml").write_text(RECIPE.replace(*change))
    worksheet("min.toml").assert_refused(fragment)
    assert not Path("out").exists()


@pytest.mark.parametrize(
    ("arguments", "fragment"),
    [
        (["--year", 2], "from 3 to 10"),
        (["--count", 0], "--count"),
        (["--count", 10**9], "--count"),
        (["--variants", 10**9], "--variants"),
        (["--variants", 1000, "--count", 200], "at most 12,000"),
        (["--format", "word"], "docx"),
        (["--language", "sv"], "nynorsk"),
        (["--code", "HELLO"], "not a sheet's code"),
        (["--pupils", "missing.csv"], "Cannot read"),
        (["--kind", "share", "--level", 3, "--rule", "remainder=left-behind"], "no level 3"),
    ],
)
def test_bad_input_writes_nothing(worksheet, arguments, fragment):
    worksheet(*arguments).assert_refused(fragment)
    assert not Path("out").exists()


def test_a_file_that_is_not_ours_is_not_replaced(worksheet):
    Path("out").mkdir()
    Path("out/fasit.json").write_text("mine")
    worksheet("--format", "html").assert_refused("did not write it")
    assert [(f.name, f.read_text()) for f in Path("out").iterdir()] == [("fasit.json", "mine")]


def test_a_key_of_another_set_is_pointed_out(explain, worksheet):
    worksheet("--count", 1)
    assert "earlier run" not in explain("worksheet", "--count", 1, "-o", "out").err
    assert "earlier run left fasit.json" in explain("worksheet", "--count", 2, "-o", "out").err


def test_time_limit_writes_nothing(worksheet):
    assert worksheet("--timeout", 0.01).status == 3
    assert not Path("out").exists()


def test_what_was_read_from_a_class_list_is_shown(worksheet):
    text = "Elev;Navn (foresatt);Nivå\nBjørn Ås;Tor Ås;2\nIda Moe;Gro Moe;\nSide 1 av 1\n"
    Path("5b.csv").write_bytes(text.encode("utf-16"))
    outcome = worksheet("--count", 1, "--pupils", "5b.csv", "--json")
    for shown in ("UTF-16", "ignored: B «Navn (foresatt)»", "line 4", "Bjørn Ås", "1 at level 2"):
        assert shown in outcome.err
    read = outcome.json["class_list"]
    assert [column["role"] for column in read["columns"]] == ["name", "ignored", "level"]
    assert (read["first_names"], read["levels"]) == (["Bjørn Ås", "Ida Moe"], {"2": 1, "none": 1})


def test_the_option_that_a_doubt_names_settles_it(worksheet):
    Path("5b.csv").write_text("Jenter;Gutter\nIda;Nils\n")
    asked = ("--count", 1, "--pupils", "5b.csv")
    worksheet(*asked).assert_refused("5b.csv", "«Jenter»", "--column name=A --column name=B")
    worksheet(*asked, "--column", "name=Jentr").assert_refused("Did you mean 'Jenter'")
    assert worksheet(*asked, "--column", "name=A", "--column", "name=B").status == 0
    assert [sheet["pupil"] for sheet in key()["sheets"]] == ["Ida", "Nils"]


def test_kahoot_holds_the_sheet_that_is_asked_for(worksheet):
    asked = ("--kind", "share", "--count", 2, "--variants", 2, "--format", "kahoot")
    worksheet(*asked)
    first = Path("out/kahoot.xlsx").read_bytes()
    assert "Kahoot holds sheet 2 of 2" in worksheet(*asked, "--sheet", 2).err
    assert (second := Path("out/kahoot.xlsx").read_bytes()) != first
    worksheet("--code", f"kode {key()['code']} · ark 2", "--format", "kahoot")
    assert Path("out/kahoot.xlsx").read_bytes() == second
    worksheet(*asked, "--sheet", 3).assert_refused("from 1 to 2")


def test_the_limits_hold_while_a_class_list_is_read(worksheet):
    Path("5b.csv").write_text("Navn;Navn\nIda;Nils\n")
    assert worksheet("--pupils", "5b.csv", "--timeout", 0.001).status == 3
