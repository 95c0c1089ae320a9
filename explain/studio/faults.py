"""What is wrong with a field, in Norwegian.

The library words its causes in English. Each table here knows them by a phrase, and ends with a
message for whatever else there may be. test_studio_faults.py draws every cause from the library.
"""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from explain.kinds import kind_title
from explain.language.norsk import Language
from explain.language.texts import Texts, catalogue
from verify.errors import BadInput

_QUOTED = r"""['"](?P<word>.*?)['"]"""
_LINE = r"Line (?P<line>\d+)"

CAUSES: Mapping[str, Mapping[str, str]] = {
    "pupils": {
        "large": "larger than|too large|more than \\d+ rows|and the most is",
        "empty": "has no pupils",
        "format": "Save the list as",
        "garbled": "are garbled",
        "sheets": "could each be the class",
        "level": f"{_LINE}: {_QUOTED} is not a level",
        "language": f"{_LINE}: {_QUOTED} is not a «Målform»",
        "nameless": f"{_LINE} .* but no name",
        "several": f"{_LINE}.*(several pupils|too long for a name)",
        "title": f"{_LINE}.* could be a title",
        "quote": f"{_LINE} cannot be read",
        "columns": _LINE,
    },
    "own": {
        "repeated": r"repeats number (?P<number>\d+)",
        "range": r"'(?P<field>\w+)' must be (a whole number )?from (?P<low>\d+) to (?P<high>\d+)",
        "missing": r"'(?P<field>\w+)' is (missing|empty)",
        "card": f"There is no card {_QUOTED}",
        "face": r"'(?P<field>\w+)' holds a \w+\. Use only",
        "amount": r"'(?P<field>\w+)' has \d+ cards. Give (?P<low>\d+) to (?P<high>\d+)",
        "deck": "deck has",
        "aces": "several aces",
        "remainder": "cannot lie on the table",
        "thieves": "No number of thieves",
        "king": "a king never stays",
        "top": "No top card",
        "alike": "no order to find",
        "no-row": "cannot all be laid",
        "rows": "More than one row",
        "joker": "has no joker",
        "caught": "already caught",
    },
    "recipe": {
        "empty": "recipe is empty",
        "version": "reads files of version",
        "unknown": f"Unknown .*?{_QUOTED}\\.",
        "number": r"'(?P<word>\w+)' must be a whole number",
        "text": r"'(?P<word>\w+)' must be text",
        "range": r"--(?P<word>\w+) must be from (?P<low>\d+) to (?P<high>\d+)",
    },
    "code": {
        "later": "later release",
        "extras": "other levels or languages",
        "pupils": r"has (?P<pupils>\d+) pupils, but the set has (?P<sheets>\d+)",
        "situation": r"Situation (?P<number>\d+)",
    },
    "set": {
        "level": r"'(?P<kind>[\w-]+)' has no level (?P<level>\d)",
        "few": r"'(?P<kind>[\w-]+)' .* ran out of different exercises",
        "nothing": "That leaves none",
        "font": "No font on this machine can put '(?P<word>.)'",
    },
}
_FIELD_OF_CAUSE = {"set.level": "level", "set.few": "count", "set.nothing": "download"}


class Fault(NamedTuple):
    field: str
    key: str
    """Under `studio.fault`."""
    values: Mapping[str, object] = {}

    def worded(self, language: Language) -> str:
        texts, values = Texts(language, "studio"), dict(self.values)
        if "kind" in values:
            values["kind"] = kind_title(str(values["kind"]), language)
        if f"studio.field.{values.get('field')}" in catalogue(language, "studio"):
            values["field"] = texts.plain(f"field.{values['field']}")
        message = texts.plain(f"fault.{self.key}", **values)
        if "situation" in values:
            return texts.plain("fault.situation", number=values["situation"], message=message)
        return message


class Faulty(Exception):
    def __init__(self, *faults: Fault) -> None:
        super().__init__(*faults)
        self.faults = faults

    def worded(self, language: Language) -> dict[str, str]:
        return {fault.field: fault.worded(language) for fault in self.faults}


@contextmanager
def blaming(field: str, table: str | None = None) -> Iterator[None]:
    """Turns the library's `BadInput` into a fault of this field."""
    try:
        yield
    except BadInput as error:
        raise Faulty(_recognised(field, table or field, str(error))) from None


def _recognised(field: str, table: str, message: str) -> Fault:
    values: dict[str, object] = {}
    if table == "own" and (place := re.match(r"Situation (\d+)", message)):
        values["situation"] = place[1]
    for cause, phrase in CAUSES[table].items():
        if found := re.search(phrase, message):
            key = f"{table}.{cause}"
            return Fault(_FIELD_OF_CAUSE.get(key, field), key, values | found.groupdict())
    return Fault(field, f"{table}.other", values)
