"""The graph of the 13 values: which are easy to answer, which are traps, and the longest chain."""

from fractions import Fraction
from math import comb

from verify.cards import NUMBERS
from verify.delkonge.results import ValueAnalysis, ValueFacts
from verify.delkonge.rules import VALUES, Readings, Setup, fits


def analyse(setup: Setup, readings: Readings) -> ValueAnalysis:
    graph = _answers(readings)
    facts = tuple(_facts(value, graph[value], setup) for value in VALUES)
    most_cards = max(fact.cards for fact in facts[1:])
    return ValueAnalysis(
        values=facts,
        easiest=tuple(fact.value for fact in facts[1:] if fact.cards == most_cards),
        traps=tuple(top for top in VALUES if not set(graph[top]) & (set(NUMBERS) - {top})),
        longest_chain=_longest_chain(graph),
    )


def _answers(readings: Readings) -> dict[int, tuple[int, ...]]:
    """An edge leads from each value to every value that fits on it."""
    return {top: tuple(v for v in VALUES if fits(v, top, readings)) for top in VALUES}


def _longest_chain(graph: dict[int, tuple[int, ...]]) -> tuple[int, ...]:
    """Lengthens every chain of different values until none can grow, and gives the least."""
    longer: list[tuple[int, ...]] = [(value,) for value in VALUES]
    while longer:
        chains = longer
        longer = [(*chain, v) for chain in chains for v in graph[chain[-1]] if v not in chain]
    return min(chains)


def _facts(value: int, answers: tuple[int, ...], setup: Setup) -> ValueFacts:
    deck = setup.deck
    cards = sum(rank in NUMBERS and rank in answers for rank in deck)
    none_dealt = Fraction(
        comb(len(deck) - cards, setup.hand_size), comb(len(deck), setup.hand_size)
    )
    return ValueFacts(value, answers, cards, 1 - none_dealt)
