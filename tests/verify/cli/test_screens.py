"""The games' screens claim no more than was shown, and lose nothing in a narrow terminal."""

import re

import pytest

from verify.delkonge.play import resourceful
from verify.kongens_gull import stored
from verify.kongens_gull.rules import STANDARD, Setup

COLOUR = re.compile(r"\x1b\[[0-9;]*m")


def test_moves_needs_only_the_movers_hand(verify):
    alone = verify("delkonge", "moves", "A 2 4 6 9 J Q K @ 8", "--json").json
    whole = verify("delkonge", "moves", "A 2 4 6 9 J Q K / 3 K / 5 K @ 8", "--json").json
    assert alone == whole | {"position": "A 2 4 6 9 J Q K @ 8"}
    for others in ("?", "? ? 3 K", "? / - / 5 K"):
        hidden = verify("delkonge", "moves", f"A 2 4 6 9 J Q K / {others} @ 8", "--json")
        assert hidden.json == alone
    assert alone["moves"] == ["A", "2", "4"]
    assert "Seat 2" not in verify("delkonge", "moves", "A 2 K @ 8").text
    assert verify("delkonge", "moves", "K", "--json").json["moves"] == ["K"]


@pytest.mark.parametrize(("text", "fix"), [("A 2 @ 3", "Write 'A 2 K'."), ("@ 3", "Write them")])
def test_the_mover_is_never_told_to_be_out(verify, text, fix):
    outcome = verify("delkonge", "moves", text)
    outcome.assert_refused(fix)
    assert "who is out" not in outcome.err


def test_the_easiest_value_is_explained(verify):
    text = verify("delkonge", "values").text
    assert "Easy to answer 2, since 20 of the cards 2–10 fit on it. Only 1 is easier." in text


def test_the_rule_of_thumb_is_shown_with_what_it_loses_in_whole_games(verify):
    match = stored.thumb_match(Setup(3), STANDARD).load()
    assert match.one_best.value == pytest.approx(0.43, abs=0.015)
    assert match.followers.value == pytest.approx(0.33, abs=0.015)
    text = verify("kongens-gull", "thumb").text
    assert "If you alone follow it and all the others play best" in text
    assert f"{match.one_best.high * 100:.1f} % one best player among followers" in text
    report = verify("kongens-gull", "thumb", "--json").json
    assert report["match"] == match.to_json() | {"stored": True}


def test_a_reading_that_nobody_used_is_not_shown_as_harmless(verify, monkeypatch):
    play_out = resourceful.play_out
    monkeypatch.setattr(resourceful, "play_out", lambda *game: play_out(*game[:3], [], game[4]))
    text = verify("delkonge", "compare", "--games", 20).text
    assert "never took the moves that faces=playable" in text
    assert "never took" not in verify("kongens-gull", "compare", "--games", 20).text


@pytest.mark.parametrize(
    "command",
    [
        ["delkonge", "values"],
        ["delkonge", "compare", "--games", 20],
        ["delkonge", "solve", "A 2 8 K / 6 Q K @ 2"],
        ["kongens-gull", "replay", "7 J 5 out:1,3 9 J / 10 out:2"],
        ["kongens-gull", "odds"],
        ["kongens-gull", "thumb"],
    ],
    ids=lambda command: command[1],
)
def test_forty_columns_keep_every_word_whole(verify, monkeypatch, command):
    def words(screen):
        return set(re.findall(r"[a-zA-Z]{2,}|\d+\.\d+", screen))

    wide = verify(*command).out
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("COLUMNS", "40")
    narrow = COLOUR.sub("", verify(*command).out)
    assert max(map(len, narrow.splitlines())) <= 40
    assert words(narrow) == words(wide)
