"""The smallest case on which two sets of readings allow different moves."""

from collections.abc import Iterable
from itertools import product

import z3

from verify.cards import FACES, JOKER, MOST_JOKERS, RANKS, Rank
from verify.delkonge import rules
from verify.delkonge.notation import Line
from verify.delkonge.proofs import symbolic
from verify.delkonge.rules import FEWEST_PLAYERS, MOST_PLAYERS, Readings, Setup
from verify.engines.smt import queries
from verify.engines.smt.booleans import any_of
from verify.engines.smt.queries import Term
from verify.errors import Disagreement

# A reading bears on which moves are legal now, or on the table that the next player meets.
_MOST_MOVES = 2


def smallest_difference(name: str, first: Readings, second: Readings) -> Line | None:
    """Finds a line whose last move only one of the two allows, after moves that both allow.

    The line is the least when compared by, in this order: moves, players, cards, jokers, cards
    other than faces, the top value (none first), the moves in rank order, and each seat's cards
    from the highest rank down.
    """
    seatings = range(FEWEST_PLAYERS, MOST_PLAYERS + 1)
    for length, players in product(range(1, _MOST_MOVES + 1), seatings):
        query = f"{name}-{length}-moves-{players}-players"
        if line := _least_line(query, Setup(players, MOST_JOKERS), length, (first, second)):
            _confirm(line, first, second)
            return line
    return None


def _least_line(name: str, setup: Setup, length: int, pair: tuple[Readings, ...]) -> Line | None:
    start = symbolic.fresh("start", setup, turn=1)
    choices = [symbolic.fresh_choice(f"move{number}") for number in range(1, length + 1)]
    session = queries.Session(
        name, symbolic.well_formed(start), symbolic.from_one_deck(start, setup)
    )

    last_is_legal = []
    for readings in pair:
        position = start
        for choice in choices[:-1]:
            session.add(symbolic.allowed(choice, symbolic.legal(position, readings)))
            position = symbolic.after(position, choice, readings)

        last_is_legal.append(symbolic.allowed(choices[-1], symbolic.legal(position, readings)))
    session.add(z3.Xor(*last_is_legal))
    if session.find(label="differ") is None:
        return None

    def cards(ranks: Iterable[Rank]) -> Term:
        copies = [copy for rank in ranks for hand in start.hands for copy in hand[rank]]
        return _weight((1, copy) for copy in copies)

    solution = session.least(
        [
            cards(RANKS),
            cards([JOKER]),
            cards(rank for rank in RANKS if rank not in FACES),
            any_of(start.top.values()),
            _weight(start.top.items()),
            *(_weight(enumerate(choice[move] for move in sorted(choice))) for choice in choices),
            *(copy for hand in start.hands for rank in RANKS[::-1] for copy in hand[rank][::-1]),
        ]
    )
    moves = tuple(symbolic.decode_choice(solution, choice) for choice in choices)
    return Line(symbolic.decode(solution, start), moves)


def _weight(weighted: Iterable[tuple[int, Term]]) -> Term:
    return z3.Sum([z3.If(term, weight, 0) for weight, term in weighted])


def _confirm(line: Line, *pair: Readings) -> None:
    *lead_up, last = line.moves
    try:
        ends = [rules.replay(line.position, lead_up, readings)[-1] for readings in pair]
    except rules.IllegalMove as error:
        raise Disagreement(f"The plain rules refuse Z3's line {line.to_json()}.") from error
    if sum(last in rules.legal_moves(end, r) for end, r in zip(ends, pair, strict=True)) != 1:
        raise Disagreement(f"The plain rules see no difference in Z3's line {line.to_json()}.")
