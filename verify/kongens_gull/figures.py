"""The results about Kongens gull that are slow enough to be stored."""

from functools import partial

from verify.cards import format_cards
from verify.kongens_gull.best_play import solvers as solving
from verify.kongens_gull.ledger import LEDGER
from verify.kongens_gull.play import rule_of_thumb as thumb
from verify.kongens_gull.play import simulate
from verify.kongens_gull.rules import STANDARD, Readings, Setup
from verify.kongens_gull.states import graph
from verify.results import Json
from verify.stored import Figure
from verify.summaries import Proofs, TextFindings


def best_play(setup: Setup, readings: Readings, seed: int) -> Figure[solving.BestPlay]:
    compute = partial(solving.first_round, setup, readings, seed)
    name = f"kongens-gull-best-play-{setup.players}"
    return Figure(name, readings, _first_round(setup), compute, solving.BestPlay.from_json)


def state_count(setup: Setup, readings: Readings) -> Figure[graph.StateCount]:
    compute = partial(graph.count, setup, readings)
    name = f"kongens-gull-states-{setup.players}"
    return Figure(name, readings, _first_round(setup), compute, graph.StateCount.from_json)


def rule_of_thumb(setup: Setup, readings: Readings, seed: int) -> Figure[thumb.RuleOfThumb]:
    compute = partial(thumb.rule_of_thumb, setup, readings, seed)
    name = f"kongens-gull-thumb-{setup.players}"
    return Figure(name, readings, _first_round(setup), compute, thumb.RuleOfThumb.from_json)


def tokens(setup: Setup, readings: Readings, seed: int) -> Figure[simulate.Tokens]:
    compute = partial(simulate.tokens_needed, setup, readings, seed=seed)
    name = f"kongens-gull-tokens-{_seats(setup)}"
    return Figure(name, readings, _whole_game(setup), compute, simulate.Tokens.from_json)


def proofs(setup: Setup, readings: Readings) -> Figure[Proofs]:
    """The five claims, and that the one-player leaving rule is optimal."""
    compute = partial(_prove, setup, readings)
    name = f"kongens-gull-proofs-{_seats(setup)}"
    return Figure(name, readings, _whole_game(setup), compute, Proofs.from_json)


def text_findings() -> Figure[TextFindings]:
    return Figure("kongens-gull-text", STANDARD, {}, _judge_text, TextFindings.from_json)


def _first_round(setup: Setup) -> Json:
    return {"players": setup.players, "deck": format_cards(setup.deck)}


def _whole_game(setup: Setup) -> Json:
    return _first_round(setup) | {"jokers": setup.jokers, "rounds": setup.rounds}


def _seats(setup: Setup) -> str:
    return f"{setup.players}{'-jokers' if setup.jokers else ''}"


def _prove(setup: Setup, readings: Readings) -> Proofs:
    from verify.kongens_gull.proofs import claims, leaving_rule

    proved = [claims.prove(claim, setup, readings) for claim in claims.CLAIM_IDS]
    return Proofs.of([*proved, leaving_rule.prove(setup, readings)])


def _judge_text() -> TextFindings:
    from verify.kongens_gull.text.settle import settle

    return TextFindings.of(map(settle, LEDGER.question_ids))
