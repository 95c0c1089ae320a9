"""Reads a code as a teacher types it, and finds the order behind it."""

import re
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from explain.worksheet.class_list import ClassList, reading_v1
from explain.worksheet.code import ids, v1, v2
from explain.worksheet.code.characters import ALPHABET, CHECK_LENGTH, LOOKALIKES, is_code
from explain.worksheet.code.v1 import Adopt
from explain.worksheet.order import Note, Order, Pupil
from verify.errors import BadInput, shortened

# The foot of a sheet reads «Regelvakt · kode 1R00-011G-0026-J · ark 3».
_BEFORE_CODE = re.compile(r"^(REGELVAKT)?(ARKKODEN?|KODEN?|CODE)?")
_AFTER_CODE = re.compile(r"ARK(\d{1,4})$")
_OWN_CODE = "ARKKODE"
"""At the foot of a version 1 sheet, this and the sheet's own code come last."""


class Rebuilt(NamedTuple):
    order: Order
    sheet: int | None
    """Which of the order's sheets was asked for, counted from 1, if any was."""
    notes: tuple[Note, ...]


def version_of(code: str) -> int:
    return ALPHABET.index(_read(code)[0][0])


def decode(code: str, pupils: tuple[Pupil, ...] = (), adopt: Adopt = lambda order: ()) -> Order:
    """The order behind a code. A class list and the teacher's own situations are given again."""
    text, _ = _read(code)
    if text[0] != v2.MARK:
        return v1.unpack(_number_in(text), pupils, adopt)
    held = _unpack(text)
    return _sheet_alone(held, adopt).order if held.sheet else _whole_set(held, pupils, adopt)


def rebuild(
    code: str,
    class_list: ClassList | None = None,
    adopt: Adopt = lambda order: (),
    saved: tuple[Pupil, ...] = (),
    *,
    whole: bool = False,
) -> Rebuilt:
    """Like `decode`, for a teacher who has typed the code and may have given the class list again.

    Without a list, a recipe's `saved` sheets do. A sheet's code gives that sheet alone, unless a
    list is given or `whole` is set, and all that the set needs is at hand.
    """
    text, sheet = _read(code)
    if text[0] != v2.MARK:
        return _rebuild_v1(_number_in(text), sheet, class_list, adopt, saved)
    held = _unpack(text)
    if held.sheet and held.sheet.alone:
        if sheet not in (None, held.sheet.alone.number):
            raise _mistyped(code)
        if whole or class_list:
            with suppress(BadInput):
                return _rebuild_set(held, held.sheet.alone.number, class_list, adopt, saved)
        return _sheet_alone(held, adopt)
    return _rebuild_set(held, sheet, class_list, adopt, saved)


def as_sheet(order: Order, code: str) -> Order:
    """The order for the sheet that has this code, as long as `order` makes the same choices."""
    with suppress(BadInput):
        sheet = decode(code, adopt=lambda _: order.situations)
        if sheet.alone and v2.of_set(sheet) == v2.of_set(order):
            return replace(order, alone=sheet.alone)
    return order


def _rebuild_set(
    held: v2.Unpacked,
    sheet: int | None,
    class_list: ClassList | None,
    adopt: Adopt,
    saved: tuple[Pupil, ...],
) -> Rebuilt:
    if class_list and class_list.pupils:
        with suppress(BadInput):
            return _by_number(_whole_set(held, class_list.pupils, adopt), sheet, is_named=True)
    try:
        order = _whole_set(held, saved, adopt)
    except BadInput:
        order = _whole_set(held, (), adopt)
    return _by_number(order, sheet, is_named=False) if class_list else Rebuilt(order, sheet, ())


def _whole_set(held: v2.Unpacked, pupils: tuple[Pupil, ...], adopt: Adopt) -> Order:
    if held.in_series:
        raise BadInput.because(
            "code.series",
            "That is only the first part of a sheet's code. Copy all of it from the foot.",
        )
    order = replace(held.order, pupils=pupils, situations=adopt(held.order))
    checks = v2.check_on_pupils(order), v2.check_on_situations(order.situations)
    if checks != (held.pupils, held.situations):
        raise BadInput.because(
            "code.other-list",
            "This code's set was made with another class list, or other situations in its recipe. "
            "Give the same --pupils FILE and RECIPE.toml as before, with the pupils in the same "
            "order. The longer code at the foot of a pupil's sheet needs neither.",
        )
    return replace(order, count=held.exercises)


def _sheet_alone(held: v2.Unpacked, adopt: Adopt) -> Rebuilt:
    assert held.sheet and held.sheet.alone
    order, notes = held.sheet, []
    if held.order.variants > 1 and not held.in_series:
        alone = Note.because(
            "note.one-sheet",
            "This is sheet {number} alone. All {sheets} sheets have the code {code}.",
            number=held.sheet.alone.number,
            sheets=held.order.variants,
            code=held.of_set,
        )
        notes.append(alone)
    situations = adopt(held.order) if held.situations else ()
    if v2.check_on_situations(situations) == held.situations:
        return Rebuilt(replace(order, situations=situations, count=held.exercises), 1, tuple(notes))
    if not held.exercises:
        raise BadInput.because(
            "code.only-own",
            "This sheet has only your own situations, and no code holds those. "
            "Give the RECIPE.toml that has them.",
        )
    rest = Note.because(
        "note.without-own",
        "The sheet ended with your own situations, which no code holds. This is the rest: "
        "exercises 1 to {count}. For all of it, also give the RECIPE.toml that it was made from.",
        count=held.exercises,
    )
    return Rebuilt(order, 1, (*notes, rest))


def _rebuild_v1(
    number: int,
    sheet: int | None,
    class_list: ClassList | None,
    adopt: Adopt,
    saved: tuple[Pupil, ...],
) -> Rebuilt:
    """The list may be in doubt, or may be read in another way than when the code was printed."""
    if class_list is None:
        with suppress(BadInput):
            return Rebuilt(v1.unpack(number, saved, adopt), sheet, ())
        return Rebuilt(v1.unpack(number, (), adopt), sheet, ())
    if class_list.pupils:
        with suppress(BadInput):
            return _by_number(v1.unpack(number, class_list.pupils, adopt), sheet, is_named=True)
    try:
        order = v1.unpack(number, reading_v1.nameless_pupils(class_list.source), adopt)
    except BadInput:
        # A set whose pupils all had the same level and language needs no list.
        order = v1.unpack(number, (), adopt)
    return _by_number(order, sheet, is_named=False)


def _by_number(order: Order, sheet: int | None, *, is_named: bool) -> Rebuilt:
    if is_named:
        note = Note.because(
            "note.order-matters",
            "The key has sheet numbers, and no names. A code does not hold who got which "
            "sheet, so the names on the sheets are right only if the list is in the same order "
            "as before. Mark by the number at the foot of each pupil's sheet.",
        )
    else:
        note = Note.because(
            "note.list-differs",
            "The class list does not read as it did when this code was made. The exercises and the "
            "key are the same, but have no names. Mark by the number at the foot of each pupil's "
            "sheet.",
        )
    return Rebuilt(replace(order, key_by_number=True), sheet, (note,))


def _read(typed: str) -> tuple[str, int | None]:
    """Gives the code, and the sheet's number if that follows. Spaces and signs do not count."""
    bare = _BEFORE_CODE.sub("", re.sub(r"[\W_]+", "", typed.upper())).partition(_OWN_CODE)[0]
    text, sheet = bare.translate(LOOKALIKES), None
    # A code may itself end in ARK and a digit, so the check characters decide.
    if (after := _AFTER_CODE.search(bare)) and _is_sound(text[: after.start()]):
        text, sheet = text[: after.start()], int(after[1])
    if not _is_sound(text):
        raise _mistyped(typed)
    if text[0] not in (ALPHABET[1], v2.MARK):
        raise ids.from_later_release()
    return text, sheet


def _is_sound(text: str) -> bool:
    return is_code(text) and (text[0] != v2.MARK or v2.is_whole(text))


def _unpack(text: str) -> v2.Unpacked:
    try:
        return v2.unpack(text)
    except ValueError as error:
        raise error if isinstance(error, BadInput) else _mistyped(text) from None


def _number_in(text: str) -> int:
    number = 0
    for character in text[1:-CHECK_LENGTH]:
        number = number * len(ALPHABET) + ALPHABET.index(character)
    return number


def _mistyped(code: str) -> BadInput:
    return BadInput.because(
        "code.mistyped",
        "{code!r} is not a sheet's code: a character is wrong or missing. "
        "Copy it again from the foot of the sheet.",
        code=shortened(code, 128),
    )
