"""A finished class set, as every export gets it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from explain.document.blocks import Rich
from explain.exercises.kind import Exercise
from explain.language.norsk import Language
from explain.worksheet.order import Order


@dataclass(frozen=True)
class Sheet:
    number: int
    pupil: str | None
    language: Language
    title: str
    example: Exercise | None
    """It is printed with its solution, and is never an exercise on any sheet of the set."""
    exercises: tuple[Exercise, ...]

    @property
    def rules(self) -> dict[str | None, tuple[Rich, ...]]:
        """By game, or None for no game: each sentence that its exercises need, once."""
        needed: dict[str | None, list[Rich]] = {}
        for exercise in (self.example, *self.exercises) if self.example else self.exercises:
            game = exercise.kind.game_of(exercise.given)
            needed.setdefault(game, []).extend(exercise.wording.rules)
        return {game: tuple(dict.fromkeys(rules)) for game, rules in needed.items() if rules}


@dataclass(frozen=True)
class ClassSet:
    order: Order
    code: str
    """Empty if no code can hold the order."""
    title: str
    sheets: tuple[Sheet, ...]


class Export(NamedTuple):
    files: Mapping[str, bytes]
    """By name in the output folder."""
    notes: tuple[str, ...] = ()
    """In English, for the command to print: what the format could not carry, and why."""
    left_out: int = 0
    """How many exercises those notes are about."""
