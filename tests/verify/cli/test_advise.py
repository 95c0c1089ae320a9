"""`verify kongens-gull advise` gives one instruction, and the rest of its screen agrees with it."""

import re
import shlex

import pytest

from verify.cli.kongens_gull.advise import instruction, with_proof
from verify.engines.sampling.estimates import Estimate
from verify.kongens_gull.results import Advice, Equilibrium, LastRound, WinningStrategy
from verify.kongens_gull.wins.results import WinChance
from verify.results import Undecided

THREE_EVEN_ROUNDS = "3 out:1,2,3 / 3 out:1,2,3 / 3 out:1,2,3 / "
STOPPED = Undecided("the time limit was reached")


def gold(leave_chance):
    return Advice(Equilibrium(leave_chance, 1, 1), "enumerated")


def win(leave, stay):
    return WinChance.exact(leave, stay, "")


def forced(seat, plan):
    return LastRound(seat, seat, WinningStrategy(plan, 9))


@pytest.mark.parametrize(
    ("chances", "best", "ending", "expected"),
    [
        (win(1, 1), gold(0), forced(1, "leave"), ("leave", "win")),
        (STOPPED, STOPPED, forced(1, "stay-until-holding"), ("stay", "win")),
        (win(0, 1e-12), gold(1), LastRound(2), ("stay", "win")),
        (win(0.5, 0.4), STOPPED, None, ("leave", "win")),
        (win(0, 0), gold(1), forced(2, "stay"), ("leave", "gold")),
        (win(1, 1), gold(0.4), None, ("mix", "gold")),
    ],
)
def test_the_win_comes_before_gold(chances, best, ending, expected):
    assert instruction(1, chances, best, ending)[:2] == expected


def test_nothing_is_advised_when_the_chance_is_undecided():
    assert instruction(1, STOPPED, gold(1), STOPPED) is None


def test_a_proved_win_replaces_its_sample():
    near, less = Estimate(0.98, 0.97, 0.99), Estimate(0.9, 0.8, 0.95)
    sample = WinChance(near, less, Estimate(0.08, 0.02, 0.1), "sampled", "", 100)
    proved = with_proof(sample, 1, forced(1, "stay"))
    assert (proved.leave, proved.stay.low, proved.better) == (near, 1, "stay")
    assert with_proof(sample, 2, forced(1, "stay")) == sample


@pytest.mark.parametrize(
    ("last_round", "word", "verdict"),
    [
        ("3 out:2,3 5 J", "Leave", "Seat 1 has a forced win"),
        ("3 out:2,3 J", "Stay", "Nobody has a forced win"),
    ],
)
def test_the_screen_has_one_instruction(verify, last_round, word, verdict):
    command = ["kongens-gull", "advise", THREE_EVEN_ROUNDS + last_round]
    text, report = verify(*command).text, verify(*command, "--json").json
    assert re.findall(r"\b(Stay|Leave|Wait)\b", text) == [word]
    assert verdict in text
    assert (report["advice"], report["advice_aim"]) == (word.lower(), "win")
    assert (report["seat"], report["leave_chance"]) == (1, 0)


def test_the_scores_give_what_the_whole_history_gives(verify):
    last = "10 10 10 10 9 9 9 9 J Q K out:2,3 A"
    earlier = "9 out:1 10 10 8 out:2,3 / J J / Q Q / "
    whole = verify("kongens-gull", "advise", earlier + last, "--json").json
    scores = ["--round", 4, "--banked", "3 42 42", "--removed", "J Q"]
    direct = verify("kongens-gull", "advise", last, *scores, "--json").json
    assert direct | {"steps": []} == whole | {"steps": []}
    assert (direct["advice"], direct["win_chance"]["leave"]) == ("stay", 0)


@pytest.mark.slow
def test_each_seat_gets_its_own_advice_from_a_sample(verify):
    command = [
        "kongens-gull",
        "advise",
        "10 J 8 Q 9 out:3 K 9",
        "--round",
        4,
        "--banked",
        "0 40 45",
    ]
    reports = [verify(*command, "--games", 2000, "--seat", s, "--json").json for s in (1, 2)]
    assert [report["advice"] for report in reports] == ["stay", "leave"]
    chance = reports[1]["win_chance"]
    assert (chance["method"], chance["games"]) == ("sampled", 2000)
    assert chance["stay_low"] < chance["stay"] < chance["stay_high"] < chance["leave_low"]


@pytest.mark.parametrize(
    ("arguments", "fragment"),
    [
        ("7 --banked '1 2 3'", "needs --round"),
        ("7 --round 5", "from 1 to 4"),
        ("7 --round 2", '--banked "0 0 0"'),
        ("'J J / 7' --round 2 --banked '0 0 0'", "that round alone"),
        ("7 --round 2 --banked '1 2'", "--players is 3"),
        ("7 --round 2 --banked '1 -2 3'", "whole numbers"),
        ("'9 out:2 5' --round 2 --banked '0 2 0'", "Seat 2 banked 3"),
        ("7 --round 2 --banked '0 0 0' --removed 7", "Only guards and jokers"),
        ("7 --round 2 --banked '0 0 0' --removed 'J Q'", "at most one"),
        ("7 --round 3 --banked '0 0 0' --removed '*'", "Add --jokers"),
        ("7 --round 2 --banked '0 0 0' --removed '*' --jokers", "at most 0"),
        ("7 --round 2 --banked '0 0 0' --carried 1", "leftover=carried"),
        ("'9 out:2 5' --seat 2", "inside: 1, 3"),
        ("7 --seat 4", "from 1 to 3"),
    ],
)
def test_impossible_scores_are_refused(verify, arguments, fragment):
    verify("kongens-gull", "advise", *shlex.split(arguments)).assert_refused(fragment)
