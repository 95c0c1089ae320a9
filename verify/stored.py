"""Slow results that ship with the package, each used only for exactly the rules that made it."""

import hashlib
import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Generic, Protocol, TypeVar

from verify.readings import BaseReadings
from verify.results import SCHEMA, Json

if TYPE_CHECKING:
    from cattrs import Converter

_PACKAGED = Path(__file__).with_name("stored_results")
FOLDER = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[1] / "reports" / "stored"
SEED = 1
"""The seed of every stored sample."""
COMPARED_GAMES = 1_000
"""The size of every stored comparison of readings."""


class Storable(Protocol):
    def to_json(self) -> Json: ...


Result = TypeVar("Result", bound=Storable)


@dataclass(frozen=True)
class Obtained(Generic[Result]):
    """A result, and whether it was read from the package or computed just now."""

    result: Result
    stored: bool

    @classmethod
    def computed(cls, compute: Callable[[], Result]) -> "Obtained[Result]":
        return cls(compute(), stored=False)

    def to_json(self) -> Json:
        return self.result.to_json() | {"stored": self.stored}


@dataclass(frozen=True)
class StoredResult(Generic[Result]):
    """A result that may be stored, with all that it depends on and the way to compute it."""

    result_type: type[Result]
    subject: str
    """The file's name, after the game's id."""
    readings: BaseReadings
    inputs: Json
    compute: Callable[[], Result]

    @property
    def name(self) -> str:
        return f"{self.readings.game}-{self.subject}"

    @property
    def path(self) -> Path:
        return FOLDER / f"{self.name}.json"

    def heading(self) -> Json:
        """What the file says about its origin. The result is used only if all of it matches."""
        return {
            "schema": SCHEMA,
            "command": f"python -m verify.store {self.name}",
            "rules": self.readings.to_json(),
            "inputs": self.inputs,
        }

    def load(self) -> Result | None:
        """Returns None unless a result is stored for exactly these rules and inputs."""
        fingerprint = _FINGERPRINTS.get(self.readings.game)
        if fingerprint and fingerprint._read() != fingerprint.compute():
            return None
        return self._read()

    def _read(self) -> Result | None:
        if not self.path.is_file():
            return None
        document = json.loads(self.path.read_text(encoding="utf-8"))
        result = document.pop("result")
        return from_json(self.result_type, result) if document == self.heading() else None

    def obtain(self, *, fresh: bool = False) -> Obtained[Result]:
        """Loads the result, or computes it if none is stored or a `fresh` one is asked for."""
        found = None if fresh else self.load()
        return Obtained.computed(self.compute) if found is None else Obtained(found, stored=True)


@dataclass(frozen=True)
class Fingerprint:
    digest: str

    def to_json(self) -> Json:
        return {"digest": self.digest}


_FINGERPRINTS: dict[str, StoredResult[Fingerprint]] = {}


def tie_to_rules(
    standard: BaseReadings, compute: Callable[[], Fingerprint]
) -> StoredResult[Fingerprint]:
    """Makes all of a game's stored results void once its rules behave in another way."""
    _FINGERPRINTS[standard.game] = StoredResult(Fingerprint, "rules", standard, {}, compute)
    return _FINGERPRINTS[standard.game]


def fingerprint_of(behaviour: Iterable[object]) -> Fingerprint:
    return Fingerprint(hashlib.sha256(json.dumps(list(behaviour)).encode()).hexdigest())


def table_name(subject: str, players: int, jokers: int = 0) -> str:
    """Names a result that is stored once for each number of players, such as `proofs-3-jokers`."""
    return f"{subject}-{players}{'-jokers' if jokers else ''}"


def fields_as_json(result: object) -> Json:
    """The fields of a dataclass, in their order, with lists in place of tuples."""
    fields: Json = _converter().unstructure(result)
    return fields


def from_json(result_type: type[Result], data: Json) -> Result:
    """Reads a result field by field, or by its own `from_json` if its JSON has another shape."""
    return _converter().structure(data, result_type)


@cache
def _converter() -> "Converter":
    # Most commands read no stored result, and start sooner without this import.
    from cattrs import Converter
    from cattrs.strategies import use_class_methods

    converter = Converter(unstruct_collection_overrides={tuple: list})
    use_class_methods(converter, "from_json")
    return converter
