"""When the guards strike in round 1, if someone always stays inside."""

from collections import defaultdict
from fractions import Fraction

from verify.kongens_gull import moments, rules
from verify.kongens_gull.moments import Moment
from verify.kongens_gull.results import Odds
from verify.kongens_gull.rules import GOLD, STANDARD, Setup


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
