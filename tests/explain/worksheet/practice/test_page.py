import json
import re
import subprocess
import sys
from dataclasses import replace

import pytest

from explain.kinds import KINDS
from explain.worksheet.generate import generate
from explain.worksheet.order import Order, Pupil
from explain.worksheet.practice import page, receipt
from explain.worksheet.practice.questions import questions_of
from tests import ROOT
from tests.explain.worksheet.practice.sets import diagnostic, known_sums, of_kind


def data_in(html):
    return json.loads(re.search('id="practice-data">(.*?)</script>', html)[1])


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_every_kind_can_be_answered_and_has_hints(kind):
    made = of_kind(kind)
    tasks = data_in(page.render(made))["sheets"][0]["tasks"]
    for question, task in zip(questions_of(made.sheets[0]), tasks, strict=True):
        assert question.is_right(question.right)
        assert task["steps"] and (task.get("fields") or task["options"])
        assert set(receipt.token(question.right, question).upper()) <= set(receipt.SIGNS)
        assert len(question.options) <= len(receipt.SIGNS) - receipt.SIGNS.index("A")
        assert receipt.token(question.right, question) not in task.get("mistakes", {})


def test_the_page_has_no_name_and_says_that_it_holds_the_answers():
    pupils = (Pupil("Bjørn Ås"), Pupil("Čáhci", language="nn"))
    html = page.render(generate(Order(4, count=2, variants=2, pupils=pupils)))
    assert "Bjørn" not in html and "Čáhci" not in html
    assert "Svarene ligger i denne siden" in html and "Svara ligg i denne sida" in html
    assert len(html.encode()) < 200_000


def test_a_title_stays_text():
    html = page.render(generate(Order(4, count=1, title="</script><script>x()</script>")))
    assert html.count("<script") == 2
    assert data_in(html)["title"] == "</script><script>x()</script>"


def test_the_squares_are_those_of_the_norwegian_set_up():
    set_up = data_in(page.render(known_sums()))["sheets"][0]["tasks"][5]["setUp"]
    work = " ".join(f"{does[0]}{column}={digit}" for does, _, column, digit in set_up["squares"])
    assert work == "d0=1 m0=6 s0=0 b1=1 d1=0 m1=0 s1=1 b2=2 d2=2 m1=1 m2=2 s2=0"


def test_a_test_has_no_squares_that_show_the_length_of_the_quotient():
    assert not any(
        "setUp" in one for one in data_in(page.render(diagnostic(7)))["sheets"][0]["tasks"]
    )


def test_a_pupils_device_makes_a_diagnostic_page_from_its_code_without_z3_or_typst():
    made = diagnostic(variants=3)
    script = (
        "import sys; from tests.pure_core import take_away; take_away()\n"
        "from explain.worksheet import delivery, links\n"
        "order, _ = links.follow({'code': sys.argv[1]})\n"
        "sys.stdout.buffer.write(delivery.make(order, ['practice']).files['oving.html'])"
    )
    command = [sys.executable, "-c", script, made.sheets[2].code]
    html = subprocess.run(command, cwd=ROOT, capture_output=True, check=True).stdout.decode()
    alone = replace(made, sheets=made.sheets[2:])
    assert data_in(html)["sheets"] == data_in(page.render(alone))["sheets"]
