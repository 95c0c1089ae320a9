"""One thief's round of Diamant, without relics. Try: verify model examples/diamant.py:Diamant

The thief turns one card after another, and may leave after each. A treasure card adds its gems to
the bag. The second hazard of a kind ends the round, and the bag is lost.
"""

from collections import Counter
from typing import Literal, NamedTuple

TREASURES = (1, 2, 3, 4, 5, 5, 7, 7, 9, 11, 11, 13, 14, 15, 17)
CARDS_OF_A_HAZARD = 3


class State(NamedTuple):
    step: Literal["draw", "choose", "over"]
    bag: int
    treasures: tuple[int, ...] = ()
    """Those that are still in the deck."""
    hazards: int = 0
    """How many kinds have been seen. Which ones makes no difference, and would multiply states."""


class Diamant:
    def __init__(self, treasures: tuple[int, ...] = TREASURES, kinds_of_hazard: int = 5) -> None:
        self.treasures = tuple(sorted(treasures))
        self.kinds_of_hazard = kinds_of_hazard

    def initial(self) -> State:
        return State("draw", 0, self.treasures)

    def chances(self, state: State) -> dict[int | str, float] | None:
        if state.step != "draw":
            return None
        deck: Counter[int | str] = Counter(state.treasures)
        deck["first hazard"] = CARDS_OF_A_HAZARD * (self.kinds_of_hazard - state.hazards)
        deck["second hazard"] = (CARDS_OF_A_HAZARD - 1) * state.hazards
        size = deck.total()
        return {card: copies / size for card, copies in deck.items()}

    def mover(self, state: State) -> int:
        return 1

    def moves(self, state: State) -> list[int | str]:
        return ["stay", "leave"] if state.step == "choose" else []

    def play(self, state: State, move: int | str) -> State:
        _, bag, treasures, hazards = state
        if isinstance(move, int):
            place = treasures.index(move)
            return State("choose", bag + move, treasures[:place] + treasures[place + 1 :], hazards)
        if move == "first hazard":
            return State("choose", bag, treasures, hazards + 1)
        if move == "stay":
            return State("draw", bag, treasures, hazards)
        return State("over", bag if move == "leave" else 0)

    def payoffs(self, state: State) -> tuple[int]:
        return (state.bag,)
