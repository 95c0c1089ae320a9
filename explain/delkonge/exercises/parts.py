"""What the exercises on Delkonge share: reasons to give, wrong answers, and a second route."""

from collections.abc import Iterable, Sequence
from functools import cache

from explain.document.blocks import Rich, as_plain
from explain.exercises import own_situation
from explain.exercises.wording import LONGEST_OPTION, MOST_OPTIONS, Option, Quick
from explain.language.norsk import Language
from explain.language.texts import Texts
from verify.cards import ACE, NUMBERS, Rank, card_name, format_card, parse_card
from verify.delkonge import reasons
from verify.delkonge.reasons import Ground, Misfit
from verify.delkonge.rules import Readings
from verify.errors import BadInput

TEXTS = "delkonge/exercises/fitting"

_REASON_KEYS: dict[Ground | Misfit, str] = {
    Ground.ONE: "ace",
    Ground.SAME: "equal-allowed",
    Ground.MULTIPLE: "fit",
    Ground.DIVISOR: "fit",
    Misfit.EQUAL: "equal-forbidden",
    Misfit.REMAINDER: "misfit",
}

Slip = tuple[str, Sequence[int]]
"""The name of a misconception, and the wrong answer that it leads to."""


def names(ranks: Iterable[Rank]) -> list[str]:
    return [format_card(rank) for rank in ranks]


def ranks_of(written: Iterable[str]) -> list[Rank]:
    return [parse_card(name) for name in written]


@cache
def in_times_table(value: int, top: int, readings: Readings) -> bool:
    """Whether two values fit, found without dividing."""
    low, high = sorted((value, top))
    if low == high:
        return low == 1 or readings.equal == "allowed"
    return any(low * times == high for times in range(2, high + 1))


def own_cards(
    fields: own_situation.Fields, key: str, most: int, default: str | None = None
) -> list[Rank]:
    """Cards that are laid by choice, in rising order."""
    ranks = sorted(own_situation.cards(fields, key, default))
    for rank in ranks:
        if rank not in (ACE, *NUMBERS):
            raise BadInput.because(
                "own.face",
                "'{field}' holds a {card}. Use only A and 2 to 10 here.",
                field=key,
                card=card_name(rank),
            )
    fewest = 1 if default is None else 0
    if not fewest <= len(ranks) <= most:
        raise BadInput.because(
            "own.amount",
            "'{field}' has {count} cards. Give {low} to {high}.",
            field=key,
            count=len(ranks),
            low=fewest,
            high=most,
        )
    return ranks


@cache
def reason(value: int, top: int, readings: Readings, language: Language) -> Rich:
    """Why a card does or does not fit."""
    low, high = sorted((value, top))
    why = reasons.value_fit(value, top, readings)
    key = "on-ace" if top == ACE and why is not Ground.ONE else _REASON_KEYS[why]
    return Texts(language, TEXTS).rich(f"reason.{key}", value=value, low=low, high=high)


def listed(values: Sequence[int], language: Language, *, ace: bool = True) -> str:
    """«ess, 2 og 4», or «ingen»."""
    return _listed(tuple(values), language, ace)


@cache
def _listed(values: tuple[int, ...], language: Language, ace: bool) -> str:
    texts = Texts(language, TEXTS)
    words = [texts.plain("ace") if ace and value == ACE else value for value in values]
    return texts.plain("listed", words=words)


def brief(values: Sequence[int], language: Language) -> str:
    return ", ".join(map(str, values)) or listed((), language)


def quick(question: str, right: str, wrong: Iterable[str]) -> Quick | None:
    """None if no wrong answer is short enough to stand beside the right one."""
    others = [Option(text, False) for text in wrong if len(text) <= LONGEST_OPTION]
    return Quick(question, (Option(right, True), *others)[:MOST_OPTIONS]) if others else None


def card_options(
    held: Iterable[Rank], fitting: Sequence[Rank], top: int, readings: Readings, language: Language
) -> tuple[Option, ...]:
    """One for each different card, and one for none of them."""
    options = [
        Option(
            listed([rank], language),
            rank in fitting,
            as_plain(reason(rank, top, readings, language)),
        )
        for rank in dict.fromkeys(held)
    ]
    if not fitting or len(options) == 1:
        options.append(Option(listed((), language), not fitting))
    return tuple(options)
