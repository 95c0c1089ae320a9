"""The line that a pupil hands in, such as `Ark 7: 3r2 12 2,5* AC ? (K)`.

It has the sheet's number, the first answer to each exercise, and a check character. `receipt.js`
writes it, and this module reads it.
"""

import json
import re
from collections.abc import Sequence
from fractions import Fraction
from hashlib import sha256
from string import ascii_uppercase
from typing import NamedTuple

from explain.language.norsk import MINUS
from explain.worksheet.formats.quiz.questions import decimal
from explain.worksheet.practice.questions import Answer, Question, numbers_in

CHECKS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
"""There are 31, a prime, and none is easily read as another."""
SIGNS = "0123456789 ,R/-?*ABCDEFGHIJKLMN"
"""What a receipt is written with. Each has its own value modulo 31."""
WEIGHT = 3
"""Neither 0 nor 1 modulo 31, so one wrong sign or two swapped ones always change the check."""

NO_ANSWER, WITH_HINT, NONE_TICKED = "?", "*", "0"

PATTERN = re.compile(
    rf"\bark\s*(?P<sheet>\d{{1,4}})\s*:?\s(?P<answers>[-–{MINUS}\w\s,./?*]+?)\s*\(\s*(?P<check>\w)\s*\)",
    re.IGNORECASE,
)

_NUMBERS = re.compile(r"-?\d{1,15}(,\d{1,15})?([R/]-?\d{1,15}(,\d{1,15})?)*")


class First(NamedTuple):
    """A pupil's first answer to one exercise."""

    answer: Answer | None
    """None if there was none."""
    had_hint: bool = False


def fingerprint(questions: Sequence[Question]) -> str:
    """Stands for what the sheet asks. It has no part of the title, which may hold a name."""
    asked = [
        (one.exercise.kind.id, one.exercise.given, [option.text for option in one.options])
        for one in questions
    ]
    return sha256(json.dumps(asked, sort_keys=True).encode()).hexdigest()[:12]


def check_start(questions: Sequence[Question]) -> int:
    """The check starts from the sheet's exercises, so a receipt for another set seldom passes."""
    return int(fingerprint(questions), 16) % len(CHECKS)


def token(answer: Answer, question: Question) -> str:
    if isinstance(answer, frozenset):
        return "".join(ascii_uppercase[place] for place in sorted(answer)) or NONE_TICKED
    is_division = question.has_remainder or len(question.fields) == 1
    if is_division and answer[1:] == (Fraction(0),):
        answer = answer[:1]
    return ("r" if is_division else "/").join(decimal(one).replace(".", ",") for one in answer)


def written(sheet: int, firsts: Sequence[First], questions: Sequence[Question]) -> str:
    tokens = [
        (NO_ANSWER if answer is None else token(answer, question)) + WITH_HINT * had_hint
        for (answer, had_hint), question in zip(firsts, questions, strict=True)
    ]
    return f"Ark {sheet}: {' '.join(tokens)} ({_check(sheet, tokens, questions)})"


def read(found: re.Match[str], questions: Sequence[Question]) -> list[First] | None:
    """The answers in a match of `PATTERN`, or None if it is not a true copy for this sheet."""
    text = re.sub(f"[–{MINUS}]", "-", found["answers"].upper().replace(".", ","))
    # The spaces that people add when they copy by hand do not count.
    tokens = re.sub(r"\s+\*", "*", re.sub(r"\s*(R|/)(?:EST)?\s*", r"\1", text)).split()
    is_true = _check(int(found["sheet"]), tokens, questions) == found["check"].upper()
    if not is_true or len(tokens) != len(questions):
        return None
    firsts = list(map(_first, tokens, questions))
    return None if None in firsts else [first for first in firsts if first]


def _first(text: str, question: Question) -> First | None:
    text, had_hint = text.removesuffix(WITH_HINT), text.endswith(WITH_HINT)
    if text == NO_ANSWER:
        return First(None, had_hint)
    if question.fields:
        return First(numbers_in(text), had_hint) if _NUMBERS.fullmatch(text) else None
    letters = ascii_uppercase[: len(question.options)]
    if text == NONE_TICKED or set(text) <= set(letters):
        return First(frozenset(map(letters.index, text.strip(NONE_TICKED))), had_hint)
    return None


def _check(sheet: int, tokens: Sequence[str], questions: Sequence[Question]) -> str:
    total = check_start(questions)
    for sign in " ".join((str(sheet), *tokens)).upper():
        total = (total * WEIGHT + SIGNS.find(sign)) % len(CHECKS)
    return CHECKS[total]
