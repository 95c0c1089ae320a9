import shutil

import pytest

from benchmarks import spin
from tests.sweeps import pairwise
from verify.delkonge import rules
from verify.delkonge.notation import parse_position
from verify.delkonge.states import count, promela

needs_spin = pytest.mark.skipif(
    not (shutil.which("spin") and shutil.which("gcc")), reason="needs spin and gcc"
)


def assert_spin_agrees(position, readings=rules.STANDARD, optimise="-O0"):
    report = spin.run(promela.export(position, readings), [optimise])
    size = count.sweep(position, readings)
    assert (report.states, report.transitions - 1, report.errors) == (size.positions, size.moves, 0)


def test_the_model_names_its_position_and_readings():
    text = promela.export(parse_position("A 4 K / 3 9 K @ 8"), rules.Readings(equal="forbidden"))
    assert text.startswith("// Delkonge from A 4 K / 3 9 K @ 8\n// equal=forbidden faces=thrown")
    assert "jokers" not in text


def test_every_reading_gives_a_model_of_its_own():
    position = parse_position("A 4 J K * / 3 9 K")
    bodies = {promela.export(position, r).split("\n", 2)[2] for r in rules.Readings.every()}
    assert len(bodies) == 48


@needs_spin
@pytest.mark.slow
@pytest.mark.parametrize("readings", pairwise(rules.Readings.every(), rest="full"))
def test_spin_counts_the_same_under_every_reading(readings):
    assert_spin_agrees(parse_position("A 4 4 J Q K * / 2 3 10 J Q K / 6 7 Q K"), readings)


@needs_spin
@pytest.mark.full
@pytest.mark.parametrize(
    ("text", "turn"),
    [
        ("A 2 3 5 5 6 7 9 10 10 J Q K / A 2 3 4 4 5 6 6 8 9 J Q K", 1),
        ("A 10 10 10 10 J K / 2 3 Q K / 5 K * * / A 2 7 J Q K @ 5", 4),
        ("A 2 6 Q K / - / 3 4 J K / - @ 2", 3),
        ("K / K", 1),
        ("A K / - @ 13", 1),
    ],
)
def test_spin_counts_the_same_from_any_position(text, turn):
    assert_spin_agrees(parse_position(text)._replace(turn=turn), optimise="-O2")
