"""What a pupil has handed in, and the set that it answers."""

from typing import NamedTuple

from explain.worksheet.class_set import ClassSet, Sheet
from explain.worksheet.marking.replies import Reply
from explain.worksheet.order import Note
from verify.errors import BadInput


class HandedIn(NamedTuple):
    name: str
    """«Ark 7» where none was typed."""
    sheet: Sheet
    replies: tuple[Reply, ...]

    @property
    def right(self) -> int:
        return sum(reply.is_right for reply in self.replies)


class Reading(NamedTuple):
    pupils: list[HandedIn]
    notes: list[Note]


class Sheets:
    """A set's sheets by their numbers."""

    def __init__(self, class_set: ClassSet) -> None:
        self._by_number = {sheet.number: sheet for sheet in class_set.sheets}
        self._is_alone = class_set.order.alone is not None
        self.count = len(class_set.sheets[0].exercises)

    def only(self, pupils: int) -> Sheet | None:
        """The sheet that all had, if that is certain. One sheet's code tells nothing of others."""
        sheet, *others = self._by_number.values()
        return None if others or (self._is_alone and pupils > 1) else sheet

    def find(self, number: int, line: int) -> Sheet:
        if number not in self._by_number:
            first, *others = self._by_number
            raise BadInput.because(
                "marking.no-sheet",
                "Line {line} has sheet {number}, but this code gives sheet {sheets}. Check the "
                "number, and use the code of the whole set, which is at the foot of the key.",
                line=line,
                number=number,
                sheets=f"{first}–{others[-1]}" if others else str(first),
            )
        return self._by_number[number]


def name_or_sheet(name: str, sheet: Sheet) -> str:
    return name or f"Ark {sheet.number}"
