"""The rules of Kongens gull."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from verify.readings import BaseReadings


@dataclass(frozen=True)
class Readings(BaseReadings):
    game: ClassVar[str] = "kongens-gull"

    remainder: Literal["pooled", "left-behind"] = "pooled"
    leavers: Literal["floor", "only-even"] = "floor"
    after_guard: Literal["shared", "kept"] = "shared"
    leftover: Literal["discarded", "carried"] = "discarded"
    two_jokers: Literal["both", "one"] = "both"
