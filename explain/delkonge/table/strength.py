"""How much better the table's strong computer player is than its weak one."""

from random import Random

from verify import budget
from verify.delkonge import rules
from verify.delkonge.play import players
from verify.delkonge.rules import Readings
from verify.engines.sampling.estimates import Estimate, rate, seed_for

GAMES = 1000


def sensible_against_random(readings: Readings, seed: int) -> Estimate:
    """The sensible player's share of a sample of games for two. They take turns to begin."""
    chance = Random(seed_for("delkonge strengths", seed))
    wins = 0
    for game in range(GAMES):
        budget.checkpoint("comparing the computer players")
        seat = game % 2 + 1
        strategies = [players.sensible_move if s == seat else players.random_move for s in (1, 2)]
        deal = rules.deal(rules.Setup(players=2), chance)
        wins += players.finish(deal, strategies, readings, chance)[1] == seat
    return rate(wins, GAMES)
