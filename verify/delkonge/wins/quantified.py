"""Forced wins as quantified formulas: there is a move such that for all replies there is a move…

Z3 decides them on the step relation of `symbolic.py`, so the answer owes nothing to the search.
"""

from dataclasses import replace
from functools import partial
from itertools import count

import z3

from verify import budget
from verify.cards import KING
from verify.delkonge.proofs import symbolic
from verify.delkonge.proofs.symbolic import SymbolicPosition
from verify.delkonge.rules import STANDARD, Move, Position, Readings
from verify.delkonge.wins import forced
from verify.engines.search.results import Solution
from verify.engines.smt import queries
from verify.engines.smt.booleans import FALSE, any_of, both, constant, either, implies, negate
from verify.engines.smt.queries import Term


def solve(position: Position, readings: Readings = STANDARD) -> Solution[Move]:
    """Who can force a win, by which moves, and the fastest line, all decided by Z3."""
    numbers = count(1)

    def wins(seat: int, keep: int, reached: Position) -> bool:
        number = next(numbers)
        budget.checkpoint(f"{number - 1} quantified formulas decided")
        session = queries.Session(
            f"forced-win-{number:03}",
            forces_win(reached, readings, seat, keep),
            solver=z3.Then("simplify", "qsat").solver(),
        )
        return session.find(label=f"seat-{seat}") is not None

    return forced.solution(position, readings, lambda seat, keep: partial(wins, seat, keep))


def forces_win(start: Position, readings: Readings, seat: int, keep: int = forced.ANY_WIN) -> Term:
    """A closed formula: `seat` can force a win and still hold `keep` cards."""
    if len(start.hands[seat - 1]) < keep:
        return FALSE
    movers = _movers(start, seat, keep)

    def from_ply(ply: int, reached: SymbolicPosition) -> Term:
        if ply == len(movers):
            return reached.has_won(seat)
        mover = movers[ply]
        position = replace(reached, turn=tuple(constant(s == mover) for s in reached.seats))
        legal = symbolic.legal(position, readings)
        if not legal:
            return from_ply(ply + 1, position)
        choice = symbolic.fresh_choice(f"ply{ply}", legal)
        variables = list(choice.values())
        allowed = symbolic.allowed(choice, legal)
        after = symbolic.after(position, choice, readings)
        if mover == seat:
            goes_on = both(allowed, negate(symbolic.plays(choice, KING)), from_ply(ply + 1, after))
            return either(position.has_won(seat), z3.Exists(variables, goes_on))
        # A player who is out passes, so that each ply has a mover who is known in advance.
        passes = both(negate(position.holds(mover, KING)), negate(any_of(variables)))
        top = {v: either(lies, both(passes, position.top[v])) for v, lies in after.top.items()}
        rest = from_ply(ply + 1, replace(after, top=top))
        return z3.ForAll(variables, implies(either(allowed, passes), rest))

    return from_ply(0, symbolic.known(start))


def _movers(start: Position, seat: int, keep: int) -> list[int]:
    """Who moves at each ply, until `seat` has no card to spare or the others have none left."""
    cards = [len(hand) for hand in start.hands]
    movers, mover = [], start.turn
    while sum(cards) > cards[seat - 1] and not (mover == seat and cards[seat - 1] == keep):
        if cards[mover - 1]:
            cards[mover - 1] -= 1
            movers.append(mover)
        mover = mover % len(cards) + 1
    return movers
