import pytest

from explain.delkonge.booklet import tips
from verify.delkonge import stored
from verify.delkonge.rules import STANDARD, Readings, Setup


@pytest.mark.parametrize(
    ("setup", "readings"),
    [(Setup(3), Readings(equal="forbidden")), (Setup(2, 2), Readings(joker="any"))],
)
def test_the_seats_chances_under_a_house_rule_are_those_of_games_played_under_it(setup, readings):
    shown = tips.seat_chances(setup, readings)[setup.players]
    assert shown.stored
    assert shown.result == stored.seats(setup, readings).compute()
    assert shown.result != stored.seats(setup, STANDARD).load()
