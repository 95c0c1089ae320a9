"""Numbers and arithmetic as Norwegian schools write them. Words are in `texts`."""

from fractions import Fraction
from math import floor

from explain.resources import Language as Language
from verify.errors import BadInput, quoted

LANGUAGES: tuple[Language, ...] = ("nb", "nn")

HARD_SPACE = "\N{NO-BREAK SPACE}"
MINUS = "\N{MINUS SIGN}"


def parse_language(name: str) -> Language:
    names: dict[str, Language] = {
        "nb": "nb",
        "bm": "nb",
        "bokmål": "nb",
        "nn": "nn",
        "nynorsk": "nn",
    }
    if (language := names.get(name.strip().casefold())) is None:
        raise BadInput(f"Unknown language {quoted(name)}. Write nb for bokmål or nn for nynorsk.")
    return language


def number(value: int | float | Fraction, decimals: int = 0) -> str:
    """`10 000` and `2,5`. Halves round away from zero, which Python's `round` does not."""
    if type(value) is int and not decimals:
        return f"{value:,}".replace(",", HARD_SPACE).replace("-", MINUS)
    # A float goes by the digits that it prints as, so that 2.675 is a half.
    exact = Fraction(str(value)) if isinstance(value, float) else Fraction(value)
    scaled = floor(abs(exact) * 10**decimals + Fraction(1, 2))
    whole, part = divmod(scaled, 10**decimals)
    digits = f"{whole:,}".replace(",", HARD_SPACE) + (f",{part:0{decimals}}" if decimals else "")
    return MINUS + digits if exact < 0 and scaled else digits


def decimal(value: int | Fraction) -> str:
    """`3,25`, with all its decimals and no more. Raises `ValueError` if they never end."""
    for decimals in range(value.denominator.bit_length()):
        if 10**decimals % value.denominator == 0:
            return number(value, decimals)
    raise ValueError(f"{value} has no last decimal.")


def percent(share: float | Fraction, decimals: int = 0) -> str:
    return f"{number(Fraction(str(share)) * 100, decimals)}{HARD_SPACE}%"


def division(dividend: int, divisor: int) -> str:
    """`47 : 6 = 7 rest 5`, or `8 : 4 = 2`."""
    each, rest = divmod(dividend, divisor)
    equation = f"{number(dividend)} : {number(divisor)} = {number(each)}"
    return f"{equation} rest {number(rest)}" if rest else equation


def division_check(dividend: int, divisor: int) -> str:
    """`6 · 7 + 5 = 47`."""
    each, rest = divmod(dividend, divisor)
    added = f" + {number(rest)}" if rest else ""
    return f"{number(divisor)} · {number(each)}{added} = {number(dividend)}"


def addition(*terms: int) -> str:
    return f"{' + '.join(map(number, terms))} = {number(sum(terms))}"


def genitive(name: str) -> str:
    """«Idas», but «Jonas’»."""
    return f"{name}’" if name.casefold().endswith(("s", "x", "z")) else f"{name}s"
