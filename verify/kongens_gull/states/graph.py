"""The states of round 1 as a graph, for decks small enough to list them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from verify.cards import Rank, format_card, format_cards
from verify.engines.graphs import export
from verify.engines.search.explore import explore
from verify.errors import Disagreement
from verify.kongens_gull import moments, rules
from verify.kongens_gull.moments import Moment
from verify.kongens_gull.results import StateCount
from verify.kongens_gull.rules import Readings, Setup
from verify.kongens_gull.states import count as states
from verify.kongens_gull.states import prism

PRISM = ".prism"
MOST_LISTED = 30_000
"""Up to this many states, listing them as well takes only a second or two."""


class Step(NamedTuple):
    """A choice, and the card that follows it without catching anyone."""

    leavers: int
    card: Rank
    result: Moment


@dataclass(frozen=True)
class Round:
    """Round 1 for the engines. Its initial moment comes before any card, and is not a state."""

    setup: Setup
    readings: Readings

    def initial(self) -> Moment:
        return moments.moment_of(rules.start(self.setup), self.readings)

    def moves(self, state: Moment) -> Iterator[Step]:
        anything_drawn = len(state.deck) < len(self.setup.gold) + sum(self.setup.guards)
        for leavers in range(state.inside if anything_drawn else 1):
            waiting = moments.parting(state, leavers, self.readings).stayers
            if isinstance(waiting, Moment):
                for card, _, result in moments.draws(waiting, self.readings):
                    if result:
                        yield Step(leavers, card, result)

    def play(self, state: Moment, move: Step) -> Moment:
        return move.result

    def describe(self, state: Moment) -> str:
        drawn = sorted((Counter(self.setup.deck) - Counter(state.deck)).elements())
        newest = " (gold last)" if state.after_gold else ""
        return (
            f"{format_cards(drawn)}{newest}\n"
            f"{state.inside} inside, hold {state.held}\nremainder {state.remainder}"
        )


def count(setup: Setup, readings: Readings) -> StateCount:
    counted = states.count(setup, readings)
    if counted > MOST_LISTED:
        return StateCount(counted, listed=False)
    if (listed := len(explore(Round(setup, readings)).states) - 1) != counted:
        raise Disagreement(f"The kernel counts {counted} states, and the plain rules {listed}.")
    return StateCount(counted, listed=True)


def render(setup: Setup, readings: Readings, ending: str, depth: int | None = None) -> str:
    if ending == PRISM:
        return prism.export(replace(setup, players=1), readings)
    game = Round(setup, readings)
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
