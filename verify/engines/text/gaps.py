"""Finds every case that a text's clauses leave undecided, and what covers it.

The search sees the clauses alone. Assumptions and questions come in afterwards, to be matched
with what it found.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence

import z3

from verify import budget
from verify.engines.smt.booleans import all_of, any_of, negate
from verify.engines.smt.queries import Assignment
from verify.engines.text.conflicts import Conflict, Parts
from verify.engines.text.theory import Case, Theory, Topic
from verify.results import Gap, Gaps, Json


def find_gaps(theory: Theory) -> Gaps:
    standards = {id: next(iter(readings.values())) for id, readings in theory.questions.items()}
    parts = Parts("gaps", theory.background, theory.in_force | standards)
    in_force = tuple(theory.in_force)
    if (contradiction := parts.needed(in_force, ())) is not None:
        return Gaps((), len(theory.cases), parts.argument(contradiction))

    # A question whose standard reading the text rules out covers nothing.
    answered: list[str] = []
    for question in standards:
        if parts.can_hold((*in_force, *answered, question)):
            answered.append(question)
    search = _Search(theory, parts, (*theory.assumptions, *answered))

    by_topic: dict[Topic, list[Case]] = defaultdict(list)
    for case in theory.cases:
        by_topic[case.topic].append(case)
    points: dict[tuple[str, Conflict], list[Case]] = defaultdict(list)
    for done, (topic, cases) in enumerate(by_topic.items()):
        budget.checkpoint(f"{done} of {len(by_topic)} sorts of case")
        for cover, covered in search.covers(search.undecided(cases, search.text)):
            points[topic.sentence, cover] += covered
    gaps = (search.gap(cases, cover) for (_, cover), cases in points.items())
    return Gaps(tuple(gaps), len(theory.cases))


class _Search:
    """Compares with one model of everything. A case is undecided if another model differs on it."""

    def __init__(self, theory: Theory, parts: Parts, additions: Sequence[str]) -> None:
        self._theory, self._parts, self._additions = theory, parts, additions
        self.text = (*theory.definitions, *theory.clauses)
        model = parts.model((*self.text, *additions))
        self._differs = {case: negate(case.equals(_outcome(model, case))) for case in theory.cases}

    def undecided(self, cases: Sequence[Case], in_force: Sequence[str]) -> list[Case]:
        """Cases of one sort mostly go together, so they are tried at once, and halved if not."""
        differences = [self._differs[case] for case in cases]
        if not cases or not self._parts.can_hold(in_force, any_of(differences)):
            return []
        if len(cases) == 1 or self._parts.can_hold(in_force, all_of(differences)):
            return list(cases)
        half = len(cases) // 2
        return self.undecided(cases[:half], in_force) + self.undecided(cases[half:], in_force)

    def covers(self, cases: Sequence[Case]) -> Iterator[tuple[Conflict, list[Case]]]:
        """Splits undecided cases into those that our additions decide, and those that stay open."""
        uncovered = self.undecided(cases, (*self.text, *self._additions))
        if covered := [case for case in cases if case not in uncovered]:
            some_differ = any_of(self._differs[case] for case in covered)
            yield self._parts.needed(self._additions, self.text, some_differ) or (), covered
        if uncovered:
            yield (), uncovered

    def gap(self, cases: Sequence[Case], cover: Conflict) -> Gap:
        *most, last = dict.fromkeys(case.topic.subject for case in cases)
        subjects = f"{', '.join(most)} or {last}" if most else last
        example, game = _reachable(cases)
        # What decides the example is named first.
        foremost = self._parts.needed(cover, self.text, self._differs[example]) or ()
        cover = tuple(dict.fromkeys((*foremost, *cover)))
        return Gap(
            cases[0].topic.sentence.format(subjects),
            len(cases),
            self._two_outcomes(example, cover),
            game,
            tuple(id for id in cover if id in self._theory.questions),
            tuple(id for id in cover if id in self._theory.assumptions),
        )

    def _two_outcomes(self, case: Case, cover: Conflict) -> tuple[str, ...]:
        """The first is the outcome that the cover chooses."""

        def allowed(in_force: Sequence[str]) -> Iterator[Hashable]:
            for value in (*case.answers, None):
                if self._parts.can_hold(in_force, case.equals(value)):
                    yield value

        first = next(allowed((*self.text, *cover)))
        second = next(value for value in allowed(self.text) if value != first)
        return case.words(first), case.words(second)


def _outcome(model: Assignment, case: Case) -> Hashable:
    true = (v for v in case.answers if z3.is_true(model.eval(case.equals(v), True)))
    return next(true, None)


def _reachable(cases: Sequence[Case]) -> tuple[Case, Json | None]:
    for case in cases:
        if case.game and (game := case.game()):
            return case, game.to_json()
    return cases[0], None
