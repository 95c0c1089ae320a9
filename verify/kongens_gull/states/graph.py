"""The states of round 1 as a graph, for decks small enough to list them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from verify.cards import Rank, format_cards
from verify.kongens_gull import moments, rules
from verify.kongens_gull.moments import Moment
from verify.kongens_gull.rules import Readings, Setup


class Step(NamedTuple):
    """A choice, and the card that follows it without catching anyone."""

    leavers: int
    card: Rank
    result: Moment


@dataclass(frozen=True)
class FirstRound:
    """Round 1 for the engines. Its initial moment comes before any card, and is not a state."""

    setup: Setup
    readings: Readings

    def initial(self) -> Moment:
        return moments.moment_of(rules.start(self.setup), self.readings)

    def moves(self, state: Moment) -> Iterator[Step]:
        anything_drawn = len(state.deck) < len(self.setup.gold) + sum(self.setup.guards)
        for leavers in range(state.inside if anything_drawn else 1):
            waiting = moments.after_choice(state, leavers, self.readings).stayers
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
