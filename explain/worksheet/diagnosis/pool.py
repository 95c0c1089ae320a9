"""The sums that a year's diagnostic test is chosen from, sorted by whom they tell apart.

A code names types of sum by their places in `Pool.types`, so a year's pool may never change.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

from explain.division.misconceptions import (
    IGNORES_REMAINDER,
    MISCONCEPTIONS,
    Reply,
    ignoring_remainder,
    right_reply,
    story_value,
)
from explain.division.sums import Division
from verify.results import Json

RIGHT = "right"
"""Stands beside the misconceptions' ids for the pupil who has none."""
DISTANCE = 3
"""Any two pupils differ in this many answers, so one slip leaves each nearest to their own."""
DIVISORS = range(2, 10)

_TABLE = 10
"""The largest quotient in the times table."""
_LARGEST_DIVIDEND = {3: 99, 4: 99, 5: 999}
"""The last year stands for all later ones."""
_BY_ID = {misconception.id: misconception for misconception in MISCONCEPTIONS}


class Item(NamedTuple):
    """A plain sum, or a story in which the quotient must be rounded up."""

    dividend: int
    divisor: int
    is_story: bool = False

    @property
    def division(self) -> Division:
        return Division(self.dividend, self.divisor)

    @property
    def given(self) -> Json:
        numbers: Json = {"dividend": self.dividend, "divisor": self.divisor}
        return numbers | {"asks": "up"} if self.is_story else numbers

    def reply(self, pupil: str) -> Reply:
        """Runs a misconception, or `RIGHT`, on this item."""
        division = self.division
        if self.is_story and pupil == IGNORES_REMAINDER:
            return Reply(ignoring_remainder(division))
        reply = _BY_ID[pupil].run(division) if pupil in _BY_ID else right_reply(division)
        return Reply(story_value(reply, "up")) if self.is_story else reply


class SumType(NamedTuple):
    """Items that tell exactly the same pairs of pupils apart."""

    apart: frozenset[tuple[str, str]]
    items: tuple[Item, ...]


class Pool(NamedTuple):
    misconceptions: tuple[str, ...]
    """Those that pupils of the year can plausibly show on its sums."""
    types: tuple[SumType, ...]
    """The most telling first."""

    @property
    def pairs(self) -> list[tuple[str, str]]:
        return list(combinations((RIGHT, *self.misconceptions), 2))

    @property
    def items(self) -> list[Item]:
        return [item for sum_type in self.types for item in sum_type.items]

    def distance(self, test: Sequence[Item]) -> int:
        """The fewest answers in which two pupils differ, found by running them on the test."""
        return min(
            sum(item.reply(one) != item.reply(other) for item in test) for one, other in self.pairs
        )


def pool_for(year: int) -> Pool:
    return _pool(min(year, max(_LARGEST_DIVIDEND)))


@cache
def _pool(year: int) -> Pool:
    # For each item, whether each misconception that goes wrong on it does so plausibly.
    errors = {item: _errors(item.division, year) for item in _candidates(year)}
    known = [id for id in _BY_ID if any(found.get(id) for found in errors.values())]
    # A dividend below the divisor is the only place where turning the division round shows.
    usable = [
        item
        for item, found in errors.items()
        if item.dividend < item.divisor or all(found.get(id, True) for id in known)
    ]
    shown = [id for id in known if any(errors[item].get(id) for item in usable)]
    misconceptions = (IGNORES_REMAINDER, *shown)
    return Pool(misconceptions, _types(usable, (RIGHT, *misconceptions)))


def _candidates(year: int) -> Iterator[Item]:
    for divisor in DIVISORS:
        for dividend in range(2, _LARGEST_DIVIDEND[year] + 1):
            quotient, remainder = divmod(dividend, divisor)
            if remainder and (year > 3 or quotient < _TABLE):
                yield Item(dividend, divisor)
            if remainder and 1 < quotient < _TABLE:
                yield Item(dividend, divisor, is_story=True)


def _errors(division: Division, year: int) -> dict[str, bool]:
    return {
        misconception.id: misconception.is_plausible(division, year)
        for misconception in MISCONCEPTIONS
        if misconception.run(division) != right_reply(division)
    }


def _types(items: Iterable[Item], pupils: Sequence[str]) -> tuple[SumType, ...]:
    alike: dict[tuple[int, ...], list[Item]] = {}
    for item in items:
        replies = [item.reply(pupil) for pupil in pupils]
        alike.setdefault(tuple(map(replies.index, replies)), []).append(item)
    types = (
        SumType(
            frozenset(
                (one, other)
                for (one, first), (other, second) in combinations(zip(pupils, same, strict=True), 2)
                if first != second
            ),
            tuple(members),
        )
        for same, members in alike.items()
    )
    return tuple(sorted(types, key=lambda one: (-len(one.apart), -len(one.items), one.items[0])))
