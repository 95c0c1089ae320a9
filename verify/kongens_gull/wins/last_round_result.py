"""Whether someone has a forced win in the last round, as data and in words."""

from dataclasses import dataclass
from typing import Literal

from verify.kongens_gull.notation import Word, format_history
from verify.results import Json

Choice = Literal["leave", "stay"]
Plan = Literal["wait", "leave", "stay", "stay-until-holding", "stay-until-worth", "stay-until-safe"]


@dataclass(frozen=True)
class Strategy:
    plan: Plan
    gold: int | None = None
    """The amount to leave at, in the plans that have one."""

    @property
    def choice(self) -> Choice | None:
        """What to do now. None for a seat that is already out."""
        if self.plan == "wait":
            return None
        return "leave" if self.plan == "leave" else "stay"

    def __str__(self) -> str:
        return {
            "wait": "Wait: nobody can catch up.",
            "leave": "Leave now: nobody can catch up afterwards.",
            "stay": "Stay until the round ends, however it ends.",
            "stay-until-holding": f"Stay until you hold {self.gold} gold or more, and then leave.",
            "stay-until-worth": "Stay until what you hold, the remainder and the jokers on the "
            f"table are worth {self.gold} or more together, and then leave.",
            "stay-until-safe": "Stay now, and leave at the first choice where nobody could catch "
            "up afterwards. Ask again after each card to learn when that is.",
        }[self.plan]

    def to_json(self) -> Json:
        return {"plan": self.plan, "choice": self.choice, "gold": self.gold, "words": str(self)}


@dataclass(frozen=True)
class Overtaking:
    """A way for the game to end without the leader alone on top."""

    choice: Choice | None
    """The leader's, now. None if it is already out. One that stays does so to the end, and at
    no choice on the way would leaving have made its win certain."""
    history: tuple[Word, ...]
    """Continues from the table."""
    banked: tuple[int, ...]
    """At the end of the game."""

    def describe(self, leader: int) -> str:
        own = self.banked[leader - 1]
        others = {seat: gold for seat, gold in enumerate(self.banked, 1) if seat != leader}
        rival = max(others, key=others.__getitem__)
        opening = f"If seat {leader} {self.choice}s, then after" if self.choice else "After"
        ending = (
            f"seats {leader} and {rival} tie at {own}"
            if others[rival] == own
            else f"seat {rival} has {others[rival]} against seat {leader}'s {own}"
        )
        return f'{opening} "{format_history(self.history)}" {ending}.'

    def to_json(self) -> Json:
        return {
            "choice": self.choice,
            "history": format_history(self.history),
            "banked": list(self.banked),
        }


@dataclass(frozen=True)
class LastRound:
    leader: int
    """The seat with the most gold, banked and in hand. Of several, the lowest."""
    forced_winner: int | None = None
    strategy: Strategy | None = None
    overtakings: tuple[Overtaking, ...] = ()
    """Without a forced winner: one for each choice that the leader has."""

    def sentences(self) -> tuple[str, ...]:
        if self.forced_winner is not None:
            return (f"Seat {self.forced_winner} has a forced win.", str(self.strategy))
        lines = (overtaking.describe(self.leader) for overtaking in self.overtakings)
        return ("Nobody has a forced win.", *lines)

    def to_json(self) -> Json:
        return {
            "forced_winner": self.forced_winner,
            "strategy": self.strategy.to_json() if self.strategy else None,
            "leader": self.leader,
            "overtakings": [overtaking.to_json() for overtaking in self.overtakings],
        }
