"""Has Z3 prove that the search's strategies bear out its verdict, on the symbolic rules.

The positions that a strategy reaches are offered as an inductive invariant. Z3 proves that the
strategy's move, or any move of the other side, leads from each to another of them or to the right
ending. The plain rules only draw up the list: a mistake in it makes the proof fail.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

import z3

from verify import budget
from verify.cards import KING, RANKS, Rank
from verify.delkonge.notation import Line, format_position
from verify.delkonge.proofs import symbolic
from verify.delkonge.proofs.claims import loses_a_card
from verify.delkonge.proofs.symbolic import SymbolicPosition
from verify.delkonge.rules import STANDARD, Hand, Move, Position, Readings
from verify.delkonge.wins import certificate
from verify.delkonge.wins.certificate import Plan
from verify.delkonge.wins.certificate_check import strategy_name
from verify.engines.smt.booleans import (
    TRUE,
    all_of,
    any_of,
    both,
    constant,
    either,
    negate,
    same,
    same_count,
)
from verify.engines.smt.queries import Session, Term
from verify.errors import Disagreement
from verify.results import Claim

CLAIM_ID = "forced-winner"
BATCH = 100
"""The cases in one query. Z3's time for each grows with their number."""
MOST_WHOLE_POSITIONS = 15_000
"""Past this many, positions that differ only in the hands of those who wait share one case."""
RANKS_IN_A_TERM = 4


class _Case(NamedTuple):
    position: Position
    move: Move | None
    following: list[Position]
    """Those where the game is still undecided."""


def prove(position: Position, readings: Readings = STANDARD) -> Claim:
    """Proves the verdict of the search, with the strategies that its certificate would hold."""
    return prove_plans(position, readings, *certificate.plans(position, readings))


def prove_plans(
    start: Position, readings: Readings, winner: int | None, plans: Mapping[int, Plan]
) -> Claim:
    """Proves that `winner` can force a win or, for None, that the others can stop each seat."""
    who = "Nobody" if winner is None else f"Seat {winner}"
    statement = f"{who} can force a win in {format_position(start)}."
    claim = partial(Claim, CLAIM_ID, method="proved", statement=statement)
    now = symbolic.within(start)
    steps = {seat: _Step(now, seat, readings) for seat in now.seats}
    positions = sum(map(len, plans.values()))
    whole = positions <= MOST_WHOLE_POSITIONS
    for seat in now.seats if winner is None else [winner]:
        proof = _Proof(steps, seat, winner is not None, plans.get(seat, {}), whole)
        if (flaw := proof.flaw(start)) is not None:
            scope = f"the strategy {proof.name} fails in {format_position(flaw)}"
            return claim("refuted", scope=scope, witness=Line(flaw, ()))
    whose = "a strategy against each seat" if winner is None else "the winner's strategy"
    how = "" if whole else ", with one proof for positions that differ only in the waiting hands"
    return claim("holds", scope=f"{whose}, in {positions:,} positions against every reply{how}")


class _Step:
    """One unknown move by a given seat."""

    def __init__(self, position: SymbolicPosition, mover: int, readings: Readings) -> None:
        self.now = replace(position, turn=tuple(constant(s == mover) for s in position.seats))
        legal = symbolic.legal(self.now, readings)
        self.choice = symbolic.fresh_choice("move", legal)
        self.allowed = symbolic.allowed(self.choice, legal)
        self.after = symbolic.after(self.now, self.choice, readings)
        self.is_now, self.is_after = _Matcher(self.now, mover), _Matcher(self.after, mover)
        self.only: dict[Move | None, Term] = {
            move: all_of(same(made, constant(other == move)) for other, made in self.choice.items())
            for move in self.choice
        }
        # A strategy that never loses wins only if every game goes on to an end.
        stuck = both(negate(self.now.over), negate(any_of(legal.values())))
        others_unchanged = all_of(
            same_count(self.now.hands[seat - 1][rank], self.after.hands[seat - 1][rank])
            for seat in position.seats
            if seat != mover
            for rank in RANKS
        )
        orderly = both(loses_a_card(self.now, self.after), others_unchanged)
        games = Session(f"verdict-seat{mover}-moves-on", symbolic.well_formed(self.now))
        if games.find(either(stuck, both(self.allowed, negate(orderly)))) is not None:
            raise Disagreement("By the symbolic rules, a turn need not cost just the mover a card.")


class _Matcher:
    """Says that a symbolic position is a given one, in few terms that many positions share."""

    def __init__(self, position: SymbolicPosition, mover: int) -> None:
        self._position, self._mover = position, mover
        self._hand, self._rest = cache(self._same_hand), cache(self._same_top_and_turn)

    def __call__(self, position: Position, whole: bool) -> list[Term]:
        """Unless `whole`, the other hands may be any, as long as the same players are in."""
        hands = (
            self._hand(seat, hand, RANKS if whole or seat == self._mover else (KING,))
            for seat, hand in enumerate(position.hands, 1)
        )
        return [*hands, self._rest(position.top, position.turn)]

    def _same_hand(self, seat: int, hand: Hand, ranks: Sequence[Rank]) -> Term:
        if len(ranks) > RANKS_IN_A_TERM:
            halves = ranks[: len(ranks) // 2], ranks[len(ranks) // 2 :]
            return all_of(self._hand(seat, tuple(r for r in hand if r in h), h) for h in halves)
        counts = self._position.hands[seat - 1]
        return all_of(same_count(counts[rank], (TRUE,) * hand.count(rank)) for rank in ranks)

    def _same_top_and_turn(self, top: int | None, turn: int) -> Term:
        tops = (same(lies, constant(each == top)) for each, lies in self._position.top.items())
        return both(*tops, self._position.to_move(turn))


class _Proof:
    def __init__(
        self, steps: Mapping[int, _Step], seat: int, wins: bool, plan: Plan, whole: bool
    ) -> None:
        self._steps, self._seat, self._wins, self._plan = steps, seat, wins, plan
        self._whole = whole
        self.name = strategy_name(seat, wins=wins)

    def flaw(self, start: Position) -> Position | None:
        """Gives a position in which the strategy fails, or None when it is proved."""
        if start not in self._plan and self._ends_well(symbolic.known(start)) is not TRUE:
            return start
        cases: dict[object, _Case] = {}
        for at, (move, following) in self._plan.items():
            key = at if self._whole else (at.turn, at.hand, at.top, move, *map(bool, at.hands))
            if (case := cases.get(key)) is None:
                budget.checkpoint()
                cases[key] = _Case(at, move, [each for each in following if each in self._plan])
            elif not all(_with_other_hands(each, at) in self._plan for each in case.following):
                return at
        for mover in self._steps:
            own = [case for case in cases.values() if case.position.turn == mover]
            for first in range(0, len(own), BATCH):
                budget.checkpoint(f"{first:,} moves of seat {mover} in the strategy {self.name}")
                batch, label = own[first : first + BATCH], f"mover{mover}-{first // BATCH:04}"
                if self._fails(batch, label):
                    return next(case.position for case in batch if self._fails([case], "flaw"))
        return None

    def _ends_well(self, position: SymbolicPosition) -> Term:
        if self._wins:
            return position.has_won(self._seat)
        return negate(position.holds(self._seat, KING))

    def _fails(self, batch: Sequence[_Case], label: str) -> bool:
        mover, whole = batch[0].position.turn, self._whole
        step, guided = self._steps[mover], (mover == self._seat) == self._wins
        stops = either(step.now.over, negate(step.allowed)) if guided else step.now.over
        goes_on = both(step.allowed, negate(self._ends_well(step.after)))
        failures = []
        for position, move, following in batch:
            here = step.is_now(position, whole)
            if guided and move in step.only:
                here.append(step.only[move])
            listed = any_of(all_of(step.is_after(after, whole)) for after in following)
            failures.append(both(*here, either(stops, negate(listed))))
        solver = z3.SimpleSolver()
        solver.set(relevancy=0)
        name = f"verdict-{self.name.replace(' ', '-')}-{label}"
        session = Session(name, any_of(failures), either(stops, goes_on), solver=solver)
        return session.find() is not None


def _with_other_hands(after: Position, before: Position) -> Position:
    """Takes the mover's hand, the top and the turn from `after`, and the rest from `before`."""
    hands, mover = list(before.hands), before.turn - 1
    hands[mover] = after.hands[mover]
    return Position(tuple(hands), after.top, after.turn)
