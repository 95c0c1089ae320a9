"""Draws a set's sheets so that they suit one another, and puts them into words."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from explain.chance import Chance
from explain.exercises.kind import LEVELS, YEARS, Difficulty, Exercise, Kind, Support, settings_in
from explain.kinds import KINDS, kind_title
from explain.language.norsk import Language
from explain.language.texts import Texts
from explain.worksheet import code
from explain.worksheet.class_set import ClassSet, Sheet
from explain.worksheet.diagnosis.sheets import exercises as diagnostic_exercises
from explain.worksheet.generate import plan
from explain.worksheet.generate.drawing import (
    Drawing,
    Solved,
    Solver,
    Used,
    Verdict,
    answer_alike,
    given_away,
)
from explain.worksheet.generate.plan import Slot
from explain.worksheet.order import PLAIN_SUMS, Order
from verify import budget
from verify.results import Json

Keeps = Callable[[Kind, Json, int], bool]
"""Is given a situation and its place on the sheet, from 0. An example has the first place."""


def generate(
    order: Order, *, only: int | None = None, used: Used | None = None, keeps: Keeps | None = None
) -> ClassSet:
    """Makes the set, or just its sheet number `only`, counted from 1.

    With `used`, no sheet has an exercise that another has, or that an earlier call with the same
    `used` gave or showed as an example. With `keeps`, the situations that it refuses are passed
    over. Each sheet's own code still gives that sheet.
    """
    if order.diagnostic:
        indexes = [only - 1] if only else range(order.variants)
        return _class_set(order, [_diagnostic_sheet(order, index) for index in indexes], used)
    with budget.summarised(f"0 of {order.variants} sheets"):
        generator = _Generator(order, used, _on_lower_years_sheets(order), keeps)
    sheets, neighbour = [], None
    for index in range(only or order.variants):
        with budget.summarised(f"{index} of {order.variants} sheets"):
            neighbour = generator.draw(index, neighbour)
            if only in (None, index + 1):
                sheets.append(generator.word(index, neighbour))
    return _class_set(order, sheets, used)


def _class_set(order: Order, sheets: Sequence[Sheet], used: Used | None) -> ClassSet:
    of_set = code.printed(order) if used is None else ""
    if order.variants == 1 and order.version > 1:
        of_set = sheets[0].code
    return ClassSet(order, of_set, _title(order, order.language, order.year), tuple(sheets))


def _diagnostic_sheet(order: Order, index: int) -> Sheet:
    budget.checkpoint(f"{index} of {order.variants} sheets")
    place, language = order.alone.number - 1 if order.alone else index, order.language_of(index)
    seed, layout = code.short_seed(order.seed), order.layout_of(index)
    return Sheet(
        number=place + 1,
        pupil=(order.pupils[index].name or None) if order.pupils else None,
        language=language,
        title=_title(order, language, order.year),
        examples=(),
        exercises=diagnostic_exercises(order.year, order.diagnostic, seed, place, language, layout),
        year=order.year,
        layout=layout,
        code=code.of_sheet(order, index, ()),
    )


def _on_lower_years_sheets(order: Order) -> Used:
    """What the default sheets of the lower years have under this seed, if this is one too."""
    marks: Used = set()
    is_default = not (order.kinds or order.level or order.limits_numbers or order.diagnostic)
    if is_default and order.version > 1 and not order.alone:
        for year in range(YEARS[0], order.year):
            drawn = _Generator(Order(year, seed=order.seed, version=2), None, marks).draw(0, None)
            marks.update(mark for solved in drawn.final for mark in solved.marks)
    return marks


class _Drawn(NamedTuple):
    drawing: Drawing
    first: list[Solved]
    """Before the swaps."""
    final: list[Solved]


class _Generator:
    def __init__(
        self, order: Order, used: Used | None, of_lower_years: Used, keeps: Keeps | None = None
    ) -> None:
        self.of_lower_years, self.keeps = of_lower_years, keeps
        self.order, self.used, self.solver = order, used, Solver()
        self.own = [
            self.solver.solve(KINDS[kind], plan.context_for(KINDS[kind], order, LEVELS[-1]), given)
            for kind, given in order.situations
        ]
        self.own_marks = {mark for solved in self.own for mark in solved.marks}
        self.example_marks: set[Hashable] = set()
        self.given_away: set[Hashable] = set()
        groups = sorted({self._group(index) for index in range(order.variants)}, key=str)
        self.plans = {group: list(plan.slots(order, *group)) for group in groups}
        self.starts = {group: self._start(*group) for group in groups}
        self.worded_examples: dict[Hashable, tuple[Exercise, ...]] = {}

    def _group(self, index: int) -> tuple[int, int | None]:
        """Sheets of one year and level have the same plan and the same examples."""
        return self.order.year_of(index), self.order.level_of(index)

    def _start(self, year: int, level: int | None) -> Drawing:
        drawing = Drawing(self.order, self.solver, year, level)
        firsts: dict[str, Slot] = {}
        for slot in self.plans[year, level][: 1 if self.order.version == 1 else None]:
            firsts.setdefault(slot.kind.id, slot)
        for slot in firsts.values():
            drawing.add_example(slot, self._judge_example)
        self.example_marks.update(mark for one in drawing.examples for mark in one.marks)
        self.given_away.update(*map(given_away, drawing.examples))
        if self.used is not None:
            self.used.update(self.example_marks)
        return drawing

    def _is_barred(self, solved: Solved, place: int = 0) -> bool:
        is_unwanted = self.keeps is not None and not self.keeps(solved.kind, solved.given, place)
        return is_unwanted or not self.own_marks.isdisjoint(solved.marks)

    def _judge_example(self, solved: Solved) -> Verdict:
        if self._is_barred(solved) or solved.marks[0] in (self.used or ()):
            return Verdict.NEVER
        # Version 1 gives each level an example of its own.
        others = self.example_marks if self.order.version == 1 else self.used or set()
        return Verdict.FINE if others.isdisjoint(solved.marks) else Verdict.IF_NEED_BE

    def _judge(self, place: int, across: Solved | None, solved: Solved) -> Verdict:
        """`across` is the exercise with the same number on the sheet before, if there is one."""
        used = self.used or set()
        if solved.marks[0] in used or self._is_barred(solved, place):
            return Verdict.NEVER
        known = (used, self.example_marks, self.given_away)
        is_fresh = all(marks.isdisjoint(solved.marks) for marks in known)
        if across is None:
            is_apart = self.of_lower_years.isdisjoint(solved.marks)
        else:
            is_apart = not answer_alike(solved, across)
        return Verdict.FINE if is_fresh and is_apart else Verdict.IF_NEED_BE

    def _place_in_set(self, index: int) -> int:
        return self.order.alone.number - 1 if self.order.alone else index

    def draw(self, index: int, neighbour: _Drawn | None) -> _Drawn:
        slots, drawing = self.plans[self._group(index)], self.starts[self._group(index)].branch()
        sheet = self._place_in_set(index)
        first: list[Solved] = []
        for place, slot in enumerate(slots):
            judge = partial(self._judge, place, neighbour.first[place] if neighbour else None)
            first.append(drawing.draw(slot, (sheet, place), judge, first[-1:]))
        final = list(first)
        for turn, place in enumerate(number - 1 for number in self.order.swaps):
            judge = partial(self._judge, place, neighbour.final[place] if neighbour else None)
            beside = final[max(place - 1, 0) : place] + final[place + 1 : place + 2]
            final[place] = drawing.draw(slots[place], (sheet, "swap", turn), judge, beside)
        if self.used is not None:
            self.used.update(mark for solved in final for mark in solved.marks)
        return _Drawn(drawing, first, final)

    def word(self, index: int, drawn: _Drawn) -> Sheet:
        order, sheet, drawing = self.order, self._place_in_set(index), drawn.drawing
        language, layout = order.language_of(index), order.layout_of(index)
        if (key := (self._group(index), language, layout)) not in self.worded_examples:
            self.worded_examples[key] = self._word_all(index, drawing.examples, ("example",))
        examples = self.worded_examples[key]
        supports = plan.supports([solved.kind for solved in drawn.final], layout)
        exercises = self._word_all(index, drawn.final, (sheet,), supports, examples)
        own = self._word_all(index, self.own, ("own",), (), (*examples, *exercises))
        examples += self._word_all(index, self._late_examples(index, drawn), ("example",))
        return Sheet(
            number=sheet + 1,
            pupil=(order.pupils[index].name or None) if order.pupils else None,
            language=language,
            title=_title(order, language, order.year_of(index)),
            examples=examples,
            exercises=(*exercises, *(replace(one, level=None) for one in own)),
            year=order.year_of(index),
            layout=layout,
            code=code.of_sheet(order, index, drawing.skips, in_series=self.used is not None),
        )

    def _late_examples(self, index: int, drawn: _Drawn) -> list[Solved]:
        """For the kinds of the teacher's own situations, and of sums that stood in for others."""
        (year, level), drawing = self._group(index), drawn.drawing
        shown = {one.kind for one in drawing.examples}
        kinds = dict.fromkeys(one.kind for one in drawn.final + self.own if one.kind not in shown)
        found = []
        for kind in kinds if self.order.version > 1 else ():
            context = plan.context_for(kind, self.order, level or LEVELS[0], year)
            slot = Slot(kind, plan.allowed(kind, context, insist=False), Difficulty.EASY)
            found.append(drawing.spare(slot, self.own_marks))
        return [solved for solved in found if solved]

    def _word_all(
        self,
        index: int,
        drawn: Sequence[Solved],
        where: tuple[object, ...],
        supports: Sequence[Support] = (),
        above: Sequence[Exercise] = (),
    ) -> tuple[Exercise, ...]:
        """Confirms the answers and words the exercises. Nothing is printed by any other way."""
        order = self.order
        worded: list[Exercise] = []
        language, layout = order.language_of(index), order.layout_of(index)
        seed, climbs = code.short_seed(order.seed), self._group(index)[1] is None
        for place, solved in enumerate(drawn):
            self.solver.confirm(solved)
            kind, context, given, answer, _ = solved
            support = supports[place] if supports and order.version > 1 else Support.BARE
            told = settings_in((*above, *worded))
            context = replace(context, layout=layout, support=support, climbs=climbs, told=told)
            numbered = order.version > 1 or isinstance(where[0], int)
            spot = (*where, place) if numbered else where
            wording = kind.word(given, answer, context, language, Chance(seed, "words", *spot))
            worded.append(Exercise(kind, context.level, given, answer, wording))
        return tuple(worded)


def _title(order: Order, language: Language, year: int) -> str:
    if order.title:
        return order.title
    if order.diagnostic:
        return Texts(language, "marking").plain("test-title")
    if order.kinds == (PLAIN_SUMS,) and order.numbers.remainder == "always":
        return Texts(language, "worksheet").plain("title-with-remainders")
    if len(order.kinds) == 1:
        return kind_title(order.kinds[0], language)
    has_cards = any(KINDS[kind].games for kind in order.kinds_in_turn(year))
    return Texts(language, "worksheet").plain("title" if has_cards else "title-without-games")
