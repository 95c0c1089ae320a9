"""An exercise in words: what the sheet, the key and the quizzes show of it."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Protocol

from explain.chance import Chance
from explain.document.blocks import Block, Picture, Rich
from explain.language.texts import Texts

LONGEST_QUESTION, LONGEST_OPTION, MOST_OPTIONS = 95, 60, 4
"""The room for a `Quick`. Copies of Kahoot's template differ, and these are their lowest."""


@dataclass(frozen=True)
class Mistake:
    """A wrong answer that a misconception leads to in this very exercise."""

    answer: str
    shows: Rich
    """For the teacher: what the pupil has probably done."""
    id: str = ""
    """The misconception's stable name."""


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
    """The exercise in one line, with no picture, and 2–4 options of which one is right."""

    question: str
    options: tuple[Option, ...]


class Worked(Protocol):
    """The picture of a method of division, which grows by one step at a time."""

    @property
    def method(self) -> str: ...

    def picture(self, shown: int | None = None) -> Picture:
        """After that many of the wording's steps, by default all."""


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
    worked: Worked | None = None
    """For the example, the key and the projector, where `steps` follow a method."""
    one_line: bool = False
    """The prompt is a sum such as `24 : 4 =`, and the blanks follow it on the same line."""
    setting: str = ""
    """The id of the story that it is told in. A sheet avoids telling one story twice."""


def any_prompt(texts: Texts, chance: Chance, is_short: bool = False, /, **values: object) -> Rich:
    """One of the texts `prompt.1`, `prompt.2` and `prompt.3`, or else `prompt.short`."""
    way = chance.between(1, 3)
    return texts.rich(f"prompt.{'short' if is_short else way}", **values)
