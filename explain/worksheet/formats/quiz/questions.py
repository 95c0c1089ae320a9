"""What the quiz formats share: which questions there are, and where the right option stands."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from explain.chance import Chance
from explain.document.blocks import Drawing, Picture, walk
from explain.exercises.kind import Exercise
from explain.exercises.wording import NumberField, Option, Options
from explain.language.norsk import HARD_SPACE, MINUS, Language, number
from explain.language.texts import Texts
from explain.worksheet.class_set import ClassSet, Sheet
from verify.errors import BadInput

MOST_DECIMALS = 7
_TWO_DECIMALS = Fraction(1, 200)


class Dealer:
    """Deals the right option's place from a shuffled pack, so each place gets its share."""

    def __init__(self, code: str) -> None:
        self._chance = Chance("options", code)
        self._packs: dict[int, list[int]] = defaultdict(list)

    def arrange(self, options: Sequence[Option]) -> tuple[Option, ...]:
        pack = self._packs[len(options)]
        if not pack:
            pack += self._chance.shuffled(range(len(options)))
        others = self._chance.shuffled(options)
        right = next(option for option in others if option.correct)
        others.remove(right)
        others.insert(pack.pop(), right)
        return tuple(others)


class Sieve:
    """Tells what a format can carry, and remembers the rest."""

    def __init__(self, format_name: str, objection: Callable[[Exercise], str | None]) -> None:
        self._format, self._objection = format_name, objection
        self._left_out: dict[tuple[str, str], int] = defaultdict(int)
        self._carried = 0

    def passes(self, exercise: Exercise) -> bool:
        if reason := self._objection(exercise):
            self._left_out[exercise.kind.id, reason] += 1
        else:
            self._carried += 1
        return not reason

    def left_out(self) -> int:
        return sum(self._left_out.values())

    def notes(self) -> tuple[str, ...]:
        """Raises `BadInput` if nothing passed."""
        notes = tuple(
            f"{self._format} leaves out {count} '{kind}' exercise{'s' * (count > 1)}: {reason}."
            for (kind, reason), count in self._left_out.items()
        )
        if not self._carried:
            raise BadInput(
                f"{' '.join(notes)} That leaves none. Choose another --kind, --level or --format."
            )
        return notes


@dataclass(frozen=True)
class Track:
    """The sheets of one language and level, so that a random draw never crosses those."""

    language: Language
    label: str
    """Empty when the set has only this track."""
    variants: dict[int, list[Exercise]]
    """By exercise number, with their options in order. No exercise stands twice in a track."""


def tracks(class_set: ClassSet, sieve: Sieve) -> list[Track]:
    alike: dict[tuple[Language, int], list[Sheet]] = defaultdict(list)
    for sheet in class_set.sheets:
        levels = {exercise.level for exercise in sheet.exercises if exercise.level}
        alike[sheet.language, levels.pop() if len(levels) == 1 else 0].append(sheet)
    dealer, found = Dealer(class_set.code), []
    for (language, level), sheets in sorted(alike.items()):
        variants: dict[int, list[Exercise]] = defaultdict(list)
        for place, exercise in sorted(_different(sheets), key=lambda entry: entry[0]):
            if sieve.passes(exercise):
                variants[place].append(_arranged(exercise, dealer))
        label = Texts(language, "quiz").plain("track", level=level) if len(alike) > 1 else ""
        if variants:
            found.append(Track(language, label, dict(variants)))
    return found


def _different(sheets: Sequence[Sheet]) -> Iterator[tuple[int, Exercise]]:
    seen = set()
    for sheet in sheets:
        for place, exercise in enumerate(sheet.exercises, 1):
            if (identity := (exercise.kind.id, repr(sorted(exercise.given.items())))) not in seen:
                seen.add(identity)
                yield place, exercise


def _arranged(exercise: Exercise, dealer: Dealer) -> Exercise:
    quiz = exercise.wording.quiz
    if not isinstance(quiz.response, Options):
        return exercise
    response = replace(quiz.response, options=dealer.arrange(quiz.response.options))
    wording = replace(exercise.wording, quiz=replace(quiz, response=response))
    return replace(exercise, wording=wording)


def unanswerable(exercise: Exercise) -> str | None:
    response = exercise.wording.quiz.response
    if isinstance(response, Options) and not any(option.correct for option in response.options):
        return "no option is right, and a platform takes an empty answer as none"
    return None


def drawings(exercise: Exercise) -> list[Drawing]:
    parts = walk((exercise.wording.picture, exercise.wording.blocks))
    return list(dict.fromkeys(part.drawing for part in parts if isinstance(part, Picture)))


def all_drawings(found: Sequence[Track]) -> Iterator[Drawing]:
    for track in found:
        for variants in track.variants.values():
            for exercise in variants:
                yield from drawings(exercise)


def set_name(class_set: ClassSet) -> str:
    texts = Texts(class_set.order.language, "quiz")
    return texts.plain("set", title=class_set.title, code=class_set.code)


def decimal(value: Fraction, places: int = MOST_DECIMALS) -> str:
    """As programs read it: `-1234.5`."""
    whole, _, decimals = number(value, places).partition(",")
    digits = f"{whole}.{decimals.rstrip('0')}".rstrip(".")
    return digits.replace(HARD_SPACE, "").replace(MINUS, "-")


def margin(field: NumberField, value: Fraction) -> Fraction:
    """How far from `value` a reply may be. Nobody can type 1/3 exactly, so two decimals do."""
    can_be_typed = Fraction(decimal(value)) == value
    return field.tolerance or (Fraction(0) if can_be_typed else _TWO_DECIMALS)
