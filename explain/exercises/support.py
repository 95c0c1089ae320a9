"""How much of a worked picture a task shows, as the support fades down the sheet."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol

from explain.document.blocks import Drawing, Picture
from explain.exercises.kind import Context, Support
from explain.exercises.wording import Worked


class Fading(Worked, Protocol):
    @property
    def head_start(self) -> int:
        """How many steps to show of a task that is begun, or 0 if any would give it all away."""


@dataclass(frozen=True)
class Diagram:
    """A worked picture that is no method of division, such as a factor tree."""

    method: str
    steps: int
    head_start: int
    unsolved_alt: str
    solved_alt: str
    draw: Callable[[int], Drawing] = field(compare=False)

    def picture(self, shown: int | None = None) -> Picture:
        shown = self.steps if shown is None else shown
        alt = self.solved_alt if shown > self.head_start else self.unsolved_alt
        return Picture(self.draw(shown), alt)


def support_picture(worked: Fading, context: Context) -> Picture | None:
    """The first step, an empty frame or nothing. Who needs things to count keeps the frame."""
    if context.support is Support.BEGUN:
        return worked.picture(worked.head_start)
    has_frame = context.support is Support.FRAME or context.needs_things
    return worked.picture(0) if has_frame else None
