"""Gives a set and each of its sheets a code."""

from contextlib import suppress

from explain.worksheet.code import v1, v2
from explain.worksheet.code.characters import ALPHABET, checked, grouped, spell
from explain.worksheet.order import Order, Skips
from verify.errors import BadInput


def encode(order: Order) -> str:
    """Raises `BadInput` if no code of the order's version can hold it."""
    if order.alone:
        return order.alone.code
    if order.version == 1:
        return grouped(checked(ALPHABET[1] + spell(v1.pack(order))))
    return v2.of_set(order)


def printed(order: Order) -> str:
    """The set's code, which is empty if the order has none."""
    with suppress(BadInput):
        return encode(order)
    return ""


def of_sheet(order: Order, index: int, skips: Skips, *, in_series: bool = False) -> str:
    """The code that gives one sheet with no class list. It is empty if there is none."""
    is_whole_set = order.variants == 1 and not (order.situations or v2.check_on_pupils(order))
    if order.alone or (is_whole_set and not in_series):
        return printed(order)
    with suppress(BadInput):
        return v2.of_sheet(order, index, skips, in_series=in_series)
    return ""
