"""Judges one answer, from a receipt or as a teacher typed it in from paper."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from explain.exercises.wording import Mistake
from explain.language import norsk
from explain.worksheet.practice.questions import NUMBER, Answer, Question, numbers_in
from explain.worksheet.practice.receipt import First

_BLANK = re.compile(r"[-–—?]*|blankt?|tomt?|ubesvart|(ikke|ikkje) svar[ta]|n/?a|#n/a")
_RIGHT = re.compile(r"r|rett|riktig|ok|right|[✓✔]\ufe0f?")
_WRONG = re.compile(r"f|x|feil|g|galt?|gale|wrong")
# A spreadsheet may have turned «3,2» into a date, whose month must not pass for a unit.
_UNIT = r"(?: (?!(?:jan|feb|mar|apr|ma[iy]|ju[nl]|aug|sep|o[kc]t|nov|de[sc])\b|rest\b)[a-zæøå]+)*"
_REST = r",? ?(?:og |med |i )?\(?r(?:est)?[.:]? ?"
_ONE_OR_TWO = re.compile(
    rf"{NUMBER.pattern}{_UNIT}(?:{_REST}{NUMBER.pattern}\)?)?\.?"
    rf"|{NUMBER.pattern}{_UNIT},? (?:og )?{NUMBER.pattern} (?:til overs|igjen|att|i rest)"
)
_THOUSANDS = re.compile(r"(?<=[0-9])[.,’'](?=\d{3}(?!\d))")
_EXPONENT = re.compile(r"\d(\.\d+)?e[+-]\d\d?")


class Reply(NamedTuple):
    text: str
    """As the overview shows it. It is empty if the pupil gave no answer."""
    is_right: bool = False
    mistakes: tuple[Mistake, ...] = ()
    """Those that lead to exactly this answer."""
    had_hint: bool = False


def from_receipt(first: First, question: Question) -> Reply:
    if first.answer is None:
        return Reply("", had_hint=first.had_hint)
    return _judged(first.answer, question)._replace(had_hint=first.had_hint)


def from_paper(cell: str, question: Question) -> Reply | None:
    """None if the cell cannot be read without guessing."""
    # A teacher may copy the whole line, as in «17 : 5 = 3 rest 2».
    text = cell.casefold().rpartition("=")[2].strip(" '\"")
    if _BLANK.fullmatch(text):
        return Reply("")
    if _RIGHT.fullmatch(text):
        return Reply(question.exercise.wording.short_answer, is_right=True)
    if _WRONG.fullmatch(text):
        return Reply(cell)
    if question.options:
        return _by_comparing(text, question)
    replies = [_judged(answer, question) for answer in _readings(text, question)]
    known = (reply for reply in replies if reply.is_right or reply.mistakes)
    if replies:
        return next(known, replies[0])
    # Some mistakes are no numbers, such as «ingen feil».
    listed = question.exercise.wording.mistakes
    mistakes = tuple(one for one in listed if one.answer.casefold().split() == text.split())
    return Reply(text, mistakes=mistakes) if mistakes else None


def _readings(text: str, question: Question) -> Iterator[Answer]:
    """`1.250` may be a decimal or a thousand, and `4,4` one number or two."""
    if _EXPONENT.fullmatch(text):
        yield (Fraction(text),)
    elif question.has_remainder or len(question.fields) == 1:
        text = re.sub(r"^r(?=est|[ \d])", "0 r", re.sub(r"^(steg|svar):? ", "", text))
        ways = (text, _THOUSANDS.sub("", text))
        yield from (numbers_in(way) for way in ways if _ONE_OR_TWO.fullmatch(way))
    else:
        lists = (numbers_in(text), numbers_in(text.replace(",", "; ")))
        yield from (numbers for numbers in lists if len(numbers) == len(question.fields))


def _judged(answer: Answer, question: Question) -> Reply:
    if isinstance(answer, frozenset):
        text = ", ".join(question.options[place].text for place in sorted(answer)) or "ingen"
    elif question.has_remainder or len(question.fields) == 1:
        text = " rest ".join(map(norsk.decimal, (answer[0], *filter(None, answer[1:]))))
    else:
        text = "; ".join(map(norsk.decimal, answer))
    return Reply(text, question.is_right(answer), tuple(question.mistakes_behind(answer)))


def _by_comparing(text: str, question: Question) -> Reply:
    """On paper there are no options, so the answer is compared with those that the key lists."""
    wording = question.exercise.wording
    ticked = "; ".join(option.text for option in question.options if option.correct)
    rights = [_gist(wording.short_answer), _gist(ticked or wording.short_answer)]
    gists = [_gist(text), _gist(text.replace(",", "; ").replace(" ", "; "))]
    mistakes = tuple(one for one in wording.mistakes if _gist(one.answer) in gists)
    if any(gist in rights for gist in gists):
        return Reply(text, is_right=True)
    if mistakes or not isinstance(right := rights[0], tuple):
        return Reply(text, mistakes=mistakes)
    lists = [gist for gist in gists if isinstance(gist, tuple)]
    if re.fullmatch(r"\d+(/| av )\d+", wording.short_answer):
        is_same_share = (len(one) == 2 and one[0] * right[1] == one[1] * right[0] for one in lists)
        return Reply(text, any(is_same_share) and bool(re.search("[1-9]", text)))
    # Where the key lists the numbers from the least, their order is no part of the answer.
    return Reply(text, any(tuple(sorted(one)) == right for one in lists))


def _gist(text: str) -> tuple[Fraction, ...] | str:
    """The numbers in an answer, or its words if it has none."""
    return numbers_in(re.sub(r"\bess\b", "1", text.casefold())) or text.casefold().strip(" .")
