"""A division to work out, and a check of arithmetic exactly as it is printed."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Literal

from explain.document.blocks import Rich
from explain.language.norsk import MINUS
from verify.errors import Disagreement

Meaning = Literal["sharing", "grouping"]


@dataclass(frozen=True)
class Division:
    dividend: int
    divisor: int
    meaning: Meaning = "sharing"
    """Sharing asks how many each gets, and grouping asks how many groups there are."""
    is_gold: bool = True
    """Pictures show coins and thieves, or else plain counters and children."""

    @property
    def quotient(self) -> int:
        return self.dividend // self.divisor

    @property
    def remainder(self) -> int:
        return self.dividend % self.divisor


def require_true(text: Rich) -> None:
    """Reads each equation in `text` back from its characters, and raises if one is false.

    The code that wrote the equation has no part in this, so it also catches a slip in a template.
    """
    for span in text:
        if span.style == "math" and "=" in span.text and not is_true(span.text):
            raise Disagreement(f"The equation {span.text} is false.")


@lru_cache(maxsize=1 << 12)
def is_true(equation: str) -> bool:
    """Takes `47 : 6 = 7 rest 5`, and sums such as `6 · 7 + 5 = 47` or `1 − 3/4 = 0,25`."""
    bare = re.sub(r"\s", "", equation)
    if with_remainder := re.fullmatch(r"(\d+):(\d+)=(\d+)rest(\d+)", bare):
        dividend, divisor, quotient, remainder = map(int, with_remainder.groups())
        return divisor * quotient + remainder == dividend and remainder < divisor
    return len({_value(side) for side in bare.split("=")}) == 1


def _value(expression: str) -> int | Fraction:
    """Whole numbers stay `int` for as long as they can, which is much faster."""
    total: int | Fraction = 0
    for sign, term in re.findall(f"([+{MINUS}]?)([^+{MINUS}]+)", expression):
        product: int | Fraction = -1 if sign == MINUS else 1
        for operator, digits in re.findall("([·:/]?)([^·:/]+)", term):
            factor = int(digits) if digits.isdigit() else Fraction(digits.replace(",", "."))
            product = Fraction(product, factor) if operator in (":", "/") else product * factor
        total += product
    return total
