"""Few editions of the booklets, in which every two choices of a game still meet."""

from functools import cache
from itertools import product
from typing import NamedTuple

import pytest

from explain import games
from explain.booklet import PLAYERS
from explain.language.norsk import LANGUAGES, Language
from tests.sweeps import covering
from verify.delkonge import rules as delkonge
from verify.kongens_gull import rules as kongens_gull
from verify.readings import BaseReadings


class Edition(NamedTuple):
    """The arguments of `games.booklet`."""

    readings: BaseReadings
    players: int
    jokers: bool
    language: Language

    @property
    def game(self):
        return self.readings.game

    def build(self, short=False):
        return games.booklet(*self, short=short)

    def choices(self):
        setup = {"players": self.players, "jokers": self.jokers, "language": self.language}
        return setup | self.readings.to_json()

    def __str__(self):
        jokers = ["jokers"] if self.jokers else []
        house_rules = self.readings.house_rules().values()
        return "-".join([self.game, self.language, str(self.players), *jokers, *house_rules])


def every_edition(rules):
    players = range(rules.FEWEST_PLAYERS, rules.MOST_PLAYERS + 1)
    choices = product(rules.Readings.every(), players, (False, True), LANGUAGES)
    return [Edition(*choice) for choice in choices]


@cache
def _covering(rules):
    """The standard edition, the one with most on its front page, and as few others as will do."""
    standard = Edition(rules.STANDARD, PLAYERS, False, "nb")
    return covering([standard, *every_edition(rules)])


GAMES = (delkonge, kongens_gull)
PAIRWISE = [edition for rules in GAMES for edition in _covering(rules)]
STANDARD = [Edition(rules.STANDARD, PLAYERS, False, "nb") for rules in GAMES]
# Printing an edition takes seconds, so CI prints only the standard one and the fullest.
_ENDS = [edition for rules in GAMES for edition in _covering(rules)[:2]]
PRINTED = [
    pytest.param(e, id=str(e), marks=pytest.mark.slow if e in _ENDS else pytest.mark.full)
    for e in PAIRWISE
]
