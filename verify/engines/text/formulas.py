"""Prints what each clause and assumption says in logic, from the terms that Z3 is given."""

import re

import z3

from verify.engines.smt.queries import Term
from verify.engines.text.theory import Facts, Theory
from verify.summaries import Logic

_MOST_OPERANDS = 3
_MOST_FORMULAS = 4


def logic_of(theory: Theory) -> dict[str, Logic]:
    logic = {id: Logic(_one_of_each_form(f), len(f)) for id, f in theory.in_force.items()}
    for id, overruled in theory.overruled.items():
        facts = (*overruled, *theory.in_force.get(id, ()))
        logic[id] = Logic(_one_of_each_form(facts), len(facts), "overruled")
    for id, (_, excepted) in theory.exceptions.items():
        logic[id] = Logic(_one_of_each_form(excepted), len(excepted), "switched off")
    return logic


def _one_of_each_form(facts: Facts) -> tuple[str, ...]:
    by_symbols: dict[frozenset[str], str] = {}
    for fact in facts:
        text = formula(fact.term)
        by_symbols.setdefault(frozenset(re.findall(r"¬?\w+(?=\()|\(\*\)", text)), text)
    return tuple(by_symbols.values())[:_MOST_FORMULAS]


def formula(term: Term) -> str:
    if z3.is_const(term):
        return str(term.decl().name())
    parts = term.children()
    if z3.is_not(term):
        return f"¬{_operand(parts[0])}"
    if z3.is_or(term) and len(parts) == 2 and z3.is_not(parts[0]):
        return f"{_operand(parts[0].arg(0))} → {_operand(parts[1])}"
    if z3.is_app_of(term, z3.Z3_OP_ITE):
        condition, then, otherwise = map(_operand, parts)
        return f"({condition} → {then}) ∧ (¬{condition} → {otherwise})"
    sign = {z3.Z3_OP_AND: " ∧ ", z3.Z3_OP_OR: " ∨ ", z3.Z3_OP_EQ: " ↔ "}[term.decl().kind()]
    more = ["…"] * (len(parts) > _MOST_OPERANDS)
    return sign.join([*map(_operand, parts[:_MOST_OPERANDS]), *more])


def _operand(term: Term) -> str:
    text = formula(term)
    return text if z3.is_not(term) or (z3.is_const(term) and " = " not in text) else f"({text})"
