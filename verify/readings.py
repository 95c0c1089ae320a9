"""House rules: the chosen reading (interpretation) for each question about a game's text."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields, replace
from functools import cache
from itertools import product
from typing import Any, ClassVar, Self, TypeVar, get_args

from verify.errors import unknown


@dataclass(frozen=True)
class BaseReadings:
    """Each field of a subclass is a question, typed as a `Literal` of its readings.

    The first reading is the standard one. The field `hold_back` is the question `hold-back`.
    """

    game: ClassVar[str]

    def __post_init__(self) -> None:
        for question, reading in self.to_json().items():
            if reading not in (valid := self.questions()[question]):
                raise unknown(f"reading of '{question}':", str(reading), valid)

    @classmethod
    @cache
    def questions(cls) -> Mapping[str, tuple[str, ...]]:
        return {field.name.replace("_", "-"): get_args(field.type) for field in fields(cls)}

    @classmethod
    def every(cls) -> Iterator[Self]:
        """Yields every combination of readings, the standard one first."""
        for combination in product(*cls.questions().values()):
            yield cls(*combination)

    @classmethod
    def first_two(cls, question: str) -> dict[str, Self]:
        """Gives the question's first two readings by name, with all else at the standard."""
        return {name: cls().choosing({question: name}) for name in cls.questions()[question][:2]}

    def choosing(self, choices: Mapping[str, str]) -> Self:
        """Makes a copy with other readings, given by question id."""
        changes: dict[str, Any] = {}
        for question, reading in choices.items():
            if question not in self.questions():
                raise unknown("question", question, self.questions())
            changes[question.replace("-", "_")] = reading
        return replace(self, **changes)

    def house_rules(self) -> dict[str, str]:
        """Gives the readings that differ from the standard, by question id."""
        standard = type(self)().to_json()
        return {q: reading for q, reading in self.to_json().items() if reading != standard[q]}

    def suffix(self) -> str:
        """Writes the house rules as text to add to a title, such as ", equal=forbidden"."""
        return "".join(f", {q}={reading}" for q, reading in self.house_rules().items())

    def to_json(self) -> dict[str, str]:
        return {q: getattr(self, q.replace("-", "_")) for q in self.questions()}


Readings = TypeVar("Readings", bound=BaseReadings)


@dataclass(frozen=True)
class HouseRules:
    """The readings in force for any number of games. `rules[Readings]` gives one game's."""

    changed: tuple[BaseReadings, ...] = ()
    """Only the games that depart from the standard, by id, so that equal rules compare equal."""

    @classmethod
    def of(cls, *readings: BaseReadings) -> Self:
        changed = (game for game in readings if game.house_rules())
        return cls(tuple(sorted(changed, key=lambda game: game.game)))

    def __getitem__(self, game: type[Readings]) -> Readings:
        return next((each for each in self.changed if type(each) is game), None) or game()

    def choices(self) -> dict[str, dict[str, str]]:
        """Gives the readings that differ from the standard, by game id and then by question id."""
        return {game.game: game.house_rules() for game in self.changed}

    def flags(self) -> list[str]:
        """Writes each house rule as the `question=reading` that `--rule` takes."""
        return [f"{q}={a}" for game in self.changed for q, a in game.house_rules().items()]


STANDARD_RULES = HouseRules()
