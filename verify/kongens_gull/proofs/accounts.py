"""Where the gold of one step comes from, and where it goes."""

from itertools import pairwise
from typing import NamedTuple

from verify.cards import JOKER
from verify.engines.smt.arithmetic import Number, add, at_most, pick, plus
from verify.engines.smt.booleans import both
from verify.engines.smt.queries import Term
from verify.kongens_gull.proofs import measures, symbolic
from verify.kongens_gull.proofs.symbolic import SymbolicTable
from verify.kongens_gull.proofs.transition import StepKind, SymbolicStep
from verify.kongens_gull.rules import Readings, Table


class Account(NamedTuple):
    before: SymbolicTable
    after: SymbolicTable
    won: Number = 0
    """The gold on the card drawn, or the worth of the jokers taken."""
    lost: Number = 0
    """The gold lost by those who are caught."""
    discarded: Number = 0

    def balances(self) -> Term:
        came = plus(measures.tokens(self.before), self.won)
        went = plus(measures.tokens(self.after), self.lost, self.discarded)
        return both(at_most(came, went), at_most(went, came))  # Z3 is slower on an equation.


def account(step: SymbolicStep, readings: Readings) -> Account:
    if step.kind is StepKind.ROUND:
        return Account(step.before, step.after)
    if step.kind is StepKind.CARD:
        lost = pick(symbolic.catches(step.before, step.card), add(step.before.held))
        discarded = _discarded(step.before.remainder, step.after, readings)
        return Account(step.before, step.after, symbolic.gold_on(step.card), lost, discarded)
    departures = _departures(step, readings)
    won = add(departure.won for departure in departures)
    discarded = _discarded(departures[-1].after.remainder, step.after, readings)
    return Account(step.before, step.after, won, 0, discarded)


def lemmas(step: SymbolicStep, readings: Readings) -> list[Term]:
    """Says that each departure balances alone, so that Z3 need not try every pair of groups."""
    departures = _departures(step, readings) if step.kind is StepKind.CHOICE else []
    return [departure.balances() for departure in departures]


def tokens_on(table: Table) -> int:
    """Counts by the plain rules the gold that is banked, held or on the table."""
    return sum(table.banked) + table.held * len(table.inside) + table.remainder


def _departures(step: SymbolicStep, readings: Readings) -> list[Account]:
    """Gives two accounts: for those who leave, and for those whom an empty deck forces out."""
    gone = symbolic.depart(step.before, step.leavers, readings)
    tables = (step.before, gone, symbolic.depart(gone, symbolic.forced_out(gone), readings))
    return [Account(*pair, _jokers_won(*pair)) for pair in pairwise(tables)]


def _jokers_won(before: SymbolicTable, after: SymbolicTable) -> Number:
    return symbolic.worth_of_jokers(plus(before.drawn[JOKER], -after.drawn[JOKER]), before.round)


def _discarded(remainder: Number, after: SymbolicTable, readings: Readings) -> Number:
    return pick(after.ended, remainder) if readings.leftover == "discarded" else 0
