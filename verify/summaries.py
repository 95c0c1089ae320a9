"""What Z3 found, without the witnesses, in a form that can be stored for the booklets."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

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
class TextFindings:
    """What was found in a rule text. House rules do not affect it."""

    questions: tuple[Question, ...]
    errata: tuple[Erratum, ...] = ()

    @classmethod
    def of(cls, questions: Iterable[Question], errata: Iterable[Erratum] = ()) -> "TextFindings":
        return cls(tuple(Question(q.id, q.conflicts) for q in questions), tuple(errata))

    def to_json(self) -> Json:
        return {
            "conflicts": {
                question.id: {
                    reading: [list(ids) for ids in sets]
                    for reading, sets in question.conflicts.items()
                }
                for question in self.questions
            },
            "errata": [erratum.to_json() for erratum in self.errata],
        }

    @classmethod
    def from_json(cls, data: Json) -> "TextFindings":
        questions = (
            Question(id, {reading: tuple(map(tuple, sets)) for reading, sets in conflicts.items()})
            for id, conflicts in data["conflicts"].items()
        )
        errata = (Erratum(e["id"], tuple(e["clauses"]), e["detail"]) for e in data["errata"])
        return cls(tuple(questions), tuple(errata))
