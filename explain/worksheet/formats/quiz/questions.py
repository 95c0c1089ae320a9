"""What the quiz formats share: which questions there are, and where the right option stands."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from explain.chance import Chance
from explain.document.blocks import Drawing, Picture, walk
from explain.exercises.kind import Exercise
from explain.exercises.wording import NumberField, Option, Options
from explain.language.norsk import HARD_SPACE, MINUS, Language, number
from explain.language.texts import Texts
from explain.worksheet.class_set import ClassSet, Export, LeftOut, Sheet
from verify.errors import BadInput

MOST_DECIMALS = 7
_TWO_DECIMALS = Fraction(1, 200)


class Dealer:
    """Orders options so that each place holds a right one equally often, give or take one."""

    def __init__(self, code: str) -> None:
        self._chance = Chance("options", code)
        self._uses: dict[int, Counter[int]] = defaultdict(Counter)
        """By the number of options: how often each place has held a right one."""

    def arrange(self, options: Sequence[Option]) -> tuple[Option, ...]:
        uses = self._uses[len(options)]
        right = self._chance.shuffled(option for option in options if option.correct)
        wrong = self._chance.shuffled(option for option in options if not option.correct)
        least_used = sorted(self._chance.shuffled(range(len(options))), key=uses.__getitem__)
        places = least_used[: len(right)]
        uses.update(places)
        return tuple((right if place in places else wrong).pop() for place in range(len(options)))


class Sieve:
    """Tells which exercises a format can carry, and remembers the others."""

    def __init__(self, format_name: str, objection: Callable[[Exercise], BadInput | None]) -> None:
        self._format, self._objection = format_name, objection
        self._left_out: list[LeftOut] = []
        self._carried = 0

    def passes(self, exercise: Exercise, sheet: int, number: int) -> bool:
        if (reason := self._objection(exercise)) is None:
            self._carried += 1
            return True
        self._left_out.append(LeftOut(self._format, sheet, number, exercise.kind.id, reason))
        return False

    def left_out(self) -> tuple[LeftOut, ...]:
        """Raises `BadInput` if no exercise passed."""
        if not self._carried:
            raise BadInput.because(
                "quiz.nothing",
                "{notes} That leaves none. Choose another --kind, --level or --format.",
                notes=" ".join(Export({}, tuple(self._left_out)).notes),
                format=self._format,
                cause=self._left_out[0].reason,
            )
        return tuple(self._left_out)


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
        for place, first_on, exercise in sorted(_different(sheets), key=lambda entry: entry[0]):
            if sieve.passes(exercise, first_on, place):
                variants[place].append(_arranged(exercise, dealer))
        label = Texts(language, "quiz").plain("track", level=level) if len(alike) > 1 else ""
        if variants:
            found.append(Track(language, label, dict(variants)))
    return found


def _different(sheets: Sequence[Sheet]) -> Iterator[tuple[int, int, Exercise]]:
    """Each exercise the first time that it stands, with its number and its sheet's."""
    seen = set()
    for sheet in sheets:
        for place, exercise in enumerate(sheet.exercises, 1):
            if (identity := (exercise.kind.id, repr(sorted(exercise.given.items())))) not in seen:
                seen.add(identity)
                yield place, sheet.number, exercise


def _arranged(exercise: Exercise, dealer: Dealer) -> Exercise:
    quiz = exercise.wording.quiz
    if not isinstance(quiz.response, Options):
        return exercise
    response = replace(quiz.response, options=dealer.arrange(quiz.response.options))
    wording = replace(exercise.wording, quiz=replace(quiz, response=response))
    return replace(exercise, wording=wording)


def unanswerable(exercise: Exercise) -> BadInput | None:
    response = exercise.wording.quiz.response
    if isinstance(response, Options) and not any(option.correct for option in response.options):
        return BadInput.because(
            "quiz.none-right",
            "No option is right, and a platform takes an empty answer as unanswered.",
        )
    return None


def drawings(exercise: Exercise) -> list[Drawing]:
    parts = walk((exercise.wording.picture, exercise.wording.blocks))
    return list(dict.fromkeys(part.drawing for part in parts if isinstance(part, Picture)))


def worked_drawings(exercise: Exercise) -> list[Drawing]:
    """Those of the feedback."""
    return [worked.picture().drawing] if (worked := exercise.wording.worked) else []


def all_drawings(found: Sequence[Track]) -> Iterator[Drawing]:
    for track in found:
        for variants in track.variants.values():
            for exercise in variants:
                yield from drawings(exercise)
                yield from worked_drawings(exercise)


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
