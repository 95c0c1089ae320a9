"""Chooses, solves and confirms the exercises of a class set.

Which situations an order gives is what its code means. A change to that needs a new
`code.VERSION`, with this one kept working beside it.
"""

import json
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from explain.chance import Chance
from explain.exercises.kind import LEVELS, Context, Difficulty, Exercise, Kind
from explain.kinds import KINDS, kind_title
from explain.language.norsk import Language
from explain.language.texts import Texts
from explain.worksheet import code
from explain.worksheet.class_set import ClassSet, Sheet
from explain.worksheet.order import Order
from verify import budget
from verify.errors import BadInput
from verify.results import Json

MIXES: Mapping[int, tuple[str, ...]] = {
    3: ("share", "which-cards"),
    4: ("share", "which-cards", "how-many", "ledger"),
    5: ("share", "which-cards", "find-the-error", "bust-chance"),
    6: ("share", "which-top", "chain", "winning-move"),
    7: ("which-top", "ledger", "find-the-error", "winning-move"),
    8: ("factors", "chain", "read-code", "winning-move"),
    9: ("bust-chance", "stay-or-go", "read-code", "winning-move"),
    10: ("read-code", "stay-or-go", "winning-move"),
}
"""Few kinds a year, so that a sheet needs little of the rules."""

_STAGES = (Difficulty.EASY, Difficulty.MIDDLE, Difficulty.HARD)
_DRAWS_IN_STAGE, _SPARE_DRAWS = 300, 3000


class _Slot(NamedTuple):
    kind: Kind
    context: Context
    stage: Difficulty


class _Solved(NamedTuple):
    kind: Kind
    context: Context
    given: Json
    answer: Json

    @property
    def identity(self) -> str:
        return _identity(self.kind, self.given)


def context_for(kind: Kind, order: Order, level: int) -> Context:
    year = min(max(order.year, kind.years[0]), kind.years[-1])
    return Context(year, level, order.rules, order.letters)


def generate(order: Order) -> ClassSet:
    return _Generator(order).class_set()


class _Generator:
    def __init__(self, order: Order) -> None:
        self.order, self.seed = order, code.short_seed(order.seed)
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
            budget.checkpoint(f"{index} of {order.variants} sheets")
            drawn = self._draw_sheet(index, drawn)
            final = self._swap(index, drawn, final)
            sheets.append(self._word_sheet(index, final))
        return ClassSet(order, code.encode(order), self._title(order.language), tuple(sheets))

    def _plan(self, level: int | None) -> Iterator[_Slot]:
        """The kinds take turns. Without a level, the sheet climbs through all three."""
        order = self.order
        kinds = [KINDS[kind] for kind in order.kinds or MIXES[order.year]]
        for place in range(order.count):
            if level is None:
                height = place * len(LEVELS) * len(_STAGES) // order.count
                step, stage = divmod(height, len(_STAGES))
                wanted = LEVELS[step]
            else:
                wanted, stage = level, place * len(_STAGES) // order.count
            kind = kinds[place % len(kinds)]
            yield _Slot(kind, self._context(kind, wanted, insist=level is not None), _STAGES[stage])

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
            raise BadInput(f"'{kind.id}' has no level {level} here: {reason}. {fix}.")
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
            beside = neighbour[place].answer if neighbour else None
            drawn.append(self._draw(slot, Chance(self.seed, index, place), taken, beside))
            taken.add(drawn[-1].identity)
        return drawn

    def _swap(self, index: int, drawn: list[_Solved], neighbour: list[_Solved]) -> list[_Solved]:
        """What has been swapped out does not come back."""
        final, plan = list(drawn), self.plans[self.order.level_of(index)]
        taken = self.reserved | {solved.identity for solved in drawn}
        for turn, place in enumerate(number - 1 for number in self.order.swaps):
            beside = neighbour[place].answer if neighbour else None
            final[place] = self._draw(
                plan[place], Chance(self.seed, index, "swap", turn), taken, beside
            )
            taken.add(final[place].identity)
        return final

    def _draw(
        self, slot: _Slot, chance: Chance, taken: set[str], beside: Json | None = None
    ) -> _Solved:
        """A situation that is not taken, with another answer than the neighbour's."""
        kind, context, stage = slot
        for stage_now in [stage] * _DRAWS_IN_STAGE + [Difficulty.ANY] * _SPARE_DRAWS:
            budget.checkpoint()
            given = kind.draw(context, stage_now, chance)
            if given is not None and _identity(kind, given) not in taken:
                solved = self._solve(kind, context, given)
                if solved.answer != beside:
                    return solved
        found = sum(identity.startswith(f"{kind.id} ") for identity in taken - self.reserved)
        raise BadInput(
            f"'{kind.id}' at level {context.level} for year {context.year} ran out of different "
            f"exercises after {found} on one sheet. Lower --count, or add another --kind."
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
            pupil=order.pupils[index].name if order.pupils else None,
            language=language,
            title=self._title(language),
            example=self._word(example, language, "example") if example else None,
            exercises=tuple(exercises),
        )

    def _word(self, solved: _Solved, language: Language, *place: object) -> Exercise:
        """The only way to a printable exercise, so none is printed unconfirmed."""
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
