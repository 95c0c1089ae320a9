"""Finds the misconceptions that a pupil's answers are a sign of."""

from collections import Counter
from typing import NamedTuple

from explain.division import misconceptions
from explain.exercises.kind import Exercise
from explain.exercises.wording import Mistake
from explain.worksheet.marking.handed_in import HandedIn

LEAST_MATCHES = 2
"""One answer that matches a misconception may be a slip."""


class Cause(NamedTuple):
    id: str
    kind: str = ""
    """Empty for division's own misconceptions. Any other id has a meaning only in its kind."""

    @classmethod
    def of(cls, mistake: Mistake, exercise: Exercise) -> "Cause":
        return cls(mistake.id, "" if mistake.id in misconceptions.IDS else exercise.kind.id)


class Evidence(NamedTuple):
    """Both are places on the pupil's sheet, counted from 0."""

    chances: frozenset[int]
    """The answered exercises in which the misconception gives a wrong answer."""
    matches: frozenset[int]
    """Those in which the pupil gave exactly that answer."""


class Diagnosis(NamedTuple):
    pupil: HandedIn
    evidence: dict[Cause, Evidence]
    signs: tuple[Cause, ...]
    """The one that explains most comes first."""

    @property
    def explained(self) -> frozenset[int]:
        return frozenset[int]().union(*(self.evidence[sign].matches for sign in self.signs))

    @property
    def has_mastered(self) -> bool:
        """All but one in nine or fewer are right, and without hints."""
        alone = sum(reply.is_right and not reply.had_hint for reply in self.pupil.replies)
        return not self.signs and 9 * alone >= 8 * len(self.pupil.replies)


def diagnose(pupil: HandedIn) -> Diagnosis:
    """Takes the misconception that explains most, and then looks again at what it leaves.

    The first is the one whose answers are nearest to the pupil's, as in an error-correcting code.
    """
    evidence, signs = _evidence(pupil), []
    kinds = [exercise.kind.id for exercise in pupil.sheet.exercises]
    right = {place for place, reply in enumerate(pupil.replies) if reply.is_right}
    explained: set[int] = set()

    def is_sign(cause: Cause) -> bool:
        matches, against = evidence[cause].matches - explained, evidence[cause].chances & right
        # A pupil may err in bare sums and not in stories, so each kind is weighed by itself.
        for_it, against_it = (Counter(kinds[at] for at in some) for some in (matches, against))
        is_habit = any(amount >= against_it[kind] for kind, amount in for_it.items())
        return len(matches) >= LEAST_MATCHES and is_habit

    def gain(cause: Cause) -> tuple[int, int]:
        chances, matches = evidence[cause]
        # Of two that explain as much, the one that claims less is the more careful.
        return len(matches - explained) - len(chances & right), -len(chances)

    while candidates := list(filter(is_sign, evidence)):
        signs.append(max(candidates, key=gain))
        explained |= evidence[signs[-1]].matches
    return Diagnosis(pupil, evidence, tuple(signs))


def _evidence(pupil: HandedIn) -> dict[Cause, Evidence]:
    chances: dict[Cause, set[int]] = {}
    matches: dict[Cause, set[int]] = {}
    for place, (exercise, reply) in enumerate(
        zip(pupil.sheet.exercises, pupil.replies, strict=True)
    ):
        for mistake in (*exercise.wording.mistakes, *reply.mistakes) if reply.text else ():
            chances.setdefault(Cause.of(mistake, exercise), set()).add(place)
        for mistake in reply.mistakes:
            matches.setdefault(Cause.of(mistake, exercise), set()).add(place)
    return {
        cause: Evidence(frozenset(places), frozenset(matches.get(cause, ())))
        for cause, places in chances.items()
    }
