"""A question as a tree, and its value at one moment of a real game. This module is pure Python."""

import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from verify.cards import RANKS, Rank

Parameter: TypeAlias = Literal["seat", "card"]


@dataclass(frozen=True)
class Name:
    """Something that a question can mention. A game's moments have a method of the same name."""

    id: str
    meaning: str
    parameters: tuple[Parameter, ...] = ()
    is_condition: bool = False

    def __str__(self) -> str:
        examples = [{"seat": "s", "card": '"J"'}[parameter] for parameter in self.parameters]
        return f"{self.id}({', '.join(examples)})" if examples else self.id


@dataclass(frozen=True)
class Vocabulary:
    names: tuple[Name, ...]
    players: int
    card_values: Mapping[Rank, int]
    """The number that a card's name stands for in arithmetic, if it has exactly one."""
    example: str

    def choices(self, parameter: Parameter) -> Sequence[int]:
        return range(1, self.players + 1) if parameter == "seat" else RANKS


@dataclass(frozen=True, eq=False)
class Lookup:
    """A name with its arguments. It is 0, or false, for a seat or a card that does not exist."""

    name: Name
    arguments: tuple["Expression", ...]
    choices: tuple[Sequence[int], ...]
    """The values that each argument may have."""


@dataclass(frozen=True, eq=False)
class Operation:
    operator: str
    """A key of `BINARY`, or one of `not`, `and`, `or` and `if`."""
    operands: tuple["Expression", ...]


Expression: TypeAlias = int | Lookup | Operation
"""A `bool` is an `int` here, as in Python. One part may occur in several places."""

COMPARISONS: Mapping[str, Callable[[int, int], int]] = {"==": operator.eq, "<=": operator.le}
BINARY: Mapping[str, Callable[[int, int], int]] = {
    **COMPARISONS,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    # Division by zero has a value, so that `12 % top == 0` is simply false on an empty table.
    "//": lambda left, right: left // right if right else 0,
    "%": lambda left, right: left % right if right else left,
    "min": min,
    "max": max,
}


def is_condition(expression: Expression) -> bool:
    if isinstance(expression, Lookup):
        return expression.name.is_condition
    if isinstance(expression, Operation):
        if expression.operator == "if":
            return all(map(is_condition, expression.operands[1:]))
        return expression.operator in ("not", "and", "or", *COMPARISONS)
    return isinstance(expression, bool)


def evaluator(moment: object) -> Callable[[Expression], int]:
    """Makes the function that gives an expression's value at a moment of a real game."""
    done: dict[Lookup | Operation, int] = {}

    def value(expression: Expression) -> int:
        if isinstance(expression, int):
            return expression
        if expression not in done:
            done[expression] = compute(expression)
        return done[expression]

    def compute(expression: Lookup | Operation) -> int:
        if isinstance(expression, Lookup):
            arguments = list(map(value, expression.arguments))
            exists = all(map(operator.contains, expression.choices, arguments))
            return int(getattr(moment, expression.name.id)(*arguments)) if exists else 0
        operands = map(value, expression.operands)
        match expression.operator:
            case "not":
                return not next(operands)
            case "and":
                return all(operands)
            case "or":
                return any(operands)
            case "if":
                condition, then, otherwise = operands
                return then if condition else otherwise
        return BINARY[expression.operator](*operands)

    return value


def names_in(expression: Expression) -> list[Name]:
    """Lists the names that the expression mentions, in the order of their first mention."""
    seen: set[Lookup | Operation] = set()

    def walk(part: Expression) -> Iterator[Name]:
        if isinstance(part, int) or part in seen:
            return
        seen.add(part)
        if isinstance(part, Lookup):
            yield part.name
        for inner in part.arguments if isinstance(part, Lookup) else part.operands:
            yield from walk(inner)

    return list(dict.fromkeys(walk(expression)))
