"""Works out and checks what a plan's text has in braces, such as `{47 : 6 = ?}`.

Each result is found by one route and confirmed by another. An equation outside braces is refused,
so that no plan prints one that was only typed.
"""

import math
import re
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from itertools import product

from explain.division import misconceptions
from explain.division.kinds.factor_tree import prime_factors
from explain.division.sums import Division, is_true, require_true
from explain.division.teaching import confirm_by_multiplying
from explain.document.blocks import Rich, Span, Style, rich
from explain.language import norsk
from explain.language.norsk import MINUS, Language
from explain.language.texts import Grammar, Texts
from verify.errors import BadInput, Disagreement, one_of, shortened

_WHOLE = r"(?:\d{1,3}(?: \d{3}){1,2}|\d{1,7})"
_NUMBER = rf"{_WHOLE}(?:,\d{{1,4}}|/\d{{1,7}})?"
_SIDE = re.compile(rf"{_NUMBER}(?: [+{MINUS}·:] {_NUMBER}){{0,20}}", re.ASCII)
_DIVISION = re.compile(rf"({_WHOLE}) : ({_WHOLE})", re.ASCII)
_WITH_REMAINDER = re.compile(rf"{_WHOLE} : {_WHOLE} = {_WHOLE} rest {_WHOLE}", re.ASCII)
_BRACES = re.compile(r"\{([^{}]*)\}")
_TYPED_EQUATION = re.compile(r"[\d…]\s*=\s*[\d…]")
"""The dots stand for a pair of braces."""
_LARGEST_FACTORED = 10_000
_GAP = "__"


class Filler:
    """Turns a text from a unit's file into what is printed. `facts` come from a game's rules."""

    def __init__(self, language: Language, facts: Mapping[str, object]) -> None:
        self._language, self._facts = language, facts

    def fill(self, text: str) -> Rich:
        return tuple(span for span in self._spans(text) if span.text)

    def _spans(self, text: str) -> Iterator[Span]:
        pieces, is_bold = _BRACES.split(text), False
        for words in pieces[::2]:
            if "{" in words or "}" in words:
                raise _unreadable(words)
        if _TYPED_EQUATION.search(outside := " … ".join(pieces[::2]).replace("**", "")):
            raise BadInput.because(
                "unit.typed",
                "{text!r} has an equation that is only typed. Put it in braces, as in "
                "{{47 : 6 = ?}}, and it is worked out and checked.",
                text=shortened(outside),
            )
        for place, piece in enumerate(pieces):
            if place % 2:
                yield from self._worked(piece.strip())
                continue
            for turn, words in enumerate(piece.split("**")):
                is_bold ^= turn > 0
                style: Style = "strong" if is_bold else "plain"
                yield Span(words, style)

    def _worked(self, written: str) -> Rich:
        if not written[:1].isalpha():
            return rich(arithmetic(written), "math")
        word, _, rest = written.partition(" ")
        name = one_of("word in braces", word, (*_OF_DIVISION, *_OF_NUMBERS, "mistake", "fact"))
        if name == "mistake":
            return self._mistake(*rest.strip().partition(" ")[::2])
        if name == "fact":
            if not self._facts:
                raise _unreadable(written)
            return rich(self._said(self._facts[one_of("fact", rest, self._facts)]), "strong")
        if name in _OF_DIVISION:
            found = _OF_DIVISION[name](division_in(rest))
        else:
            amount, find = _OF_NUMBERS[name]
            found = find(*numbers_in(rest, amount))
        shown = rich(self._said(found), "math" if isinstance(found, str) else "strong")
        require_true(shown)
        return shown

    def _said(self, value: object) -> str:
        if isinstance(value, list | tuple):
            return Grammar(self._language).listing(map(self._said, value)) if value else "–"
        return norsk.number(value) if isinstance(value, int) else str(value)

    def _mistake(self, name: str, written: str) -> Rich:
        """Runs the misconception, so the wrong answer is the one that such a pupil gives."""
        runnable = {one.id: one.run for one in misconceptions.MISCONCEPTIONS}
        name, division = one_of("misconception", name, runnable), division_in(written)
        if (reply := runnable[name](division)) == misconceptions.right_reply(division):
            raise BadInput.because(
                "unit.no-mistake",
                "A pupil with '{name}' gets {text} right. Choose other numbers.",
                name=name,
                text=written,
            )
        return Texts(self._language, "unit.plan").rich(
            "mistake",
            title=misconceptions.title(name, self._language),
            wrong=str(reply),
            right=arithmetic(f"{written} = ?"),
        )


def arithmetic(written: str) -> str:
    """`47 : 6` stays a question. `= ?` is answered, `= ?,?` as a decimal, `= ?/?` as a fraction."""
    text = _tidy(written)
    *sides, last = text.split(" = ")
    if sides and last in ("?", "?,?", "?/?"):
        text = " = ".join((*sides, _answer(sides[-1], last, alone=len(sides) == 1)))
        text = text.replace(norsk.HARD_SPACE, " ")
    if not _WITH_REMAINDER.fullmatch(text):
        for side in text.split(" = "):
            _value(side.replace(_GAP, "1"))
    if sides and _GAP not in text and not is_true(text):
        raise BadInput.because(
            "unit.false",
            "{text} is not true. Write ? after the last equals sign, and it is worked out.",
            text=shortened(text),
        )
    return text


def division_in(written: str) -> Division:
    found = _DIVISION.fullmatch(_tidy(written))
    if not found or not _number(found[2]):
        raise _unreadable(written)
    division = Division(int(_number(found[1])), int(_number(found[2])))
    confirm_by_multiplying(division, division.quotient, division.remainder)
    return division


def decimal_division_in(written: str) -> tuple[Fraction, int]:
    """A dividend that may have decimals, and a whole divisor. The quotient's decimals end."""
    arithmetic(f"{written} = ?,?")
    if not (found := re.fullmatch(rf"({_WHOLE}(?:,\d+)?) : ({_WHOLE})", _tidy(written))):
        raise _unreadable(written)
    return _number(found[1]), int(_number(found[2]))


def numbers_in(written: str, amount: int) -> list[int]:
    words = written.split()
    if len(words) != amount or not all(re.fullmatch("[0-9]{1,5}", word) for word in words):
        raise _unreadable(written)
    if not all(2 <= int(word) <= _LARGEST_FACTORED for word in words):
        raise BadInput.because(
            "unit.factored",
            "Factors are found of numbers from 2 to {most}, not of {text}.",
            most=_LARGEST_FACTORED,
            text=written,
        )
    return [int(word) for word in words]


def _tidy(written: str) -> str:
    """With the signs that Norwegian schools use, whichever the keyboard gave."""
    signs = written.translate(str.maketrans("*×-–", f"··{MINUS}{MINUS}"))
    return " ".join(re.sub(f"([+{MINUS}·:=])", r" \1 ", signs).split())


def _answer(side: str, form: str, *, alone: bool) -> str:
    value = _value(side)
    if form == "?" and alone and _DIVISION.fullmatch(side):
        return str(misconceptions.right_reply(division_in(side)))
    if value < 0:
        raise _unreadable(side)
    if form == "?/?" or (form == "?" and "/" in side):
        return str(value)
    try:
        return norsk.decimal(value)
    except ValueError:
        raise BadInput.because(
            "unit.endless",
            "The decimals of {text} never end. Choose other numbers, or write = ?/? after it.",
            text=shortened(side),
        ) from None


def _value(side: str) -> Fraction:
    """Dividing by a fraction is left out, since it cannot be written on one line unmistakably."""
    if not _SIDE.fullmatch(side) or re.search(r": [\d ]+/", side):
        raise _unreadable(side)
    terms: list[Fraction] = []
    pieces = re.split(f" ([+{MINUS}·:]) ", side)
    try:
        for sign, number in zip(("+", *pieces[1::2]), map(_number, pieces[::2]), strict=True):
            if sign in "·:":
                terms[-1] *= number if sign == "·" else 1 / number
            else:
                terms.append(number if sign == "+" else -number)
    except ZeroDivisionError:
        raise _unreadable(side) from None
    return sum(terms, Fraction())


def _number(written: str) -> Fraction:
    return Fraction(written.replace(" ", "").replace(",", "."))


def _unreadable(written: str) -> BadInput:
    return BadInput.because(
        "unit.unreadable",
        "Cannot work out {text!r}. Write it as in {{47 : 6 = ?}}, {{3 : 4 = ?,?}} or "
        "{{gcf 24 36}}, with both braces.",
        text=shortened(written.strip()),
    )


def _agreed(one: object, other: object) -> object:
    if one != other:
        raise Disagreement(f"In a lesson plan, one route gives {one}, and another {other}.")
    return one


def _rounded_up(division: Division) -> object:
    enough = division.quotient + bool(division.remainder)
    return _agreed(enough, math.ceil(Fraction(division.dividend, division.divisor)))


def _by_trial(whole: int) -> list[int]:
    return [factor for factor in range(1, whole + 1) if whole % factor == 0]


def _factors(whole: int) -> object:
    choices = product(*((1, prime) for prime in prime_factors(whole)))
    return _agreed(_by_trial(whole), sorted({math.prod(choice) for choice in choices}))


def _primes(whole: int) -> str:
    primes = prime_factors(whole)
    _agreed([_by_trial(prime) for prime in primes], [[1, prime] for prime in primes])
    return f"{norsk.number(whole)} = {' · '.join(map(norsk.number, primes))}"


def _gcf(first: int, second: int) -> object:
    return _agreed(math.gcd(first, second), max({*_by_trial(first)} & {*_by_trial(second)}))


def _lcm(first: int, second: int) -> object:
    multiples = range(first, first * second + 1, first)
    return _agreed(math.lcm(first, second), next(one for one in multiples if one % second == 0))


_OF_DIVISION: Mapping[str, Callable[[Division], object]] = {
    "quotient": lambda division: division.quotient,
    "remainder": lambda division: division.remainder,
    "up": _rounded_up,
    "check": lambda division: norsk.division_check(division.dividend, division.divisor),
}
_OF_NUMBERS: Mapping[str, tuple[int, Callable[..., object]]] = {
    "factors": (1, _factors),
    "primes": (1, _primes),
    "gcf": (2, _gcf),
    "lcm": (2, _lcm),
}
