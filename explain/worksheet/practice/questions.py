"""An exercise as something to answer: the right answers, and those that a misconception gives.

The page and the marking both judge by this, so that the pupil and the teacher hear the same.
"""

import json
import re
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import zip_longest

from explain.chance import Chance
from explain.division.misconceptions import IGNORES_REMAINDER, for_teacher
from explain.division.sums import Division
from explain.exercises.kind import Exercise
from explain.exercises.wording import MOST_OPTIONS, Mistake, NumberField, Numbers, Option, Options
from explain.language.norsk import MINUS, Language
from explain.worksheet.class_set import Sheet
from explain.worksheet.formats.quiz.questions import margin

Answer = tuple[Fraction, ...] | frozenset[int]
"""The numbers that were written, or the places of the options that were ticked."""

NUMBER = re.compile(rf"[-–{MINUS}]?(?:\d{{1,3}}(?:\s\d{{3}})+(?!\d)|\d+)(?:[.,]\d+)?")

_PLAIN_SUMS = ("divide", "written")


def numbers_in(text: str) -> tuple[Fraction, ...]:
    """Reads `1 531`, `2,5` and `2.5`, whatever stands between them."""
    plain = (re.sub(r"\s", "", found).replace(",", ".") for found in NUMBER.findall(text))
    return tuple(Fraction(re.sub(f"[–{MINUS}]", "-", number)) for number in plain)


def listed_in(text: str) -> list[str]:
    """The parts of «4, 5 og 8»."""
    return re.split(r"\s*[,;]\s*|\s+og\s+", text.strip())


@dataclass(frozen=True)
class Question:
    exercise: Exercise
    language: Language
    fields: tuple[NumberField, ...] = ()
    options: tuple[Option, ...] = ()
    """In the order in which they are shown."""
    several: bool = False

    @property
    def division(self) -> Division | None:
        """Where the exercise is one division of whole numbers."""
        given = self.exercise.given
        numbers = given.get("dividend"), given.get("divisor")
        return Division(*numbers) if all(type(one) is int for one in numbers) else None  # type: ignore[arg-type]

    @property
    def has_remainder(self) -> bool:
        """Whether the second of two fields is a remainder, which may be left empty for 0."""
        return len(self.fields) == 2 and "remainder" in self.exercise.answer

    @property
    def right(self) -> Answer:
        if self.fields:
            return tuple(field.value for field in self.fields)
        return frozenset(place for place, one in enumerate(self.options) if one.correct)

    @property
    def as_decimal(self) -> Fraction | None:
        """`17 : 5 = 3,4` is true, so a plain sum takes it beside `3 rest 2`."""
        if self.exercise.kind.id in _PLAIN_SUMS and (division := self.division):
            return Fraction(division.dividend, division.divisor)
        return None

    @cached_property
    def mistakes(self) -> list[tuple[Answer, Mistake]]:
        """Those of the key's mistakes that can be given as an answer to this question."""
        listed = list(self.exercise.wording.mistakes)
        if "asks" in self.exercise.given and (division := self.division) and division.remainder:
            # A story that is answered with «3 rest 2» has not had its remainder interpreted.
            shows = for_teacher(IGNORES_REMAINDER, division, self.language)
            reply = f"{division.quotient} rest {division.remainder}"
            listed.append(Mistake(reply, shows, IGNORES_REMAINDER))
        found = ((self._answer_in(mistake.answer), mistake) for mistake in listed)
        return [(one, why) for one, why in found if one is not None and not self.is_right(one)]

    def is_right(self, answer: Answer) -> bool:
        if isinstance(answer, frozenset):
            return answer == self.right
        if self.as_decimal is not None and is_same(answer, (self.as_decimal,)):
            return True
        given = zip_longest(answer, self.fields)
        return all(
            abs((value or 0) - field.value) <= margin(field, field.value) if field else not value
            for value, field in given
        )

    def mistakes_behind(self, answer: Answer) -> list[Mistake]:
        return [mistake for wrong, mistake in self.mistakes if is_same(wrong, answer)]

    def _answer_in(self, text: str) -> Answer | None:
        if self.fields:
            return numbers_in(text) or None
        places = {option.text: place for place, option in enumerate(self.options)}
        parts = listed_in(text) if self.several else [text]
        if self.several and parts == ["ingen"] and "ingen" not in places:
            return frozenset()
        return frozenset(map(places.__getitem__, parts)) if places.keys() >= set(parts) else None


def is_same(one: Answer, other: Answer) -> bool:
    """`3` is the same as `3 rest 0`."""
    if isinstance(one, frozenset) or isinstance(other, frozenset):
        return one == other
    return all(first == second for first, second in zip_longest(one, other, fillvalue=0))


def questions_of(sheet: Sheet) -> list[Question]:
    return [_question(exercise, sheet.language) for exercise in sheet.exercises]


def _question(exercise: Exercise, language: Language) -> Question:
    match exercise.wording.quiz.response:
        case Numbers(fields):
            return Question(exercise, language, fields)
        case Options(options, several):
            # A short list comes with the right one first. A long one has an order of its own.
            if not several and len(options) <= MOST_OPTIONS:
                options = tuple(
                    Chance("options", json.dumps(exercise.given, sort_keys=True)).shuffled(options)
                )
            return Question(exercise, language, (), options, several)
