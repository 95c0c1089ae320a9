"""The short code on every sheet, from which the same set can be made again.

A code is its version, one number in base 32, and two check characters. The number holds the
fields of `_Fields` as digits of different bases. Names and the title are never part of it.
"""

import json
from collections.abc import Callable
from dataclasses import replace
from hashlib import blake2b
from textwrap import wrap
from typing import NamedTuple, get_args

from explain.exercises.kind import YEARS, Letters
from explain.kinds import KINDS
from explain.language.norsk import LANGUAGES
from explain.worksheet.order import Order, Pupil, Situation
from verify.delkonge import rules as delkonge_rules
from verify.errors import BadInput, quoted
from verify.kongens_gull import rules as gull_rules
from verify.readings import HouseRules

VERSION = 1
"""Of the code's layout and of the generators, which decide together what a code means."""
SEEDS = 1 << 25

# Crockford's alphabet leaves out the letters that are read as digits.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOKALIKES = str.maketrans("OIL", "011", " -–")
_CHECK_LENGTH = 2
_FINGERPRINTS = 1 << 10
_SWAP_COUNTS = 64
_LONGEST = 128
_DELKONGE = tuple(delkonge_rules.Readings.every())
_GULL = tuple(gull_rules.Readings.every())
_LETTERS: tuple[Letters, ...] = get_args(Letters)


class _Fields(NamedTuple):
    year: int
    level: int
    kinds: int
    exercises: int
    variants: int
    language: int
    letters: int
    delkonge: int
    gull: int
    has_extras: int
    has_swaps: int


_BASES = _Fields(8, 4, 1 << 12, 256, 1024, 2, 2, 48, 32, 2, 2)


def short_seed(seed: int) -> int:
    """Any seed, as one that a code has room for."""
    return seed if 0 <= seed < SEEDS else _digest(str(seed)) % SEEDS


def encode(order: Order) -> str:
    extras = _fingerprint(order)
    fields = _Fields(
        order.year - YEARS[0],
        order.level or 0,
        sum(1 << place for place, kind in enumerate(KINDS) if kind in order.kinds),
        order.count,
        order.variants,
        LANGUAGES.index(order.language),
        _LETTERS.index(order.letters),
        _DELKONGE.index(order.rules[delkonge_rules.Readings]),
        _GULL.index(order.rules[gull_rules.Readings]),
        extras is not None,
        bool(order.swaps),
    )
    number = short_seed(order.seed)
    if order.swaps:
        for swapped in reversed(order.swaps):
            number = number * order.count + swapped - 1
        number = number * _SWAP_COUNTS + len(order.swaps)
    if extras is not None:
        number = number * _FINGERPRINTS + extras
    for digit, base in zip(reversed(fields), reversed(_BASES), strict=True):
        number = number * base + digit
    body = _ALPHABET[VERSION] + _spell(number)
    return "-".join(wrap(body + _check(body), 4))


def decode(
    code: str,
    pupils: tuple[Pupil, ...] = (),
    adopt: Callable[[Order], tuple[Situation, ...]] = lambda order: (),
) -> Order:
    """The order behind a code. A class list and the teacher's own situations are given again."""
    number = _read(code)
    digits = []
    for base in _BASES:
        number, digit = divmod(number, base)
        digits.append(digit)
    fields = _Fields(*digits)
    seed, extras = divmod(number, _FINGERPRINTS) if fields.has_extras else (number, None)
    swaps = []
    if fields.has_swaps and fields.exercises:
        seed, count = divmod(seed, _SWAP_COUNTS)
        for _ in range(count):
            seed, place = divmod(seed, fields.exercises)
            swaps.append(place + 1)
    order = Order(
        year=YEARS[fields.year],
        kinds=tuple(kind for place, kind in enumerate(KINDS) if fields.kinds >> place & 1),
        level=fields.level or None,
        count=1,
        variants=fields.variants,
        seed=seed,
        language=LANGUAGES[fields.language],
        letters=_LETTERS[fields.letters],
        rules=HouseRules.of(_DELKONGE[fields.delkonge], _GULL[fields.gull]),
        pupils=pupils,
    )
    order = replace(order, situations=adopt(order))
    if _fingerprint(order) != extras:
        raise BadInput(
            "This code's set was made with other levels or languages in its class list, or other "
            "situations in its recipe. Give the same --pupils FILE and RECIPE.toml as before."
        )
    return replace(order, count=fields.exercises, swaps=tuple(swaps))


def _read(code: str) -> int:
    text = code.upper().translate(_LOOKALIKES)
    body, check = text[:-_CHECK_LENGTH], text[-_CHECK_LENGTH:]
    if not 1 < len(body) < _LONGEST or set(text) - set(_ALPHABET) or _check(body) != check:
        raise BadInput(
            f"{quoted(code)} is not a sheet's code: a character is wrong or missing. "
            "Copy it again from the foot of the sheet."
        )
    if _ALPHABET.index(body[0]) != VERSION:
        raise BadInput(f"The code {code} was made by a later release. Upgrade Regelvakt.")
    number = 0
    for character in body[1:]:
        number = number * len(_ALPHABET) + _ALPHABET.index(character)
    return number


def _fingerprint(order: Order) -> int | None:
    """Of what bears on the exercises but has no room in a code, if there is any such thing."""
    sheets = [(order.level_of(i), order.language_of(i)) for i in range(order.variants)]
    if not order.situations and set(sheets) == {(order.level, order.language)}:
        return None
    return _digest(json.dumps([sheets, order.situations], sort_keys=True)) % _FINGERPRINTS


def _check(body: str) -> str:
    return _spell(_digest(body))[-_CHECK_LENGTH:]


def _digest(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest())


def _spell(number: int) -> str:
    rest, digit = divmod(number, len(_ALPHABET))
    return (_spell(rest) if rest else "") + _ALPHABET[digit]
