import re
import shlex

import pytest

from tests import ROOT
from tests.verify.cvc5_check import cvc5_answer, expected_answer
from verify.delkonge.proofs import names as delkonge
from verify.kongens_gull.proofs import names as gull

GUIDE = (ROOT / "docs/guides/asking.md").read_text()
QUESTIONS = re.findall(r"^\| ([^|]+\?) \| `verify (.+?)` \| \*\*(\w+)", GUIDE, re.MULTILINE)


def test_a_thief_can_win_with_no_gold(verify):
    done = verify("kongens-gull", "ask", "--can", gull.EXAMPLE, "--json")
    assert (done.status, done.json["answer"], done.json["method"]) == (0, "yes", "proved")
    assert done.json["witness"]["history"] == " / ".join(["A out:1,2,3"] * 4)
    replayed = verify("kongens-gull", "replay", done.json["witness"]["history"], "--json").json
    assert (replayed["winners"], replayed["banked"]) == ([1, 2, 3], done.json["values"]["bank"])


def test_house_rules_change_the_answer(verify):
    words = ("delkonge", "ask", "--players", 2, "--hand-size", 2, "--can", delkonge.EXAMPLE)
    assert "No. Z3 proved that it never does." in verify(*words).text
    lenient = verify(*words, "--rule", "hold-back=ace-and-joker")
    assert "Yes." in lenient.text and "the king is thrown" in lenient.text


def test_always_answered_no_gives_status_1(verify):
    done = verify("kongens-gull", "ask", "--always", "held < 3", "--json")
    assert (done.status, done.json["answer"], done.json["witness"]["history"]) == (1, "no", "9")
    assert verify("kongens-gull", "ask", "--always", "guards <= 3").status == 0


def test_a_limit_gives_undecided(verify):
    done = verify("delkonge", "ask", "--always", "moves_made < 39", "--timeout", 0.01, "--json")
    assert (done.status, done.json["answer"], done.json["witness"]) == (3, "undecided", None)


def test_bad_questions_are_refused(verify):
    verify("delkonge", "ask").assert_refused("either --can or --always")
    verify("delkonge", "ask", "--can", "over", "--can", "over").assert_refused("Ask one question")
    verify("delkonge", "ask", "--can", "winer == 1").assert_refused("Did you mean 'winner'?")
    verify("kongens-gull", "ask", "--can", "wins(4)").assert_refused("no seat 4", "--players")


def test_the_guide_has_ten_questions_and_every_name():
    assert len(QUESTIONS) >= 10
    assert all(f"`{name}`" in GUIDE for name in (*delkonge.NAMES, *gull.NAMES))


@pytest.mark.parametrize(
    ("question", "command", "answer"),
    [
        pytest.param(*row, marks=pytest.mark.slow if n % 3 == 0 else pytest.mark.full, id=row[0])
        for n, row in enumerate(QUESTIONS)
    ],
)
def test_the_guide_gives_the_right_answers(verify, question, command, answer):
    done = verify(*shlex.split(command), "--json").json
    assert (done["answer"], done["shortest"] is not False) == (answer.lower(), True)


@pytest.mark.slow
def test_cvc5_agrees_with_a_proof(verify, tmp_path):
    assert verify("kongens-gull", "ask", "--always", "remainder < 3", "--smtlib", "q").status == 0
    saved = sorted((tmp_path / "q").iterdir())[::-4]
    assert len(saved) > 5
    assert list(map(cvc5_answer, saved)) == list(map(expected_answer, saved))


def test_solve_proves_its_verdict(verify):
    words = ("delkonge", "solve", "A 2 7 J K / 3 4 J K")
    done = verify(*words, "--prove", "--json")
    assert (done.status, done.json["proof"]["verdict"]) == (0, "holds")
    assert done.json["proof"]["statement"].startswith(f"Seat {done.json['forced_winner']} can")
    assert "holds Seat" in verify(*words, "--prove").text
    verify(*words, "--smtlib", "q").assert_refused("Add --prove")
    hidden = verify("delkonge", "solve", "4 K / ? K", "--unseen", "3 9", "--prove")
    hidden.assert_refused("open hands")
