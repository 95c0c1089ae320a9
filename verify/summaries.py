"""What Z3 found, without the witnesses, in a form that can be stored for the booklets."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Literal

from verify.results import Claim, Erratum, Json, Question


@dataclass(frozen=True)
class Proofs:
    """A game's claims with their verdicts."""

    claims: tuple[Claim, ...]

    @classmethod
    def of(cls, claims: Iterable[Claim]) -> "Proofs":
        return cls(tuple(replace(claim, witness=None) for claim in claims))

    def to_json(self) -> Json:
        return {"claims": [claim.to_json() for claim in self.claims]}

    @classmethod
    def from_json(cls, data: Json) -> "Proofs":
        return cls(tuple(Claim(**claim) for claim in data["claims"]))


@dataclass(frozen=True)
class Logic:
    """What a clause or an assumption says in logic."""

    formulas: tuple[str, ...]
    """One instance of each form that it has."""
    instances: int
    role: Literal["in force", "overruled", "switched off"] = "in force"
    """An erratum is overruled. An assumption that is an exception switches its formulas off."""


@dataclass(frozen=True)
class TextFindings:
    """What was found in a rule text. House rules do not affect it."""

    questions: tuple[Question, ...]
    errata: tuple[Erratum, ...] = ()
    gaps: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The questions and assumptions that cover each gap, by what the gap is about."""
    logic: Mapping[str, Logic] = field(default_factory=dict)
    """By the id of the clause or assumption."""

    def to_json(self) -> Json:
        return {
            "conflicts": {
                question.id: {
                    reading: [list(ids) for ids in sets]
                    for reading, sets in question.conflicts.items()
                }
                for question in self.questions
            },
            "rests_on": {question.id: list(question.rests_on) for question in self.questions},
            "errata": [erratum.to_json() for erratum in self.errata],
            "gaps": {about: list(ids) for about, ids in self.gaps.items()},
            "logic": {
                id: asdict(logic) | {"formulas": list(logic.formulas)}
                for id, logic in self.logic.items()
            },
        }

    @classmethod
    def from_json(cls, data: Json) -> "TextFindings":
        questions = (
            Question(
                id,
                {reading: tuple(map(tuple, sets)) for reading, sets in conflicts.items()},
                rests_on=tuple(data["rests_on"][id]),
            )
            for id, conflicts in data["conflicts"].items()
        )
        return cls(
            tuple(questions),
            tuple(
                Erratum(e["id"], tuple(e["clauses"]), e["detail"], tuple(e["argument"]))
                for e in data["errata"]
            ),
            {about: tuple(ids) for about, ids in data["gaps"].items()},
            {
                id: Logic(tuple(e["formulas"]), e["instances"], e["role"])
                for id, e in data["logic"].items()
            },
        )
