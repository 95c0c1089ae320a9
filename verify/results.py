"""Claims, errata and questions, with their verdicts and their JSON."""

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
class Erratum:
    """A fault in the rule text, as opposed to a fault in the game."""

    id: str
    clauses: tuple[str, ...]
    detail: str

    def to_json(self) -> Json:
        return {"id": self.id, "clauses": list(self.clauses), "detail": self.detail}


@dataclass(frozen=True)
class Question:
    id: str
    conflicts: Mapping[str, tuple[tuple[str, ...], ...]]
    """For each reading, every minimal set of clauses that rules it out."""
    witness: Witness | None = None
    """A smallest case on which the first two readings differ."""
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
            "arguments": {
                reading: [list(steps) for steps in cases]
                for reading, cases in self.arguments.items()
            },
            "witness": self.witness.to_json() if self.witness else None,
        } | (self.stopped.to_json() if self.stopped else {})
