"""Games from an unknown deal, unrolled move by move for Z3 to search."""

from collections import Counter

from verify.delkonge import rules
from verify.delkonge.notation import Line
from verify.delkonge.proofs import symbolic
from verify.delkonge.rules import Position, Readings, Setup
from verify.engines.smt import queries
from verify.engines.smt.queries import Term
from verify.errors import Disagreement

MOST_CONFLICTS = 200_000
"""The effort after which Z3 gives up on one query."""


class Unrolling:
    """Every game that lasts at least as many moves as have been added."""

    def __init__(self, name: str, setup: Setup, readings: Readings) -> None:
        self.readings = readings
        self.positions = [symbolic.fresh("deal", setup)]
        self.choices: list[symbolic.SymbolicMove] = []
        self.session = queries.Session(
            name,
            symbolic.is_deal(self.positions[0], setup),
            solver=queries.boolean_solver(most_conflicts=MOST_CONFLICTS),
        )

    def add_move(self) -> None:
        legal = symbolic.legal(self.positions[-1], self.readings)
        choice = symbolic.fresh_choice(f"move{len(self.positions)}", legal)
        self.session.add(symbolic.allowed(choice, legal))
        self.choices.append(choice)
        self.positions.append(symbolic.after(self.positions[-1], choice, self.readings))

    def least_line(self, goal: Term) -> Line | None:
        """Finds the least game that meets the goal, comparing moves first and then deals."""
        order = [term for choice in self.choices for term in symbolic.low_move_first(choice)]
        solution = self.session.least(order + symbolic.low_cards_first(self.positions[0]), goal)
        if solution is None:
            return None
        moves = tuple(symbolic.decode_choice(solution, choice) for choice in self.choices)
        return Line(symbolic.decode(solution, self.positions[0]), moves)


def replay_from_deal(line: Line, setup: Setup, readings: Readings) -> list[Position]:
    """Has the plain rules confirm a line's deal and moves, and gives its positions."""
    shares = [Counter(hand) - Counter(rules.OWN_CARDS) for hand in line.position.hands]
    if (
        line.position != rules.dealt(share.elements() for share in shares)
        or [share.total() for share in shares] != [setup.hand_size] * setup.players
        or not sum(shares, Counter()) <= Counter(setup.deck)
    ):
        raise Disagreement(f"The game {line.to_json()} does not start from a deal.")
    try:
        return rules.replay(line.position, line.moves, readings)
    except rules.IllegalMove as error:
        raise Disagreement(f"The plain rules refuse {line.to_json()}: {error}") from error
