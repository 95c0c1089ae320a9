"""Which readings a rule text allows, and which of its clauses rule out the others."""

from bisect import bisect_left
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, NamedTuple

import z3

from verify import budget
from verify.engines.smt import queries
from verify.engines.smt.booleans import all_of, both, implies
from verify.engines.smt.queries import Term
from verify.errors import Disagreement
from verify.ledger import Ledger
from verify.readings import Readings
from verify.results import Question, Witness

Conflict = tuple[str, ...]
"""Clause ids, in the order of the text."""


class Fact(NamedTuple):
    """What a clause or a reading says about one case, in words and in logic."""

    words: str
    term: Term


Facts = Sequence[Fact]
"""The simplest case comes first, since an argument uses the earliest facts that suffice."""


@dataclass(frozen=True)
class Theory:
    """A rule text in logic."""

    name: str
    background: Sequence[Term]
    """Definitions and assumptions, which are always in force."""
    clauses: Mapping[str, Facts]
    """By id, in the order of the text."""
    questions: Mapping[str, Mapping[str, Facts]]
    """Each question's readings, the standard one first."""

    @classmethod
    def of(
        cls,
        background: Iterable[Term],
        clauses: Mapping[str, Iterable[Fact]],
        questions: Mapping[str, Mapping[str, Iterable[Fact]]],
    ) -> "Theory":
        """Collects a game's facts, which it may give as generators."""
        return cls(
            "settle",
            (all_of(background),),
            {id: tuple(facts) for id, facts in clauses.items()},
            {
                question: {reading: tuple(facts) for reading, facts in readings.items()}
                for question, readings in questions.items()
            },
        )


@dataclass(frozen=True)
class RuleText(Generic[Readings]):
    """All that it takes to settle the questions about one game's text."""

    ledger: Ledger
    readings: type[Readings]
    theory: Callable[[], Theory]
    smallest_difference: Callable[[str, Readings, Readings], Witness | None]
    """Finds the smallest case in which two sets of readings differ. The string names the query."""

    def settle(self, question_id: str, without: Iterable[str] = ()) -> Question:
        """Gives the verdict on one question, with the clauses in `without` left out.

        The witness compares two readings as house rules, so it does not depend on the clauses.
        """
        question, left_out = self.ledger.question(question_id).id, self.ledger.left_out(without)
        first, second = self.readings.first_two(question).values()
        witness = self.smallest_difference(f"witness-{question}", first, second)
        return judge(self.theory(), question, left_out, witness)


def judge(
    theory: Theory, question: str, without: Collection[str] = (), witness: Witness | None = None
) -> Question:
    """Tries each reading of one question, with every other question at its standard reading."""
    standards = {}
    for other, readings in theory.questions.items():
        if other != question:
            standard = next(iter(readings))
            standards[f"the standard reading {other}={standard}"] = readings[standard]
    clauses = {id: facts for id, facts in theory.clauses.items() if id not in without}

    conflicts, arguments = {}, {}
    for reading, facts in theory.questions[question].items():
        name = f"{theory.name}-{question}-{reading}"
        check = ConsistencyCheck(name, theory.background, clauses, facts, standards)
        budget.checkpoint(f"{len(conflicts)} of the readings of '{question}'")
        conflicts[reading] = check.conflicts()
        arguments[reading] = tuple(
            check.argument(conflict, f"'{reading}'") for conflict in conflicts[reading]
        )
    return Question(question, conflicts, witness, arguments=arguments)


@dataclass(frozen=True)
class ConsistencyCheck:
    """Checks whether a thesis, such as a reading, is consistent with the named clauses."""

    name: str
    background: Sequence[Term]
    clauses: Mapping[str, Facts]
    thesis: Facts
    premises: Mapping[str, Facts] = field(default_factory=dict)
    """These are in force like the background, but an argument cites them by name."""

    def conflicts(self) -> tuple[Conflict, ...]:
        """Finds every minimal set of clauses that rules the thesis out. A consistent one has none.

        The empty set is the one conflict of a thesis that the background alone rules out.
        """
        switches = {id: z3.Bool(id) for id in self.clauses}
        session = queries.Session(
            self.name,
            *self.background,
            *map(conjunction, (self.thesis, *self.premises.values())),
            *(implies(switches[id], conjunction(self.clauses[id])) for id in switches),
        )

        def core(ids: Conflict) -> Conflict | None:
            if session.find(*(switches[id] for id in ids)) is not None:
                return None
            in_core = set(map(str, session.core()))
            return tuple(id for id in ids if id in in_core)

        return minimal_conflicts(tuple(self.clauses), core)

    def argument(self, conflict: Conflict, thesis_name: str) -> tuple[str, ...]:
        """Gives a minimal set of sentences that cannot all hold, those of the thesis first."""
        cited = [(id, self.clauses[id]) for id in conflict]
        sources = [*cited, *self.premises.items(), (thesis_name, self.thesis)]
        pool = [(source, fact) for source, facts in sources for fact in facts]
        name = "-".join((self.name, *conflict, "case"))
        with queries.recording(None):  # Only the case that the search ends on is worth saving.
            indices = _earliest_contradiction(
                name, self.background, [fact.term for _, fact in pool]
            )
        chosen = [pool[index] for index in indices]
        if queries.find(name, *self.background, *(fact.term for _, fact in chosen)) is not None:
            raise Disagreement(f"The case found for {name} is no contradiction.")
        chosen.sort(key=lambda step: step[0] != thesis_name)
        return tuple(f"By {source}, {fact.words}." for source, fact in chosen)


def conjunction(facts: Facts) -> Term:
    return all_of(fact.term for fact in facts)


def minimal_conflicts(
    ids: Conflict, core: Callable[[Conflict], Conflict | None]
) -> tuple[Conflict, ...]:
    """Finds every minimal inconsistent subset of `ids`, by Reiter's hitting-set tree.

    `core` gives None for a consistent set, and otherwise an inconsistent part of it. Any other
    minimal set lacks a member of each one found, so dropping each member in turn misses none.
    """
    found: list[Conflict] = []
    repairs: list[frozenset[str]] = []
    level = {frozenset[str]()}
    while level:
        deeper = set()
        for dropped in sorted(level, key=sorted):
            if any(repair <= dropped for repair in repairs):
                continue
            conflict = next((known for known in found if dropped.isdisjoint(known)), None)
            if conflict is None:
                conflict = core(tuple(id for id in ids if id not in dropped))
                if conflict is None:
                    repairs.append(dropped)
                    continue
                conflict = _shrunk(conflict, core)
                found.append(conflict)
            deeper |= {dropped | {id} for id in conflict}
        level = deeper
    return tuple(sorted(found, key=lambda conflict: [ids.index(id) for id in conflict]))


def _shrunk(conflict: Conflict, core: Callable[[Conflict], Conflict | None]) -> Conflict:
    for spare in conflict:
        if spare in conflict:
            smaller = core(tuple(id for id in conflict if id != spare))
            conflict = conflict if smaller is None else smaller
    return conflict


def _earliest_contradiction(
    name: str, background: Sequence[Term], terms: Sequence[Term]
) -> list[int]:
    """Finds the indices of a minimal inconsistent subset, preferring the earliest terms."""
    # A chain of switches, so that one assumption turns on a whole prefix.
    first = [z3.Bool(f"first_{count}") for count in range(len(terms) + 1)]
    session = queries.Session(name, *background)
    session.add(*(implies(first[i + 1], both(first[i], t)) for i, t in enumerate(terms)))

    def collides(count: int) -> bool:
        return session.find(first[count]) is None

    chosen: list[int] = []
    count = len(terms)
    while count := bisect_left(range(count), True, key=collides):
        count -= 1
        chosen.append(count)
        session.add(terms[count])
    return chosen[::-1]
