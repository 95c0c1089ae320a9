"""Claims, errata, questions and gaps, with their verdicts and their JSON."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

SCHEMA = 1

Json = dict[str, Any]
Verdict = Literal["holds", "refuted", "undecided"]
Method = Literal["proved", "enumerated", "abstracted", "sampled"]
QuestionVerdict = Literal["settled", "open", "contradictory", "undecided"]


class Witness(Protocol):
    """A concrete case that the plain rules have replayed."""

    def to_json(self) -> Json: ...


@dataclass(frozen=True)
class Undecided:
    """Takes the place of a result when a limit stopped the work."""

    reason: str
    covered: str = ""
    """Says how far the work had come."""

    def __str__(self) -> str:
        return f"{self.reason}; covered: {self.covered or 'nothing yet'}"

    def to_json(self) -> Json:
        return {
            "verdict": "undecided",
            "reason": self.reason,
            "covered": self.covered or "nothing yet",
        }


@dataclass(frozen=True)
class Claim:
    id: str
    verdict: Verdict
    method: Method
    scope: str
    """What the verdict covers, in words."""
    statement: str = ""
    witness: Witness | None = None

    def to_json(self) -> Json:
        return {
            "id": self.id,
            "verdict": self.verdict,
            "method": self.method,
            "scope": self.scope,
            "statement": self.statement,
            "witness": self.witness.to_json() if self.witness else None,
        }


@dataclass(frozen=True)
class Agreement:
    """The played rules and the proved rules were compared, and no difference was found."""

    compared: int
    scope: str

    def to_json(self) -> Json:
        return {"verdict": "holds", "compared": self.compared, "scope": self.scope}


@dataclass(frozen=True)
class Erratum:
    """A fault in the rule text, as opposed to a fault in the game."""

    id: str
    clauses: tuple[str, ...]
    detail: str
    argument: tuple[str, ...] = ()
    """Sentences about one case that cannot all hold."""

    def to_json(self) -> Json:
        return {
            "id": self.id,
            "clauses": list(self.clauses),
            "detail": self.detail,
            "argument": list(self.argument),
        }


@dataclass(frozen=True)
class Question:
    id: str
    conflicts: Mapping[str, tuple[tuple[str, ...], ...]]
    """For each reading, every minimal set of clauses that rules it out."""
    witness: Witness | None = None
    """A case from a real game on which the first two readings differ."""
    rests_on: tuple[str, ...] = field(default=(), kw_only=True)
    """The assumptions that the verdict needs."""
    stopped: Undecided | None = field(default=None, kw_only=True)
    arguments: Mapping[str, tuple[tuple[str, ...], ...]] = field(default_factory=dict, kw_only=True)
    """For each set in `conflicts`, the sentences about one example that contradict each other."""

    @property
    def standing(self) -> tuple[str, ...]:
        """The readings that the clauses allow."""
        return tuple(reading for reading, sets in self.conflicts.items() if not sets)

    @property
    def verdict(self) -> QuestionVerdict:
        if self.stopped:
            return "undecided"
        if not self.standing:
            return "contradictory"
        return "settled" if len(self.standing) == 1 else "open"

    def to_json(self) -> Json:
        return {
            "id": self.id,
            "verdict": self.verdict,
            "readings": {
                reading: {"consistent": not sets, "conflicts": [list(ids) for ids in sets]}
                for reading, sets in self.conflicts.items()
            },
            "rests_on": list(self.rests_on),
            "arguments": {
                reading: [list(steps) for steps in cases]
                for reading, cases in self.arguments.items()
            },
            "witness": self.witness.to_json() if self.witness else None,
        } | (self.stopped.to_json() if self.stopped else {})


@dataclass(frozen=True)
class Gap:
    """Cases of one kind that the clauses leave undecided."""

    about: str
    cases: int
    outcomes: tuple[str, ...]
    """Two sentences about one of the cases. The clauses allow each, and they exclude each other."""
    game: Json | None
    """A game that reaches that case, unless the case comes before play or outside it."""
    questions: tuple[str, ...] = ()
    assumptions: tuple[str, ...] = ()
    """With `questions`, a minimal set that decides every case. Both are empty if nothing does."""

    @property
    def covered_by(self) -> tuple[str, ...]:
        return (*self.questions, *self.assumptions)

    def to_json(self) -> Json:
        return {
            "about": self.about,
            "cases": self.cases,
            "example": {"outcomes": list(self.outcomes), "game": self.game},
            "question": next(iter(self.questions), None),
            "assumption": next(iter(self.assumptions), None),
            "covered_by": list(self.covered_by),
        }


@dataclass(frozen=True)
class Gaps:
    found: tuple[Gap, ...]
    examined: int
    """How many cases were tried."""
    contradiction: tuple[str, ...] = ()
    """Sentences that cannot all hold. While there are any, no gap can be told from a rule."""

    @property
    def uncovered(self) -> tuple[Gap, ...]:
        return tuple(gap for gap in self.found if not gap.covered_by)

    def to_json(self) -> Json:
        return {
            "gaps": [gap.to_json() for gap in self.found],
            "examined": self.examined,
            "contradiction": list(self.contradiction),
        }
