"""The forward pass: which states each class of decks needs solved.

It goes by classes, which are few, so the size of a solve is known before the solve begins. A state
is either a choice or a chance node, where a card is drawn next. The code calls the latter *nodes*.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from verify import budget
from verify.engines.compiled.jit import kernel
from verify.kongens_gull.kernels.exact import states
from verify.kongens_gull.kernels.exact.decks import JOKERS, TOP_GOLD, Classes, classes_after
from verify.kongens_gull.kernels.exact.states import SETTLED, RuleTable
from verify.kongens_gull.kernels.tables import Integers
from verify.kongens_gull.moments import Moment
from verify.kongens_gull.rules import MOST_PLAYERS, Readings

States = NDArray[np.int32]

CHOICES, NODES, END = range(3)
_FIRST_ROOM = 1 << 16


class Plan(NamedTuple):
    game: RuleTable
    classes: Classes
    states: States
    """Each class's choices, and then its chance nodes."""
    spans: Integers
    """By number of gold cards, their sum and side: where `CHOICES` and `NODES` begin, and `END`."""

    def stored(self) -> Integers:
        """By number of gold cards, their sum and side: the choices of all the decks together."""
        choices = self.spans[..., NODES] - self.spans[..., CHOICES]
        return choices * self.classes.sizes[..., None]


def state_of(node: Moment) -> int:
    return states.pack(node.held, node.inside, node.jokers, 0, node.remainder)


def grow(nodes: Sequence[Moment], readings: Readings) -> Iterator[Plan]:
    """Yields the plan for chance nodes with the same deck, after each further gold card.

    The last is complete, and its first class has these nodes, in order, and no choices.
    """
    game, classes = states.rule_table(nodes, readings), classes_after(nodes[0])
    budget.reserve(4 * states.state_count(game))
    places = np.zeros(states.state_count(game), np.int32)
    spans = np.zeros((*classes.sizes.shape, len(classes.sides), END + 1), np.int64)
    found = np.zeros(_FIRST_ROOM, np.int32)
    found[: len(nodes)] = [state_of(node) for node in nodes]
    end = spans[-1, -1, 0, END] = len(nodes)
    for count in reversed(range(len(spans))):
        for gold in np.flatnonzero(classes.sizes[count]).tolist():
            first_side = 1 if count == len(spans) - 1 else 0
            while (
                new_end := _find(game, classes, found, spans, places, count, gold, first_side, end)
            ) < 0:
                budget.reserve(3 * found.nbytes)
                found = np.concatenate([found, np.zeros_like(found)])
            end = new_end
        budget.checkpoint()
        yield Plan(game, classes, found, spans)


@kernel
def _find(
    game: RuleTable,
    classes: Classes,
    found: States,
    spans: Integers,
    places: States,
    count: int,
    gold: int,
    first_side: int,
    end: int,
) -> int:
    """Lists the states of the classes with this gold. Gives the new end, or -1 if out of room."""
    sides = classes.sides
    for side in range(first_side, len(sides)):
        summary = states.summary_of(game, sides, count, gold, side)
        choices = end
        for source in range(-side, TOP_GOLD + 1):  # An earlier side, or a gold card.
            card, earlier = max(source, 0), side + min(source, 0)
            above = count + (card > 0)
            if above == len(spans) or gold + card >= spans.shape[1]:
                continue
            if not (classes.side_draws[earlier, side] or classes.holds[above, gold + card, card]):
                continue
            first = spans[above, gold + card, earlier, NODES]
            last = spans[above, gold + card, earlier, END]
            if end + last - first > len(found):
                return -1
            new_jokers = sides[earlier, JOKERS] - sides[side, JOKERS]
            for index in range(first, last):
                state, _ = states.arrive(game, int(found[index]), card, new_jokers, summary)
                if state != SETTLED:
                    end = _add(found, places, choices, end, state)
        nodes = end
        if end + MOST_PLAYERS * (nodes - choices) > len(found):
            return -1
        for index in range(choices, nodes):
            state = int(found[index])
            for leavers in range(states.inside_of(state)):
                node = states.stayers(game, state, leavers, summary.cards)
                end = _add(found, places, nodes, end, node)
        spans[count, gold, side, CHOICES] = choices
        spans[count, gold, side, NODES] = nodes
        spans[count, gold, side, END] = end
    return end


@kernel
def _add(found: States, places: States, start: int, end: int, state: int) -> int:
    """Adds the state unless it is between `start` and `end`. Stale `places` do no harm."""
    place = places[state]
    if start <= place < end and found[place] == state:
        return end
    found[end], places[state] = state, end
    return end + 1
