"""Version 1 of the sheet code. Teachers have these codes on paper, so nothing here may change.

An order is packed into one number, whose digits have different bases. The tables are written out,
and not taken from the registries, so that a new kind, reading or language moves no digit.
"""

import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from hashlib import blake2b
from typing import NamedTuple

from explain.exercises.kind import Letters
from explain.language.norsk import Language
from explain.worksheet.order import Order, Pupil, Situation
from verify.errors import BadInput
from verify.games import house_rules

SEEDS = 1 << 25

KINDS = (
    "share", "how-many", "which-cards", "which-top", "chain", "ledger",
    "find-the-error", "winning-move", "factors", "bust-chance", "stay-or-go", "read-code",
)  # fmt: skip
_YEARS = range(3, 11)
_LEVELS = (None, 1, 2, 3)
_LANGUAGES: tuple[Language, ...] = ("nb", "nn")
_LETTERS: tuple[Letters, ...] = ("AJQK", "EKnDK")
# A digit for each question, the lowest first. The first reading is the standard one.
_READINGS = {
    ("delkonge", "joker"): ("fitting", "any"),
    ("delkonge", "after-king"): ("thirteen", "free-lead"),
    ("delkonge", "hold-back"): ("nothing", "ace-and-joker", "anything"),
    ("delkonge", "faces"): ("thrown", "playable"),
    ("delkonge", "equal"): ("allowed", "forbidden"),
    ("kongens-gull", "two-jokers"): ("both", "one"),
    ("kongens-gull", "leftover"): ("discarded", "carried"),
    ("kongens-gull", "after-guard"): ("shared", "kept"),
    ("kongens-gull", "leavers"): ("floor", "only-even"),
    ("kongens-gull", "remainder"): ("pooled", "left-behind"),
}
_READING_BASES = tuple(len(readings) for readings in _READINGS.values())
_FINGERPRINTS = 1 << 10
_SWAP_COUNTS = 64

Adopt = Callable[[Order], tuple[Situation, ...]]
"""Gives the teacher's own situations, checked under an order's year and house rules."""


class _Digits(NamedTuple):
    """The lowest digits. Above them come the fingerprint and the swaps, if any, and the seed."""

    year: int
    level: int
    kinds: int
    exercises: int
    variants: int
    language: int
    letters: int
    readings: int
    has_fingerprint: int
    has_swaps: int


_BASES = _Digits(
    year=8,
    level=4,
    kinds=1 << 12,
    exercises=256,
    variants=1024,
    language=2,
    letters=2,
    readings=48 * 32,
    has_fingerprint=2,
    has_swaps=2,
)


def pack(order: Order) -> int:
    """Raises `BadInput` for an order that these tables cannot describe."""
    for game, chosen in order.rules.choices().items():
        for question, reading in chosen.items():
            _place(reading, _READINGS.get((game, question), ()), f"{question}={reading}")
    for situation in order.situations:
        _place(situation.kind, KINDS)
    year = _place(order.year, _YEARS)
    kinds = [_place(kind, KINDS) for kind in order.kinds]
    if kinds != sorted(set(kinds)):
        raise _no_room(", ".join(order.kinds))
    if order.method or order.limits_numbers or order.diagnostic:
        raise _no_room("the method and the numbers")
    readings = [
        choices.index(order.rules.choices().get(game, {}).get(question, choices[0]))
        for (game, question), choices in _READINGS.items()
    ]
    fingerprint = _fingerprint(order)
    digits = _Digits(
        year=year,
        level=_place(order.level, _LEVELS),
        kinds=sum(1 << place for place in kinds),
        exercises=order.count,
        variants=order.variants,
        language=_place(order.language, _LANGUAGES),
        letters=_place(order.letters, _LETTERS),
        readings=_push(0, readings, _READING_BASES),
        has_fingerprint=fingerprint is not None,
        has_swaps=bool(order.swaps),
    )
    number = short_seed(order.seed)
    if order.swaps:
        number = _push(number, [swap - 1 for swap in order.swaps], [order.count] * len(order.swaps))
        number = _push(number, [len(order.swaps)], [_SWAP_COUNTS])
    if fingerprint is not None:
        number = _push(number, [fingerprint], [_FINGERPRINTS])
    return _push(number, digits, _BASES)


def unpack(number: int, pupils: tuple[Pupil, ...], adopt: Adopt) -> Order:
    """Raises `BadInput` unless the pupils and situations are those that the set was made with."""
    number, lowest = _pop(number, _BASES)
    digits = _Digits(*lowest)
    number, fingerprint = (
        divmod(number, _FINGERPRINTS) if digits.has_fingerprint else (number, None)
    )
    swaps: list[int] = []
    if digits.has_swaps and digits.exercises:
        number, count = divmod(number, _SWAP_COUNTS)
        number, swaps = _pop(number, [digits.exercises] * count)
    chosen: dict[str, dict[str, str]] = {}
    _, readings = _pop(digits.readings, _READING_BASES)
    for ((game, question), choices), place in zip(_READINGS.items(), readings, strict=True):
        chosen.setdefault(game, {})[question] = choices[place]
    year = _YEARS[digits.year]
    order = Order(
        version=1,
        year=year,
        kinds=tuple(kind for place, kind in enumerate(KINDS) if digits.kinds >> place & 1),
        level=_LEVELS[digits.level],
        count=1,  # The real count may be 0, which is valid only once the situations are in.
        variants=digits.variants,
        seed=number,
        language=_LANGUAGES[digits.language],
        letters=_LETTERS[digits.letters],
        rules=house_rules(chosen),
        pupils=pupils,
    )
    order = replace(order, situations=adopt(order))
    if _fingerprint(order) != fingerprint:
        raise BadInput.because(
            "code.other-list",
            "This code's set was made with other levels or languages in its class list, or other "
            "situations in its recipe. Give the same --pupils FILE and RECIPE.toml as before, "
            "with the pupils in the same order.",
        )
    return replace(order, count=digits.exercises, swaps=tuple(place + 1 for place in swaps))


def short_seed(seed: int) -> int:
    """Maps any seed to one that a code has room for."""
    return seed if 0 <= seed < SEEDS else digest(str(seed)) % SEEDS


def digest(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest())


def _fingerprint(order: Order) -> int | None:
    """A check on the pupils' levels and languages and the teacher's situations, if there are any.

    They decide exercises, but a code has no room for them, so they must be given again.
    """
    sheets = [(order.level_of(i), order.language_of(i)) for i in range(order.variants)]
    if not order.situations and set(sheets) == {(order.level, order.language)}:
        return None
    return digest(json.dumps([sheets, order.situations], sort_keys=True)) % _FINGERPRINTS


def _place(value: object, table: Sequence[object], name: str = "") -> int:
    if value not in table:
        raise _no_room(name or str(value))
    return table.index(value)


def _no_room(what: str) -> BadInput:
    return BadInput.because(
        "code.no-room",
        "A version 1 code cannot hold '{what}'. Keep a recipe to make this set again.",
        what=what,
    )


def _push(number: int, digits: Sequence[int], bases: Sequence[int]) -> int:
    """Puts digits below those of `number`. The first becomes the lowest."""
    for digit, base in zip(reversed(digits), reversed(bases), strict=True):
        if not 0 <= digit < base:
            raise _no_room(str(digit))
        number = number * base + digit
    return number


def _pop(number: int, bases: Sequence[int]) -> tuple[int, list[int]]:
    """Undoes `_push`."""
    digits = []
    for base in bases:
        number, digit = divmod(number, base)
        digits.append(digit)
    return number, digits
