"""Round 1 of Kongens gull as a file: a graph, or a model for PRISM and Storm."""

from dataclasses import replace

from verify.cards import format_card, format_cards
from verify.engines.graphs import export
from verify.kongens_gull.moments import Moment
from verify.kongens_gull.rules import Readings, Setup
from verify.kongens_gull.states import prism
from verify.kongens_gull.states.graph import FirstRound, Step

PRISM = ".prism"


def render(setup: Setup, readings: Readings, ending: str, depth: int | None = None) -> str:
    if ending == PRISM:
        return prism.export(replace(setup, players=1), readings)
    game = FirstRound(setup, readings)
    labels: export.Labels[Moment, Step] = export.Labels(
        title=f"Kongens gull, round 1: {setup.players} playing, deck {format_cards(setup.deck)}"
        + readings.suffix(),
        legend="Arrows show how many leave, and the next card. Endings of the round are not drawn. "
        "A thick frame has no other way on; a dashed one has arrows that are left out.",
        state=game.describe,
        move=_step_label,
        shows_start=False,
    )
    return export.render(game, labels, ending, depth)


def _step_label(step: Step) -> str:
    return (f"{step.leavers} out, " if step.leavers else "") + format_card(step.card)
