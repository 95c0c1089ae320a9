"""What a method of division is, and the check that its steps must pass."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import ClassVar, NamedTuple

from explain.division.sums import Division, require_true
from explain.document.blocks import Drawing, Rich
from explain.language.texts import Texts
from verify.errors import Disagreement

TEXTS = "division/methods"


class Step(NamedTuple):
    """One sentence of a method. `key` names its text, which is filled in with `values`."""

    key: str
    values: Mapping[str, object]
    adds: int | Fraction
    """The part of the quotient that this step finds."""
    left: int | Fraction
    """What is still to be divided after this step."""


class Method(ABC):
    id: ClassVar[str]
    first_year: ClassVar[int]

    @abstractmethod
    def suits(self, division: Division) -> bool:
        """Whether the method makes sense for these numbers, and its picture fits on a sheet."""

    @abstractmethod
    def steps(self, division: Division) -> list[Step]:
        """The way to the answer, without the closing sentence that states it."""

    @abstractmethod
    def draw(self, division: Division, shown: int) -> Drawing:
        """The picture after the first `shown` steps. With none it is a frame to work in."""


def take_away(key: str, divisor: int, start: int, parts: Iterable[int]) -> list[Step]:
    """One step for each part of the quotient, which takes that many divisors from what is left."""
    steps = []
    for part in parts:
        taken = part * divisor
        values = {"part": part, "taken": taken, "before": start, "after": start - taken}
        steps.append(Step(key, values, part, start - taken))
        start -= taken
    return steps


def place_values(number: int) -> list[int]:
    """406 gives 400 and 6."""
    digits = str(number)
    return [int(d) * 10 ** (len(digits) - 1 - i) for i, d in enumerate(digits) if d != "0"]


def require_sound(steps: Sequence[Step], dividend: int | Fraction, divisor: int) -> None:
    """After each step, what has been handed out and what is left must make up the dividend."""
    found: int | Fraction = 0
    for step in steps:
        found += step.adds
        if divisor * found + step.left != dividend or step.left < 0:
            raise Disagreement(f"The step '{step.key}' of {dividend} : {divisor} does not add up.")
    if steps[-1].left >= divisor:
        raise Disagreement(f"The steps of {dividend} : {divisor} stop too early.")


def sentence(texts: Texts, key: str, /, **values: object) -> Rich:
    """A step in words, with every equation in it checked as it is printed."""
    text = texts.rich(key, **values)
    require_true(text)
    return text
