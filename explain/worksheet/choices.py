"""Reads a choice as a teacher writes it: in a flag, a recipe, the studio or a class list."""

import re
from collections.abc import Callable, Mapping
from itertools import groupby
from typing import TypeVar

from explain.division.methods.working import METHODS
from explain.division.numbers import LARGEST
from explain.exercises.kind import Layout, Remainders
from explain.worksheet.order import Key
from verify.errors import BadInput, quoted, unknown
from verify.tomlfile import normal

Word = TypeVar("Word", bound=str)

MOST_DIVISORS = 1000

LAYOUTS: Mapping[Layout, tuple[str, ...]] = {
    "roomy": ("romslig", "romsleg", "luftig", "vanlig", "vanleg", "normal", "standard"),
    "compact": ("kompakt", "tett"),
    "large": ("stor", "stort", "stor-skrift", "storskrift"),
}
"""Each with the other words for it."""
REMAINDERS: Mapping[Remainders, tuple[str, ...]] = {
    "never": ("aldri",),
    "always": ("alltid",),
    "mixed": ("blandet", "blanda"),
}
KEYS: Mapping[Key, tuple[str, ...]] = {"full": (), "answers": ("svar",)}

_RUN = re.compile(r"([0-9]{1,7})(?:-([0-9]{1,7}))?")


def method(written: str) -> str:
    return _one_of("method", written, dict.fromkeys(METHODS, ()))


def layout(written: str) -> Layout:
    return _one_of("layout", written, LAYOUTS)


def remainder(written: str) -> Remainders:
    return _one_of("choice of remainder", written, REMAINDERS)


def key(written: str) -> Key:
    return _one_of("kind of key", written, KEYS)


WORDS: Mapping[str, Callable[[str], str]] = {
    "method": method,
    "remainder": remainder,
    "layout": layout,
    "key": key,
}
"""The choices that are one word, each with its reader."""


def _one_of(what: str, written: str, words: Mapping[Word, tuple[str, ...]]) -> Word:
    for word, others in words.items():
        if normal("-".join(written.split())) in (word, *others):
            return word
    raise unknown(what, written, words)


def divisors(written: str) -> tuple[int, ...]:
    """Reads `3,4,9` or `2-12`. They come back in rising order, each once."""
    found: set[int] = set()
    for part in re.split(r"[,;\s]+", re.sub(r"\s*[-–−]\s*", "-", written).strip(" ,;")):
        run = _RUN.fullmatch(part)
        low, high = (int(run[1]), int(run[2] or run[1])) if run else (0, 0)
        found.update(range(low, high + 1)[: MOST_DIVISORS + 1])
        if not 1 <= low <= high or len(found) > MOST_DIVISORS:
            raise BadInput.because(
                "order.divisors",
                "{value} is no list of divisors. Write whole numbers from 1 to {largest:,}, at "
                "most {most:,} of them, such as 3,4,9 or 2-12.",
                value=quoted(written),
                largest=LARGEST,
                most=MOST_DIVISORS,
            )
    return tuple(sorted(found))


def runs(numbers: tuple[int, ...]) -> list[range]:
    """Rising numbers as unbroken runs."""
    groups = groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0])
    unbroken = ([number for _, number in group] for _, group in groups)
    return [range(run[0], run[-1] + 1) for run in unbroken]


def divisors_text(numbers: tuple[int, ...]) -> str:
    """The shortest way to write what `divisors` reads."""
    return ",".join(
        f"{run[0]}-{run[-1]}" if len(run) > 2 else ",".join(map(str, run)) for run in runs(numbers)
    )
