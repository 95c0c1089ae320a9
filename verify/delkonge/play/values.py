"""The graph of the 13 values: which are easy to answer, which are traps, and the longest chain."""

from fractions import Fraction
from itertools import combinations
from math import comb
from typing import TYPE_CHECKING

from verify.cards import NUMBERS
from verify.delkonge.results import ValueAnalysis, ValueFacts
from verify.delkonge.rules import VALUES, Readings, Setup, fits

if TYPE_CHECKING:
    import networkx as nx


def value_graph(readings: Readings) -> "nx.DiGraph[int]":
    """An edge leads from each value to every value that fits on it."""
    import networkx as nx

    return nx.DiGraph(
        [(top, value) for top in VALUES for value in VALUES if fits(value, top, readings)]
    )


def analyse(setup: Setup, readings: Readings) -> ValueAnalysis:
    import networkx as nx

    graph = value_graph(readings)
    facts = tuple(_facts(value, tuple(sorted(graph[value])), setup) for value in VALUES)
    most_cards = max(fact.cards for fact in facts[1:])
    chains = (
        path for ends in combinations(VALUES, 2) for path in nx.all_simple_paths(graph, *ends)
    )
    return ValueAnalysis(
        values=facts,
        easiest=tuple(fact.value for fact in facts[1:] if fact.cards == most_cards),
        traps=tuple(top for top in VALUES if not set(graph[top]) & (set(NUMBERS) - {top})),
        longest_chain=tuple(min(chains, key=lambda chain: (-len(chain), chain))),
    )


def _facts(value: int, answers: tuple[int, ...], setup: Setup) -> ValueFacts:
    deck = setup.deck
    cards = sum(rank in NUMBERS and rank in answers for rank in deck)
    none_dealt = Fraction(
        comb(len(deck) - cards, setup.hand_size), comb(len(deck), setup.hand_size)
    )
    return ValueFacts(value, answers, cards, 1 - none_dealt)
