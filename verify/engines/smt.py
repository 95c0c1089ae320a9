"""The one door to Z3: every query is named, limited in time, and can be saved as SMT-LIB."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any, TypeAlias

import z3

from verify.engines import budget
from verify.files import write_whole

Term: TypeAlias = Any
"""A Z3 expression. Z3 ships no type annotations."""
Solution: TypeAlias = Any
"""A Z3 model."""

_folder: ContextVar[Path | None] = ContextVar("smtlib_folder", default=None)
_MOST_MILLISECONDS = 2**31 - 1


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
        self._solver.add(*facts)
        self._queries = 0

    def add(self, *facts: Term) -> None:
        self._solver.add(*facts)

    def find(self, *assumptions: Term, label: str = "") -> Solution | None:
        """A model of the facts and the assumptions, or None if there is none.

        Raises `LimitReached` when Z3 cannot tell, so that no caller takes that for a proof.
        """
        budget.checkpoint()
        if (left := budget.seconds_left()) is not None:
            self._solver.set("timeout", min(int(left * 1000) + 1, _MOST_MILLISECONDS))
        answer = self._solver.check(*assumptions)
        self._save(label, assumptions, str(answer))
        if answer == z3.unknown:
            budget.checkpoint()
            raise budget.give_up(f"Z3 gave no answer ({self._solver.reason_unknown()})")
        return self._solver.model() if answer == z3.sat else None

    def core(self) -> list[Term]:
        """Assumptions that were enough to make the last query impossible."""
        return list(self._solver.unsat_core())

    def least(self, terms: Sequence[Term], *assumptions: Term) -> Solution | None:
        """The model in which `terms` are lexicographically least, whichever Z3 finds first.

        The terms are Booleans (false first) or integers that cannot be negative.
        """
        solution = self.find(*assumptions, label="exists")
        if solution is None:
            return None
        fixed = list(assumptions)
        for term in terms:
            low = 0
            while low < (high := value(solution, term)):
                middle = (low + high - 1) // 2
                smaller = self.find(*fixed, _at_most(term, middle), label="smaller")
                if smaller is None:
                    low = middle + 1
                else:
                    solution = smaller
            fixed.append(term == solution.eval(term, model_completion=True))
        return solution

    def _save(self, label: str, assumptions: Sequence[Term], answer: str) -> None:
        self._queries += 1
        if (folder := _folder.get()) is None:
            return
        script = z3.Solver()
        script.add(*self._solver.assertions(), *assumptions)
        body = script.to_smt2().split("(set-info :status unknown)\n", 1)[1]
        title = "-".join(filter(None, (self.name, f"{self._queries:03}", label)))
        header = f"; {title}\n(set-logic ALL)\n(set-info :status {answer})\n"
        write_whole(folder / f"{title}.smt2", header + body)


def find(name: str, *facts: Term) -> Solution | None:
    """One query on its own."""
    return Session(name, *facts).find()


def value(solution: Solution, term: Term) -> int:
    """The value of an integer term, or 0 or 1 for a Boolean one."""
    result = solution.eval(term, model_completion=True)
    return int(z3.is_true(result)) if z3.is_bool(result) else int(result.as_long())


def _at_most(term: Term, bound: int) -> Term:
    return z3.Not(term) if z3.is_bool(term) else term <= bound
