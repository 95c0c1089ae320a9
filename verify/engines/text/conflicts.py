"""Which parts of a rule text contradict each other, and a case that shows it."""

from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from functools import cache

import z3

from verify.engines.smt import queries
from verify.engines.smt.booleans import all_of, both, implies
from verify.engines.smt.queries import Assignment, Term
from verify.engines.text.theory import Facts, conjunction
from verify.errors import Disagreement

Conflict = tuple[str, ...]
"""Names of parts, in the order of the text."""


class Parts:
    """Named groups of facts, such as clauses, of which each query puts some in force."""

    def __init__(self, name: str, background: Term, parts: Mapping[str, Facts]) -> None:
        self._name, self._background, self._parts = name, background, parts
        self._switches = {id: z3.Bool(f"in force: {id}") for id in parts}
        self._session = queries.Session(
            name,
            background,
            *(implies(self._switches[id], conjunction(facts)) for id, facts in parts.items()),
            solver=queries.boolean_solver(),
        )

    def model(self, ids: Sequence[str], *terms: Term) -> Assignment | None:
        return self._session.find(*map(self._switches.__getitem__, ids), *terms)

    def can_hold(self, ids: Sequence[str], *terms: Term) -> bool:
        return self._session.is_possible(*map(self._switches.__getitem__, ids), *terms)

    def core(self, ids: Sequence[str], *terms: Term) -> Conflict | None:
        """Gives None if these parts and terms can all hold, and otherwise parts that cannot."""
        if self.can_hold(ids, *terms):
            return None
        in_core = {term.get_id() for term in self._session.core()}
        return tuple(id for id in ids if self._switches[id].get_id() in in_core)

    def conflicts(self, among: Sequence[str], given: Sequence[str]) -> tuple[Conflict, ...]:
        """Finds every minimal subset of `among` that contradicts the parts that are `given`."""

        def core(ids: Conflict) -> Conflict | None:
            found = self.core((*ids, *given))
            return None if found is None else tuple(id for id in ids if id in found)

        return minimal_conflicts(tuple(among), core)

    def needed(self, among: Sequence[str], given: Sequence[str], *terms: Term) -> Conflict | None:
        """Finds one minimal subset of `among` that contradicts the rest, or None if there is none.

        The last parts are spared first, so the answer does not depend on Z3's cores.
        """
        kept = tuple(among)
        if (core := self.core((*kept, *given), *terms)) is None:
            return None
        for spare in reversed(among):
            rest = tuple(id for id in kept if id != spare)
            smaller = self.core((*rest, *given), *terms) if spare in core else core
            if smaller is not None:
                kept, core = rest, smaller
        return kept

    def argument(self, ids: Sequence[str]) -> tuple[str, ...]:
        """Gives a minimal set of sentences that cannot all hold, those of the last part first."""
        pool = [(id, fact) for id in ids for fact in self._parts[id]]
        name = "-".join((self._name, *(id.strip("'") for id in ids), "case"))
        with queries.recording(None):  # Only the case that the search ends on is worth saving.
            indices = _earliest_contradiction(
                name, self._background, [fact.term for _, fact in pool]
            )
        chosen = [pool[index] for index in indices]
        if queries.find(name, self._background, *(fact.term for _, fact in chosen)) is not None:
            raise Disagreement(f"The case found for {name} is no contradiction.")
        chosen.sort(key=lambda step: step[0] != ids[-1])
        return tuple(f"By {source}, {fact.words}." for source, fact in chosen)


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


def _earliest_contradiction(name: str, background: Term, terms: Sequence[Term]) -> list[int]:
    """Finds the indices of a minimal inconsistent subset, preferring the earliest terms."""
    # A chain of switches, so that one assumption turns on a whole prefix.
    first = list(map(_switch_for_first, range(len(terms) + 1)))
    chain = all_of(implies(first[i + 1], both(first[i], term)) for i, term in enumerate(terms))
    session = queries.Session(name, background, chain, solver=queries.boolean_solver())

    def collides(count: int) -> bool:
        return not session.is_possible(first[count])

    chosen: list[int] = []
    count = len(terms)
    while count := bisect_left(range(count), True, key=collides):
        count -= 1
        chosen.append(count)
        session.add(terms[count])
    return chosen[::-1]


@cache
def _switch_for_first(count: int) -> Term:
    return z3.Bool(f"first_{count}")
