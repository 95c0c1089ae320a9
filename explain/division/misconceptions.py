"""Pupils' systematic errors in division, each as a procedure that can be run.

One definition gives the wrong options in a quiz, the feedback and the notes in the key. The idea is
from Brown and Burton's BUGGY. The ids are stable, since they stand in `fasit.json`.
"""

from collections.abc import Callable
from fractions import Fraction
from typing import Literal, NamedTuple

from explain.division.sums import Division
from explain.document.blocks import Rich
from explain.language import norsk
from explain.language.norsk import Language
from explain.language.texts import Texts

Asks = Literal["up", "down", "left"]
"""What a story wants: the quotient rounded up, the quotient rounded down, or the remainder."""

IGNORES_REMAINDER = "ignores-remainder"
_FIRST_YEAR_OF_DECIMALS = 5


class Reply(NamedTuple):
    """What a pupil writes after the equals sign."""

    quotient: int | Fraction
    remainder: int = 0

    def __str__(self) -> str:
        quotient = norsk.decimal(self.quotient)
        return f"{quotient} rest {norsk.number(self.remainder)}" if self.remainder else quotient


class Misconception(NamedTuple):
    id: str
    run: Callable[[Division], Reply]
    """The reply of a pupil who has this misconception and no other. Often it is the right one."""
    is_plausible: Callable[[Division, int], bool]
    """Whether a pupil of that year might really give the wrong reply to this division."""


def right_reply(division: Division) -> Reply:
    return Reply(division.quotient, division.remainder)


def _reversed(division: Division) -> Reply:
    if 0 < division.dividend < division.divisor:
        return Reply(*divmod(division.divisor, division.dividend))
    return right_reply(division)


def _stops_early(division: Division) -> Reply:
    if division.quotient > 1:
        return Reply(division.quotient - 1, division.remainder + division.divisor)
    return right_reply(division)


def _overshoots(division: Division) -> Reply:
    if division.remainder:
        return Reply(division.quotient + 1, division.divisor - division.remainder)
    return right_reply(division)


def _drops_zero(division: Division) -> Reply:
    return Reply(int(str(division.quotient).replace("0", "") or 0), division.remainder)


def _digitwise(division: Division) -> Reply:
    """A pupil knows the times table, so this only shows when the quotient is past it."""
    if division.divisor > 9 or division.quotient < 10:
        return right_reply(division)
    digits = (int(digit) // division.divisor for digit in str(division.dividend))
    return Reply(int("".join(map(str, digits))))


def _remainder_as_decimal(division: Division) -> Reply:
    written = Fraction(f"{division.quotient}.{division.remainder}")
    # With a divisor of 10 this habit gives the true decimal, which is no error.
    is_true = written * division.divisor == division.dividend
    return right_reply(division) if is_true else Reply(written)


def _digitwise_is_plausible(division: Division, year: int) -> bool:
    starts_well = int(str(division.dividend)[0]) >= division.divisor
    return starts_well and _digitwise(division).quotient != division.quotient


MISCONCEPTIONS = (
    Misconception("reversed", _reversed, lambda division, year: True),
    Misconception("dropped-zero", _drops_zero, lambda division, year: division.quotient > 10),
    Misconception("digitwise", _digitwise, _digitwise_is_plausible),
    # Few pupils stop early when the division comes out even, as they know it from the table.
    Misconception("stops-early", _stops_early, lambda division, year: division.remainder > 0),
    Misconception(
        "overshoots", _overshoots, lambda division, year: 2 * division.remainder >= division.divisor
    ),
    Misconception(
        "remainder-as-decimal",
        _remainder_as_decimal,
        lambda division, year: year >= _FIRST_YEAR_OF_DECIMALS,
    ),
)

IDS = (*(misconception.id for misconception in MISCONCEPTIONS), IGNORES_REMAINDER)


def wrong_replies(division: Division, year: int) -> dict[str, Reply]:
    """The plausible wrong replies by misconception. No two of them are the same."""
    found: dict[str, Reply] = {}
    for misconception in MISCONCEPTIONS:
        reply = misconception.run(division)
        is_new = reply != right_reply(division) and reply not in found.values()
        if is_new and misconception.is_plausible(division, year):
            found[misconception.id] = reply
    return found


def story_value(reply: Reply, asks: Asks) -> int | Fraction:
    """The answer to a story, from the reply to its division."""
    if asks == "left":
        return reply.remainder
    return reply.quotient + (asks == "up" and reply.remainder > 0)


def ignoring_remainder(division: Division) -> int:
    """What a pupil who ignores the remainder answers, whatever the story asks."""
    return division.quotient


def title(misconception: str, language: Language) -> str:
    return _texts(misconception, language).plain("title")


def for_teacher(misconception: str, division: Division, language: Language) -> Rich:
    """What the pupil has probably done."""
    return _texts(misconception, language).rich("shows", division=division)


def for_pupil(misconception: str, division: Division, language: Language) -> str:
    """A nudge that does not give the answer away."""
    return _texts(misconception, language).plain("hint", division=division)


def _texts(misconception: str, language: Language) -> Texts:
    return Texts(language, f"division/misconceptions.{misconception}")
