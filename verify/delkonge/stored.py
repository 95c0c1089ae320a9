"""The results about Delkonge that are slow enough to be stored.

Each solver is imported only when a result has to be computed, so loading needs plain Python alone.
"""

from collections.abc import Iterator
from dataclasses import asdict, replace
from functools import partial
from typing import Any

from verify.cards import MOST_JOKERS
from verify.delkonge.fingerprint import behaviour
from verify.delkonge.play.results import HouseRuleSeats, SeatChances, TipsWorth
from verify.delkonge.results import Census, Sample
from verify.delkonge.rules import FEWEST_PLAYERS, MOST_PLAYERS, STANDARD, Readings, Setup
from verify.engines.sampling.compare import Comparison
from verify.stored import (
    COMPARED_GAMES,
    SEED,
    Fingerprint,
    StoredResult,
    fingerprint_of,
    table_name,
    tie_to_rules,
)
from verify.summaries import Proofs, TextFindings

SAMPLED_DEALS = {2: 10_000, 3: 10_000, 4: 2_500}
"""By the number of players. These put every rate within 1, 1 and 2 percentage points."""
_SPOT_CHECK_BATCHES = 10
SENSIBLE_GAMES = 60_000
"""These put every chance within 0.4 percentage points."""


def catalogue() -> Iterator[StoredResult[Any]]:
    """Lists the results that ship with the package."""
    yield text_findings()
    yield census(STANDARD)
    yield census(Readings(equal="forbidden"))
    for players in range(FEWEST_PLAYERS, MOST_PLAYERS + 1):
        for setup in (Setup(players), Setup(players, MOST_JOKERS)):
            yield proofs(setup, STANDARD)
            yield comparison(setup, STANDARD)
            yield seats(setup, STANDARD)
            yield house_rule_seats(setup)
            yield tips(setup, STANDARD)
            if players > FEWEST_PLAYERS:
                yield sample(setup, STANDARD)
    # This comes last, so that the others count as void until all of them are recomputed.
    yield _RULES


def text_findings() -> StoredResult[TextFindings]:
    return StoredResult(TextFindings, "text", STANDARD, {}, _judge_text)


def proofs(setup: Setup, readings: Readings) -> StoredResult[Proofs]:
    name = table_name("proofs", setup.players, setup.jokers)
    return StoredResult(Proofs, name, readings, asdict(setup), partial(_prove, setup, readings))


def comparison(setup: Setup, readings: Readings) -> StoredResult[Comparison]:
    name, compute = (
        table_name("compare", setup.players, setup.jokers),
        partial(_compare, setup, readings),
    )
    return StoredResult(Comparison, name, readings, asdict(setup), compute)


def seats(setup: Setup, readings: Readings, seed: int = SEED) -> StoredResult[SeatChances]:
    name = table_name("seats", setup.players, setup.jokers)
    inputs = asdict(setup) | {"games": SENSIBLE_GAMES, "seed": seed}
    return StoredResult(SeatChances, name, readings, inputs, partial(_seats, setup, readings, seed))


def house_rule_seats(setup: Setup) -> StoredResult[HouseRuleSeats]:
    """These are stored for the booklets, which are also made in a browser, where no kernel runs."""
    name = table_name("house-rule-seats", setup.players, setup.jokers)
    inputs = asdict(setup) | {"games": SENSIBLE_GAMES, "seed": SEED}
    return StoredResult(HouseRuleSeats, name, STANDARD, inputs, partial(_house_rule_seats, setup))


def tips(setup: Setup, readings: Readings) -> StoredResult[TipsWorth]:
    name = table_name("tips", setup.players, setup.jokers)
    inputs = asdict(setup) | {"games": SENSIBLE_GAMES, "seed": SEED}
    return StoredResult(TipsWorth, name, readings, inputs, partial(_tips, setup, readings))


def census(readings: Readings = STANDARD) -> StoredResult[Census]:
    """Every deal of full hands for two players."""
    name = "census" + "".join(f"-{q}-{reading}" for q, reading in readings.house_rules().items())
    return StoredResult(
        Census, name, readings, asdict(Setup(players=2)), partial(_census, readings)
    )


def sample(setup: Setup, readings: Readings) -> StoredResult[Sample]:
    name = table_name("sample", setup.players, setup.jokers)
    inputs = asdict(setup) | {"deals": SAMPLED_DEALS[setup.players], "seed": SEED}
    return StoredResult(Sample, name, readings, inputs, partial(_sample, setup, readings))


def _fingerprint() -> Fingerprint:
    return fingerprint_of(behaviour())


_RULES = tie_to_rules(STANDARD, _fingerprint)


def _judge_text() -> TextFindings:
    from verify.delkonge.text.settle import TEXT

    return TEXT.findings()


def _prove(setup: Setup, readings: Readings) -> Proofs:
    from verify.delkonge import agreement
    from verify.delkonge.proofs import claims

    agreement.compare(setup, readings)
    return Proofs.of(claims.prove(claim, setup, readings) for claim in claims.CLAIM_IDS)


def _compare(setup: Setup, readings: Readings) -> Comparison:
    from verify.delkonge.play.compare import compare

    return compare(setup, readings, COMPARED_GAMES, SEED)


def _seats(setup: Setup, readings: Readings, seed: int) -> SeatChances:
    from verify.delkonge.play.fairness.seats import seat_chances

    return seat_chances(setup, readings, SENSIBLE_GAMES, seed)


def _house_rule_seats(setup: Setup) -> HouseRuleSeats:
    house_rules = (readings for readings in Readings.every() if readings != STANDARD)
    return HouseRuleSeats.of({readings: _seats(setup, readings, SEED) for readings in house_rules})


def _tips(setup: Setup, readings: Readings) -> TipsWorth:
    from verify.delkonge.play.tips import measure

    return measure(setup, readings, SENSIBLE_GAMES, SEED)


def _census(readings: Readings) -> Census:
    from verify.delkonge.play.census import every_deal

    return every_deal(readings=readings)


def _sample(setup: Setup, readings: Readings) -> Sample:
    from verify.delkonge.play.census_sample import BATCH_SIZES, sample

    first = sample(setup, _SPOT_CHECK_BATCHES * BATCH_SIZES[setup.players], readings)
    return replace(sample(setup, SAMPLED_DEALS[setup.players], readings), spot_check=first)
