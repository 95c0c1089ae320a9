"""The report's figures for the rules in force, obtained once for both languages."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

from explain.booklet import PLAYERS
from verify.cards import MOST_JOKERS
from verify.delkonge import figures as delkonge_figures
from verify.delkonge import rules as delkonge
from verify.delkonge.play import census, census_sample
from verify.delkonge.play import compare as delkonge_compare
from verify.engines.sampling.compare import Comparison
from verify.kongens_gull import figures as gull_figures
from verify.kongens_gull import rules as gull
from verify.kongens_gull.best_play.solvers import BestPlay
from verify.kongens_gull.play import compare as gull_compare
from verify.kongens_gull.play import odds
from verify.kongens_gull.play.rule_of_thumb import RuleOfThumb
from verify.stored import SEED, Figure, Obtained, Result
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
    census: census.Census | None
    samples: dict[int, census_sample.Sample]
    """By the number of players, as are `best_play` and `thumbs`."""
    odds: odds.Odds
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
        census.figure(delkonge_readings).load(),
        _stored(seats, lambda n: census_sample.figure(delkonge.Setup(n), delkonge_readings)),
        odds.odds(gull.Setup(PLAYERS)),
        _stored(thieves, lambda n: gull_figures.best_play(gull.Setup(n), gull_readings, SEED)),
        _stored(thieves, lambda n: gull_figures.rule_of_thumb(gull.Setup(n), gull_readings, SEED)),
    )


def _delkonge(readings: delkonge.Readings, seed: int) -> OfGame:
    compared = delkonge.Setup(PLAYERS, MOST_JOKERS)
    sample = partial(delkonge_compare.compare, compared, readings, FRESH_GAMES, seed)
    return OfGame(
        delkonge_figures.proofs(delkonge.Setup(PLAYERS), readings).obtain(),
        delkonge_figures.text_findings().obtain(),
        _stored_or(sample, delkonge_compare.figure(compared, readings)),
    )


def _gull(readings: gull.Readings, seed: int) -> OfGame:
    compared = gull.Setup(_COMPARED_THIEVES, jokers=True)
    sample = partial(gull_compare.compare, compared, readings, FRESH_GAMES, seed)
    return OfGame(
        gull_figures.proofs(gull.Setup(PLAYERS), readings).obtain(),
        gull_figures.text_findings().obtain(),
        _stored_or(sample, gull_compare.figure(compared, readings)),
    )


def _stored_or(compute: Callable[[], Result], figure: Figure[Result]) -> Obtained[Result]:
    found = figure.load()
    return Obtained.computed(compute) if found is None else Obtained(found, stored=True)


def _stored(players: Iterable[int], figure: Callable[[int], Figure[Result]]) -> dict[int, Result]:
    return {n: found for n in players if (found := figure(n).load()) is not None}
