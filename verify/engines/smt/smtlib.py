"""Queries as standard SMT-LIB, so that another solver can answer them."""

import operator
import re
from collections.abc import Sequence
from typing import Any

import z3

_COMPARISONS = {
    z3.Z3_OP_PB_AT_MOST: operator.le,
    z3.Z3_OP_PB_AT_LEAST: operator.ge,
    z3.Z3_OP_PB_LE: operator.le,
    z3.Z3_OP_PB_GE: operator.ge,
    z3.Z3_OP_PB_EQ: operator.eq,
}
_ONLY_IN_Z3 = re.compile(r"\(_ (at-most|at-least|pble|pbge|pbeq) ")
_BOOLEAN_WORDS = {
    *("declare-fun", "assert", "check-sat", "let", "Bool", "true", "false"),
    *("not", "and", "or", "xor", "=>", "=", "ite"),
}
_SHARED_TERM = re.compile(r"[$?]x\d+")


def script(title: str, facts: Sequence[Any], answer: str) -> str:
    """Writes a script that asks whether the facts can hold, and states the expected answer."""
    body = _commands(facts)
    if _ONLY_IN_Z3.search(body):
        done: dict[int, Any] = {}
        body = _commands([_with_sums(fact, done) for fact in facts])
    return f"; {title}\n(set-logic {_logic(body)})\n(set-info :status {answer})\n{body}"


def _logic(body: str) -> str:
    """Solvers pick their tactics by the logic, and cvc5's for ALL are poor on plain Booleans."""
    words = set(re.findall(r"[^\s()]+", _SHARED_TERM.sub("", body)))
    booleans = set(re.findall(r"\(declare-fun (\S+) \(\) Bool\)", body))
    return "QF_UF" if words <= booleans | _BOOLEAN_WORDS else "ALL"


def _commands(facts: Sequence[Any]) -> str:
    # What Z3 prints as shared depends on which other terms are alive, so it gets a clean context.
    gathered = z3.Solver()
    gathered.add(*facts)
    context = z3.Context()
    solver = z3.Solver(ctx=context)
    solver.add(*gathered.assertions().translate(context))
    text = solver.to_smt2().split("(set-info :status unknown)\n", 1)[1]
    # Z3 numbers shared terms by their age, which depends on all that the process did before.
    names: dict[str, str] = {}
    return _SHARED_TERM.sub(lambda old: names.setdefault(old[0], f"$x{len(names)}"), text)


def _with_sums(term: Any, done: dict[int, Any]) -> Any:
    """Rewrites the term with Z3's own counting constraints spelt out as integer sums."""
    if term.get_id() not in done:
        parts = [_with_sums(part, done) for part in term.children()]
        if z3.is_app(term) and (compare := _COMPARISONS.get(term.decl().kind())):
            bound, *weights = term.decl().params()
            weighted = zip(parts, weights or [1] * len(parts), strict=True)
            counted = [z3.If(part, weight, 0) for part, weight in weighted]
            done[term.get_id()] = compare(z3.Sum(z3.IntVal(0), *counted), bound)
        elif parts:
            array = (z3.Ast * len(parts))(*(part.as_ast() for part in parts))
            updated = z3.Z3_update_term(term.ctx_ref(), term.as_ast(), len(parts), array)
            done[term.get_id()] = z3.z3._to_expr_ref(updated, term.ctx)
        else:
            done[term.get_id()] = term
    return done[term.get_id()]
