"""A finished class set, as every export gets it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from explain.document import Rich
from explain.exercises.model import Exercise
from explain.norsk import Language
from explain.worksheet.order import Order

MARK = "Regelvakt"
"""Every file holds this word uncompressed, which is how a later run knows it may replace it."""


@dataclass(frozen=True)
class Sheet:
    number: int
    pupil: str | None
    language: Language
    title: str
    example: Exercise | None
    """Solved on the sheet, and an exercise on no sheet of the set."""
    exercises: tuple[Exercise, ...]

    @property
    def rules(self) -> tuple[Rich, ...]:
        shown = (self.example, *self.exercises) if self.example else self.exercises
        by_game = sorted(shown, key=lambda one: one.kind.games[0] != shown[0].kind.games[0])
        return tuple(dict.fromkeys(rule for exercise in by_game for rule in exercise.wording.rules))


@dataclass(frozen=True)
class ClassSet:
    order: Order
    code: str
    title: str
    sheets: tuple[Sheet, ...]


class Export(NamedTuple):
    files: Mapping[str, bytes]
    """By name in the output folder."""
    notes: tuple[str, ...] = ()
    """In English, for the command to print: what the format could not carry, and why."""
