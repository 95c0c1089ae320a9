import pytest

from benchmarks import storm
from verify.errors import BadInput
from verify.kongens_gull.best_play import solo
from verify.kongens_gull.rules import STANDARD, Setup
from verify.kongens_gull.states import count, prism


def test_names_its_deck_and_its_property():
    model = prism.export(Setup(1, gold=(1, 3, 3), guards=(0, 2, 0)), STANDARD)
    assert "// Deck: A 3 3 Q Q\n" in model
    assert prism.PROPERTY in model
    assert "gold_3 : [0..2]" in model
    assert "guard_J" not in model


def test_refuses_several_players():
    with pytest.raises(BadInput, match="--players 1"):
        prism.export(Setup(3), STANDARD)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("gold", "guards"),
    [
        ((1, 2, 3, 3), (2, 2, 2)),
        ((1, 2, 3, 4) * 4, (4, 4, 4)),
        ((2, 9, 10, 10), (1, 0, 3)),
        ((5, 7), (0, 0, 0)),
        ((), (2, 1, 0)),
    ],
)
def test_storm_finds_our_value_and_our_states(gold, guards):
    pytest.importorskip("stormpy")
    setup = Setup(1, rounds=1, gold=gold, guards=guards)
    report = storm.check(prism.export(setup, STANDARD), prism.PROPERTY)
    assert report.value == pytest.approx(solo.solve(setup, STANDARD).value, rel=1e-6)
    assert report.states == count.sweep(setup, STANDARD) + 2
