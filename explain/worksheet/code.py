"""The short code on every sheet, from which the same set can be made again.

A code is its version, one number in base 32, and two check characters. Each version's module says
what the number means. Names and the title are never part of it.
"""

import re
from contextlib import suppress
from dataclasses import replace
from textwrap import wrap
from typing import NamedTuple

from explain.worksheet import code_v1
from explain.worksheet.class_list import ClassList, reading_v1
from explain.worksheet.code_v1 import Adopt
from explain.worksheet.order import Note, Order, Pupil
from verify.errors import BadInput

VERSION = 1
"""The version covers both the layout of the number and the exercises that an order gives."""

# Crockford's alphabet leaves out the letters that are read as digits.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOKALIKES = str.maketrans("OIL", "011")
_CHECK_LENGTH = 2
_LONGEST = 128
# The foot of a sheet reads «Regelvakt · kode 1R00-011G-0026-J · ark 3».
_BEFORE_CODE = re.compile(r"^(REGELVAKT)?(KODEN?|CODE)?")
_AFTER_CODE = re.compile(r"ARK(\d{1,4})$")


class Rebuilt(NamedTuple):
    order: Order
    sheet: int | None
    """The sheet's number, if it was typed after the code."""
    notes: tuple[Note, ...]


def encode(order: Order) -> str:
    """Raises `BadInput` if no code can hold the order, as with a kind registered from outside."""
    if order.version != VERSION:
        raise BadInput("No code can hold this order.")
    body = _ALPHABET[VERSION] + _spell(code_v1.pack(order))
    return "-".join(wrap(body + _check(body), 4))


def printed(order: Order) -> str:
    """The code to print on the sheets, which is empty if the order has none."""
    try:
        return encode(order)
    except BadInput:
        return ""


def decode(code: str, pupils: tuple[Pupil, ...] = (), adopt: Adopt = lambda order: ()) -> Order:
    """The order behind a code. A class list and the teacher's own situations are given again."""
    return code_v1.unpack(_read(code)[0], pupils, adopt)


def rebuild(
    code: str,
    class_list: ClassList | None = None,
    adopt: Adopt = lambda order: (),
    saved: tuple[Pupil, ...] = (),
) -> Rebuilt:
    """Like `decode`, for a teacher who has typed the code and given the class list again.

    The list may be in doubt, or may be read in another way than when the code was printed. The
    sheets then have no names, and a note says so. Without a list, a recipe's `saved` sheets do.
    """
    number, sheet = _read(code)
    if class_list is None:
        with suppress(BadInput):
            return Rebuilt(code_v1.unpack(number, saved, adopt), sheet, ())
        return Rebuilt(code_v1.unpack(number, (), adopt), sheet, ())
    if class_list.pupils:
        with suppress(BadInput):
            order = code_v1.unpack(number, class_list.pupils, adopt)
            note = Note.because(
                "note.order-matters",
                "The key has sheet numbers, and no names. A code does not hold who got which "
                "sheet, so the names on the sheets are right only if the list is in the same order "
                "as before. Mark by the number at the foot of each pupil's sheet.",
            )
            return Rebuilt(replace(order, key_by_number=True), sheet, (note,))
    try:
        order = code_v1.unpack(number, reading_v1.nameless_pupils(class_list.source), adopt)
    except BadInput:
        # A set whose pupils all had the same level and language needs no list.
        order = code_v1.unpack(number, (), adopt)
    note = Note.because(
        "note.list-differs",
        "The class list does not read as it did when this code was made. The exercises and the key "
        "are the same, but have no names. Mark by the number at the foot of each pupil's sheet.",
    )
    return Rebuilt(replace(order, key_by_number=True), sheet, (note,))


def _read(typed: str) -> tuple[int, int | None]:
    """Gives the code's number, and the sheet's if that follows. Spaces and signs do not count."""
    text = _BEFORE_CODE.sub("", re.sub(r"[\W_]+", "", typed.upper()))
    # A code may itself end in ARK and a digit, so the check characters decide.
    if (after := _AFTER_CODE.search(text)) and _is_code(text[: after.start()]):
        return _number_in(text[: after.start()], typed), int(after[1])
    return _number_in(text, typed), None


def _is_code(text: str) -> bool:
    text = text.translate(_LOOKALIKES)
    body, check = text[:-_CHECK_LENGTH], text[-_CHECK_LENGTH:]
    return 1 < len(body) < _LONGEST and set(text) <= set(_ALPHABET) and _check(body) == check


def _number_in(text: str, code: str) -> int:
    body = text.translate(_LOOKALIKES)[:-_CHECK_LENGTH]
    if not _is_code(text):
        raise BadInput.because(
            "code.mistyped",
            "{code!r} is not a sheet's code: a character is wrong or missing. "
            "Copy it again from the foot of the sheet.",
            code=code[:_LONGEST],
        )
    if _ALPHABET.index(body[0]) != VERSION:
        raise BadInput.because(
            "code.later",
            "The code {code} was made by a later release. Upgrade Regelvakt.",
            code=code,
        )
    number = 0
    for character in body[1:]:
        number = number * len(_ALPHABET) + _ALPHABET.index(character)
    return number


def _check(body: str) -> str:
    return _spell(code_v1.digest(body))[-_CHECK_LENGTH:]


def _spell(number: int) -> str:
    rest, digit = divmod(number, len(_ALPHABET))
    return (_spell(rest) if rest else "") + _ALPHABET[digit]
