"""The strategies that a player can follow in a simulation, and their names."""

import re
from dataclasses import dataclass

from verify.errors import BadInput, nearest, quoted, require_range

MOST_THRESHOLD = 1000
"""More than anyone can hold."""


@dataclass(frozen=True)
class Best:
    """Best play for the round, on the deck as it then is."""

    def __str__(self) -> str:
        return "best"


@dataclass(frozen=True)
class ToWin:
    """Plays for the best chance of winning the game against the others at its table."""

    def __str__(self) -> str:
        return "to-win"


@dataclass(frozen=True)
class Thumb:
    """The rule of thumb for the rules in force."""

    def __str__(self) -> str:
        return "thumb"


@dataclass(frozen=True)
class Threshold:
    """Leaves when holding at least this much gold."""

    gold: int

    def __post_init__(self) -> None:
        require_range("The N of threshold:N", self.gold, 0, MOST_THRESHOLD)

    def __str__(self) -> str:
        return f"threshold:{self.gold}"


@dataclass(frozen=True)
class AtRandom:
    """Leaves with this chance at every choice."""

    chance: float = 0.5

    def __post_init__(self) -> None:
        if not 0 <= self.chance <= 1:
            raise BadInput(
                f"The P of random:P is a chance from 0 to 1, not {self.chance:g}. Try random:0.2."
            )

    def __str__(self) -> str:
        return "random" if self == AtRandom() else f"random:{self.chance}"


Strategy = Best | ToWin | Thumb | Threshold | AtRandom

_NAMES = ("best", "to-win", "thumb", "rule-of-thumb", "threshold", "random")
_FORMS = (
    "best, to-win, thumb, threshold:N (leave when holding N), random, "
    "random:P (leave with chance P)"
)


def parse_strategy(text: str) -> Strategy:
    name, *argument = (part.strip() for part in re.split("[:=]", text.casefold(), maxsplit=1))
    match name, argument:
        case "best", []:
            return Best()
        case "to-win", []:
            return ToWin()
        case "thumb" | "rule-of-thumb", []:
            return Thumb()
        case "random", []:
            return AtRandom()
        case "threshold", [gold] if re.fullmatch(r"-?[0-9]{1,18}", gold):
            return Threshold(int(gold))
        case "random", [chance] if re.fullmatch(r"-?[0-9]*[.,]?[0-9]+(e-[0-9]+)?", chance):
            return AtRandom(float(chance.replace(",", ".")))
    guess = _likely_form(text)
    hint = f" Did you mean '{guess}'?" if guess else ""
    raise BadInput(f"Unknown strategy {quoted(text)}.{hint} Choose from: {_FORMS}.")


def _likely_form(text: str) -> str | None:
    found = re.search(r"[0-9]{0,9}\.?[0-9]{1,9}", text)
    number = float(found[0]) if found else None
    letters = re.sub(r"[^a-z-]", "", text.casefold())
    name = nearest(letters, _NAMES) if letters or number is None else "threshold"
    if name == "threshold":
        return f"threshold:{10 if number is None else min(round(number), MOST_THRESHOLD)}"
    if name == "random" and number is not None and number <= 100:
        return f"random:{number if number <= 1 else number / 100:g}"
    return name
