"""How a code is spelled, and how a mistyped one is known."""

from textwrap import wrap

from explain.worksheet.code.v1 import digest
from verify.errors import BadInput

ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
"""Crockford's, which leaves out the letters that are read as digits."""
LOOKALIKES = str.maketrans("OIL", "011")
CHECK_LENGTH = 2
LONGEST = 512


def spell(number: int) -> str:
    rest, digit = divmod(number, len(ALPHABET))
    return (spell(rest) if rest else "") + ALPHABET[digit]


def checked(body: str) -> str:
    """Codes of every version end alike, so that a later version is told from a typing error."""
    return body + spell(digest(body))[-CHECK_LENGTH:]


def is_code(text: str) -> bool:
    body = text[:-CHECK_LENGTH]
    return 1 < len(body) < LONGEST and set(text) <= set(ALPHABET) and checked(body) == text


def grouped(text: str) -> str:
    return "-".join(wrap(text, 4))


def no_room(what: str) -> BadInput:
    return BadInput.because(
        "code.no-room",
        "A code cannot hold '{what}'. Keep a recipe to make this set again.",
        what=what,
    )
