"""The teacher's plans: the unit at a glance, a page for each lesson, and one for the test."""

from collections.abc import Iterator, Mapping
from itertools import accumulate
from typing import Literal, NamedTuple

from explain.booklet import house_rules
from explain.document.blocks import (
    Block,
    Callout,
    Figure,
    Heading,
    Items,
    Paragraph,
    Rich,
    Table,
    joined,
    rich,
)
from explain.document.handout import Part, Piece
from explain.exercises import curriculum
from explain.exercises.kind import Exercise
from explain.games import GAMES
from explain.language.texts import Texts
from explain.unit.model import EXIT_TICKET, LEVEL_SHEETS, SHEETS, Lesson, Unit
from explain.unit.sheets import Drawn, Taught
from explain.worksheet.class_set import ClassSet


class Place(NamedTuple):
    """Where a sheet is in the pupils' file."""

    first: int
    last: int
    serves: int
    """How many pupils one copy is for."""

    def __str__(self) -> str:
        return f"{self.first}–{self.last}" if self.last > self.first else str(self.first)


Places = Mapping[tuple[int, str], Place]
"""By the lesson's number and the sheet's name."""


def overview(drawn: Drawn, places: Places, texts: Texts, footer: str) -> Part:
    unit, own = drawn.unit, texts.under("overview")
    pieces: list[Piece] = [Paragraph(unit.about)] if unit.about else []
    last = len(unit.lessons) + 1
    for week in range(1, unit.weeks + 1):
        lines = [
            own.rich(
                "lesson", number=one.number, title=one.title, how=way_of(one, texts), goal=one.goal
            )
            for one in unit.lessons
            if unit.week_of(one.number) == week
        ]
        lines += [own.rich("test", number=last)] * (week == unit.weeks)
        pieces += [Heading(own.plain("week", week=week)), Items(tuple(lines))]
    header = (own.rich("number"), *(texts.rich(f"names.{name}") for name in SHEETS))
    rows = tuple(
        (rich(str(one.number)), *(rich(str(places[one.number, name])) for name in SHEETS))
        for one in unit.lessons
    )
    pieces += [
        Callout(own.plain("pages"), (Table("", header, rows),)),
        Callout(
            own.plain("use"),
            (_list(own, "use-print", "use-levels", "use-ticket", "use-homework"),),
            "tip",
        ),
        Paragraph(own.rich("checked"), "small"),
        Paragraph(own.rich("untried"), "small"),
    ]
    title = own.plain("title", title=unit.title, year=unit.year)
    return Part(texts.language, title, footer, tuple(pieces), layout="large")


def lesson_plan(unit: Unit, lesson: Lesson, places: Places, texts: Texts, footer: str) -> Part:
    own = texts.under("plan")
    ends = list(accumulate(step.minutes for step in lesson.steps))
    course = tuple(
        Paragraph(joined(own.rich("time", start=end - step.minutes, end=end), step.text))
        for step, end in zip(lesson.steps, ends, strict=True)
    )
    aims = (Paragraph(curriculum.describe(aim, unit.language), "small") for aim in lesson.aims)
    sheets = {name.replace("-", "_"): str(places[lesson.number, name]) for name in SHEETS}
    printing = own.rich("print", **sheets, serves=places[lesson.number, EXIT_TICKET].serves)
    facts = own.rich(
        "facts",
        week=unit.week_of(lesson.number),
        minutes=sum(step.minutes for step in lesson.steps),
        how=way_of(lesson, texts),
    )
    board = [Figure(lesson.board.picture, lesson.board.caption)] if lesson.board else []
    pieces = (
        Paragraph(facts, "small"),
        *_box(own, "goal", Paragraph(lesson.goal), *aims, kind="tip"),
        *_box(own, "equipment", *_said(lesson.equipment), Paragraph(printing, "small"), kind="tip"),
        *_house_rules(unit, lesson, own),
        Heading(own.plain("course")),
        *course,
        *_box(own, "board", *board),
        *_box(own, "ask", *_listed(lesson.ask)),
        *_box(own, "watch", *_listed(lesson.watch)),
        *_box(own, "adapt", *_listed(tuple(_adaptations(lesson, own)))),
    )
    title = own.plain("title", number=lesson.number, title=lesson.title)
    return Part(texts.language, title, footer, pieces, layout="large")


def test_plan(drawn: Drawn, test: ClassSet, texts: Texts, footer: str) -> Part:
    """Each exercise leads back to the lessons that practised it."""
    own, exercises = texts.under("test"), test.sheets[0].exercises
    rows = tuple(
        (
            rich(str(number)),
            rich(exercise.kind.title(texts.language)),
            rich(str(exercise.level)),
            *(rich(_lessons_with(one.exercises[number - 1], drawn.lessons)) for one in test.sheets),
        )
        for number, exercise in enumerate(exercises, 1)
    )
    header = tuple(own.rich(f"column.{name}") for name in ("number", "kind", "level"))
    header += tuple(
        own.rich("column.lessons", sheet=one.number, sheets=len(test.sheets)) for one in test.sheets
    )
    during = (own.rich("sheets", sheets=len(test.sheets)), own.rich("aids"), own.rich("climbs"))
    pieces = (
        Heading(own.plain("during")),
        Items(during),
        Heading(own.plain("contents")),
        Table("", header, rows),
        Heading(own.plain("after")),
        _list(own, "look", "sort", "back", "tell"),
        Paragraph(own.rich("no-marks"), "small"),
    )
    title = own.plain("title", number=len(drawn.lessons) + 1)
    return Part(texts.language, title, footer, pieces, layout="large")


def _lessons_with(exercise: Exercise, lessons: tuple[Taught, ...]) -> str:
    def task(one: Exercise) -> tuple[str, str]:
        return one.kind.id, one.kind.form_of(one.given) if one.kind.forms else ""

    def practises(taught: Taught) -> bool:
        sheets = (taught.sheets[name].sheets[0] for name in LEVEL_SHEETS)
        return any(task(one) == task(exercise) for sheet in sheets for one in sheet.exercises)

    return ", ".join(str(taught.lesson.number) for taught in lessons if practises(taught)) or "–"


def way_of(lesson: Lesson, texts: Texts) -> str:
    """The lesson's stage, and its game."""
    game = GAMES[lesson.game].title(texts.language) if lesson.game else ""
    return texts.plain("plan.how", stage=texts.plain(f"stages.{lesson.stage}"), game=game)


def _house_rules(unit: Unit, lesson: Lesson, texts: Texts) -> tuple[Block, ...]:
    if lesson.game is None:
        return ()
    readings = unit.rules[GAMES[lesson.game].rules.readings]
    return house_rules.box(unit.language, readings, texts.plain("house-rules"))


def _adaptations(lesson: Lesson, texts: Texts) -> Iterator[Rich]:
    for key, text in (("support", lesson.support), ("stretch", lesson.stretch)):
        if text:
            yield joined(texts.rich(key), text)


def _box(
    texts: Texts, key: str, *blocks: Block, kind: Literal["tip", "note"] = "note"
) -> tuple[Callout, ...]:
    """Nothing, where the teacher has left that part out."""
    return (Callout(texts.plain(key), blocks, kind),) if blocks else ()


def _said(text: Rich) -> tuple[Block, ...]:
    return (Paragraph(text),) if text else ()


def _listed(items: tuple[Rich, ...]) -> tuple[Block, ...]:
    return (Items(items),) if items else ()


def _list(texts: Texts, *keys: str) -> Items:
    return Items(tuple(map(texts.rich, keys)))
