"""Turns the wrong answers that misconceptions lead to into notes, options and feedback.

A kind names each misconception. Under that name its texts have `shows.NAME`, which tells the
teacher what the pupil has probably done, and `hint.NAME`, which helps the pupil.
"""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import TypeVar

from explain.exercises.wording import MOST_OPTIONS, Mistake, NumberField, Option
from explain.language.texts import Texts

Answer = TypeVar("Answer")


def distinct(right: Answer, wrong: Iterable[tuple[str, Answer]]) -> dict[str, Answer]:
    """Keeps the misconceptions that show in this exercise: the first for each wrong answer."""
    kept: dict[str, Answer] = {}
    for name, answer in wrong:
        if answer != right and answer not in kept.values():
            kept[name] = answer
    return kept


def for_teacher(texts: Texts, wrong: Mapping[str, str], /, **values: object) -> tuple[Mistake, ...]:
    return tuple(
        Mistake(answer, texts.rich(f"shows.{name}", **values), name)
        for name, answer in wrong.items()
    )


def options(texts: Texts, right: str, wrong: Mapping[str, str]) -> tuple[Option, ...]:
    """The right answer, and the first few wrong ones with their hints."""
    others = [Option(answer, False, texts.plain(f"hint.{name}")) for name, answer in wrong.items()]
    return (Option(right, True), *others)[:MOST_OPTIONS]


def number_field(
    texts: Texts, label: str, right: int | Fraction, wrong: Mapping[str, int | Fraction]
) -> NumberField:
    """A number to type, with a hint for each wrong number that a misconception gives."""
    hints = (
        (Fraction(answer), texts.plain(f"hint.{name}"))
        for name, answer in distinct(right, wrong.items()).items()
    )
    return NumberField(label, Fraction(right), wrong=tuple(hints))
