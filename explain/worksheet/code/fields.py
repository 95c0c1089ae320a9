"""Packs numbered fields of whole numbers into a code's characters, for version 2.

Only the fields that are used take room, and small numbers take the least. A part says where it
ends, so a sheet's part can follow the set's. Nothing here may change.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from explain.worksheet.code.characters import ALPHABET, checked

Fields = Mapping[int, Sequence[int]]

_BITS = 5
_LEAST_WIDTH = 2
_WIDE = 5
"""Numbers of more bits than this give their width as a number, and not as a row of zeros."""


def append(before: str, fields: Fields) -> str:
    """Adds a part and its checks. Field 0 has one value. Other fields may be empty."""
    used = sorted(tag for tag, values in fields.items() if tag and values)
    bits, previous = _bits(fields[0][0]) + _bits(len(used)), 0
    for tag in used:
        *others, last = fields[tag]
        # The lowest bit of the step says whether there is more than one value.
        bits += _bits(2 * (tag - previous - 1) + bool(others))
        bits += _bits(len(others) - 1) if others else ""
        bits += "".join(map(_bits, (*others, last)))
        previous = tag
    bits += "0" * (-len(bits) % _BITS)
    digits = [int(bits[at : at + _BITS], 2) for at in range(0, len(bits), _BITS)]
    # The sum shows every single wrong character, which a digest only nearly does.
    digits.append(sum(digits) % len(ALPHABET))
    return checked(before + "".join(ALPHABET[digit] for digit in digits))


def read(text: str, start: int) -> tuple[dict[int, tuple[int, ...]], int]:
    """The part that begins at `start`, and where it ends. Raises `ValueError` if it is damaged."""
    bits = (bit for letter in text[start:] for bit in f"{ALPHABET.index(letter):05b}")
    fields: dict[int, tuple[int, ...]] = {0: (_number(bits),)}
    tag = 0
    for _ in range(_number(bits)):
        step, has_several = divmod(_number(bits), 2)
        tag += step + 1
        fields[tag] = tuple(_number(bits) for _ in range(_number(bits) + 2 if has_several else 1))
    again = append(text[:start], fields)
    if not text.startswith(again):
        raise ValueError(text)
    return fields, len(again)


def _bits(number: int) -> str:
    """An exponential Golomb code of order 2 up to 59, and then Elias's delta code."""
    binary = f"{number + (1 << _LEAST_WIDTH):b}"
    width = len(binary) - 1
    if width <= _WIDE:
        return "0" * (width - _LEAST_WIDTH) + binary
    return "0" * (_WIDE - _LEAST_WIDTH + 1) + _bits(width - _WIDE - 1) + binary[1:]


def _number(bits: Iterator[str]) -> int:
    width = _LEAST_WIDTH
    while width <= _WIDE and _take(bits, 1) == "0":
        width += 1
    if width > _WIDE:
        width += _number(bits)
    return int("1" + _take(bits, width), 2) - (1 << _LEAST_WIDTH)


def _take(bits: Iterator[str], count: int) -> str:
    if len(taken := "".join(islice(bits, count))) < count:
        raise ValueError("The code ends too early.")
    return taken
