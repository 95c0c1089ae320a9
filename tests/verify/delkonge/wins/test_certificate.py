import json
import subprocess
import sys
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.verify.delkonge import strategies
from verify import budget
from verify.delkonge import rules
from verify.delkonge.notation import parse_position
from verify.delkonge.rules import Setup
from verify.delkonge.wins import certificate, search
from verify.errors import BadInput, LimitReached

WON = "A 2 8 K / 6 Q K @ 2"
NOBODY_WINS = "3 3 4 K / 6 8 9 K / 2 5 10 K"


def made(position):
    return json.loads(certificate.make(parse_position(position)))


def checked(document):
    return certificate.check(json.dumps(document))


@settings(max_examples=100)
@given(strategies.played(most_cards=16))
def test_what_is_made_is_sound_and_states_the_verdict(played):
    readings, position = played
    result = certificate.check(certificate.make(position, readings))
    assert result.sound
    assert (result.position, result.readings) == (position, readings)
    assert result.forced_winner == search.forced_winner(position, readings)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_full_deals_are_certified(players):
    result = certificate.check(certificate.make(rules.deal(Setup(players), Random(0))))
    assert result.sound
    assert result.to_json()["positions"] > 100


def test_both_searches_write_the_same_bytes(monkeypatch):
    engine, texts = search.engine, set()
    for compiled in (True, False):
        monkeypatch.setattr(search, "engine", lambda *args, c=compiled: engine(*args, compiled=c))
        texts.add(certificate.make(parse_position(WON)))
    assert len(texts) == 1


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"forced_winner": 2}, "needs a strategy for seat 2"),
        ({"forced_winner": None}, "needs a strategy against seat 1"),
        ({"forced_winner": 0}, "not one of the 2 seats"),
        ({"position": "A 2 8 K / 4 Q K @ 2"}, "has no move"),
        ({"turn": 2}, "has no move"),
    ],
)
def test_another_claim_is_unsound(change, reason):
    result = checked(made(WON) | change)
    assert not result.sound
    assert reason in result.reason


@pytest.mark.parametrize("position", [WON, NOBODY_WINS])
def test_every_entry_is_needed_and_must_be_legal(position):
    document = made(position)
    assert (document["forced_winner"] is None) == (position == NOBODY_WINS)
    for strategy in document["strategies"].values():
        for key, move in list(strategy.items()):
            del strategy[key]
            assert "has no move" in checked(document).reason
            strategy[key] = "*=7"
            assert "not a legal move" in checked(document).reason
            strategy[key] = move
    assert checked(document).sound


def test_other_rules_are_unsound_where_they_matter():
    document = made("8 K / K @ 8") | {"rules": {"equal": "forbidden"}}
    assert "not a legal move" in checked(document).reason


def test_a_legal_strategy_that_loses_is_unsound():
    document = made("J K / 2 K")
    document["strategies"]["for seat 1"] = {"1: J K / 2 K": "J=10", "1: K / K @ 2": "K"}
    assert "where seat 1 has lost" in checked(document).reason


def test_a_defence_that_lets_the_seat_win_is_unsound():
    document = made("7 K / K") | {"forced_winner": None}
    document["strategies"] = {"against seat 1": {"2: K / K @ 7": "K"}}
    assert "where seat 1 has won" in checked(document).reason


@pytest.mark.parametrize("text", ["", "{", "[]", "null", '{"schema": 1}', "[" * 10**5, "9" * 10**4])
def test_other_files_are_bad_input(text):
    with pytest.raises(BadInput, match="not a certificate"):
        certificate.check(text)


def test_a_newer_schema_is_bad_input():
    with pytest.raises(BadInput, match="Upgrade"):
        checked(made(WON) | {"schema": 2})


any_json = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.just("for seat 1") | st.text(), inner),
    max_leaves=4,
)


@settings(max_examples=200)
@given(st.data(), any_json)
def test_no_json_in_any_field_gives_a_traceback_or_a_false_claim(data, junk):
    document = made(WON)
    document[data.draw(st.sampled_from(list(document)))] = junk
    try:
        result = checked(document)
    except BadInput:
        return
    assert not result.sound or result.forced_winner == 1


def test_the_size_limit_is_named(monkeypatch):
    monkeypatch.setattr(certificate, "MOST_MIB", 0)
    with pytest.raises(LimitReached, match="limit of 0 MiB"):
        made(WON)


def test_checking_stops_at_the_time_limit():
    document = made(WON)
    with budget.spending(budget.Budget(budget.Limits(timeout=1e-9))), pytest.raises(LimitReached):
        checked(document)


def test_checking_loads_no_engine():
    code = (
        "import sys; from verify.delkonge.wins.certificate_check import check;"
        "assert check(sys.stdin.read()).sound;"
        "assert not {'numba', 'numpy', 'z3', 'verify.delkonge.wins.search'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], input=json.dumps(made(WON)), text=True, check=True)
