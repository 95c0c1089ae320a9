"""What a game supplies to `read-code`: small Python programs that follow its rules."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import ClassVar, NamedTuple

from explain.chance import Chance
from explain.document.blocks import Rich
from explain.exercises.kind import Context, Difficulty
from explain.language.norsk import Language
from explain.language.texts import Texts
from verify.results import Json


class Misreading(NamedTuple):
    """A misconception, as the change to the listing that would make the pupil right."""

    name: str
    written: str
    read: str


class Step(NamedTuple):
    """A line of the worked solution: the text `step.KEY`, and its values."""

    key: str
    values: Mapping[str, object]


class Trace(NamedTuple):
    prints: list[int]
    steps: list[Step]


class Program(ABC):
    id: ClassVar[str]
    """What `given["program"]` says."""
    game: ClassVar[str]
    texts: ClassVar[str]
    """Its file of texts, with `about.ID`, the steps, and `shows` and `hint` by misreading."""
    misreadings: ClassVar[tuple[Misreading, ...]]
    """The most likely first."""
    work_lines: ClassVar[int] = 3
    prints_lines: ClassVar[bool] = False
    """Whether it prints each number on a line of its own."""

    @abstractmethod
    def draw(self, context: Context, difficulty: Difficulty, chance: Chance) -> Json | None:
        """The numbers in the program, or None to be asked again."""

    @abstractmethod
    def listing(self, given: Json, context: Context, language: Language) -> str:
        """The source code, with Norwegian names."""

    @abstractmethod
    def trace(self, given: Json, context: Context) -> Trace:
        """What it prints and why, by the game's rules and without running it."""

    @abstractmethod
    def rules(self, context: Context, language: Language) -> tuple[Rich, ...]:
        """The rules of the game that the program follows."""

    def quick(self, given: Json, texts: Texts) -> str | None:
        """The whole exercise in one line, if it is that short."""
        return None
