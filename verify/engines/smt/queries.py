"""All queries to Z3 pass through here, to be named, limited in time and saved as SMT-LIB."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any, TypeAlias

import z3

from verify import budget
from verify.engines.smt.smtlib import script
from verify.errors import LimitReached
from verify.files import write_whole

Term: TypeAlias = Any
"""A Z3 expression. Z3 ships no type annotations."""
Assignment: TypeAlias = Any
"""A Z3 model."""

_folder: ContextVar[Path | None] = ContextVar("smtlib_folder", default=None)
_MOST_MILLISECONDS = 2**31 - 1


class NoAnswer(LimitReached):
    """Z3 gave up on a query while there was still time and memory left."""


@contextmanager
def recording(folder: Path | None) -> Iterator[None]:
    """Saves each query in `folder`, with the answer that Z3 gave as its expected one."""
    token = _folder.set(folder)
    try:
        yield
    finally:
        _folder.reset(token)


class Session:
    """A set of facts, and queries that each add something to them.

    `name` must be unique within a command, since it names the saved files.
    """

    def __init__(self, name: str, *facts: Term, solver: Any = None) -> None:
        self.name = name
        self._solver = z3.Solver() if solver is None else solver
        # We keep our own copy, since some of Z3's solvers give the facts back only simplified.
        self._facts: list[Term] = []
        self._queries = 0
        self.add(*facts)

    def add(self, *facts: Term) -> None:
        self._facts += facts
        self._solver.add(*facts)

    def find(self, *assumptions: Term, label: str = "") -> Assignment | None:
        """Finds a model of the facts and the assumptions, or None if there is none.

        Raises `LimitReached` when Z3 cannot tell, so that no caller takes that for a proof.
        """
        answer = self._check(assumptions)
        self._save(label, assumptions, answer)
        return self._solution(answer)

    def is_possible(self, *assumptions: Term) -> bool:
        """Asks what `find` asks, and saves the time that it takes to build a model."""
        answer = self._check(assumptions)
        self._save("", assumptions, answer)
        return answer == "sat" or self._solution(answer) is not None

    def core(self) -> list[Term]:
        """Gives the unsat core: assumptions that were enough to make the last query impossible."""
        return list(self._solver.unsat_core())

    def least(self, terms: Sequence[Term], *assumptions: Term) -> Assignment | None:
        """Finds the model in which `terms` are lexicographically least, so that it never varies.

        The terms are Booleans (false first) or integers that cannot be negative.
        """
        solution = self.find(*assumptions, label="exists")
        if solution is None:
            return None
        self._solver.push()
        try:
            self._solver.add(*assumptions)
            for term in terms:
                solution = self._lower(term, solution)
        finally:
            self._solver.pop()
        if _folder.get() is not None:
            # The queries on the way vary with the models that Z3 met. Their outcome does not.
            fixed = [_equal(term, value(solution, term)) for term in terms]
            self._save("least", [*assumptions, *fixed], "sat")
            self._save("none-less", [*assumptions, _less(terms, solution)], "unsat")
        return solution

    def _lower(self, term: Term, solution: Assignment) -> Assignment:
        """Finds a model with the least value of `term`, and fixes `term` at that value."""
        low, high = 0, value(solution, term)
        while low < high:
            middle = (low + high - 1) // 2
            smaller = self._solution(self._check([_at_most(term, middle)]))
            if smaller is None:
                low = middle + 1
            else:
                solution, high = smaller, value(smaller, term)
        self._solver.add(_equal(term, high))
        return solution

    def _check(self, assumptions: Sequence[Term]) -> str:
        budget.checkpoint()
        left = budget.seconds_left()
        if left is not None:
            self._solver.set("timeout", min(max(int(left * 1000), 0) + 1, _MOST_MILLISECONDS))
        return str(self._solver.check(*assumptions))

    def _solution(self, answer: str) -> Assignment | None:
        if answer == "unknown":
            budget.checkpoint()
            stop = budget.give_up(f"Z3 gave no answer ({self._solver.reason_unknown()})")
            raise NoAnswer(stop.reason, stop.covered)
        return self._solver.model() if answer == "sat" else None

    def _save(self, label: str, assumptions: Sequence[Term], answer: str) -> None:
        self._queries += 1
        if (folder := _folder.get()) is None:
            return
        title = "-".join(filter(None, (self.name, f"{self._queries:03}", label)))
        text = script(title, [*self._facts, *assumptions], answer)
        write_whole(folder / f"{title}.smt2", text)


def boolean_solver(*, most_conflicts: int | None = None) -> Any:
    """Z3's SAT core, for a `Session` with no integers or quantifiers.

    `most_conflicts` bounds the effort on each query, and does so equally on every machine.
    """
    solver = _SatSolver()
    if most_conflicts is not None:
        solver.set("max_conflicts", most_conflicts)
    return solver


class _SatSolver:
    """Z3's solver for finite domains, which up to Z3 5.1 takes only literals as assumptions.

    So any other assumption gets a new variable, which is defined to be equal to it.
    """

    def __init__(self) -> None:
        self._solver = z3.SolverFor("QF_FD")
        # The same switches are assumed in query after query, and Z3 is slow to classify a term.
        # Each is kept alive here, so that no other object can take its id.
        self._literals: dict[int, Term] = {}

    def __getattr__(self, name: str) -> Any:
        return getattr(self._solver, name)

    def check(self, *assumptions: Term) -> Any:
        return self._solver.check(*map(self._literal, assumptions))

    def _literal(self, term: Term) -> Term:
        if id(term) in self._literals:
            return term
        atom = term.arg(0) if z3.is_not(term) else term
        if z3.is_const(atom) and atom.decl().kind() == z3.Z3_OP_UNINTERPRETED:
            self._literals[id(term)] = term
            return term
        literal = z3.FreshBool()
        self._solver.add(literal == term)
        return literal


class FreshSolver:
    """A solver for `Session.find` that starts anew on each query, with its assumptions as facts.

    On long sums of cases Z3 then works from the goal, where otherwise it can spend seconds on
    cases that do not bear on it. It gives no cores.
    """

    def __init__(self) -> None:
        self._facts: list[Term] = []
        self._options: dict[str, Any] = {}
        self._solver: Any = None

    def add(self, *facts: Term) -> None:
        self._facts += facts

    def set(self, option: str, setting: Any) -> None:
        self._options[option] = setting

    def check(self, *assumptions: Term) -> Any:
        self._solver = z3.SimpleSolver()
        self._solver.set(**self._options)
        self._solver.add(*self._facts, *assumptions)
        return self._solver.check()

    def model(self) -> Assignment:
        return self._solver.model()

    def reason_unknown(self) -> str:
        return str(self._solver.reason_unknown())


def find(name: str, *facts: Term) -> Assignment | None:
    """Asks a single query, and gives a model of the facts or None."""
    return Session(name, *facts).find()


def value(solution: Assignment, term: Term) -> int:
    """The value of an integer term, or 0 or 1 for a Boolean one."""
    result = solution.eval(term, model_completion=True)
    return int(z3.is_true(result)) if z3.is_bool(result) else int(result.as_long())


def _at_most(term: Term, bound: int) -> Term:
    return z3.Not(term) if z3.is_bool(term) else term <= bound


def _equal(term: Term, number: int) -> Term:
    if z3.is_bool(term):
        return term if number else z3.Not(term)
    return term == number


def _less(terms: Sequence[Term], solution: Assignment) -> Term:
    """Builds the formula that the terms are lexicographically less than in the solution."""
    less = z3.BoolVal(False)
    for term in reversed(terms):
        number = value(solution, term)
        less = z3.And(_equal(term, number), less)
        if number:
            less = z3.Or(_at_most(term, number - 1), less)
    return less
