"""Reads the teacher's own sums, typed or pasted one to a line."""

import re
from typing import NamedTuple

from explain.exercises.kind import Kind
from verify.errors import BadInput, shortened

_NUMBER = r"((?:[0-9]{1,3}(?: [0-9]{3})+|[0-9]+)(?:[.,][0-9]+)?)"
# A list that is pasted from a book has «a)» or «1.» before each sum, and «= ___» after it.
_SUM = re.compile(
    rf"(?:[a-zA-Z]\) ?|[0-9]+\) ?|[0-9]+\. )?{_NUMBER} ?[:∶/÷] ?{_NUMBER}(?: ?=[ _?]*)?"
)


class TypedSum(NamedTuple):
    line: int
    dividend: str
    divisor: str


def takes_sums(kind: Kind) -> bool:
    """Whether a dividend and a divisor are all that a situation of this kind needs."""
    return set(kind.form_fields) == {"dividend", "divisor"}


def read(text: str) -> list[TypedSum]:
    """The numbers stay text, since each kind knows which numbers it can take."""
    sums = []
    for number, typed in enumerate(text.splitlines(), 1):
        if not (line := " ".join(typed.split())):
            continue
        if not (match := _SUM.fullmatch(line)):
            raise BadInput.because(
                "studio.no-sum",
                "Line {line}: {value!r} is no division. Write one to a line, such as 84 : 7.",
                line=number,
                value=shortened(line),
            )
        sums.append(TypedSum(number, match[1].replace(" ", ""), match[2].replace(" ", "")))
    if not sums:
        raise BadInput.because("studio.no-sums", "Write a division first, such as 84 : 7.")
    return sums
