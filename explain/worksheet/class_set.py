"""A finished class set, as every export gets it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from explain.document.blocks import Rich
from explain.exercises.kind import Exercise, Layout
from explain.language.norsk import Language
from explain.worksheet.order import Order
from verify.errors import BadInput


@dataclass(frozen=True)
class Sheet:
    number: int
    pupil: str | None
    language: Language
    title: str
    examples: tuple[Exercise, ...]
    """One for each kind, in the order in which the kinds first come. Version 1 has only the first.

    They are printed with their solutions, and none is an exercise on the sheet.
    """
    exercises: tuple[Exercise, ...]
    year: int
    layout: Layout
    code: str
    """The code for its foot. From version 2 it gives this sheet with no class list."""

    @property
    def example(self) -> Exercise | None:
        return self.examples[0] if self.examples else None

    @property
    def rules(self) -> dict[str | None, tuple[Rich, ...]]:
        """By game, or None for no game: each sentence that its exercises need, once."""
        needed: dict[str | None, list[Rich]] = {}
        for exercise in (*self.examples, *self.exercises):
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


class LeftOut(NamedTuple):
    """An exercise that a format could not carry."""

    format: str
    """The format's name as users know it, such as Kahoot."""
    sheet: int
    number: int
    kind: str
    reason: BadInput
    """It is never raised. Its key lets a front end word it in Norwegian."""


class Export(NamedTuple):
    files: Mapping[str, bytes]
    """By name in the output folder."""
    omitted: tuple[LeftOut, ...] = ()

    @property
    def left_out(self) -> int:
        return len(self.omitted)

    @property
    def notes(self) -> tuple[str, ...]:
        """In English, for the command to print: what each format left out, and why."""
        alike: dict[tuple[str, str, str], list[LeftOut]] = {}
        for one in self.omitted:
            alike.setdefault((one.format, one.kind, str(one.reason)), []).append(one)
        return tuple(
            f"{name} leaves out {len(some)} '{kind}' exercise{'s' * (len(some) > 1)}: {reason} "
            f"Number on the sheet: {', '.join(map(str, sorted({one.number for one in some})))}."
            for (name, kind, reason), some in alike.items()
        )
