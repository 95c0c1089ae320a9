"""Few editions of the booklets, in which every two choices of a game still meet."""

from itertools import combinations, product
from typing import NamedTuple

from explain import games
from explain.booklet import PLAYERS
from explain.language.norsk import LANGUAGES, Language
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

    def build(self):
        return games.booklet(*self)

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


def _covering(rules):
    """The standard edition and the one with most on its front page, then greedily."""
    editions = every_edition(rules)
    pairs = {edition: set(combinations(edition.choices().items(), 2)) for edition in editions}
    chosen = [Edition(rules.STANDARD, PLAYERS, False, "nb"), editions[-1]]
    missing = set().union(*pairs.values()).difference(*(pairs[edition] for edition in chosen))
    while missing:
        chosen.append(max(editions, key=lambda edition: len(pairs[edition] & missing)))
        missing -= pairs[chosen[-1]]
    return chosen


GAMES = (delkonge, kongens_gull)
PAIRWISE = [edition for rules in GAMES for edition in _covering(rules)]
STANDARD = [Edition(rules.STANDARD, PLAYERS, False, "nb") for rules in GAMES]
