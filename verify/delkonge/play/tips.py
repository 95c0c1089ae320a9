"""Tips that a child can follow, and what each is worth against sensible players."""

from collections import Counter
from functools import partial

from verify.cards import ACE, JOKER, NUMBERS
from verify.delkonge.kernels.play import tables
from verify.delkonge.kernels.play.games import play_games
from verify.delkonge.kernels.play.tables import Style
from verify.delkonge.play import styles, tallies
from verify.delkonge.play.results import TipsWorth
from verify.delkonge.rules import Readings, Setup
from verify.engines.sampling.estimates import Batch
from verify.engines.sampling.sweep import HERE

_BATCH = 12_000


def followers(readings: Readings) -> dict[str, Style]:
    """By tip, a player who follows it and those before it, and otherwise picks at random."""
    faces = dict(styles.careless(readings).cards)
    saving = faces | {ACE: 2, JOKER: 2}
    highest = saving | {rank: -rank for rank in NUMBERS}
    eleven = {11: -1}
    return {
        "save-the-ace": Style(saving, {}, {}),
        "say-eleven": Style(saving, {}, eleven),
        "highest-first": Style(highest, {}, eleven),
        "seven-first": Style(highest | {7: min(highest.values()) - 1}, {}, eleven),
    }


def measure(setup: Setup, readings: Readings, games: int, seed: int) -> TipsWorth:
    wins = tallies.run(partial(_play, setup, readings), games, _BATCH, seed, HERE)
    return TipsWorth(games, seed, wins["none"], {tip: wins[tip] for tip in followers(readings)})


def _play(setup: Setup, readings: Readings, batch: Batch) -> Counter[str]:
    wins: Counter[str] = Counter()
    for tip, style in ({"none": styles.careless(readings)} | followers(readings)).items():
        table = tables.rule_table(readings, [styles.sensible(readings), style])
        results = play_games(table, tallies.start(setup), *batch, visitor=tallies.SECOND_STYLE)
        wins[tip] = tallies.visitor_wins(results, setup)
    return wins
