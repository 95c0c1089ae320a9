"""Games given as tables, random ones among them, and their exact values by brute force."""

import random
from fractions import Fraction
from itertools import product


class Table:
    """A row is `(seat, [targets])`, `{target: probability}`, or a list of payoffs."""

    def __init__(self, *rows):
        self.rows = rows

    def initial(self):
        return 0

    def chances(self, state):
        return self.rows[state] if isinstance(self.rows[state], dict) else None

    def mover(self, state):
        assert not self.chances(state)
        return self.rows[state][0]

    def moves(self, state):
        assert not self.chances(state)
        return self.rows[state][1] if isinstance(self.rows[state], tuple) else []

    def play(self, state, move):
        return move

    def payoffs(self, state):
        return self.rows[state]


def random_table(seed, seats, inner=7, payoffs=range(-3, 4)):
    """Loops are common, and so are traps. The last three states are endings."""
    draw = random.Random(seed)
    rows = []
    for _ in range(inner):
        targets = draw.sample(range(inner + 3), draw.choice([1, 2, 2, 2, 3]))
        weights = {target: draw.randint(1, 5) for target in targets}
        odds = {target: Fraction(w, sum(weights.values())) for target, w in weights.items()}
        rows.append(odds if draw.random() < 0.4 else (draw.randint(1, seats), targets))
    return Table(*rows, *([draw.choice(payoffs) for _ in range(seats)] for _ in range(3)))


def strategies(game, plays):
    """Every way to fix one move in each state of the seats for which `plays` is true."""
    rows = {s: row for s, row in enumerate(game.rows) if isinstance(row, tuple) and plays(row[0])}
    return [dict(zip(rows, m, strict=True)) for m in product(*(row[1] for row in rows.values()))]


def average(game, strategy, pay):
    """Solves the Markov chain exactly, by taking out one state after another."""
    links = {s: {t: Fraction(1)} for s, t in strategy.items()}
    links |= {s: dict(row) for s, row in enumerate(game.rows) if isinstance(row, dict)}
    start = {0: Fraction(1)}
    while links:
        state, onward = links.popitem()
        staying = onward.pop(state, 0)
        for row in (start, *links.values()):
            if through := row.pop(state, 0):
                for target, probability in onward.items():
                    row[target] = row.get(target, 0) + through * probability / (1 - staying)
    return sum(probability * pay(game.rows[ending]) for ending, probability in start.items())


def exact_value(game, seat):
    others = strategies(game, lambda mover: mover != seat)
    return max(
        min(average(game, own | theirs, lambda row: row[seat - 1]) for theirs in others)
        for own in strategies(game, lambda mover: mover == seat)
    )


def least_chance_of_ending(game):
    return min(average(game, all_, lambda _: 1) for all_ in strategies(game, lambda _: True))
