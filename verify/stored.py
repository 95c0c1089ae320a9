"""Slow results that ship with the package, each used only for exactly the rules that made it."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, Protocol, TypeVar

from verify.readings import BaseReadings
from verify.results import SCHEMA, Json

_PACKAGED = Path(__file__).with_name("stored_results")
FOLDER = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[1] / "reports" / "stored"
SEED = 1
"""Of every stored sample."""


class Storable(Protocol):
    def to_json(self) -> Json: ...


Result = TypeVar("Result", bound=Storable)


@dataclass(frozen=True)
class Obtained(Generic[Result]):
    result: Result
    stored: bool

    @classmethod
    def computed(cls, compute: Callable[[], Result]) -> "Obtained[Result]":
        return cls(compute(), stored=False)

    def to_json(self) -> Json:
        return self.result.to_json() | {"stored": self.stored}


@dataclass(frozen=True)
class Figure(Generic[Result]):
    """A result that may be stored: what it depends on, and how to compute and to read it."""

    name: str
    readings: BaseReadings
    inputs: Json
    compute: Callable[[], Result]
    from_json: Callable[[Json], Result]

    @property
    def path(self) -> Path:
        return FOLDER / f"{self.name}.json"

    def heading(self) -> Json:
        return {
            "schema": SCHEMA,
            "command": f"python -m verify.store {self.name}",
            "rules": self.readings.to_json(),
            "inputs": self.inputs,
        }

    def load(self) -> Result | None:
        if not self.path.is_file():
            return None
        document = json.loads(self.path.read_text(encoding="utf-8"))
        result = document.pop("result")
        return self.from_json(result) if document == self.heading() else None

    def obtain(self, *, fresh: bool = False) -> Obtained[Result]:
        found = None if fresh else self.load()
        return Obtained.computed(self.compute) if found is None else Obtained(found, True)
