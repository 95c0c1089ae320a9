"""Decides a finite game between two sides on its symbolic rules, a set of states at a time.

A region is the set of states that share some facts, such as "seat 2 is to move, holds no four,
and the top is not 7". Z3 proves that a region is good for the side to move when one move leads
from all of it into a good region, and bad when every legal move leads into bad ones. The facts
that a proof needed, its unsat core, make the region. Each proof rests only on earlier ones.

The queries are tiny and there are many thousands, so they go straight to Z3's C interface.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import Any, NamedTuple

import z3

from verify import budget
from verify.engines.smt.booleans import all_of, any_of, both, negate, same
from verify.engines.smt.queries import Session, Term
from verify.errors import Disagreement

_CONTEXT = z3.main_ctx().ref()

Facts = tuple[int, ...]
"""Facts about a state: 2 * i + 1 says that its bit i is set, and 2 * i that it is not."""


@dataclass(frozen=True, eq=False)
class Turn:
    """The rules for one mover, as terms over the bits of a state and the variables of a move."""

    ours: bool
    """Whether the mover plays for the side whose win is in question."""
    going_on: Term
    """Says that the bits are a state, and that the game is not decided there."""
    can_move: Term
    moves: Sequence[Term]
    allowed: Term
    after: Sequence[Term]
    """Each bit of the next state."""
    next_turn: Sequence[Term]
    won: Term
    """Says that the move decides the game for our side."""
    lost: Term
    goes_on: Term
    """Says that the next state meets `going_on` of the next turn."""
    preferred: Sequence[Term] = ()
    """The kinds of move to try first. They affect only the effort."""


class Region(NamedTuple):
    turn: int
    facts: Facts
    won: bool
    """For our side."""


class RegionSolver:
    """A state is a number whose bits are the values of `bits`."""

    def __init__(self, name: str, bits: Sequence[Term], turns: Sequence[Turn]) -> None:
        self.regions: list[Region] = []
        self._now, self._width = _literals(bits), len(bits)
        # Past the bits of the next state come its turn, and whether it is won or lost.
        self._won, self._lost = len(bits) + len(turns), len(bits) + len(turns) + 1
        following = [z3.Bool(f"next_{index}") for index in range(self._lost + 1)]
        self._next = _literals(following)
        self._fact_of = {term.ast.value: fact for fact, term in enumerate(self._now)}
        self._packed = z3.Concat(
            *(z3.If(bit, z3.BitVecVal(1, 1), z3.BitVecVal(0, 1)) for bit in reversed(following))
        )
        self._turns = [
            _Mover(f"{name}-turn{n}", turn, following) for n, turn in enumerate(turns, 1)
        ]
        self._index = [_Index(len(self._now)) for _ in turns]
        for mover in self._turns:
            mover.choosing.add([self._next[2 * (self._lost if mover.rules.ours else self._won)]])

    def wins(self, turn: int, state: int) -> bool:
        """Whether our side can force a win from a state where the game goes on."""
        return self._region(turn, state).won

    def _region(self, turn: int, state: int) -> Region:
        facts = tuple(2 * bit + (state >> bit & 1) for bit in range(self._width))
        if (region := self._index[turn].containing(facts)) is None:
            region = self._prove(turn, facts)
            self._index[turn].add(region)
            self.regions.append(region)
            outside = [self._next[fact ^ 1] for fact in self._on_arrival(region)]
            for number, mover in enumerate(self._turns):
                if mover.rules.ours != region.won and number != turn:
                    mover.choosing.add(outside)
            budget.checkpoint(f"{len(self.regions) // 100 * 100:,} sets of positions proved")
        return region

    def _prove(self, turn: int, facts: Facts) -> Region:
        mover, here = self._turns[turn], [self._now[fact] for fact in facts]
        for kind in [*([kind] for kind in mover.preferred), []]:
            # Z3 offers only moves that lead into no bad region, and each failure adds one.
            while (model := mover.choosing.find(kind + here)) is not None:
                won, arrival = self._outcome(model.eval(self._packed, True).as_long())
                if won == mover.rules.ours:
                    outside = [self._next[fact ^ 1] for fact in arrival]
                    needed = mover.always_leads(outside, mover.move_in(model), here)
                    return Region(turn, self._facts(needed), won)
        return Region(turn, self._facts(mover.choosing.core()), not mover.rules.ours)

    def _outcome(self, following: int) -> tuple[bool, Facts]:
        """Decides the next state, and gives the facts about it that were enough for that."""
        for ending in (self._won, self._lost):
            if following >> ending & 1:
                return ending == self._won, (2 * ending + 1,)
        turn = (following >> self._width).bit_length() - 1
        region = self._region(turn, following & (1 << self._width) - 1)
        return region.won, self._on_arrival(region)

    def _on_arrival(self, region: Region) -> Facts:
        not_decided_otherwise = 2 * (self._lost if region.won else self._won)
        return (*region.facts, 2 * (self._width + region.turn) + 1, not_decided_otherwise)

    def _facts(self, core: Iterable[int]) -> Facts:
        return tuple(sorted(self._fact_of[each] for each in core if each in self._fact_of))


class _Mover:
    def __init__(self, name: str, rules: Turn, following: Sequence[Term]) -> None:
        self.rules = rules
        _require_sound(name, rules)
        terms = (*rules.after, *rules.next_turn, rules.won, rules.lost)
        self.step = both(rules.going_on, *map(same, following, terms))
        self.choosing = _Solver(self.step, rules.allowed)
        self.preferred = [self.choosing.named(kind) for kind in rules.preferred]
        self._leading = _Solver(self.step)
        self._illegal = self._leading.named(negate(rules.allowed))
        self._only = [self._leading.named(self.only(move)) for move in range(len(rules.moves))]
        self._chosen = z3.Sum([z3.If(made, move, 0) for move, made in enumerate(rules.moves)])

    def only(self, move: int) -> Term:
        return all_of(
            made if n == move else negate(made) for n, made in enumerate(self.rules.moves)
        )

    def move_in(self, model: Any) -> int:
        return int(model.eval(self._chosen, True).as_long())

    def always_leads(self, outside: list[Term], move: int, here: list[Term]) -> list[int]:
        """Proves that the move is legal and does not lead outside, and gives the core."""
        solver = self._leading
        solver.solver.push()
        solver.add([self._illegal, *outside])
        if solver.find([self._only[move], *here]) is not None:
            raise Disagreement("Z3 finds two different states after one move.")
        core = solver.core()
        solver.solver.pop()
        return core


def _require_sound(name: str, rules: Turn) -> None:
    """Proves what the regions take for granted: there is a move, and it leads to a state."""
    session = Session(name, rules.going_on)
    outcomes = any_of((both(rules.won, negate(rules.lost)), both(rules.lost, negate(rules.won))))
    going_on = both(negate(rules.won), negate(rules.lost), rules.goes_on)
    flaws = {
        "can-move": negate(rules.can_move),
        "leads-on": both(rules.allowed, negate(outcomes), negate(going_on)),
    }
    for label, flaw in flaws.items():
        if session.find(flaw, label=label) is not None:
            raise Disagreement(f"The symbolic rules fail {name}-{label}.")


class _Solver:
    def __init__(self, *facts: Term) -> None:
        self.solver = z3.SimpleSolver()
        self.solver.set(relevancy=0)
        self.solver.add(*facts)

    def named(self, term: Term) -> Term:
        name = z3.FreshBool()
        self.solver.add(name == term)
        return name

    def add(self, clause: list[Term]) -> None:
        disjunction = z3.Z3_mk_or(_CONTEXT, len(clause), _array(clause))
        z3.Z3_solver_assert(_CONTEXT, self.solver.solver, disjunction)

    def find(self, assumptions: list[Term]) -> Any:
        solver = self.solver.solver
        answer = z3.Z3_solver_check_assumptions(
            _CONTEXT, solver, len(assumptions), _array(assumptions)
        )
        if answer == z3.Z3_L_UNDEF:
            raise budget.give_up(f"Z3 gave no answer ({self.solver.reason_unknown()})")
        return self.solver.model() if answer == z3.Z3_L_TRUE else None

    def core(self) -> list[int]:
        """Gives the addresses of the assumptions that the last proof needed."""
        core = self.solver.unsat_core()
        return [z3.Z3_ast_vector_get(_CONTEXT, core.vector, n).value for n in range(len(core))]


class _Index:
    """Finds a region that contains a state, with one bit for each region."""

    def __init__(self, facts: int) -> None:
        self._regions: list[Region] = []
        self._ruled_out_by = [0] * facts

    def add(self, region: Region) -> None:
        for fact in region.facts:
            self._ruled_out_by[fact ^ 1] |= 1 << len(self._regions)
        self._regions.append(region)

    def containing(self, facts: Facts) -> Region | None:
        ruled_out = reduce(or_, map(self._ruled_out_by.__getitem__, facts))
        first = (~ruled_out & ruled_out + 1).bit_length() - 1
        return self._regions[first] if first < len(self._regions) else None


def _literals(bits: Sequence[Term]) -> list[Term]:
    return [literal for bit in bits for literal in (negate(bit), bit)]


def _array(terms: list[Term]) -> Any:
    return (z3.Ast * len(terms))(*[term.ast for term in terms])
