from fractions import Fraction

import pytest

from verify.kongens_gull import rules
from verify.kongens_gull.play.seats import seat_chances
from verify.kongens_gull.rules import STANDARD, Setup


@pytest.mark.parametrize("players", [1, 3, 8])
def test_the_seats_are_alike(players):
    assert seat_chances(Setup(players, jokers=True), STANDARD).each == Fraction(1, players)


def test_a_tie_that_goes_to_the_lowest_seat_is_noticed(monkeypatch):
    winners = rules.winners
    monkeypatch.setattr(rules, "winners", lambda *game: (winners(*game) or [])[:1])
    found = seat_chances(Setup(3), STANDARD)
    assert found.each is None and found.to_json()["seats"] is None
    assert found.unequal.count("/") == 3
