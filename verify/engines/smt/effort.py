"""A bound on Z3's work that is the same on every machine, unlike a bound on its time."""

from dataclasses import dataclass
from typing import Any

import z3

_MOST_UNITS = 2**32 - 1


@dataclass
class Effort:
    """An amount of Z3's resource units, which any number of solvers draw on.

    When it is spent, `Session.find` raises `NoAnswer`.
    """

    left: int

    def limiting(self, solver: Any) -> Any:
        return _Limited(solver, self)


class _Limited:
    def __init__(self, solver: Any, effort: Effort) -> None:
        self._solver, self._effort = solver, effort

    def __getattr__(self, name: str) -> Any:
        return getattr(self._solver, name)

    def check(self, *assumptions: Any) -> Any:
        # Z3 takes a limit of 0 as no limit.
        self._solver.set("rlimit", min(max(self._effort.left, 1), _MOST_UNITS))
        before = _units_spent()
        answer = self._solver.check(*assumptions)
        self._effort.left -= (_units_spent() - before) % (_MOST_UNITS + 1)
        return answer


def _units_spent() -> int:
    """Reads the count that all solvers in this process share."""
    return int(z3.SimpleSolver().statistics().get_key_value("rlimit count"))
