"""What a teacher asks for."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from explain.exercises.kind import LEVELS, YEARS, ChosenNumbers, Layout, Letters
from explain.kinds import mix
from explain.language.norsk import Language
from verify.errors import BadInput, require_range
from verify.readings import STANDARD_RULES, HouseRules
from verify.results import Json

COUNT = 12
MOST_COUNT = 200
MOST_SHEETS = 1000
MOST_EXERCISES = 12_000
"""The most in a whole set."""
LONGEST_TITLE = 120
MOST_SWAPS = 60

Key = Literal["full", "answers"]


class Pupil(NamedTuple):
    name: str
    """Empty when only what decides the pupil's sheet is known."""
    level: int | None = None
    language: Language | None = None
    year: int | None = None
    layout: Layout | None = None


class Note(BadInput):
    """Something that the teacher should know. It is worded as an error is, but never raised."""


class Situation(NamedTuple):
    """A teacher's own exercise, as its kind has read and checked it."""

    kind: str
    given: Json


@dataclass(frozen=True)
class Order:
    year: int
    kinds: tuple[str, ...] = ()
    """In the order of `KINDS`. Empty means the year's own mix."""
    level: int | None = None
    """With None, a sheet starts easy and gets harder."""
    count: int = COUNT
    """How many exercises are generated for each sheet. The teacher's own come after them."""
    variants: int = 1
    """The number of sheets. With a class list there is one for each pupil."""
    seed: int = 1
    language: Language = "nb"
    letters: Letters = "AJQK"
    rules: HouseRules = STANDARD_RULES
    title: str = ""
    pupils: tuple[Pupil, ...] = ()
    situations: tuple[Situation, ...] = ()
    swaps: tuple[int, ...] = ()
    """Exercise numbers to draw anew on every sheet, in turn. The other exercises stay."""
    mix: tuple[str, ...] = ()
    """The year's mix as it was when a code was printed, if it has changed since."""
    key_by_number: bool = False
    """Keeps names out of the key. A code cannot tell whether the list is in its first order."""
    version: int = 1
    """Of the code and the generator. Each version gives the same exercises for ever."""
    method: str | None = None
    """The method of division. None means the year's own."""
    numbers: ChosenNumbers = field(default_factory=ChosenNumbers)
    layout: Layout = "roomy"
    key: Key = "full"
    """This and `low_ink` change no exercise, so no code holds them."""
    low_ink: bool = False
    diagnostic: tuple[int, ...] = ()
    """For a test that tells the misconceptions apart: each exercise's type of sum."""
    published: str = ""
    """The address of a published studio, for the pupils' links. No code or recipe holds it."""

    def __post_init__(self) -> None:
        require_range("--year", self.year, YEARS[0], YEARS[-1])
        if self.level is not None:
            require_range("--level", self.level, LEVELS[0], LEVELS[-1])
        require_range("--count", self.count, 0 if self.situations else 1, MOST_COUNT)
        require_range("--variants", self.variants, 1, MOST_SHEETS)
        if self.pupils and len(self.pupils) != self.variants:
            raise BadInput.because(
                "order.pupils",
                "The class list has {pupils} pupils, but the set has {sheets} sheets. "
                "Each pupil gets one, so leave out --variants or --code, or the list.",
                pupils=len(self.pupils),
                sheets=self.variants,
            )
        if (total := self.variants * (self.count + len(self.situations))) > MOST_EXERCISES:
            raise BadInput.because(
                "order.total",
                "That is {amount:,} exercises, and a set has at most {most:,}. "
                "Lower --count, or make the set in parts.",
                amount=total,
                most=MOST_EXERCISES,
            )
        if len(self.swaps) > MOST_SWAPS:
            raise BadInput.because(
                "order.swaps",
                "A set has at most {most} swaps. Try another --seed instead.",
                most=MOST_SWAPS,
            )
        for number in self.swaps:
            require_range("--swap", number, 1, self.count)
        if len(self.title) > LONGEST_TITLE:
            raise BadInput.because(
                "order.title",
                "The title has {amount} characters. Keep it to {most}.",
                amount=len(self.title),
                most=LONGEST_TITLE,
            )

    def kinds_in_turn(self) -> tuple[str, ...]:
        """The kinds that take turns down a sheet."""
        return self.kinds or self.mix or mix(self.year)

    def level_of(self, sheet: int) -> int | None:
        return (self.pupils[sheet].level if self.pupils else None) or self.level

    def year_of(self, sheet: int) -> int:
        return (self.pupils[sheet].year if self.pupils else None) or self.year

    def layout_of(self, sheet: int) -> Layout:
        return (self.pupils[sheet].layout if self.pupils else None) or self.layout

    def language_of(self, sheet: int) -> Language:
        return (self.pupils[sheet].language if self.pupils else None) or self.language
