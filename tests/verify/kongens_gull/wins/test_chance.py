from dataclasses import replace

import pytest

from tests.sweeps import pairwise
from verify.kongens_gull.notation import read_words
from verify.kongens_gull.replay import replay
from verify.kongens_gull.rules import STANDARD, Readings, Setup
from verify.kongens_gull.wins import best_reply, chance, lone_thief

SMALL = Setup(3, rounds=1, gold=(1, 2, 3, 3, 5), guards=(2, 2, 0))


def table_after(history, setup=SMALL, readings=STANDARD):
    return replay(read_words(history), setup, readings).table


def test_a_lone_thief_twelve_behind_has_the_known_chance():
    history = "9 out:1 10 10 8 out:2,3 / A out:1,2,3 / A out:1,2,3 / "
    table = table_after(history + "10 10 10 10 9 9 9 9 J Q K out:2,3 A", Setup(3))
    found = chance.win_chance(table, 1, Setup(3), STANDARD)
    assert (found.method, found.leave.value, found.better) == ("enumerated", 0, "stay")
    assert found.stay.value == pytest.approx(0.4295539015, abs=1e-10)


@pytest.mark.parametrize("readings", pairwise(Readings.every(), rest="full"))
@pytest.mark.parametrize("history", ["5 out:2,3 J", "* 5 J out:2,3 A"])
def test_the_lone_thief_agrees_with_every_order_of_cards(readings, history):
    setup = replace(SMALL, jokers=True, rounds=3, gold=(1, 2, 3, 5), guards=(2, 1, 0))
    table = table_after("3 out:1,2,3 / " * 2 + history, setup, readings)._replace(remainder=2)
    for rivals in [(0, 0), (3, 1), (4, 4), (5, 2), (8, 8), (9, 0), (15, 3), (18, 18), (26, 0)]:
        at = table._replace(banked=(0, *rivals))
        quick, plain = (
            lone_thief.win_chance(at, readings),
            best_reply.win_chance(at, 1, setup, readings),
        )
        assert (quick.leave.value, quick.stay.value) == pytest.approx(
            (plain.leave.value, plain.stay.value)
        )


@pytest.mark.parametrize(
    ("history", "seat", "banked"),
    [("2 J", 1, (0, 0, 0)), ("8 J", 2, (2, 1, 0)), ("4 out:1 Q", 3, (3, 1, 0))],
)
def test_the_sample_comes_close_to_the_exact_best_reply(history, seat, banked):
    # No two sets of these cards have the same sum, so both solvers' rivals play alike.
    setup = replace(SMALL, gold=(1, 2, 4, 8))
    table = table_after(history, setup)._replace(banked=banked)
    exact = chance.win_chance(table, seat, setup, STANDARD)
    found = chance.sampled(table, seat, setup, STANDARD, 20_000, seed=1)
    assert (exact.method, found.method) == ("enumerated", "sampled")
    for sample, true in ((found.leave, exact.leave), (found.stay, exact.stay)):
        assert abs(sample.value - true.value) <= sample.high - sample.low < 0.02


def test_a_sample_from_within_a_round_carries_its_cards_into_the_next():
    setup = Setup(2, jokers=True, rounds=3, gold=(1, 4), guards=(2, 0, 0))
    table = table_after("4 out:1,2 / * J", setup)._replace(banked=(0, 6))
    exact = best_reply.win_chance(table, 1, setup, STANDARD)
    found = chance.sampled(table, 1, setup, STANDARD, 20_000, seed=1)
    assert found.leave.value == pytest.approx(exact.leave.value, abs=0.02)
    assert found.stay.value == pytest.approx(exact.stay.value, abs=0.02)
