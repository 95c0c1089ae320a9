"""What a teacher asks for."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from explain.division.numbers import LARGEST
from explain.exercises.kind import LEVELS, YEARS, ChosenNumbers, Layout, Letters
from explain.kinds import KINDS, mix
from explain.language.norsk import Language
from verify.errors import BadInput, require_range
from verify.readings import STANDARD_RULES, HouseRules
from verify.results import Json

VERSION = 2
COUNT = 12
MOST_COUNT = 200
MOST_SHEETS = 1000
MOST_EXERCISES = 12_000
"""The most in a whole set."""
LONGEST_TITLE = 120
MOST_SWAPS = 60

PLAIN_SUMS = "divide"

Key = Literal["full", "answers"]
Skips = tuple[int, ...]
"""For each draw of a sheet, how many candidates it passed over."""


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


class Alone(NamedTuple):
    """What a sheet's own code adds, so that the sheet can be made without the rest of its set."""

    number: int
    skips: Skips
    code: str


@dataclass(frozen=True)
class Order:
    year: int
    kinds: tuple[str, ...] = ()
    """They take turns in this order. Empty means the year's own mix."""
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
    key_by_number: bool = False
    """Keeps names out of the key. A code cannot tell whether the list is in its first order."""
    version: int = VERSION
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
    qr: bool = False
    """Prints that link, and its QR code, on each sheet."""
    alone: Alone | None = None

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
        if self.numbers.up_to is not None:
            require_range("--up-to", self.numbers.up_to, 1, LARGEST)
        self._require_kinds_that_obey()
        if len(self.title) > LONGEST_TITLE:
            raise BadInput.because(
                "order.title",
                "The title has {amount} characters. Keep it to {most}.",
                amount=len(self.title),
                most=LONGEST_TITLE,
            )

    def _require_kinds_that_obey(self) -> None:
        if not self.count or not self.kinds:
            return
        if self.limits_numbers and not any(KINDS[kind].takes_numbers for kind in self.kinds):
            raise BadInput.because(
                "order.no-numbers",
                "{kinds} cannot keep to --divisors, --up-to or --remainder, since the game or the "
                "task decides the numbers. Leave those out, or choose a --kind from: {others}.",
                kinds=", ".join(f"'{kind}'" for kind in self.kinds),
                others=", ".join(kind.id for kind in KINDS.values() if kind.takes_numbers),
            )
        if self.method and not any(KINDS[kind].shows_method for kind in self.kinds):
            raise BadInput.because(
                "order.no-method",
                "{kinds} is not worked by a method of division. Leave out --method, or choose a "
                "--kind from: {others}.",
                kinds=", ".join(f"'{kind}'" for kind in self.kinds),
                others=", ".join(kind.id for kind in KINDS.values() if kind.shows_method),
            )

    @property
    def limits_numbers(self) -> bool:
        return self.numbers != ChosenNumbers()

    def kinds_in_turn(self, year: int | None = None) -> tuple[str, ...]:
        """The kinds that take turns down a sheet.

        A year's own mix keeps only the kinds that can follow the teacher's numbers, and has at
        least one that shows the teacher's method.
        """
        if self.kinds:
            return self.kinds
        mixed = mix(year or self.year, self.version)
        kinds = tuple(
            kind for kind in mixed if KINDS[kind].takes_numbers or not self.limits_numbers
        )
        if not kinds or (self.method and not any(KINDS[kind].shows_method for kind in kinds)):
            return (PLAIN_SUMS, *kinds)
        return kinds

    def wishes_of(self, sheet: int) -> Pupil:
        """All that a class list can decide for a sheet. Version 1 knows no year or layout there."""
        own = self.pupils[sheet] if self.pupils else Pupil("")
        year, layout = (own.year, own.layout) if self.version > 1 else (None, None)
        year = None if self.diagnostic else year  # A test is made for one year.
        level, language = own.level or self.level, own.language or self.language
        return Pupil("", level, language, year or self.year, layout or self.layout)

    def level_of(self, sheet: int) -> int | None:
        return self.wishes_of(sheet).level

    def year_of(self, sheet: int) -> int:
        return self.wishes_of(sheet).year or self.year

    def layout_of(self, sheet: int) -> Layout:
        return self.wishes_of(sheet).layout or self.layout

    def language_of(self, sheet: int) -> Language:
        return self.wishes_of(sheet).language or self.language
