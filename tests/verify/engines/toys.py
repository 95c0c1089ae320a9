"""Small games and jobs with known outcomes."""

import os
import time
from dataclasses import dataclass

from verify import budget
from verify.errors import BadInput


@dataclass
class Nim:
    """Take one to three sticks. Whoever takes the last wins."""

    sticks: int

    def initial(self):
        return (self.sticks, 1)

    def mover(self, state):
        return state[1]

    def moves(self, state):
        return range(1, min(3, state[0]) + 1)

    def play(self, state, move):
        return (state[0] - move, 3 - state[1])

    def winner(self, state):
        return 3 - state[1]


@dataclass
class Table:
    """States are names such as "a1", where the digit is the mover or, at an ending, the winner."""

    edges: dict

    def initial(self):
        return next(iter(self.edges))

    def mover(self, state):
        return int(state[-1])

    def moves(self, state):
        return self.edges.get(state, [])

    def play(self, state, move):
        return move

    def winner(self, state):
        return int(state[-1]) or None


def hang():
    budget.checkpoint("the first step")
    time.sleep(600)


def hoard():
    kept = []
    for _ in range(100):
        kept.append(b"x" * 20_000_000)
        time.sleep(0.01)


def chatter():
    print("noise")
    return "answer"


def refuse():
    raise BadInput("no such card")


def vanish():
    os._exit(9)
