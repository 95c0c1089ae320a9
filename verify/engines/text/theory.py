"""A rule text in logic: the cases that a game must decide, and what each sentence says of them.

Everything is spelt out case by case, so the queries are propositional and any solver decides them.
"""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import z3

from verify.engines.smt.booleans import all_of, any_of, at_most_one, negate
from verify.engines.smt.queries import Term
from verify.results import Witness

Answers = Mapping[Any, str]
"""The outcomes that a case may have, each with the words for it."""
MAY: Answers = {True: "may", False: "may not"}
IS: Answers = {True: "is", False: "is not"}
DOES: Answers = {True: "does", False: "does not"}


def numbers(values: Iterable[int]) -> Answers:
    return {value: str(value) for value in values}


class Fact(NamedTuple):
    """What a clause, an assumption or a reading says about one case, in words and in logic."""

    words: str
    term: Term


Facts = Sequence[Fact]
"""The simplest case comes first, since an argument uses the earliest facts that suffice."""


class Topic(NamedTuple):
    """What sort of case this is, in words. Undecided cases of one sort make one gap."""

    sentence: str
    subject: str = ""
    """Stands for the `{}` in `sentence`. Gaps that differ only in this can be merged."""


@dataclass(frozen=True, eq=False)
class Case:
    """One thing that the rules of a game must decide."""

    symbol: str
    sentence: str
    """Has `{}` where the words for the outcome go."""
    answers: Answers
    topic: Topic
    played: Callable[[Any], Hashable] | None
    """Asks the game's `rules.py`, given the readings. None if play does not show the outcome."""
    game: Callable[[], Witness | None] | None = None
    """Looks for a game that reaches the case. None if the case is not about a moment of play."""

    @cached_property
    def _atoms(self) -> dict[Hashable, Term]:
        if self._is_yes_or_no:
            atom = z3.Bool(self.symbol)
            return {True: atom, False: negate(atom)}
        return {value: z3.Bool(f"{self.symbol} = {value}") for value in self.answers}

    @property
    def _is_yes_or_no(self) -> bool:
        return isinstance(next(iter(self.answers)), bool)

    @property
    def holds(self) -> Term:
        return self._atoms[True]

    def has_one_outcome(self) -> Iterable[Term]:
        return () if self._is_yes_or_no else (at_most_one(self._atoms.values()),)

    def equals(self, value: Hashable) -> Term:
        """Any outcome that `answers` does not list counts as the one outcome "none of them"."""
        return self._atoms[value] if value in self._atoms else negate(any_of(self._atoms.values()))

    def words(self, value: Hashable) -> str:
        unlisted = "something else" if value is None else str(value)
        return self.sentence.format(self.answers.get(value, unlisted))

    def fact(self, value: Hashable = True) -> Fact:
        return Fact(self.words(value), self.equals(value))


@dataclass(frozen=True)
class Theory:
    cases: Sequence[Case]
    clauses: Mapping[str, Facts]
    """By id, in the order of the text."""
    questions: Mapping[str, Mapping[str, Facts]]
    """Each question's readings, the standard one first."""
    definitions: Mapping[str, Facts] = field(default_factory=dict)
    """The clauses that are always in force."""
    assumptions: Mapping[str, Facts] = field(default_factory=dict)
    exceptions: Mapping[str, tuple[str, Facts]] = field(default_factory=dict)
    """Assumptions that narrow a clause: its id, and what more it says if taken to the letter."""
    overruled: Mapping[str, Facts] = field(default_factory=dict)
    """What a clause says against the rest of the text. It takes no part in any other verdict."""

    @cached_property
    def background(self) -> Term:
        return all_of(term for case in self.cases for term in case.has_one_outcome())

    @property
    def in_force(self) -> dict[str, Facts]:
        return {**self.definitions, **self.clauses, **self.assumptions}

    def without(self, ids: Collection[str]) -> "Theory":
        """Leaves these out. With an exception left out, its clause holds to the letter."""
        if not ids:
            return self
        clauses = {id: facts for id, facts in self.clauses.items() if id not in ids}
        exceptions = {}
        for id, (clause, to_the_letter) in self.exceptions.items():
            if clause in clauses and id in ids:
                clauses[clause] = (*clauses[clause], *to_the_letter)
            elif clause in clauses:
                exceptions[id] = (clause, to_the_letter)
        assumptions = {id: facts for id, facts in self.assumptions.items() if id not in ids}
        return replace(self, clauses=clauses, assumptions=assumptions, exceptions=exceptions)


def collected(parts: Mapping[str, Iterable[Fact]]) -> dict[str, Facts]:
    """Runs the generators in which a game gives its facts."""
    return {id: tuple(facts) for id, facts in parts.items()}


def conjunction(facts: Facts) -> Term:
    return all_of(fact.term for fact in facts)
