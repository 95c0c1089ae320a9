"""The results about Kongens gull that are slow enough to be stored.

Each solver is imported only when a result has to be computed, so loading needs plain Python alone.
"""

from collections.abc import Iterator
from functools import partial
from typing import Any

from verify.cards import format_cards
from verify.engines.sampling.compare import Comparison
from verify.kongens_gull.fingerprint import behaviour
from verify.kongens_gull.results import BestPlay, RuleOfThumb, StateCount, ThumbMatch, Tokens
from verify.kongens_gull.rules import FEWEST_PLAYERS, MOST_PLAYERS, STANDARD, Readings, Setup
from verify.results import Json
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


def catalogue() -> Iterator[StoredResult[Any]]:
    """Lists the results that ship with the package."""
    yield text_findings()
    for players in range(2, MOST_PLAYERS + 1):
        yield best_play(Setup(players), STANDARD)
    for players in range(FEWEST_PLAYERS, MOST_PLAYERS + 1):
        yield state_count(Setup(players), STANDARD)
        yield rule_of_thumb(Setup(players), STANDARD)
        for setup in (Setup(players), Setup(players, jokers=True)):
            yield tokens(setup, STANDARD)
            yield thumb_match(setup, STANDARD)
            yield proofs(setup, STANDARD)
            yield comparison(setup, STANDARD)
    # This comes last, so that the others count as void until all of them are recomputed.
    yield _RULES


def text_findings() -> StoredResult[TextFindings]:
    return StoredResult(TextFindings, "text", STANDARD, {}, _judge_text)


def proofs(setup: Setup, readings: Readings) -> StoredResult[Proofs]:
    """The five claims, and the proof that the one-player leaving rule is optimal."""
    name, compute = (
        table_name("proofs", setup.players, setup.jokers),
        partial(_prove, setup, readings),
    )
    return StoredResult(Proofs, name, readings, _whole_game(setup), compute)


def comparison(setup: Setup, readings: Readings) -> StoredResult[Comparison]:
    name, compute = (
        table_name("compare", setup.players, setup.jokers),
        partial(_compare, setup, readings),
    )
    return StoredResult(Comparison, name, readings, _whole_game(setup), compute)


def tokens(setup: Setup, readings: Readings, seed: int = SEED) -> StoredResult[Tokens]:
    name, compute = (
        table_name("tokens", setup.players, setup.jokers),
        partial(_tokens, setup, readings, seed),
    )
    return StoredResult(Tokens, name, readings, _whole_game(setup), compute)


def thumb_match(setup: Setup, readings: Readings, seed: int = SEED) -> StoredResult[ThumbMatch]:
    name = table_name("thumb-match", setup.players, setup.jokers)
    compute = partial(_match, setup, readings, seed)
    return StoredResult(ThumbMatch, name, readings, _whole_game(setup), compute)


def best_play(setup: Setup, readings: Readings, seed: int = SEED) -> StoredResult[BestPlay]:
    name, compute = table_name("best-play", setup.players), partial(_solve, setup, readings, seed)
    return StoredResult(BestPlay, name, readings, _first_round(setup), compute)


def state_count(setup: Setup, readings: Readings) -> StoredResult[StateCount]:
    name, compute = table_name("states", setup.players), partial(_count, setup, readings)
    return StoredResult(StateCount, name, readings, _first_round(setup), compute)


def rule_of_thumb(setup: Setup, readings: Readings, seed: int = SEED) -> StoredResult[RuleOfThumb]:
    name, compute = table_name("thumb", setup.players), partial(_fit, setup, readings, seed)
    return StoredResult(RuleOfThumb, name, readings, _first_round(setup), compute)


def _first_round(setup: Setup) -> Json:
    """The inputs of a result about round 1, which jokers and later rounds do not affect."""
    return {"players": setup.players, "deck": format_cards(setup.deck)}


def _whole_game(setup: Setup) -> Json:
    return _first_round(setup) | {"jokers": setup.jokers, "rounds": setup.rounds}


def _fingerprint() -> Fingerprint:
    return fingerprint_of(behaviour())


_RULES = tie_to_rules(STANDARD, _fingerprint)


def _judge_text() -> TextFindings:
    from verify.kongens_gull.text.settle import TEXT

    return TEXT.findings()


def _prove(setup: Setup, readings: Readings) -> Proofs:
    from verify.kongens_gull import agreement
    from verify.kongens_gull.proofs import claims, leaving_rule

    agreement.compare(setup, readings)
    proved = [claims.prove(claim, setup, readings) for claim in claims.CLAIM_IDS]
    return Proofs.of([*proved, leaving_rule.prove(setup, readings)])


def _compare(setup: Setup, readings: Readings) -> Comparison:
    from verify.kongens_gull.play.compare import compare

    return compare(setup, readings, COMPARED_GAMES, SEED)


def _tokens(setup: Setup, readings: Readings, seed: int) -> Tokens:
    from verify.kongens_gull.play.simulate import tokens_needed

    return tokens_needed(setup, readings, seed=seed)


def _match(setup: Setup, readings: Readings, seed: int) -> ThumbMatch:
    from verify.kongens_gull.play.simulate import thumb_match

    return thumb_match(setup, readings, seed=seed)


def _solve(setup: Setup, readings: Readings, seed: int) -> BestPlay:
    from verify.kongens_gull.best_play.solvers import first_round

    return first_round(setup, readings, seed)


def _count(setup: Setup, readings: Readings) -> StateCount:
    from verify.kongens_gull.states.count import count

    return count(setup, readings)


def _fit(setup: Setup, readings: Readings, seed: int) -> RuleOfThumb:
    from verify.kongens_gull.play.rule_of_thumb import rule_of_thumb

    return rule_of_thumb(setup, readings, seed)
