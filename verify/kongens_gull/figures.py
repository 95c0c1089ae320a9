"""The results about Kongens gull that are slow enough to be stored."""

from functools import partial

from verify.cards import format_cards
from verify.kongens_gull import best_play as solving
from verify.kongens_gull import graph, simulate, thumb
from verify.kongens_gull.rules import Readings, Setup
from verify.results import Json
from verify.stored import Figure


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
    name = f"kongens-gull-tokens-{setup.players}{'-jokers' if setup.jokers else ''}"
    inputs = _first_round(setup) | {"jokers": setup.jokers, "rounds": setup.rounds}
    return Figure(name, readings, inputs, compute, simulate.Tokens.from_json)


def _first_round(setup: Setup) -> Json:
    return {"players": setup.players, "deck": format_cards(setup.deck)}
