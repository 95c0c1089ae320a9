"""Boolean terms that fold constants away, and unary counters made of them.

Only `and`, `or`, `not`, `=` and `ite` come out, so any SMT-LIB solver can read the result.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import combinations, pairwise
from typing import TypeAlias

import z3

from verify.engines.smt.queries import Term

TRUE: Term = z3.BoolVal(True)
FALSE: Term = z3.BoolVal(False)

Count: TypeAlias = tuple[Term, ...]
"""A number in unary: entry `i` says that it is above `i`."""

_CONTEXT = z3.main_ctx()


def constant(truth: bool) -> Term:
    return TRUE if truth else FALSE


def all_of(terms: Iterable[Term]) -> Term:
    return _join(z3.Z3_mk_and, terms, TRUE, FALSE)


def any_of(terms: Iterable[Term]) -> Term:
    return _join(z3.Z3_mk_or, terms, FALSE, TRUE)


def both(*terms: Term) -> Term:
    return _join(z3.Z3_mk_and, terms, TRUE, FALSE)


def either(*terms: Term) -> Term:
    return _join(z3.Z3_mk_or, terms, FALSE, TRUE)


def negate(term: Term) -> Term:
    if term is TRUE or term is FALSE:
        return constant(term is FALSE)
    return z3.BoolRef(z3.Z3_mk_not(_CONTEXT.ref(), term.ast), _CONTEXT)


def implies(condition: Term, consequence: Term) -> Term:
    return TRUE if consequence is TRUE else either(negate(condition), consequence)


def same(left: Term, right: Term) -> Term:
    if left is TRUE or left is FALSE:
        return right if left is TRUE else negate(right)
    if right is TRUE or right is FALSE:
        return same(right, left)
    return z3.BoolRef(z3.Z3_mk_eq(_CONTEXT.ref(), left.ast, right.ast), _CONTEXT)


def choose(condition: Term, then: Term, otherwise: Term) -> Term:
    if condition is TRUE or then is otherwise:
        return then
    if condition is FALSE:
        return otherwise
    if then is FALSE:
        return both(negate(condition), otherwise)
    if otherwise is FALSE:
        return both(condition, then)
    ast = z3.Z3_mk_ite(_CONTEXT.ref(), condition.ast, then.ast, otherwise.ast)
    return z3.BoolRef(ast, _CONTEXT)


def at_most_one(terms: Iterable[Term]) -> Term:
    possible = [term for term in terms if term is not FALSE]
    if len(possible) <= 3:
        return negate(any_of(map(all_of, combinations(possible, 2))))
    clashes, seen = [], FALSE
    for term in possible:
        clashes.append(both(seen, term))
        seen = either(seen, term)
    return negate(any_of(clashes))


def exactly_one(terms: Iterable[Term]) -> Term:
    listed = list(terms)
    return both(any_of(listed), at_most_one(listed))


def fresh_count(name: str, most: int) -> Count:
    """Makes an unknown number from 0 to `most`. The caller must assert `is_count` of it."""
    return tuple(z3.Bool(f"{name}_{above + 1}") for above in range(most))


def is_count(count: Count) -> Term:
    return all_of(implies(higher, lower) for lower, higher in pairwise(count))


def at_least(count: Count, number: int) -> Term:
    if number <= 0:
        return TRUE
    return count[number - 1] if number <= len(count) else FALSE


def exactly(count: Count, number: int) -> Term:
    return both(at_least(count, number), negate(at_least(count, number + 1)))


def same_count(left: Count, right: Count) -> Term:
    numbers = range(1, max(len(left), len(right)) + 1)
    return all_of(same(at_least(left, number), at_least(right, number)) for number in numbers)


def total(counts: Sequence[Count], *, up_to: int | None = None) -> Count:
    """Adds the counts. With `up_to`, any larger sum is capped at that."""
    if len(counts) <= 1:
        return counts[0][:up_to] if counts else ()
    half = len(counts) // 2
    left, right = total(counts[:half], up_to=up_to), total(counts[half:], up_to=up_to)
    return tuple(
        any_of(
            both(at_least(left, part), at_least(right, number - part))
            for part in range(max(0, number - len(right)), min(number, len(left)) + 1)
        )
        for number in range(1, len(left) + len(right) + 1)[:up_to]
    )


def _join(make: Callable[..., Term], terms: Iterable[Term], neutral: Term, decisive: Term) -> Term:
    # z3.And and z3.Or spend most of their time coercing arguments that need none.
    kept = []
    for term in terms:
        if term is decisive:
            return decisive
        if term is not neutral:
            kept.append(term)
    if len(kept) <= 1:
        return kept[0] if kept else neutral
    array = (z3.Ast * len(kept))(*[term.ast for term in kept])
    return z3.BoolRef(make(_CONTEXT.ref(), len(kept), array), _CONTEXT)
