"""The short code on every sheet, from which the same set can be made again.

A code is its version, one number in base 32, and two check characters. Each version's module says
what the number means. Names and the title are never part of it.
"""

from textwrap import wrap

from explain.worksheet import code_v1
from explain.worksheet.code_v1 import Adopt
from explain.worksheet.order import Order, Pupil
from verify.errors import BadInput

VERSION = 1
"""The version covers both the layout of the number and the exercises that an order gives."""

# Crockford's alphabet leaves out the letters that are read as digits.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOKALIKES = str.maketrans("OIL", "011", " -–")
_CHECK_LENGTH = 2
_LONGEST = 128


def encode(order: Order) -> str:
    """Raises `BadInput` if no code can hold the order, as with a kind registered from outside."""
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
    return code_v1.unpack(_number_in(code), pupils, adopt)


def _number_in(code: str) -> int:
    text = code.upper().translate(_LOOKALIKES)
    body, check = text[:-_CHECK_LENGTH], text[-_CHECK_LENGTH:]
    if not 1 < len(body) < _LONGEST or set(text) - set(_ALPHABET) or _check(body) != check:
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
