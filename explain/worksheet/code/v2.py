"""Version 2 of the code. Teachers have these codes on paper, so what a field means never changes.

A set's code has a field for each choice that is not the default. A sheet's code goes on from there
with the sheet's number, what was the pupil's own, and the draws that the sheet passed over.

A new choice gets the next free tag, and a default that gives what was given without it.
"""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import IntEnum
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from explain.exercises.kind import ChosenNumbers
from explain.kinds import KINDS
from explain.worksheet.choices import MOST_DIVISORS, runs
from explain.worksheet.code import fields, ids, v1
from explain.worksheet.code.characters import ALPHABET, LONGEST, grouped, no_room
from explain.worksheet.code.fields import Fields
from explain.worksheet.order import Alone, Order, Pupil, Situation, Skips
from verify.games import GAMES, house_rules

MARK = ALPHABET[2]

_FINGERPRINTS = 1 << 10
_FIRST_YEAR, _COUNT, _SEED = 3, 12, 1


class _Set(IntEnum):
    YEAR = 0
    SEED = 1
    VARIANTS = 2
    PUPILS = 3
    KINDS = 4
    LEVEL = 5
    COUNT = 6
    LAYOUT = 7
    DIVISORS = 8
    UP_TO = 9
    REMAINDER = 10
    METHOD = 11
    LANGUAGE = 12
    SWAPS = 13
    SITUATIONS = 14
    READINGS = 15
    LETTERS = 16
    DIAGNOSTIC = 17
    GENERATOR = 18
    """Is 1 in the code of a sheet that a version 1 code or recipe gave."""
    SERIES = 19
    """The set avoided the exercises of other sets, so only its sheets' codes give it again."""


class _Sheet(IntEnum):
    INDEX = 0
    SKIPS = 1
    LEVEL = 2
    LANGUAGE = 3
    YEAR = 4
    LAYOUT = 5


class Unpacked(NamedTuple):
    order: Order
    """Without pupils and situations, and with a count of 1 where the code has 0."""
    exercises: int
    pupils: tuple[int, ...]
    """A check on the class list, or empty if all the sheets are alike."""
    situations: tuple[int, ...]
    """A check on the teacher's own situations, or empty if there are none."""
    in_series: bool
    of_set: str
    """The set's part of the code."""
    sheet: Order | None
    """For a sheet's code: an order for that sheet alone."""


def of_set(order: Order) -> str:
    return grouped(_within_bounds(fields.append(MARK, _set_fields(order))))


def of_sheet(order: Order, index: int, skips: Skips, *, in_series: bool) -> str:
    start = fields.append(MARK, _set_fields(order) | {_Set.SERIES: [0] * in_series})
    language, layout = order.language_of(index), order.layout_of(index)
    own: Fields = {
        _Sheet.INDEX: [index],
        _Sheet.SKIPS: list(_packed(skips)),
        _Sheet.LEVEL: _unless(order.level or 0, order.level_of(index) or 0),
        _Sheet.LANGUAGE: _id_unless(order.language, language, ids.LANGUAGES),
        _Sheet.YEAR: _unless(order.year - _FIRST_YEAR, order.year_of(index) - _FIRST_YEAR),
        _Sheet.LAYOUT: _id_unless(order.layout, layout, ids.LAYOUTS),
    }
    return _sheet_code(_within_bounds(fields.append(start, own)), len(start))


def is_whole(text: str) -> bool:
    try:
        _parts(text)
    except ValueError:
        return False
    return True


def _parts(text: str) -> tuple[dict[int, tuple[int, ...]], int, Fields]:
    """The set's fields, where they end, and the sheet's fields."""
    held, end = fields.read(text, len(MARK))
    own, last = fields.read(text, end) if text[end:] else ({}, end)
    if text[last:]:
        raise ValueError(text)
    return held, end, own


def unpack(text: str) -> Unpacked:
    """Raises `ValueError` for a damaged code, and `BadInput` for one from a later release."""
    held, end, own = _parts(text)
    if max(held, default=0) > max(_Set) or max(own, default=0) > max(_Sheet):
        raise ids.from_later_release()
    order = _order(held)
    return Unpacked(
        order,
        _one(held, _Set.COUNT, _COUNT),
        held.get(_Set.PUPILS, ()),
        held.get(_Set.SITUATIONS, ()),
        _Set.SERIES in held,
        grouped(text[:end]),
        _alone(order, own, _sheet_code(text, end)) if own else None,
    )


def check_on_pupils(order: Order) -> tuple[int, ...]:
    sheets = [order.wishes_of(index) for index in range(order.variants)]
    if set(sheets) == {Pupil("", order.level, order.language, order.year, order.layout)}:
        return ()
    return (v1.digest(json.dumps([sheet[1:5] for sheet in sheets])) % _FINGERPRINTS,)


def check_on_situations(situations: Sequence[Situation]) -> tuple[int, ...]:
    text = json.dumps(situations, sort_keys=True)
    return (v1.digest(text) % _FINGERPRINTS**2,) if situations else ()


def _set_fields(order: Order) -> dict[int, Sequence[int]]:
    numbers = order.numbers
    readings = (
        f"{game} {question} {reading}"
        for game, chosen in order.rules.choices().items()
        for question, reading in chosen.items()
    )
    ends = [end for run in runs(numbers.divisors) for end in (run[0], run[-1])]
    return {
        _Set.YEAR: [order.year - _FIRST_YEAR],
        _Set.SEED: _unless(_SEED, v1.short_seed(order.seed)),
        _Set.VARIANTS: _unless(0, order.variants - 1),
        _Set.PUPILS: check_on_pupils(order),
        _Set.KINDS: list(_steps_between(order.kinds)),
        _Set.LEVEL: _unless(0, order.level or 0),
        _Set.COUNT: _unless(_COUNT, order.count),
        _Set.LAYOUT: _id_unless("roomy", order.layout, ids.LAYOUTS),
        _Set.DIVISORS: _gaps(ends),
        _Set.UP_TO: _unless(0, numbers.up_to or 0),
        _Set.REMAINDER: _id_unless("", numbers.remainder or "", ids.REMAINDERS),
        _Set.METHOD: _id_unless("", order.method or "", ids.METHODS),
        _Set.LANGUAGE: _id_unless("nb", order.language, ids.LANGUAGES),
        _Set.SWAPS: [swap - 1 for swap in order.swaps],
        _Set.SITUATIONS: check_on_situations(order.situations),
        _Set.READINGS: sorted(ids.id_of(reading, ids.READINGS) for reading in readings),
        _Set.LETTERS: _id_unless("AJQK", order.letters, ids.LETTERS),
        _Set.DIAGNOSTIC: order.diagnostic,
        _Set.GENERATOR: _unless(2, order.version),
    }


def _order(held: Fields) -> Order:
    known = [
        f"{id} {question} {reading}"
        for id, game in GAMES.items()
        for question, readings in game.readings.questions().items()
        for reading in readings
    ]
    chosen: dict[str, dict[str, str]] = {}
    for id in held.get(_Set.READINGS, ()):
        game, question, reading = ids.word_of(id, ids.READINGS, known).split(" ", 2)
        chosen.setdefault(game, {})[question] = reading
    ends = list(accumulate(held.get(_Set.DIVISORS, ())))
    spans = [range(low, high + 1) for low, high in zip(ends[::2], ends[1::2], strict=True)]
    if sum(map(len, spans)) > MOST_DIVISORS:
        raise ValueError("Too many divisors.")
    year, version = _FIRST_YEAR + _one(held, _Set.YEAR, 0), _one(held, _Set.GENERATOR, 2)
    if version > 2:
        raise ids.from_later_release()
    return Order(
        version=version,
        year=year,
        seed=_one(held, _Set.SEED, _SEED),
        variants=_one(held, _Set.VARIANTS, 0) + 1,
        kinds=tuple(_kinds(held.get(_Set.KINDS, ()))),
        level=_one(held, _Set.LEVEL, 0) or None,
        count=_one(held, _Set.COUNT, _COUNT) or 1,
        layout=_word(held, _Set.LAYOUT, ids.LAYOUTS, "roomy"),
        numbers=ChosenNumbers(
            tuple(divisor for span in spans for divisor in span),
            _one(held, _Set.UP_TO, 0) or None,
            _word(held, _Set.REMAINDER, ids.REMAINDERS, None),
        ),
        method=_word(held, _Set.METHOD, ids.METHODS, None),
        language=_word(held, _Set.LANGUAGE, ids.LANGUAGES, "nb"),
        swaps=tuple(place + 1 for place in held.get(_Set.SWAPS, ())),
        rules=house_rules(chosen),
        letters=_word(held, _Set.LETTERS, ids.LETTERS, "AJQK"),
        diagnostic=tuple(held.get(_Set.DIAGNOSTIC, ())),
    )


def _alone(order: Order, own: Fields, code: str) -> Order:
    return replace(
        order,
        variants=1,
        alone=Alone(_one(own, _Sheet.INDEX, 0) + 1, _unpacked(own.get(_Sheet.SKIPS, ())), code),
        level=_one(own, _Sheet.LEVEL, order.level or 0) or None,
        language=_word(own, _Sheet.LANGUAGE, ids.LANGUAGES, order.language),
        year=_FIRST_YEAR + _one(own, _Sheet.YEAR, order.year - _FIRST_YEAR),
        layout=_word(own, _Sheet.LAYOUT, ids.LAYOUTS, order.layout),
    )


def _packed(skips: Skips) -> Iterator[int]:
    """For each draw that skipped: how far on it is, and by how many if that is more than one."""
    previous = -1
    for step, count in enumerate(skips):
        if count:
            yield 2 * (step - previous - 1) + (count > 1)
            yield from [count - 2] * (count > 1)
            previous = step


def _unpacked(packed: Sequence[int]) -> Skips:
    skips: list[int] = []
    values = iter(packed)
    for value in values:
        gap, is_several = divmod(value, 2)
        skips += [0] * min(gap, LONGEST) + [next(values, 0) + 2 if is_several else 1]
    return tuple(skips)


def _steps_between(kinds: Sequence[str]) -> Iterator[int]:
    """Kinds mostly come in the table's order, so the step from one to the next is small."""
    previous = -1
    for id in (ids.id_of(kind, ids.KINDS) for kind in kinds):
        yield id if id >= ids.ROOM else (id - previous - 1) % ids.ROOM
        previous = id


def _kinds(steps: Sequence[int]) -> Iterator[str]:
    id = -1
    for step in steps:
        id = step if step >= ids.ROOM else (id + step + 1) % ids.ROOM
        yield ids.word_of(id, ids.KINDS, KINDS)


def _gaps(rising: Sequence[int]) -> list[int]:
    return [high - low for low, high in pairwise((0, *rising))]


def _unless(default: int, value: int) -> list[int]:
    return [] if value == default else [value]


def _id_unless(default: str, word: str, table: Sequence[str]) -> list[int]:
    if word != default and word not in table:
        raise no_room(word)
    return [] if word == default else [table.index(word)]


def _one(held: Fields, tag: int, default: int) -> int:
    (value,) = held.get(tag, (default,))
    return value


def _word(held: Fields, tag: int, table: Sequence[str], default: str | None) -> Any:
    return ids.word_of(_one(held, tag, 0), table, table) if tag in held else default


def _sheet_code(text: str, start: int) -> str:
    return f"{grouped(text[:start])}-{grouped(text[start:])}"


def _within_bounds(text: str) -> str:
    if len(text) > LONGEST:
        raise no_room("so many choices")
    return text
