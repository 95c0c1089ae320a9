"""The backward pass: the value of every planned choice in every deck, a layer at a time.

A layer is the decks with the same number of gold cards, and two are kept. Beside each value
goes its regret: how much more a player gets by the best reply to the others, from there on.
"""

from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from verify import budget
from verify.engines.compiled.jit import kernel, threads
from verify.kongens_gull.kernels import equilibrium
from verify.kongens_gull.kernels.exact import states
from verify.kongens_gull.kernels.exact.decks import (
    JOKERS,
    TOP_GOLD,
    GoldSets,
    copies_in,
    list_gold_sets,
)
from verify.kongens_gull.kernels.exact.plan import CHOICES, END, NODES, Plan, States
from verify.kongens_gull.kernels.exact.states import SETTLED
from verify.kongens_gull.kernels.tables import Floats, Integers
from verify.kongens_gull.moments import TIE
from verify.kongens_gull.rules import GUARDS, MOST_PLAYERS, Cards

VALUE, REGRET = range(2)
_BYTES_PER_CHOICE = 8 + 4
_NODES_PER_BATCH = 1 << 12
_MOST_MOVES = TOP_GOLD + len(GUARDS) + 1
# Columns of a move: its gold card or else its copies, and where the rows that it leads to are.
_CARD, _COPIES, _START, _WIDTH = range(4)


class _Store(NamedTuple):
    """A class has a row for each of its decks, with an entry for each of its choices."""

    values: Floats
    regrets: NDArray[np.float32]
    starts: Integers
    """By class. Even layers fill the arrays from the front, and odd ones from the back."""


class _Draws(NamedTuple):
    """Where the nodes of a class lead. All its decks share this."""

    moves: Integers
    targets: States
    """By move and node: the choice's place in its row, or `SETTLED`."""
    extras: Floats
    """By move and node: the gold to add to that choice's value."""


class _ChoiceTable(NamedTuple):
    """Where the choices of a class lead."""

    insides: States
    hauls: Floats
    """By choice and others who leave: what joining them gives."""
    stays: NDArray[np.uint32]
    """Likewise: the place of the node that staying leads to."""


def bytes_needed(plan: Plan) -> int:
    return _room(plan) * _BYTES_PER_CHOICE


def _room(plan: Plan) -> int:
    layers = plan.stored().sum(axis=(1, 2))
    return int((layers + np.append(layers[1:], 0)).max())


def sweep(plan: Plan, deck: Cards, tie: float = TIE) -> Floats:
    """Gives each starting node's `VALUE` and `REGRET`. Leaving must gain more than `tie`."""
    sets = list_gold_sets(deck, plan.classes)
    budget.reserve(bytes_needed(plan))
    stored, room = plan.stored(), _room(plan)
    ends = stored.reshape(len(stored), -1).cumsum(axis=1).reshape(stored.shape)
    starts = ends - stored
    starts[1::2] = room - ends[1::2]
    store = _Store(np.empty(room), np.empty(room, np.float32), starts)
    work, total, done = stored.sum(axis=2), int(stored.sum()), 0
    solve = partial(_solve_gold, plan, sets, store, tie)
    with threads() as pool:
        for count, layer in enumerate(work):
            largest_first = np.argsort(-layer)[: np.count_nonzero(layer)]
            pool.map(partial(solve, count), largest_first.tolist())
            done += int(layer.sum())
            budget.checkpoint(f"{done:,} of {total:,} states solved")
    return _solve_class(plan, sets, store, tie, len(work) - 1, work.shape[1] - 1, 0)


@kernel
def _solve_gold(
    plan: Plan, sets: GoldSets, store: _Store, tie: float, count: int, gold: int
) -> None:
    for side in range(len(plan.classes.sides) - 1, -1, -1):
        if plan.spans[count, gold, side, NODES] > plan.spans[count, gold, side, CHOICES]:
            _solve_class(plan, sets, store, tie, count, gold, side)


@kernel
def _list_draws(plan: Plan, store: _Store, places: States, at: tuple[int, int, int]) -> _Draws:
    count, gold, side = at
    game, sides, found, spans = plan.game, plan.classes.sides, plan.states, plan.spans
    first, last = spans[count, gold, side, NODES], spans[count, gold, side, END]
    moves = np.empty((_MOST_MOVES, _WIDTH + 1), np.int64)
    targets = np.empty((_MOST_MOVES, last - first), np.int32)
    extras = np.empty((_MOST_MOVES, last - first))
    move = 0
    for step in range(side + 1 - len(sides), TOP_GOLD + 1):  # A later side, or a gold card.
        card, later = max(step, 0), side - min(step, 0)
        copies = plan.classes.side_draws[side, later]
        if not (copies or plan.classes.holds[count, gold, card]):
            continue
        to = count - (card > 0), gold - card, later
        summary = states.summary_of(game, sides, to[0], to[1], later)
        start, end = spans[(*to, CHOICES)], spans[(*to, NODES)]
        for index in range(start, end):
            places[found[index]] = index - start
        new_jokers = sides[side, JOKERS] - sides[later, JOKERS]
        for node in range(last - first):
            state, extra = states.arrive(game, int(found[first + node]), card, new_jokers, summary)
            targets[move, node] = SETTLED if state == SETTLED else places[state]
            extras[move, node] = extra
        moves[move, _CARD], moves[move, _COPIES] = card, copies
        moves[move, _START], moves[move, _WIDTH] = store.starts[to], end - start
        move += 1
    return _Draws(moves[:move], targets, extras)


@kernel
def _list_choices(plan: Plan, places: States, at: tuple[int, int, int], cards: int) -> _ChoiceTable:
    game, found = plan.game, plan.states
    start, nodes, end = plan.spans[(*at, CHOICES)], plan.spans[(*at, NODES)], plan.spans[(*at, END)]
    for index in range(nodes, end):
        places[found[index]] = index - nodes
    insides = np.empty(nodes - start, np.int32)
    hauls = np.empty((nodes - start, MOST_PLAYERS))
    stays = np.empty((nodes - start, MOST_PLAYERS), np.uint32)
    for choice in range(nodes - start):
        state = int(found[start + choice])
        insides[choice] = states.inside_of(state)
        for others in range(insides[choice]):
            hauls[choice, others] = states.haul(game, state, others + 1)
            stays[choice, others] = places[states.stayers(game, state, others, cards)]
    return _ChoiceTable(insides, hauls, stays)


@kernel
def _solve_class(
    plan: Plan, sets: GoldSets, store: _Store, tie: float, count: int, gold: int, side: int
) -> Floats:
    """Stores the choices of every deck in the class. Gives the nodes of one of them."""
    at = count, gold, side
    cards = states.summary_of(plan.game, plan.classes.sides, count, gold, side).cards
    places = np.empty(states.state_count(plan.game), np.int32)
    draws = _list_draws(plan, store, places, at)
    results = _list_choices(plan, places, at, cards)
    decks, width = plan.classes.sizes[count, gold], draws.targets.shape[1]
    batch = min(decks, 1 + _NODES_PER_BATCH // width)
    nodes = np.zeros((batch, width, 2))
    if cards == 0:  # Those who stay go out together.
        for node in range(width):
            state = int(plan.states[plan.spans[(*at, NODES)] + node])
            nodes[0, node, VALUE] = states.haul(plan.game, state, states.inside_of(state))
    for place in range(0, decks, batch):
        some = nodes[: min(batch, decks - place)]
        if cards:
            _average_draws(draws, sets, store, sets.starts[count, gold], place, cards, some)
        _choose(results, some, tie, store, store.starts[at] + place * len(results.insides))
    first: Floats = nodes[0]
    return first


@kernel
def _average_draws(
    draws: _Draws, sets: GoldSets, store: _Store, start: int, place: int, cards: int, nodes: Floats
) -> None:
    """Fills in the nodes of the decks from `place` on. Unsigned indices spare a test per read."""
    moves, targets, extras = draws
    values, regrets = store.values, store.regrets
    strides, places, members = sets.strides, sets.places, sets.members[start + place :]
    decks, width = nodes.shape[:2]
    numbers = np.zeros(decks, np.int64)
    for card in range(1, TOP_GOLD + 1):
        for deck in range(decks):
            numbers[deck] += copies_in(members[deck], card) * strides[card]
    rows, chances = np.empty((decks, len(moves)), np.int64), np.empty((decks, len(moves)))
    for move in range(len(moves)):
        card = moves[move, _CARD]
        for deck in range(decks):
            copies = copies_in(members[deck], card) if card else moves[move, _COPIES]
            after = places[numbers[deck] - strides[card]] if card and copies else place + deck
            rows[deck, move] = moves[move, _START] + after * moves[move, _WIDTH]
            chances[deck, move] = copies / cards
    for deck in range(decks):
        for node in range(width):
            nodes[deck, node, VALUE] = nodes[deck, node, REGRET] = 0.0
        for move in range(len(moves)):
            row, chance = rows[deck, move], chances[deck, move]
            for node in range(width if chance else 0):
                value, regret, target = extras[move, node], 0.0, targets[move, node]
                if target != SETTLED:
                    value += values[np.uint64(row + target)]
                    regret = regrets[np.uint64(row + target)]
                nodes[deck, node, VALUE] += chance * value
                nodes[deck, node, REGRET] += chance * regret


@kernel
def _choose(results: _ChoiceTable, nodes: Floats, tie: float, store: _Store, start: int) -> None:
    """Solves the choices of the decks with these nodes, and stores them from `start` on."""
    insides, hauls, stays = results
    values, regrets = store.values, store.regrets
    scratch, outcomes = equilibrium.new_scratch(), np.empty((3, MOST_PLAYERS))
    leavings, stayings, laters = outcomes[0], outcomes[1], outcomes[2]
    for deck in range(len(nodes)):
        for choice in range(len(insides)):
            inside, node = int(insides[choice]), stays[choice, 0]
            leaving, staying = hauls[choice, 0], nodes[deck, node, VALUE]
            later = nodes[deck, node, REGRET]
            if leaving - staying <= tie:
                chance = 0.0
            elif inside == 1:
                chance = 1.0
            elif inside == 2:
                together, alone = hauls[choice, 1], stays[choice, 1]
                chance = equilibrium.lowest_of_two(
                    leaving - staying, together - nodes[deck, alone, VALUE]
                )
                leaving += chance * (together - leaving)
                staying += chance * (nodes[deck, alone, VALUE] - staying)
                later += chance * (nodes[deck, alone, REGRET] - later)
            else:
                for others in range(inside):
                    leavings[others] = hauls[choice, others]
                    stayings[others] = nodes[deck, stays[choice, others], VALUE]
                    laters[others] = nodes[deck, stays[choice, others], REGRET]
                chance = equilibrium.lowest_equilibrium(leavings, stayings, inside, scratch)
                leaving = equilibrium.expected(leavings, inside, chance)
                staying = equilibrium.expected(stayings, inside, chance)
                later = equilibrium.expected(laters, inside, chance)
            gain, entry = leaving - staying, np.uint64(start + deck * len(insides) + choice)
            values[entry] = staying + chance * gain
            regrets[entry] = max(gain, later) - chance * gain
