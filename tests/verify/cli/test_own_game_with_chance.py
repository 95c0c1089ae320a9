"""`verify model` on games with `chances` or `payoffs`."""

import pytest

from tests import ROOT
from verify.engines.chance import values

PIG = ROOT / "examples" / "pig.py"


@pytest.fixture
def table(verify, tmp_path):
    def run(rows, *options):
        source = f"from tests.verify.engines.chance.tables import Table\ngame = Table({rows})\n"
        (tmp_path / "game.py").write_text(source)
        return verify("model", "game.py:game", *options)

    return run


def test_the_short_pig(verify):
    done = verify("model", f"{PIG}:short")
    assert done.status == 0
    assert "Play ends with probability 1" in done.text
    assert "Nobody can force a win" in done.text
    assert "Seat 1 0.6155585 Seat 2 0.3844415" in done.text


def test_values_and_first_moves(table):
    rows = "(1, [1, 2]), [1, 0], {1: 0.5, 3: 0.5}, [4, 4]"
    solved = table(rows, "--json").json["solve"]
    assert solved["values"] == pytest.approx([2.5, 0], abs=solved["error"])
    assert solved["openings"][1] == {"move": "2", "value": pytest.approx(2.5)}
    text = table(rows).text
    assert "Seat 1 can force a win, by playing 1. That holds however chance falls." in text
    assert "2.5000000 2 1.0000000 1" in text


def test_a_trap_is_shown(table):
    rows = "{1: 0.5, 2: 0.5}, [1], {2: 0.5, 3: 0.5}, (1, [2])"
    done = table(rows)
    assert done.status == 1
    assert "From state 1 on, no ending can be reached" in done.text
    witness = table(rows, "--json").json["claims"][0]["witness"]
    assert (witness["states"], witness["trap_start"]) == (["0", "2", "2"], 1)


def test_bounds_that_do_not_meet_are_undecided_and_keep_the_claim(table, monkeypatch):
    monkeypatch.setattr(values, "MOST_WORK", 10_000)
    done = table("{0: 1 - 2e-12, 1: 1e-12, 2: 1e-12}, [1], [0]", "--json")
    assert (done.status, done.json["verdict"]) == (3, "undecided")
    assert (done.json["claims"][0]["verdict"], done.json["solve"]["values"]) == ("holds", None)


def test_too_many_states_are_undecided(verify):
    done = verify("model", f"{PIG}:Pig", "--max-states", 500, "--json")
    assert (done.status, done.json["solve"]["verdict"]) == (3, "undecided")


def test_a_loaded_die_is_refused(table):
    table("{1: 0.167, 2: 0.835}, [1], [0]").assert_refused("sum to 1.002", "1 / 6")
