"""The report's figures for the rules in force, obtained once for both languages."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

from explain.booklet import PLAYERS
from verify.cards import MOST_JOKERS
from verify.delkonge import rules as delkonge
from verify.delkonge import stored as delkonge_stored
from verify.delkonge.play import compare as delkonge_compare
from verify.delkonge.results import Census, Sample
from verify.engines.sampling.compare import Comparison
from verify.kongens_gull import rules as gull
from verify.kongens_gull import stored as gull_stored
from verify.kongens_gull.play import compare as gull_compare
from verify.kongens_gull.play import odds
from verify.kongens_gull.results import BestPlay, Odds, RuleOfThumb
from verify.stored_result import SEED, Obtained, Result, StoredResult
from verify.summaries import Proofs, TextFindings

FRESH_GAMES = 200
"""A comparison that is not stored is sampled now, in some seconds."""
# The smallest table where every question can come up.
_COMPARED_THIEVES = 4


@dataclass(frozen=True)
class OfGame:
    proofs: Obtained[Proofs]
    text: Obtained[TextFindings]
    comparison: Obtained[Comparison]


@dataclass(frozen=True)
class Findings:
    """What needs gigabytes or minutes is None, or empty, unless it is stored for these rules."""

    delkonge: OfGame
    gull: OfGame
    census: Census | None
    samples: dict[int, Sample]
    """By the number of players, as are `best_play` and `thumbs`."""
    odds: Odds
    best_play: dict[int, BestPlay]
    thumbs: dict[int, RuleOfThumb]


def gather(
    delkonge_readings: delkonge.Readings, gull_readings: gull.Readings, seed: int
) -> Findings:
    seats = range(delkonge.FEWEST_PLAYERS + 1, delkonge.MOST_PLAYERS + 1)
    thieves = range(gull.FEWEST_PLAYERS, gull.MOST_PLAYERS + 1)
    return Findings(
        _delkonge(delkonge_readings, seed),
        _gull(gull_readings, seed),
        delkonge_stored.census(delkonge_readings).load(),
        _stored(seats, lambda n: delkonge_stored.sample(delkonge.Setup(n), delkonge_readings)),
        odds.odds(gull.Setup(PLAYERS)),
        _stored(thieves, lambda n: gull_stored.best_play(gull.Setup(n), gull_readings, SEED)),
        _stored(thieves, lambda n: gull_stored.rule_of_thumb(gull.Setup(n), gull_readings, SEED)),
    )


def _delkonge(readings: delkonge.Readings, seed: int) -> OfGame:
    compared = delkonge.Setup(PLAYERS, MOST_JOKERS)
    sample = partial(delkonge_compare.compare, compared, readings, FRESH_GAMES, seed)
    return OfGame(
        delkonge_stored.proofs(delkonge.Setup(PLAYERS), readings).obtain(),
        delkonge_stored.text_findings().obtain(),
        _stored_or(sample, delkonge_stored.comparison(compared, readings)),
    )


def _gull(readings: gull.Readings, seed: int) -> OfGame:
    compared = gull.Setup(_COMPARED_THIEVES, jokers=True)
    sample = partial(gull_compare.compare, compared, readings, FRESH_GAMES, seed)
    return OfGame(
        gull_stored.proofs(gull.Setup(PLAYERS), readings).obtain(),
        gull_stored.text_findings().obtain(),
        _stored_or(sample, gull_stored.comparison(compared, readings)),
    )


def _stored_or(compute: Callable[[], Result], figure: StoredResult[Result]) -> Obtained[Result]:
    found = figure.load()
    return Obtained.computed(compute) if found is None else Obtained(found, stored=True)


def _stored(
    players: Iterable[int], figure: Callable[[int], StoredResult[Result]]
) -> dict[int, Result]:
    return {n: found for n in players if (found := figure(n).load()) is not None}
