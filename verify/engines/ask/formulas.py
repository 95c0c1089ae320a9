"""A question's value at an unknown moment, as Z3 terms.

A number with few values is kept as `Cases`, so that all arithmetic on it stays Boolean, and its
product with an integer term stays linear.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import product
from typing import Self, TypeAlias

import z3

from verify import budget
from verify.engines.ask.expression import BINARY, COMPARISONS, Expression, Lookup, Operation
from verify.engines.smt.arithmetic import Number, as_term, at_most, below, equal, first_of, pick
from verify.engines.smt.booleans import (
    FALSE,
    TRUE,
    Count,
    all_of,
    any_of,
    both,
    choose,
    exactly,
    negate,
)
from verify.engines.smt.queries import Term

MOST_PAIRS = 20_000
"""The most pairs of values that one operation may combine."""


@dataclass(frozen=True, eq=False)
class Cases:
    """A number, as the condition under which it has each of its values. Exactly one holds."""

    conditions: Mapping[int, Term]

    @classmethod
    def of(cls, cases: Iterable[tuple[int, Term]]) -> Self:
        ways = defaultdict(list)
        for number, condition in cases:
            if condition is not FALSE:
                ways[int(number)].append(condition)
        return cls({n: TRUE if len(ways) == 1 else any_of(each) for n, each in ways.items()})

    @classmethod
    def counted(cls, count: Count) -> Self:
        return cls.of((number, exactly(count, number)) for number in range(len(count) + 1))

    @classmethod
    def one_or_zero(cls, conditions: Mapping[int, Term]) -> Self:
        """The number whose condition holds, or 0 if none does. No two may hold at once."""
        return cls.of([*conditions.items(), (0, negate(any_of(conditions.values())))])


Value: TypeAlias = Cases | Number | Term
"""What a name gives at an unknown moment: `Cases`, an `int`, or an integer or Boolean term."""


def formula(condition: Expression, moment: object) -> Term:
    """Says that the condition is true at the moment, which has a method for each name."""
    done: dict[Lookup | Operation, Value] = {}

    def value(expression: Expression) -> Value:
        if isinstance(expression, int):
            return expression
        if expression not in done:
            if isinstance(expression, Lookup):
                arguments = list(map(value, expression.arguments))
                done[expression] = _looked_up(expression, arguments, moment)
            else:
                done[expression] = _apply(expression.operator, *map(value, expression.operands))
        return done[expression]

    return _truth(value(condition))


def _looked_up(lookup: Lookup, arguments: list[Value], moment: object) -> Value:
    ways = [
        [(each, test) for each in choices if (test := _apply("==", argument, each)) is not FALSE]
        for argument, choices in zip(arguments, lookup.choices, strict=True)
    ]
    result: Value = FALSE if lookup.name.is_condition else 0
    for way in product(*ways):
        found = getattr(moment, lookup.name.id)(*(each for each, _ in way))
        result = _choose(all_of(test for _, test in way), found, result)
    return result


def _apply(operator: str, *operands: Value) -> Value:
    match operator:
        case "not":
            return negate(_truth(operands[0]))
        case "and":
            return all_of(map(_truth, operands))
        case "or":
            return any_of(map(_truth, operands))
        case "if":
            return _choose(_truth(operands[0]), *operands[1:])
    left, right = map(_number, operands)
    if isinstance(left, Cases) and isinstance(right, Cases):
        return _by_cases(operator, left, right)
    if operator in ("*", "//", "%") and isinstance(right, Cases):
        return first_of(
            (when, _on_terms(operator, left, n)) for n, when in right.conditions.items()
        )
    if operator == "*" and isinstance(left, Cases):
        return _apply(operator, right, left)
    return _on_terms(operator, _integer(left), _integer(right))


def _by_cases(operator: str, left: Cases, right: Cases) -> Value:
    budget.checkpoint()
    if len(left.conditions) * len(right.conditions) > MOST_PAIRS:
        raise budget.give_up("the question's arithmetic has too many values; ask with less of it")
    compute = BINARY[operator]
    if operator in COMPARISONS:
        if all(compute(*pair) for pair in product(left.conditions, right.conditions)):
            return TRUE
        return any_of(
            both(this, any_of(that for b, that in right.conditions.items() if compute(a, b)))
            for a, this in left.conditions.items()
        )
    return Cases.of(
        (compute(a, b), both(this, that))
        for (a, this), (b, that) in product(left.conditions.items(), right.conditions.items())
    )


def _on_terms(operator: str, left: Number, right: Number) -> Value:
    match operator:
        case "==":
            return equal(left, right)
        case "<=":
            return at_most(left, right)
        case "min":
            return pick(at_most(left, right), left, right)
        case "max":
            return pick(at_most(left, right), right, left)
        case "//":
            return _floor(left, right)
        case "%":
            return left - right * _floor(left, right)
    return BINARY[operator](left, right)


def _floor(left: Number, right: Number) -> Number:
    """Rounds down as Python does. SMT-LIB's division does so only for a positive divisor."""
    return first_of(
        (condition, as_term(sign * left) / as_term(sign * right))
        for sign, condition in ((1, below(0, right)), (-1, below(right, 0)))
    )


def _choose(condition: Term, then: Value, otherwise: Value) -> Value:
    if condition is TRUE or condition is FALSE:
        return then if condition is TRUE else otherwise
    if z3.is_bool(then) and z3.is_bool(otherwise):
        return choose(condition, then, otherwise)
    then, otherwise = _number(then), _number(otherwise)
    if isinstance(then, Cases) and isinstance(otherwise, Cases):
        return Cases.of(
            (number, both(side, when))
            for side, cases in ((condition, then), (negate(condition), otherwise))
            for number, when in cases.conditions.items()
        )
    return pick(condition, _integer(then), _integer(otherwise))


def _number(value: Value) -> Cases | Term:
    """Turns a known number or a condition into `Cases`, and leaves an integer term as it is."""
    if isinstance(value, int):
        return Cases({int(value): TRUE})
    return Cases.one_or_zero({1: value}) if z3.is_bool(value) else value


def _integer(number: Cases | Term) -> Number:
    if isinstance(number, Cases):
        return first_of((when, each) for each, when in number.conditions.items())
    return number


def _truth(value: Value) -> Term:
    return value if z3.is_bool(value) else _apply("==", value, 1)
