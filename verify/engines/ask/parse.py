"""Reads a question that is written like Python. The text is only parsed, and never run."""

import ast
import re
import warnings
from collections.abc import Mapping
from functools import reduce
from itertools import pairwise

from verify.cards import card_name, parse_card
from verify.engines.ask.expression import (
    Expression,
    Lookup,
    Name,
    Operation,
    Parameter,
    Vocabulary,
    is_condition,
)
from verify.errors import BadInput, quoted, unknown

MOST_CHARACTERS = 2000
MOST_PARTS = 20_000
"""Of an expression once each `for` has been written out for every seat."""
MOST_DEPTH = 40
LARGEST_NUMBER = 10**9

_ARITHMETIC = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.FloorDiv: "//", ast.Mod: "%"}
_OVER_SEATS = ("any", "all", "sum", "min", "max")
_WORDS = (*_OVER_SEATS, "abs", "seats", "players", "True", "False")
_STRAIGHT_QUOTES = str.maketrans("“”„«»‘’−", '"""""\'\'-')
# Each pattern is a slip that Python cannot parse, with its remedy.
_SLIPS = (
    (r"=>|=<", "Write >= or <=, with the = last."),
    (r"(?<![=!<>])=(?!=)", "Write == to compare."),
    (r"&&|\|\||!(?!=)", "Write and, or and not as words."),
    (r"\b(AND|OR|NOT|And|Or|Not)\b", "Write and, or and not in small letters."),
)

Bound = Mapping[str, int]
"""The seat that each variable of an enclosing `for` stands for."""


def parse(text: str, vocabulary: Vocabulary) -> Expression:
    """Raises `BadInput` unless the text is a condition in the vocabulary's names."""
    source = " ".join(text.translate(_STRAIGHT_QUOTES).split())
    if len(source) > MOST_CHARACTERS:
        raise BadInput(f"The question is too long. Keep it to {MOST_CHARACTERS:,} characters.")
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source, mode="eval")
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise BadInput(
            f"The question {quoted(source)} cannot be read. {_remedy(source, vocabulary)}"
        ) from None
    return _Reader(source, vocabulary).condition(tree.body, {})


def _remedy(source: str, vocabulary: Vocabulary) -> str:
    if source.count("(") != source.count(")"):
        return f"It has {source.count('(')} ( and {source.count(')')} ). Make them match."
    slips = (remedy for pattern, remedy in _SLIPS if re.search(pattern, source))
    return next(slips, f"Write a condition as in Python, such as: {vocabulary.example}")


def _not(expression: Expression) -> Expression:
    return Operation("not", (expression,))


class _Reader:
    def __init__(self, source: str, vocabulary: Vocabulary) -> None:
        self._source, self._vocabulary = source, vocabulary
        self._names = {name.id: name for name in vocabulary.names}
        self._parts = self._depth = 0

    def condition(self, node: ast.expr, bound: Bound) -> Expression:
        # Python would take `top == 7 or 8` as always true, which is never what was meant.
        if not is_condition(expression := self._read(node, bound)):
            raise self._error(node, "is a number, not a condition. Compare it, as with == or >.")
        return expression

    def _read(self, node: ast.expr, bound: Bound) -> Expression:
        self._parts += 1
        self._depth += 1
        if self._parts > MOST_PARTS or self._depth > MOST_DEPTH:
            raise BadInput("The question is nested too deeply. Split it into simpler ones.")
        expression = self._meaning(node, bound)
        self._depth -= 1
        return expression

    def _meaning(self, node: ast.expr, bound: Bound) -> Expression:
        match node:
            case ast.Constant(value=int(number)) if number <= LARGEST_NUMBER:
                return number
            case ast.Constant(value=int() | float()):
                raise self._error(node, f"is not a whole number up to {LARGEST_NUMBER:,}.")
            case ast.Constant(value=str(word)):
                return self._card_value(word)
            case ast.Name(id=word):
                return self._word(word, bound)
            case ast.Call(func=ast.Name(id=word), keywords=[]):
                return self._call(node, word, bound)
            case ast.UnaryOp(op=ast.Not()):
                inner = self._read(node.operand, bound)
                return _not(inner) if is_condition(inner) else Operation("==", (inner, 0))
            case ast.UnaryOp(op=ast.USub()):
                return Operation("-", (0, self._read(node.operand, bound)))
            case ast.BoolOp():
                parts = tuple(self.condition(part, bound) for part in node.values)
                return Operation("and" if isinstance(node.op, ast.And) else "or", parts)
            case ast.BinOp() if type(node.op) in _ARITHMETIC:
                left, right = self._read(node.left, bound), self._read(node.right, bound)
                if right == 0 and isinstance(node.op, ast.FloorDiv | ast.Mod):
                    raise self._error(node, "divides by 0. Divide by another number.")
                return Operation(_ARITHMETIC[type(node.op)], (left, right))
            case ast.BinOp(op=ast.Div()):
                raise self._error(node, "uses /. Write // to divide, and % for the remainder.")
            case ast.Compare():
                links = zip(node.ops, pairwise((node.left, *node.comparators)), strict=True)
                return Operation("and", tuple(self._compare(op, *two, bound) for op, two in links))
            case ast.IfExp():
                branches = (self._read(branch, bound) for branch in (node.body, node.orelse))
                return Operation("if", (self.condition(node.test, bound), *branches))
        raise self._error(
            node,
            "cannot be used in a question. Use the game's names, whole numbers, + - * // %, "
            "comparisons, and, or, not, and any or all over seats.",
        )

    def _compare(self, op: ast.cmpop, left: ast.expr, right: ast.expr, bound: Bound) -> Expression:
        one = self._read(left, bound)
        if isinstance(op, ast.In | ast.NotIn):
            among = Operation(
                "or", tuple(Operation("==", (one, each)) for each in self._listed(right, bound))
            )
            return among if isinstance(op, ast.In) else _not(among)
        other = self._read(right, bound)
        if isinstance(op, ast.Is | ast.IsNot):
            raise BadInput("Write == or != in place of `is`.")
        if isinstance(op, ast.Eq | ast.NotEq):
            test = Operation("==", (one, other))
        else:
            test = Operation(
                "<=", (one, other) if isinstance(op, ast.LtE | ast.Gt) else (other, one)
            )
        return _not(test) if isinstance(op, ast.NotEq | ast.Gt | ast.Lt) else test

    def _listed(self, node: ast.expr, bound: Bound) -> list[Expression]:
        if isinstance(node, ast.Name) and node.id == "seats":
            return list(self._vocabulary.choices("seat"))
        if isinstance(node, ast.Tuple | ast.List | ast.Set):
            return [self._read(each, bound) for each in node.elts]
        raise self._error(node, "cannot follow `in`. Write seats, or a list such as (7, 11).")

    def _word(self, word: str, bound: Bound) -> Expression:
        if word in bound:
            return bound[word]
        if word == "players":
            return self._vocabulary.players
        if word in _WORDS:
            raise BadInput(f"{word} cannot stand alone. Use it as in: {self._vocabulary.example}")
        if word == "s":
            raise BadInput(
                f"s stands for no seat here. Write a seat's number, or bind s as in: "
                f"{self._vocabulary.example}"
            )
        return self._lookup(self._name(word, bound), [], bound)

    def _name(self, word: str, bound: Bound) -> Name:
        if word not in self._names:
            raise unknown("name", word, [*self._names, *bound, *_WORDS])
        return self._names[word]

    def _call(self, node: ast.Call, word: str, bound: Bound) -> Expression:
        match word, node.args:
            case "abs", [argument]:
                number = self._read(argument, bound)
                return Operation("max", (number, Operation("-", (0, number))))
            case _, [ast.GeneratorExp() | ast.ListComp() as loop] if word in _OVER_SEATS:
                return self._over_seats(word, loop, bound)
            case "min" | "max", [_, _, *_]:
                return _balanced(word, [self._read(argument, bound) for argument in node.args])
        if word in _WORDS or word in bound:
            raise self._error(node, f"is not how {word} is used. Try: {self._vocabulary.example}")
        return self._lookup(self._name(word, bound), node.args, bound)

    def _lookup(self, name: Name, nodes: list[ast.expr], bound: Bound) -> Expression:
        if len(nodes) != len(name.parameters):
            needs = " and ".join(f"a {kind}" for kind in name.parameters) or "nothing in brackets"
            raise BadInput(f"{name.id} takes {needs}. Write {name}.")
        pairs = zip(name.parameters, nodes, strict=True)
        arguments = tuple(self._argument(kind, node, bound) for kind, node in pairs)
        return Lookup(name, arguments, tuple(map(self._vocabulary.choices, name.parameters)))

    def _argument(self, kind: Parameter, node: ast.expr, bound: Bound) -> Expression:
        match kind, node:
            case "card", ast.Constant(value=str(word)):
                return parse_card(word.strip())
            case "card", ast.Name(id=word) if word not in (*bound, *self._names):
                # A shell takes away double quotes that stand within double quotes.
                return parse_card(word)
            case "seat", ast.Constant(value=str()):
                raise self._error(node, "is not a seat. Write a seat's number, with no quotes.")
        argument, choices = self._read(node, bound), self._vocabulary.choices(kind)
        if isinstance(node, ast.Constant | ast.Name) and isinstance(argument, int):
            if argument not in choices and kind == "seat":
                raise BadInput(
                    f"There is no seat {argument}: the seats are 1 to {len(choices)}. "
                    "Use one of those, or change --players."
                )
            if argument not in choices:
                return parse_card(str(argument))
        return argument

    def _card_value(self, word: str) -> int:
        rank = parse_card(word.strip())
        if rank not in self._vocabulary.card_values:
            raise BadInput(
                f"The {card_name(rank)} has no single value to compare or to count with. "
                "Write the number that you mean."
            )
        return self._vocabulary.card_values[rank]

    def _over_seats(
        self, word: str, loop: ast.GeneratorExp | ast.ListComp, bound: Bound
    ) -> Expression:
        cases: list[tuple[Bound, tuple[Expression, ...]]] = [(bound, ())]
        for clause in loop.generators:
            variable = self._variable(clause)
            cases = [
                (wider, (*kept, *(self.condition(test, wider) for test in clause.ifs)))
                for narrower, kept in cases
                for seat in self._seats(clause.iter, narrower)
                for wider in [{**narrower, variable: seat}]
            ]
        read = self.condition if word in ("any", "all") else self._read
        parts = [(Operation("and", kept), read(loop.elt, inner)) for inner, kept in cases]
        if word == "any":
            return Operation("or", tuple(Operation("and", part) for part in parts))
        if word == "all":
            return Operation("and", tuple(Operation("or", (_not(k), test)) for k, test in parts))
        if word == "sum":
            return _balanced("+", [0, *(Operation("if", (*part, 0)) for part in parts)])
        # A seat that is left out counts as the opposite extreme of all, so it changes nothing.
        opposite = _balanced("min" if word == "max" else "max", [number for _, number in parts])
        extreme = _balanced(word, [Operation("if", (*part, opposite)) for part in parts])
        return Operation("if", (Operation("or", tuple(kept for kept, _ in parts)), extreme, 0))

    def _variable(self, clause: ast.comprehension) -> str:
        target = clause.target
        if not isinstance(target, ast.Name) or target.id in (*self._names, *_WORDS):
            raise self._error(target, "cannot stand for a seat. Write: for s in seats.")
        return target.id

    def _seats(self, node: ast.expr, bound: Bound) -> list[int]:
        if isinstance(node, ast.Name) and node.id != "seats":
            raise unknown("list", node.id, ["seats"])
        listed = self._listed(node, bound)
        self._parts += len(listed)
        numbers = [each for each in listed if isinstance(each, int)]
        if not numbers or numbers != listed or self._parts > MOST_PARTS:
            raise self._error(node, "cannot be gone through here. Write: for s in seats.")
        return numbers

    def _error(self, node: ast.expr, complaint: str) -> BadInput:
        return BadInput(f"{quoted(ast.get_source_segment(self._source, node) or '')} {complaint}")


def _balanced(operator: str, operands: list[Expression]) -> Expression:
    """Joins the operands two by two, so that a long list makes no deep tree."""
    if len(operands) <= 2:
        return reduce(lambda left, right: Operation(operator, (left, right)), operands)
    half = len(operands) // 2
    halves = _balanced(operator, operands[:half]), _balanced(operator, operands[half:])
    return Operation(operator, halves)
