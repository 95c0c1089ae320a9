"""Linear integer terms that fold constants away, to go with the terms of `booleans`.

A number that is known is a Python `int`, so `+`, `-` and `*` fold by themselves. Compare with
the functions here: `==` and `<=` on two known numbers would give a Python `bool`.
"""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, TypeAlias

import z3

from verify.engines.smt import queries
from verify.engines.smt.booleans import FALSE, TRUE, both, constant, negate

Number: TypeAlias = Any
"""An `int`, or an integer term."""

_CONTEXT = z3.main_ctx()


def as_term(number: Number) -> queries.Term:
    return _numeral(number) if isinstance(number, int) else number


@cache
def _numeral(number: int) -> queries.Term:
    return z3.IntVal(number)


def pick(condition: queries.Term, then: Number, otherwise: Number = 0) -> Number:
    if condition is TRUE or _identical(then, otherwise):
        return then
    if condition is FALSE:
        return otherwise
    ast = z3.Z3_mk_ite(_CONTEXT.ref(), condition.ast, as_term(then).ast, as_term(otherwise).ast)
    return z3.ArithRef(ast, _CONTEXT)


def first_of(cases: Iterable[tuple[queries.Term, Number]], otherwise: Number = 0) -> Number:
    """Picks the number that belongs to the first case whose condition holds."""
    for condition, number in reversed(list(cases)):
        otherwise = pick(condition, number, otherwise)
    return otherwise


def add(numbers: Iterable[Number]) -> Number:
    listed = list(numbers)
    known = sum(number for number in listed if isinstance(number, int))
    terms = [number for number in listed if not isinstance(number, int)]
    if not terms:
        return known
    if known:
        terms.append(as_term(known))
    if len(terms) == 1:
        return terms[0]
    array = (z3.Ast * len(terms))(*(term.ast for term in terms))
    return z3.ArithRef(z3.Z3_mk_add(_CONTEXT.ref(), len(terms), array), _CONTEXT)


def plus(*numbers: Number) -> Number:
    return add(numbers)


def quotient(number: Number, divisor: int) -> Number:
    """Divides, and rounds down."""
    if isinstance(number, int):
        return number // divisor
    return number if divisor == 1 else number / as_term(divisor)


def _identical(left: Number, right: Number) -> bool:
    return left is right or (isinstance(left, int) and isinstance(right, int) and left == right)


def equal(left: Number, right: Number) -> queries.Term:
    if isinstance(left, int) and isinstance(right, int):
        return constant(left == right)
    return TRUE if left is right else _compare(z3.Z3_mk_eq, left, right)


def at_most(left: Number, right: Number) -> queries.Term:
    if isinstance(left, int) and isinstance(right, int):
        return constant(left <= right)
    return TRUE if left is right else _compare(z3.Z3_mk_le, left, right)


def below(left: Number, right: Number) -> queries.Term:
    return negate(at_most(right, left))


def within(low: Number, number: Number, high: Number) -> queries.Term:
    return both(at_most(low, number), at_most(number, high))


def number_in(solution: queries.Assignment, number: Number) -> int:
    return number if isinstance(number, int) else queries.value(solution, number)


def _compare(make: Callable[..., Any], left: Number, right: Number) -> queries.Term:
    return z3.BoolRef(make(_CONTEXT.ref(), as_term(left).ast, as_term(right).ast), _CONTEXT)
