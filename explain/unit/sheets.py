"""Draws every sheet of a unit, so that no exercise comes twice."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from explain.exercises.kind import Kind
from explain.kinds import KINDS
from explain.language.texts import Texts
from explain.unit.file import within
from explain.unit.model import EXIT_TICKET, HOMEWORK, TEST, Lesson, Unit, Wanted
from explain.worksheet.class_set import ClassSet
from explain.worksheet.generate import Used, generate
from explain.worksheet.generate.plan import allowed, context_for
from explain.worksheet.order import Order
from verify import budget
from verify.errors import require_range
from verify.results import Json


@dataclass(frozen=True)
class Taught:
    lesson: Lesson
    sheets: Mapping[str, ClassSet]
    """By the names in `SHEETS`. Each is a set of one sheet."""


@dataclass(frozen=True)
class Drawn:
    unit: Unit
    lessons: tuple[Taught, ...]
    test: ClassSet | None
    """None where only one lesson was asked for."""


def draw(unit: Unit, seed: int = 1, only: int | None = None, *, low_ink: bool = False) -> Drawn:
    """The whole unit, or lesson number `only` with the sheets that it has in the whole.

    The test is drawn first, so that a change to a lesson's sheets leaves it as it was.
    """
    if only is not None:
        require_range("--lesson", only, 1, len(unit.lessons))
    used: Used = set()
    texts = Texts(unit.language, "unit.sheet")

    def one(wanted: Wanted, name: str, title: str, lessons: Sequence[Lesson]) -> ClassSet:
        order = replace(_at_allowed_level(wanted.order), seed=seed, title=title, low_ink=low_ink)
        solved = {lesson.board.division for lesson in lessons if lesson.board}
        keeps = partial(_suits, wanted, solved, name == TEST)
        if name not in (EXIT_TICKET, TEST):
            return generate(order, used=used, keeps=keeps)
        # These show what a pupil can do unaided. The compact wording is the one with no support.
        made = generate(replace(order, layout="compact"), used=used, keeps=keeps)
        bare = tuple(replace(sheet, examples=(), layout=order.layout) for sheet in made.sheets)
        return replace(made, sheets=bare)

    with within(TEST):
        test = one(unit.test, TEST, texts.plain("test", title=unit.title), unit.lessons)
    taught = []
    for lesson in unit.lessons[:only]:
        sheets = {}
        with budget.summarised(f"{lesson.number - 1} of {len(unit.lessons)} lessons"):
            for name, wanted in lesson.sheets.items():
                title = texts.plain("homework" if name == HOMEWORK else "title", title=lesson.title)
                with within(name, lesson.number):
                    sheets[name] = one(wanted, name, title, [lesson])
        taught.append(Taught(lesson, sheets))
    return Drawn(unit, (taught[-1],), None) if only else Drawn(unit, tuple(taught), test)


def _at_allowed_level(order: Order) -> Order:
    """A house rule can remove a kind's level. That must not cost the teacher the whole unit."""
    for kind in map(KINDS.__getitem__, order.kinds_in_turn()):
        if order.level is not None:
            context = allowed(kind, context_for(kind, order, order.level), insist=False)
            order = replace(order, level=context.level)
    return order


def _suits(
    wanted: Wanted, on_board: Container[object], in_turn: bool, kind: Kind, given: Json, place: int
) -> bool:
    """With `in_turn` a kind's forms take turns, so that a test's versions ask the same things."""
    # A long series uses up a level's own sums, and would then get ones such as 4 : 4.
    if (division := kind.sum_in(given)) and (division[0] == division[1] or division in on_board):
        return False
    if not (forms := [form for form in wanted.forms if form in kind.forms]):
        return True
    if in_turn:
        forms = [forms[place // len(wanted.order.kinds_in_turn()) % len(forms)]]
    return kind.form_of(given) in forms
