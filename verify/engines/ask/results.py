"""The answer to a question. This module imports no solver."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from verify.results import Json, Method, Undecided, Witness

Mode = Literal["can", "always"]


@dataclass(frozen=True)
class Answer:
    answer: Literal["yes", "no", "undecided"]
    scope: str
    """What the answer covers and how it was reached, in words."""
    method: Method = "proved"
    witness: Witness | None = None
    shortest: bool | None = None
    """Whether Z3 has proved that no game is shorter than the witness."""
    values: Mapping[str, int | list[int]] = field(default_factory=dict)
    """Where the witness stops, the value of each name in the question, by seat if it takes one."""
    stopped: Undecided | None = None

    @classmethod
    def undecided(cls, stop: Undecided) -> "Answer":
        return cls("undecided", f"Not decided: {stop}.", stopped=stop)

    def to_json(self) -> Json:
        return {
            "answer": self.answer,
            "method": self.method,
            "scope": self.scope,
            "witness": self.witness.to_json() if self.witness else None,
            "shortest": self.shortest,
            "values": dict(self.values),
        } | (self.stopped.to_json() if self.stopped else {})
