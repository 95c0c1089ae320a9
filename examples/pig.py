"""The dice game Pig, for two. Try: verify model examples/pig.py:short

On your turn you roll a die as often as you dare, and add up the throws. Hold, and you bank the sum.
Throw a 1, and you lose it. The first to reach the goal wins.
"""

from typing import NamedTuple

DIE = dict.fromkeys(range(1, 7), 1 / 6)


class State(NamedTuple):
    seat: int
    mine: int
    """What the seat to move has banked."""
    theirs: int
    at_stake: int
    rolling: bool


class Pig:
    def __init__(self, goal: int = 100) -> None:
        self.goal = goal

    def initial(self) -> State:
        return State(1, 0, 0, 0, rolling=True)

    def chances(self, state: State) -> dict[int, float] | None:
        return DIE if state.rolling else None

    def mover(self, state: State) -> int:
        return state.seat

    def moves(self, state: State) -> list[int | str]:
        return [] if state.mine >= self.goal else ["roll", "hold"]

    def play(self, state: State, move: int | str) -> State:
        seat, mine, theirs, at_stake, _ = state
        if move == "roll":
            return State(seat, mine, theirs, at_stake, True)
        # A turn starts with a roll. If the players could hold at once, they could stall for ever.
        if move == "hold":
            return State(3 - seat, theirs, mine + at_stake, 0, True)
        if move == 1:
            return State(3 - seat, theirs, mine, 0, True)
        at_stake += int(move)
        if mine + at_stake >= self.goal:
            # Only the winner matters at the end, so all of a seat's wins are one state.
            return State(seat, self.goal, 0, 0, False)
        return State(seat, mine, theirs, at_stake, False)

    def winner(self, state: State) -> int:
        return state.seat


short = Pig(goal=20)
