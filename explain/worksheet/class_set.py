"""A finished class set, as every export gets it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from explain.document.blocks import Block, Paragraph, Rich, joined
from explain.exercises.kind import Exercise, Layout
from explain.exercises.rule_room import PlacedRules, place_rules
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
    """It gives this sheet with no class list, and is empty if no code can hold the order."""

    @property
    def example(self) -> Exercise | None:
        return self.examples[0] if self.examples else None

    @property
    def rules(self) -> dict[str | None, tuple[Rich, ...]]:
        """By game, or None for no game: the few sentences that stand before the exercises."""
        return self._placed_rules.at_head

    def blocks_of(self, number: int) -> tuple[Block, ...]:
        """What else an exercise gives, after the rules that the head had no room for."""
        rules = self._placed_rules.in_task.get(number)
        blocks = self.exercises[number - 1].wording.blocks
        return (Paragraph(joined(*rules)), *blocks) if rules else blocks

    @cached_property
    def _placed_rules(self) -> PlacedRules:
        return place_rules(self.examples, self.exercises, self.year)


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
    code: str = ""
    """The set's, once all its formats are made."""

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
