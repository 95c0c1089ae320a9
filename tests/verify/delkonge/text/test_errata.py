from dataclasses import replace

import pytest

from verify.delkonge.rules import Setup
from verify.delkonge.text import clauses as logic
from verify.delkonge.text import errata


def found(setup=None):
    return {erratum.id: erratum for erratum in errata.errata(setup or Setup())}


@pytest.mark.parametrize(
    ("setup", "words"),
    [(Setup(2), "take 8 and put 8 away"), (Setup(4, 2), "uses 36, plus two jokers")],
)
def test_the_deck_is_counted(setup, words):
    erratum = found(setup)["deck-count"]
    assert erratum.clauses == ("D2", "D3")
    assert "D3 counts 40 cards, but D2 leaves 36" in erratum.detail
    assert words in erratum.detail


def test_the_summary_contradicts_three_clauses():
    erratum = found()["one-way-summary"]
    assert erratum.clauses == ("D7", "D8", "D9", "D15")
    assert "contradicts D7, D8 and D9" in erratum.detail
    assert "may not play 2 on 4" in erratum.detail
    assert "may not play A on 2" in erratum.detail


def test_a_corrected_count_is_no_erratum(monkeypatch):
    monkeypatch.setattr(errata, "STATED_DECK_SIZE", 36)
    assert list(found()) == ["one-way-summary"]


def test_the_summary_erratum_follows_the_clauses(monkeypatch):
    text = logic.theory()
    clauses = text.clauses | {"D7": tuple(logic.d7(lambda value, top: value % top == 0))}
    del clauses["D8"], clauses["D9"]
    monkeypatch.setattr(logic, "theory", lambda: replace(text, clauses=clauses))
    assert list(found()) == ["deck-count"]

    clauses["D9"] = text.clauses["D9"]
    assert found()["one-way-summary"].clauses == ("D9", "D15")
