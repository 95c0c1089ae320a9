"""Draws the situations of one sheet.

Each draw has a row of candidates that depends only on the sheet itself. What lies outside the
sheet, such as its neighbour or the teacher's own situations, can only make it pass over the first
few. The sheet's code says how many, and so gives the sheet with nothing else at hand.
"""

import json
from collections.abc import Callable, Hashable, Iterator, Sequence
from collections.abc import Set as AbstractSet
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from explain.chance import Chance
from explain.exercises.kind import Context, Difficulty, Kind
from explain.kinds import KINDS
from explain.worksheet.code.v1 import digest, short_seed
from explain.worksheet.generate.plan import Slot
from explain.worksheet.order import PLAIN_SUMS, Order, Skips
from verify import budget
from verify.errors import BadInput
from verify.results import Json

Used = set[Hashable]
"""What earlier sheets have had. Start with an empty set, and `generate` fills it."""

_DRAWS_AS_PLANNED = {1: 300, 2: 100}
_DRAWS_OF_ANY_DIFFICULTY = 3000
_DRAWS_IN_VAIN = 400
"""From version 2, a row of candidates ends when so many draws have added none to it."""
_SHARES_OF_YEARS = (8,) * 48 + (4,) * 16 + (2,) * 16
"""Draw by draw, into how many shares the first sheet divides the exercises. It keeps to its year's.

A small pool may have none in one share, so the shares grow. Neighbouring years are kept apart last.
"""


class Solved(NamedTuple):
    kind: Kind
    context: Context
    given: Json
    answer: Json
    marks: tuple[Hashable, ...]
    """Its identity and, from version 2, its sum. Exercises that share a mark are the same."""


class Verdict(Enum):
    """What the world outside a sheet says of a candidate."""

    FINE = auto()
    IF_NEED_BE = auto()
    NEVER = auto()


Judge = Callable[[Solved], Verdict]


class Solver:
    """Solves and confirms each situation once, however many sheets have it."""

    def __init__(self) -> None:
        self._answers: dict[tuple[Hashable, Context], Json] = {}
        self._confirmed: set[tuple[Hashable, Context]] = set()

    def solve(
        self, kind: Kind, context: Context, given: Json, marks: tuple[Hashable, ...] = ()
    ) -> Solved:
        marks = marks or _marks(kind, context, given)
        if (answer := self._answers.get((marks[0], context))) is None:
            answer = self._answers[marks[0], context] = kind.solve(given, context)
        return Solved(kind, context, given, answer, marks)

    def confirm(self, solved: Solved) -> None:
        if (key := (solved.marks[0], solved.context)) not in self._confirmed:
            solved.kind.confirm(solved.given, solved.answer, solved.context)
            self._confirmed.add(key)


def _marks(kind: Kind, context: Context, given: Json) -> tuple[Hashable, ...]:
    identity = f"{kind.id} {json.dumps(given, sort_keys=True)}"
    division = kind.sum_in(given) if context.version > 1 else None
    return (identity, _sum_mark(*division)) if division else (identity,)


def _sum_mark(dividend: object, divisor: object) -> str:
    return f"{dividend} : {divisor}"


def given_away(example: Solved) -> set[Hashable]:
    """The mark of the sum whose answer can be copied from this one, as 12 : 3 from 12 : 4 = 3."""
    match example.kind.sum_in(example.given):
        case int(dividend), int(divisor) if divisor and not dividend % divisor:
            return {_sum_mark(dividend, dividend // divisor)}
    return set()


def answer_alike(one: Solved, other: Solved) -> bool:
    """From version 2, «10» and «10 rest 2» are alike too, whatever their kinds."""
    if one.answer == other.answer:
        return True
    first, second = (next(iter(solved.answer.values()), None) for solved in (one, other))
    return one.context.version > 1 and type(first) is type(second) is int and first == second


class Drawing:
    """One sheet in the making. It has each situation once, those that were swapped out included."""

    def __init__(self, order: Order, solver: Solver, year: int, level: int | None) -> None:
        self._order, self._solver, self._year = order, solver, year
        seed = short_seed(order.seed)
        self.seed = (seed,) if order.version == 1 else (order.version, seed, year, level)
        self._taken: set[Hashable] = set()
        self._kinds: list[Kind] = []
        self.skips: Skips = ()
        self.examples: tuple[Solved, ...] = ()

    def branch(self) -> "Drawing":
        """Goes on from the examples, which all sheets of one year and level share."""
        twin = Drawing(self._order, self._solver, self._year, None)
        twin.seed, twin.skips, twin.examples = self.seed, self.skips, self.examples
        twin._taken = set(self._taken)
        return twin

    def add_example(self, slot: Slot, judge: Judge) -> None:
        name = slot.context.level if self._order.version == 1 else slot.kind.id
        self.examples += (self.draw(slot, ("example", name), judge),)

    def draw(
        self,
        slot: Slot,
        place: tuple[object, ...],
        judge: Judge,
        beside: Sequence[Solved] = (),
    ) -> Solved:
        """Takes the first candidate that is fine, or the one that the sheet's code names."""
        candidates = enumerate(self._row(slot, place, beside))
        chosen = None
        if alone := self._order.alone:
            wanted = sum(alone.skips[len(self.skips) : len(self.skips) + 1])
            chosen = next((one for one in candidates if one[0] == wanted), None)
        for candidate in () if alone else candidates:
            if (verdict := judge(candidate[1])) is Verdict.FINE:
                chosen = candidate
                break
            if verdict is Verdict.IF_NEED_BE and self._order.version > 1:
                chosen = chosen or candidate
        if chosen is None:
            raise self._ran_out(slot)
        skipped, solved = chosen
        self.skips += (skipped,)
        self._taken.update(solved.marks)
        self._kinds.append(slot.kind)
        return solved

    def spare(self, slot: Slot, avoided: AbstractSet[Hashable]) -> Solved | None:
        """An example for a kind that the plan did not have. No code counts it."""
        candidates = self._candidates(slot, ("example", slot.kind.id), ())
        try:
            solved = next((one for one in candidates if avoided.isdisjoint(one.marks)), None)
        except BadInput:
            return None
        self._taken.update(solved.marks if solved else ())
        return solved

    def _row(
        self, slot: Slot, place: tuple[object, ...], beside: Sequence[Solved]
    ) -> Iterator[Solved]:
        """A plain sum stands in where a kind of the year's mix runs out of the chosen numbers."""
        yield from self._candidates(slot, place, beside)
        is_mixed_in = not self._order.kinds and slot.kind.id != PLAIN_SUMS
        if is_mixed_in and self._order.limits_numbers and place[0] != "example":
            context = replace(slot.context, year=self._year)
            yield from self._candidates(
                Slot(KINDS[PLAIN_SUMS], context, slot.difficulty), place, beside
            )

    def _candidates(
        self, slot: Slot, place: tuple[object, ...], beside: Sequence[Solved]
    ) -> Iterator[Solved]:
        """Different situations that the sheet lacks. Those with an answer `beside` come last."""
        kind, context, difficulty = slot
        chance, version = Chance(*self.seed, *place), self._order.version
        planned = _DRAWS_AS_PLANNED[version]
        shares = _SHARES_OF_YEARS if version > 1 and place[0] == 0 else ()
        seen: set[Hashable] = set()
        last, latest = [], 0
        for turn in range(planned + _DRAWS_OF_ANY_DIFFICULTY):
            budget.checkpoint()
            if version > 1 and seen and turn - latest > _DRAWS_IN_VAIN:
                break
            given = kind.draw(context, difficulty if turn < planned else Difficulty.ANY, chance)
            if given is None:
                continue
            marks = _marks(kind, context, given)
            if marks[0] in seen or not self._taken.isdisjoint(marks):
                continue
            if turn < len(shares) and self._share_of(marks[-1], shares[turn]):
                continue
            seen.add(marks[0])
            latest = turn
            solved = self._solver.solve(kind, context, given, marks)
            if version > 1 and any(answer_alike(solved, other) for other in beside):
                last.append(solved)
            else:
                yield solved
        yield from last

    def _share_of(self, mark: Hashable, shares: int) -> int:
        """Is 0 for the exercises that fall to this year under this seed."""
        return (digest(f"{short_seed(self._order.seed)} {mark}") - self._year) % shares

    def _ran_out(self, slot: Slot) -> BadInput:
        kind, context, _ = slot
        found = self._kinds.count(kind)
        if self._order.limits_numbers and kind.takes_numbers:
            return BadInput.because(
                "set.few-numbers",
                "The numbers that you chose leave too few different exercises: '{kind}' ran out "
                "at exercise {number}, and each example takes a sum too. Lower --count, raise "
                "--up-to, or allow more --divisors or a --remainder.",
                kind=kind.id,
                number=min(len(self.skips) - len(self.examples) + 1, self._order.count),
            )
        return BadInput.because(
            "set.few",
            "'{kind}' at level {level} for year {year} ran out of different "
            "exercises after {found} on one sheet. Lower --count, or add another --kind.",
            kind=kind.id,
            level=context.level,
            year=context.year,
            found=found,
        )
