"""`verify kongens-gull advise` gives one instruction, and the rest of its screen agrees with it."""

import re

import pytest

from verify.cli.kongens_gull.advise import instruction
from verify.kongens_gull import rules
from verify.kongens_gull.results import Advice, Equilibrium, LastRound, WinningStrategy
from verify.results import Undecided

THREE_EVEN_ROUNDS = "3 out:1,2,3 / 3 out:1,2,3 / 3 out:1,2,3 / "
TABLE = rules.start(rules.Setup(3))._replace(inside=(1, 3))
STOPPED = Undecided("the time limit was reached")


def gold(leave_chance):
    return Advice(Equilibrium(leave_chance, 1, 1), "enumerated")


def forced(seat, plan):
    return LastRound(seat, seat, WinningStrategy(plan, 9))


@pytest.mark.parametrize(
    ("best", "ending", "expected"),
    [
        (gold(0), forced(3, "leave"), ((3,), "leave", "win")),
        (gold(1), forced(1, "stay-until-holding"), ((1,), "stay", "win")),
        (gold(0.4), forced(1, "stay"), ((1,), "stay", "win")),
        (STOPPED, forced(1, "leave"), ((1,), "leave", "win")),
        (gold(1), forced(2, "wait"), ((1, 3), "leave", "gold")),
        (gold(0), LastRound(1), ((1, 3), "stay", "gold")),
        (gold(0), STOPPED, ((1, 3), "stay", "gold")),
        (gold(0.4), None, ((1, 3), "mix", "gold")),
    ],
)
def test_a_certain_win_comes_before_gold(best, ending, expected):
    assert instruction(TABLE, best, ending)[:3] == expected


def test_nothing_is_advised_when_nothing_was_decided():
    assert instruction(TABLE, STOPPED, STOPPED) is None


@pytest.mark.parametrize(
    ("last_round", "word", "aim", "verdict"),
    [
        ("3 out:2,3 5 J", "Leave", "win", "Seat 1 has a forced win"),
        ("3 out:2,3 J", "Stay", "gold", "Nobody has a forced win"),
    ],
)
def test_the_screen_has_one_instruction(verify, last_round, word, aim, verdict):
    command = ["kongens-gull", "advise", THREE_EVEN_ROUNDS + last_round]
    text, report = verify(*command).text, verify(*command, "--json").json
    assert re.findall(r"\b(Stay|Leave|Wait)\b", text) == [word]
    assert verdict in text
    assert (report["advice"], report["advice_aim"]) == (word.lower(), aim)
    assert (report["advice_seats"], report["leave_chance"]) == ([1], 0)
