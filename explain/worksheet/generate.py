"""Chooses, solves and confirms the exercises of a class set.

Which situations an order gives is what its code means. A change to that needs a new
`code.VERSION`, with this one kept working beside it.
"""

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from explain.chance import Chance
from explain.exercises.kind import LEVELS, Context, Difficulty, Exercise, Kind
from explain.kinds import KINDS, kind_title
from explain.language.norsk import Language
from explain.language.texts import Texts
from explain.worksheet import code, code_v1
from explain.worksheet.class_set import ClassSet, Sheet
from explain.worksheet.order import Order
from verify import budget
from verify.errors import BadInput
from verify.results import Json

_DIFFICULTIES = (Difficulty.EASY, Difficulty.MIDDLE, Difficulty.HARD)
_DRAWS_AS_PLANNED, _DRAWS_OF_ANY_DIFFICULTY = 300, 3000


class _Slot(NamedTuple):
    """What one place on a sheet is to hold."""

    kind: Kind
    context: Context
    difficulty: Difficulty


class _Solved(NamedTuple):
    kind: Kind
    context: Context
    given: Json
    answer: Json

    @property
    def identity(self) -> str:
        return _identity(self.kind, self.given)


def context_for(kind: Kind, order: Order, level: int) -> Context:
    """A kind that is not meant for the order's year gets the nearest year that it is meant for."""
    year = min(max(order.year, kind.years[0]), kind.years[-1])
    return Context(
        year,
        level,
        order.rules,
        order.letters,
        order.version,
        order.method,
        order.numbers,
        order.layout,
    )


def generate(order: Order) -> ClassSet:
    with budget.summarised(f"0 of {order.variants} sheets"):
        generator = _Generator(order)
    return generator.class_set()


class _Generator:
    def __init__(self, order: Order) -> None:
        self.order, self.seed = order, code_v1.short_seed(order.seed)
        self.code = code.printed(order)
        self.answers: dict[tuple[str, Context], Json] = {}
        self.confirmed: set[tuple[str, Context]] = set()
        self.own = [
            self._solve(KINDS[kind], context_for(KINDS[kind], order, LEVELS[-1]), given)
            for kind, given in order.situations
        ]
        self.reserved = {solved.identity for solved in self.own}
        levels = sorted({order.level_of(sheet) for sheet in range(order.variants)}, key=str)
        self.plans = {level: list(self._plan(level)) for level in levels}
        self.examples = {level: self._example(plan) for level, plan in self.plans.items()}

    def class_set(self) -> ClassSet:
        order = self.order
        sheets: list[Sheet] = []
        drawn: list[_Solved] = []
        final: list[_Solved] = []
        for index in range(order.variants):
            with budget.summarised(f"{index} of {order.variants} sheets"):
                drawn = self._draw_sheet(index, drawn)
                final = self._swap(index, drawn, final)
                sheets.append(self._word_sheet(index, final))
        return ClassSet(order, self.code, self._title(order.language), tuple(sheets))

    def _plan(self, level: int | None) -> Iterator[_Slot]:
        """The kinds take turns. Without a level, the sheet climbs through all three."""
        order = self.order
        kinds = [KINDS[kind] for kind in order.kinds_in_turn()]
        for place in range(order.count):
            if level is None:
                height = place * len(LEVELS) * len(_DIFFICULTIES) // order.count
                step, difficulty = divmod(height, len(_DIFFICULTIES))
                wanted = LEVELS[step]
            else:
                wanted, difficulty = level, place * len(_DIFFICULTIES) // order.count
            kind = kinds[place % len(kinds)]
            yield _Slot(
                kind,
                self._context(kind, wanted, insist=level is not None),
                _DIFFICULTIES[difficulty],
            )

    def _context(self, kind: Kind, level: int, *, insist: bool) -> Context:
        context = context_for(kind, self.order, level)
        if (reason := kind.refusal(context)) is None:
            return context
        nearest_first = sorted(LEVELS, key=lambda other: abs(other - level))
        others = [
            other for other in nearest_first if not kind.refusal(replace(context, level=other))
        ]
        if insist or not others:
            fix = f"Try --level {others[0]}" if others else "Choose another --kind"
            raise BadInput.because(
                "set.level",
                "'{kind}' has no level {level} here: {reason}. {fix}.",
                kind=kind.id,
                level=level,
                reason=reason,
                fix=fix,
            )
        return replace(context, level=others[0])

    def _example(self, plan: list[_Slot]) -> _Solved | None:
        if not plan:
            return None
        first = plan[0]
        example = self._draw(
            first, Chance(self.seed, "example", first.context.level), self.reserved
        )
        self.reserved.add(example.identity)
        return example

    def _draw_sheet(self, index: int, neighbour: list[_Solved]) -> list[_Solved]:
        taken, drawn = set(self.reserved), []
        for place, slot in enumerate(self.plans[self.order.level_of(index)]):
            neighbours_answer = neighbour[place].answer if neighbour else None
            drawn.append(
                self._draw(slot, Chance(self.seed, index, place), taken, neighbours_answer)
            )
            taken.add(drawn[-1].identity)
        return drawn

    def _swap(self, index: int, drawn: list[_Solved], neighbour: list[_Solved]) -> list[_Solved]:
        """Draws the swapped exercises anew. One that was swapped out is never drawn again."""
        final, plan = list(drawn), self.plans[self.order.level_of(index)]
        taken = self.reserved | {solved.identity for solved in drawn}
        for turn, place in enumerate(number - 1 for number in self.order.swaps):
            neighbours_answer = neighbour[place].answer if neighbour else None
            final[place] = self._draw(
                plan[place], Chance(self.seed, index, "swap", turn), taken, neighbours_answer
            )
            taken.add(final[place].identity)
        return final

    def _draw(
        self, slot: _Slot, chance: Chance, taken: set[str], neighbours_answer: Json | None = None
    ) -> _Solved:
        """Draws a situation that is not taken, and whose answer is not `neighbours_answer`."""
        kind, context, difficulty = slot
        for wanted in [difficulty] * _DRAWS_AS_PLANNED + [
            Difficulty.ANY
        ] * _DRAWS_OF_ANY_DIFFICULTY:
            budget.checkpoint()
            given = kind.draw(context, wanted, chance)
            if given is not None and _identity(kind, given) not in taken:
                solved = self._solve(kind, context, given)
                if solved.answer != neighbours_answer:
                    return solved
        found = sum(identity.startswith(f"{kind.id} ") for identity in taken - self.reserved)
        raise BadInput.because(
            "set.few",
            "'{kind}' at level {level} for year {year} ran out of different "
            "exercises after {found} on one sheet. Lower --count, or add another --kind.",
            kind=kind.id,
            level=context.level,
            year=context.year,
            found=found,
        )

    def _solve(self, kind: Kind, context: Context, given: Json) -> _Solved:
        if (key := (_identity(kind, given), context)) not in self.answers:
            self.answers[key] = kind.solve(given, context)
        return _Solved(kind, context, given, self.answers[key])

    def _word_sheet(self, index: int, drawn: list[_Solved]) -> Sheet:
        order = self.order
        language, example = order.language_of(index), self.examples[order.level_of(index)]
        exercises = [
            self._word(solved, language, index, place) for place, solved in enumerate(drawn)
        ] + [replace(self._word(solved, language, "own"), level=None) for solved in self.own]
        return Sheet(
            number=index + 1,
            pupil=(order.pupils[index].name or None) if order.pupils else None,
            language=language,
            title=self._title(language),
            examples=(self._word(example, language, "example"),) if example else (),
            exercises=tuple(exercises),
            year=order.year,
            layout=order.layout_of(index),
            code=self.code,
        )

    def _word(self, solved: _Solved, language: Language, *place: object) -> Exercise:
        """Confirms the answer and words the exercise. Nothing is printed by any other way."""
        kind, context, given, answer = solved
        if (solved.identity, context) not in self.confirmed:
            kind.confirm(given, answer, context)
            self.confirmed.add((solved.identity, context))
        wording = kind.word(given, answer, context, language, Chance(self.seed, "words", *place))
        return Exercise(kind, context.level, given, answer, wording)

    def _title(self, language: Language) -> str:
        order = self.order
        if order.title:
            return order.title
        if len(order.kinds) == 1:
            return kind_title(order.kinds[0], language)
        return Texts(language, "worksheet").plain("title")


def _identity(kind: Kind, given: Json) -> str:
    return f"{kind.id} {json.dumps(given, sort_keys=True)}"
