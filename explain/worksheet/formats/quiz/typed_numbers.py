"""The ways to type a number, for platforms whose number types know no decimal comma."""

from collections.abc import Iterator
from fractions import Fraction
from math import floor

from explain.language.norsk import HARD_SPACE, MINUS, number
from explain.worksheet.formats.quiz.questions import MOST_DECIMALS, decimal


def spellings(value: Fraction, margin: Fraction) -> list[str]:
    """The usual ones, for a platform that only compares text. The best comes first."""
    exact = [value] if Fraction(decimal(value)) == value else []
    rounded = [Fraction(decimal(value, places)) for places in (2, 1, 0, 3, 4, MOST_DECIMALS)]
    near = [one for one in (*exact, *rounded) if abs(one - value) <= margin]
    written = [decimal(one).replace(".", ",") for one in near]
    # With zeros at the end, with spaces between the thousands, and with a true minus sign.
    written += [
        form
        for one in near
        for places in range(4)
        if (one * 10**places).denominator == 1 and (padded := number(one, places))
        for form in (
            padded.replace(HARD_SPACE, "").replace(MINUS, "-"),
            padded.replace(HARD_SPACE, " "),
        )
    ]
    return list(dict.fromkeys(form for one in written for form in (one, one.replace(",", "."))))


def pattern(value: Fraction, margin: Fraction) -> str:
    """An XML Schema expression for every number within the margin, with a comma or a point."""
    low, high = value - margin, value + margin
    forms = [
        *_unsigned(low, high),
        *(rf"[\-{MINUS}] ?{form}" for form in _unsigned(-high, -low) if low < 0),
    ]
    return rf"\s*({'|'.join(forms)})\s*"


def _unsigned(low: Fraction, high: Fraction) -> Iterator[str]:
    for whole in range(max(floor(low), 0), floor(high) + 1):
        grouped = f"{whole:,}".replace(",", f"[ {HARD_SPACE}]?")
        decimals = _decimals(low - whole, high - whole, MOST_DECIMALS)
        yield f"0*{grouped}([.,]{decimals}){'?' if low <= whole else ''}"


def _decimals(low: Fraction, high: Fraction, places: int) -> str:
    """The digits that give a number from `low` to `high` when they follow «0,»."""
    if high == 0:
        return "0*"
    if places == 0 or (low <= 0 and high >= 1):
        return "[0-9]*"
    branches = (
        f"{digit}{_decimals(low * 10 - digit, high * 10 - digit, places - 1)}"
        for digit in range(10)
        if digit <= high * 10 and digit + 1 > low * 10
    )
    return f"({'|'.join(branches)}){'?' if low <= 0 else ''}"
