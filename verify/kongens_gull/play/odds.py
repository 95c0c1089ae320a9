"""When the guards strike in round 1, if someone always stays inside."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from verify.kongens_gull import moments, rules
from verify.kongens_gull.moments import Moment
from verify.kongens_gull.rules import GOLD, STANDARD, Setup
from verify.results import Json


@dataclass(frozen=True)
class Odds:
    bust_card: Mapping[int, Fraction]
    """For each card number that can be the second guard, the chance that it is."""

    @property
    def mean(self) -> Fraction | None:
        if not self.bust_card:
            return None
        return sum((card * chance for card, chance in self.bust_card.items()), Fraction(0))

    def caught_by(self, last: int) -> Fraction:
        return sum((chance for card, chance in self.bust_card.items() if card <= last), Fraction(0))

    @property
    def median(self) -> int | None:
        """The first card by which at least half of all rounds have been stopped."""
        return next((card for card in self.bust_card if 2 * self.caught_by(card) >= 1), None)

    def to_json(self) -> Json:
        return {
            "bust_card": {str(card): str(chance) for card, chance in self.bust_card.items()},
            "mean": None if self.mean is None else str(self.mean),
            "median": self.median,
        }


def odds(setup: Setup) -> Odds:
    """Follows every order of cards through the rules. No reading bears on the guards."""
    # Which gold card comes makes no difference here, so they are all taken to be alike.
    alike = tuple(GOLD[0] if rank in GOLD else rank for rank in setup.deck)
    start = moments.moment_of(rules.start(setup), STANDARD)._replace(deck=alike, inside=1)
    layer: dict[Moment, Fraction] = {start: Fraction(1)}
    bust_card: dict[int, Fraction] = defaultdict(Fraction)
    for card in range(1, len(alike) + 1):
        following: dict[Moment, Fraction] = defaultdict(Fraction)
        for moment, reached in layer.items():
            for _, chance, after in moments.draws(moment, STANDARD):
                if after is None:
                    bust_card[card] += reached * chance
                else:
                    following[after] += reached * chance
        layer = following
    return Odds(dict(bust_card))
