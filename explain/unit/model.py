"""A unit as its file describes it, with every sum in its texts already worked out."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from explain.document.blocks import Picture, Rich
from explain.language.norsk import Language
from explain.worksheet.order import Order
from verify.readings import HouseRules

STAGES = ("objects", "pictures", "symbols")
LEVEL_SHEETS = ("level-1", "level-2", "level-3")
EXIT_TICKET, HOMEWORK, TEST = "exit-ticket", "homework", "test"
SHEETS = (*LEVEL_SHEETS, EXIT_TICKET, HOMEWORK)
"""What every lesson has, in the order in which the pupils get it."""


class Wanted(NamedTuple):
    """The choices for one sheet."""

    order: Order
    forms: tuple[str, ...] = ()
    """A kind that has some of these forms keeps to them."""


class Step(NamedTuple):
    minutes: int
    text: Rich


class Board(NamedTuple):
    """What the blackboard should show when the teacher has gone through the lesson's example."""

    picture: Picture
    caption: Rich
    division: tuple[object, object] | None = None
    """Its dividend and divisor."""


@dataclass(frozen=True)
class Lesson:
    number: int
    title: str
    stage: str
    game: str | None
    goal: Rich
    aims: tuple[str, ...]
    equipment: Rich
    board: Board | None
    steps: tuple[Step, ...]
    ask: tuple[Rich, ...]
    watch: tuple[Rich, ...]
    support: Rich
    stretch: Rich
    sheets: Mapping[str, Wanted]
    """By the names in `SHEETS`."""


@dataclass(frozen=True)
class Unit:
    title: str
    year: int
    language: Language
    rules: HouseRules
    about: Rich
    lessons_a_week: int
    lessons: tuple[Lesson, ...]
    test: Wanted

    def week_of(self, number: int) -> int:
        """The test has the number after the last lesson's."""
        return (number - 1) // self.lessons_a_week + 1

    @property
    def weeks(self) -> int:
        return self.week_of(len(self.lessons) + 1)
