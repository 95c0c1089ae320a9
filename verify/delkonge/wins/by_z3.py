"""Forced wins decided by Z3 on the symbolic rules, so that they owe nothing to the search."""

from dataclasses import replace
from functools import cache, partial

from verify.cards import ACE, FACES, JOKER, KING, RANKS
from verify.delkonge.proofs import symbolic
from verify.delkonge.proofs.symbolic import SymbolicPosition
from verify.delkonge.rules import STANDARD, Move, Position, Readings
from verify.delkonge.wins import forced
from verify.engines.search.results import Solution
from verify.engines.smt.booleans import (
    TRUE,
    Count,
    any_of,
    at_least,
    both,
    constant,
    either,
    fresh_count,
    is_count,
    negate,
)
from verify.engines.smt.queries import Term
from verify.engines.smt.regions import RegionSolver, Turn


def solve(position: Position, readings: Readings = STANDARD) -> Solution[Move]:
    """Who can force a win, by which moves, and the fastest line, all decided by Z3."""
    contest = cache(partial(Contest, position, readings))
    return forced.solution(
        position, readings, lambda seat, keep: partial(contest(seat).wins, keep=keep)
    )


class Contest:
    """One seat against all the others, in the positions that play can reach from `start`.

    A position's bits are its top value, its cards, and how many cards the seat can still spare.
    So one solver answers for a win of any speed.
    """

    def __init__(self, start: Position, readings: Readings, seat: int) -> None:
        self._readings, self._seat = readings, seat
        self._now = symbolic.within(start)
        self._spare = fresh_count("spare", len(start.hands[seat - 1]))
        turns = list(map(self._turn, self._now.seats))
        self._solver = RegionSolver(f"seat{seat}", self._bits(self._now, self._spare), turns)

    def wins(self, position: Position, keep: int = forced.ANY_WIN) -> bool:
        spare = len(position.hands[self._seat - 1]) - keep
        if spare < 0:
            return False
        known, count = symbolic.known(position), (TRUE,) * spare
        if known.has_won(self._seat) is TRUE or self._lost(known, count) is TRUE:
            return known.has_won(self._seat) is TRUE
        bits = self._bits(known, tuple(constant(n < spare) for n in range(len(self._spare))))
        state = sum(1 << index for index, bit in enumerate(bits) if bit is TRUE)
        return self._solver.wins(position.turn - 1, state)

    def _bits(self, position: SymbolicPosition, spare: Count) -> list[Term]:
        cards = (
            at_least(hand[rank], copy + 1)
            for hand, most in zip(position.hands, self._now.hands, strict=True)
            for rank in RANKS
            for copy in range(len(most[rank]))
        )
        return [*position.top.values(), *cards, *spare]

    def _lost(self, position: SymbolicPosition, spare: Count) -> Term:
        seat = self._seat
        too_slow = both(
            position.to_move(seat),
            negate(at_least(spare, 1)),
            negate(position.has_won(seat)),
        )
        return either(negate(position.holds(seat, KING)), too_slow)

    def _going_on(self, position: SymbolicPosition, spare: Count) -> Term:
        decided = either(position.has_won(self._seat), self._lost(position, spare))
        return both(symbolic.well_formed(position), is_count(spare), negate(decided))

    def _turn(self, mover: int) -> Turn:
        now = replace(self._now, turn=tuple(constant(seat == mover) for seat in self._now.seats))
        legal = symbolic.legal(now, self._readings)
        choice = symbolic.fresh_choice("move", legal)
        after, spare = symbolic.after(now, choice, self._readings), self._spare
        if mover == self._seat:
            spare = tuple(at_least(spare, number + 2) for number in range(len(spare)))
        precious = any_of(symbolic.plays(choice, rank) for rank in (ACE, *FACES, JOKER))
        replies = symbolic.legal(after, self._readings)
        answered = any_of(
            may for move, may in replies.items() if move.rank not in (ACE, *FACES, JOKER)
        )
        return Turn(
            ours=mover == self._seat,
            going_on=self._going_on(now, self._spare),
            can_move=any_of(legal.values()),
            moves=list(choice.values()),
            allowed=symbolic.allowed(choice, legal),
            after=self._bits(after, spare),
            next_turn=after.turn,
            won=after.has_won(self._seat),
            lost=self._lost(after, spare),
            goes_on=self._going_on(after, spare),
            preferred=[both(negate(precious), negate(answered)), negate(precious)],
        )
