"""A version 1 code or recipe gives the same exercises for ever."""

import json

import pytest

from tests.released import exercises_in, recorded, with_paths

SETS = recorded("sheets.jsonl")
# Those for one kind at one level take most of the time, and only their codes are tried.
CODES = [
    pytest.param(made, id=made["code"], marks=[pytest.mark.slow] * ("--level" in made["options"]))
    for made in SETS
]
# Flags alone give version 2, so they are tried beside a version 1 recipe that chooses nothing.
ASKED_AGAIN = [made for made in SETS if "--level" not in made["options"]]


@pytest.fixture
def check(explain, tmp_path):
    def makes(made, words):
        outcome = explain("worksheet", *with_paths(words), "--format", "json", "-o", "sheets")
        assert outcome.status == 0, outcome.err
        key = json.loads((tmp_path / "sheets" / "fasit.json").read_text(encoding="utf-8"))
        assert exercises_in(key) == made["sheets"]
        assert [[sheet["pupil"], sheet["language"]] for sheet in key["sheets"]] == made["pupils"]
        assert made["house_rules"].items() <= key["rules"].items()
        assert key["code"] == made["code"]

    return makes


@pytest.mark.parametrize("made", CODES)
def test_a_code_gives_the_same_exercises(made, check):
    check(made, ["--code", made["code"], *made["beside_code"].split()])


@pytest.mark.slow
@pytest.mark.parametrize("made", ASKED_AGAIN, ids=lambda made: made["code"])
def test_recipes_and_options_give_the_same_exercises_and_code(made, check, tmp_path):
    words = made["options"].split()
    if words[0].startswith("--"):
        (tmp_path / "first.toml").write_text("version = 1")
        words.insert(0, str(tmp_path / "first.toml"))
    check(made, words)
