"""What an exercise is, and what a kind of exercise must be able to do."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum
from fractions import Fraction
from typing import ClassVar, Literal

from explain.chance import Chance
from explain.document.blocks import Block, Picture, Rich
from explain.language.norsk import Language
from verify.readings import STANDARD_RULES, HouseRules
from verify.results import Json

YEARS = range(3, 11)
LEVELS = (1, 2, 3)

Letters = Literal["AJQK", "EKnDK"]


@dataclass(frozen=True)
class Context:
    year: int
    """Always one of the kind's own years."""
    level: int
    rules: HouseRules = STANDARD_RULES
    letters: Letters = "AJQK"
    """What the cards in pictures show. It must not bear on what is drawn."""


class Stage(IntEnum):
    """How hard within a level. Exercises with the same number have the same stage on all sheets."""

    EASY = 0
    MIDDLE = 1
    HARD = 2
    SPARE = 3
    """The level's whole pool, for when a stage has run short."""


@dataclass(frozen=True)
class Mistake:
    """A wrong answer that a misconception leads to in this very exercise."""

    answer: str
    shows: Rich
    """For the teacher: what the pupil has probably done."""


@dataclass(frozen=True)
class NumberField:
    label: str
    value: Fraction
    tolerance: Fraction = Fraction(0)
    wrong: tuple[tuple[Fraction, str], ...] = ()
    """Typical wrong values, each with feedback for the pupil."""


@dataclass(frozen=True)
class Numbers:
    fields: tuple[NumberField, ...]


@dataclass(frozen=True)
class Option:
    text: str
    correct: bool
    feedback: str = ""
    """For the pupil."""


@dataclass(frozen=True)
class Options:
    """All different, and the wrong ones come from misconceptions. Exports choose their order."""

    options: tuple[Option, ...]
    several: bool = False
    """The pupil ticks all that are right."""


@dataclass(frozen=True)
class Quiz:
    """The exercise as a learning platform asks it, beside its picture and blocks."""

    prompt: Rich
    response: Numbers | Options


@dataclass(frozen=True)
class Quick:
    """In at most 120 characters, with no picture, and 2–4 options of which one is right."""

    question: str
    options: tuple[Option, ...]


@dataclass(frozen=True)
class Wording:
    """An exercise in one language. Only the fields down to `rules` reach the pupil's paper."""

    prompt: Rich
    picture: Picture | None
    blocks: tuple[Block, ...]
    """What else is given, such as a table to fill in or a listing."""
    blanks: tuple[str, ...]
    """The label of each line to answer on."""
    work_lines: int
    """Room to work, in lines of handwriting."""
    rules: tuple[Rich, ...]
    """The little of the rules that it needs. A sheet shows each sentence once."""
    answer: Rich
    """As a sentence. Where several answers are right, it lists them all."""
    short_answer: str
    """For the marking overview, where there is room for about 12 characters."""
    steps: tuple[Rich, ...]
    mistakes: tuple[Mistake, ...]
    quiz: Quiz
    quick: Quick | None
    """None where the exercise cannot be asked so briefly."""


@dataclass(frozen=True)
class Exercise:
    kind: "Kind"
    level: int | None
    """None for a teacher's own."""
    given: Json
    answer: Json
    wording: Wording


class Kind(ABC):
    """Its title and how it is checked are the texts `ID.title` and `ID.checked` in `texts`."""

    id: ClassVar[str]
    games: ClassVar[tuple[str, ...]]
    """The main one first."""
    years: ClassVar[range]
    aims: ClassVar[tuple[str, ...]]
    summary: ClassVar[str]
    """In English: what the pupil does."""
    texts: ClassVar[str]
    """The name of its file of texts."""

    def game_of(self, given: Json) -> str:
        return self.games[0]

    def refusal(self, context: Context) -> str | None:
        """Why the house rules remove this level, if they do."""
        return None

    @abstractmethod
    def draw(self, context: Context, stage: Stage, chance: Chance) -> Json | None:
        """A situation that can really arise, as `given`, or None to be asked again.

        Two situations are the same exercise exactly when they are equal. What this returns for a
        given `chance` is pinned by the sheets' codes, and may never change.
        """

    @abstractmethod
    def solve(self, given: Json, context: Context) -> Json:
        """The answer, by the plain rules."""

    @abstractmethod
    def confirm(self, given: Json, answer: Json, context: Context) -> None:
        """Finds the answer by a second route, and raises `Disagreement` if it differs."""

    @abstractmethod
    def word(
        self, given: Json, answer: Json, context: Context, language: Language, chance: Chance
    ) -> Wording:
        """`chance` picks among wordings, names and suits."""

    @abstractmethod
    def adopt(self, fields: Mapping[str, object], context: Context) -> Json:
        """A teacher's own situation as `given`. Raises `BadInput` with any reason against it."""
