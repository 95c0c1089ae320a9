"""Draws a division that suits the year, the level and what the teacher has decided."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from explain.chance import Chance
from explain.division.methods.working import METHODS
from explain.division.sums import Division, Meaning
from explain.exercises.kind import Context, Difficulty, Remainders
from verify.errors import BadInput

LARGEST = 9_999_999
"""Of a dividend or a divisor."""


class Size(NamedTuple):
    divisors: Sequence[int]
    least_quotient: int
    most_quotient: int
    remainder: Remainders
    is_capped: bool = False
    """Whether the quotient must stay within these bounds, whatever the teacher chooses."""


Sizes = Mapping[int, tuple[Size, Size, Size]]
"""By year, and then by level. The last year stands for all later ones."""

PLAIN: Sizes = {
    3: (
        Size(range(2, 6), 2, 6, "never"),
        Size((2, 3, 4, 5, 10), 3, 10, "never"),
        Size(range(3, 10), 3, 10, "mixed"),
    ),
    4: (
        Size(range(2, 6), 2, 8, "never"),
        Size(range(3, 10), 3, 10, "mixed"),
        Size(range(3, 10), 11, 25, "mixed"),
    ),
    5: (
        Size(range(2, 6), 3, 9, "mixed"),
        Size(range(3, 10), 11, 40, "mixed"),
        Size(range(3, 10), 41, 199, "mixed"),
    ),
    6: (
        Size(range(2, 7), 3, 7, "mixed"),
        Size(range(3, 10), 21, 199, "mixed"),
        Size(range(4, 13), 101, 999, "mixed"),
    ),
    7: (
        Size(range(3, 8), 3, 6, "mixed"),
        Size(range(3, 13), 51, 499, "mixed"),
        Size(range(11, 26), 21, 399, "mixed"),
    ),
}


def size_for(context: Context, sizes: Sizes = PLAIN) -> Size:
    """The level's own size, with the teacher's divisors and choice of remainder in their place."""
    own = sizes[min(max(context.year, min(sizes)), max(sizes))][context.level - 1]
    chosen = context.numbers
    return own._replace(
        divisors=chosen.divisors or own.divisors, remainder=chosen.remainder or own.remainder
    )


def draw_division(
    context: Context,
    difficulty: Difficulty,
    chance: Chance,
    sizes: Sizes = PLAIN,
    meaning: Meaning = "sharing",
) -> Division | None:
    """A division, or None to be asked again. Raises `BadInput` if the choices allow none."""
    size = size_for(context, sizes)
    frozen = size._replace(divisors=tuple(size.divisors))
    divisor = chance.pick(_part(_usable_divisors(context, frozen, meaning), difficulty))
    most = size.most_quotient
    if (up_to := context.numbers.up_to) is not None:
        # A large limit asks for large numbers, but level 1 keeps its small ones.
        reach = up_to // divisor
        most = min(reach, (most, max(most, reach // 2), reach)[context.level - 1])
    least = min(size.least_quotient, max(1, most // 3))
    if difficulty is Difficulty.ANY:
        # A narrow choice, such as one divisor, needs more sums than the level has of its own.
        widest = 5 if context.numbers.divisors else 2
        least, most = max(1, least // 2), most * chance.pick((1,) * 20 + (2,) * 4 + (widest,))
    if size.is_capped:
        least, most = size.least_quotient, min(most, size.most_quotient)
    while most > 1 and not _is_allowed(Division(most * divisor, divisor, meaning), context):
        most -= 1 + most // 20
    quotient = chance.pick(_part(range(min(least, max(1, most // 2)), most + 1), difficulty))
    if difficulty is Difficulty.EASY and quotient == divisor:
        # Examples are easy ones, and 16 : 4 = 4 does not show which number is which.
        return None
    has_remainder = size.remainder == "always" or (size.remainder == "mixed" and chance.below(2))
    remainder = chance.between(1, divisor - 1) if has_remainder and divisor > 1 else 0
    division = Division(quotient * divisor + remainder, divisor, meaning)
    return division if _is_allowed(division, context) else None


def _part(values: Sequence[int], difficulty: Difficulty) -> Sequence[int]:
    """The easy end, all of them, or the hard end. The ends overlap, to keep a sheet varied."""
    cut = len(values) // 3
    if difficulty is Difficulty.EASY:
        return values[: len(values) - cut]
    return values[cut:] if difficulty is Difficulty.HARD else values


def _is_allowed(division: Division, context: Context) -> bool:
    suits = context.method is None or METHODS[context.method].suits(division)
    return suits and division.dividend <= (context.numbers.up_to or LARGEST)


@lru_cache(maxsize=256)
def _usable_divisors(context: Context, size: Size, meaning: Meaning) -> list[int]:
    """A divisor that the teacher named must work. Of the level's own, those that do are used."""
    extra, chosen = int(size.remainder == "always"), context.numbers

    def refusal(divisor: int) -> BadInput | None:
        smallest = Division(divisor + extra, divisor, meaning)
        if extra and divisor == 1:
            return BadInput.because(
                "numbers.no-remainder",
                "Dividing by 1 never leaves a remainder. Take 1 out of --divisors, or change "
                "--remainder.",
            )
        if smallest.dividend > (chosen.up_to or LARGEST):
            return BadInput.because(
                "numbers.too-small",
                "Dividing by {divisor} needs a dividend of at least {least}. Raise --up-to, or "
                "choose smaller --divisors.",
                divisor=divisor,
                least=smallest.dividend,
            )
        if not _is_allowed(smallest, context):
            return BadInput.because(
                "numbers.method",
                "The method '{method}' cannot picture a division by {divisor}. Choose smaller "
                "--divisors, or another --method.",
                method=context.method,
                divisor=divisor,
            )
        return None

    candidates = size.divisors if chosen.divisors else (*size.divisors, 2)
    refusals = [refusal(divisor) for divisor in candidates]
    usable = [d for d, reason in zip(size.divisors, refusals, strict=False) if reason is None]
    if chosen.divisors and any(refusals):
        raise next(filter(None, refusals))
    if not usable and refusals[-1]:
        raise refusals[-1]
    return usable or [d for d in range(2, size.divisors[0]) if refusal(d) is None]
