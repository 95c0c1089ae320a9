"""A user's own game: take one or two sticks, and whoever takes the last one wins."""


class Nim:
    def initial(self):
        return 5, 1

    def moves(self, state):
        return [take for take in (1, 2) if take <= state[0]]

    def play(self, state, move):
        return state[0] - move, 3 - state[1]

    def mover(self, state):
        return state[1]

    def winner(self, state):
        return None if state[0] else 3 - state[1]
