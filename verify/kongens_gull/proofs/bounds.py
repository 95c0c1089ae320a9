"""Upper bounds on what a game can still reach from any table, as theorems for Z3."""

from abc import ABC, abstractmethod
from typing import ClassVar

from verify.cards import JOKER
from verify.engines.smt.arithmetic import Number, add, at_most, below, equal, pick, plus
from verify.engines.smt.booleans import TRUE, any_of, both, constant, either, implies
from verify.engines.smt.queries import Term
from verify.kongens_gull import rules
from verify.kongens_gull.proofs import accounts, measures, symbolic
from verify.kongens_gull.proofs.symbolic import Seats, SymbolicTable
from verify.kongens_gull.proofs.transition import StepKind, SymbolicStep, Theorem
from verify.kongens_gull.rules import Table


class RoundLength(Theorem):
    """No round has more cards than `bound`."""

    @property
    def bound(self) -> int:
        return measures.most_cards_in_round(self.setup.rounds, self.setup)

    def invariant(self, table: SymbolicTable) -> Term:
        return symbolic.cards_in_shape(table, self.setup)

    def in_state(self, table: SymbolicTable) -> Term:
        left = measures.cards_left_in_round(table, self.setup)
        return both(at_most(0, left), at_most(left, self.bound))

    def in_step(self, step: SymbolicStep) -> Term:
        if step.kind is StepKind.ROUND:
            return TRUE
        before = measures.cards_left_in_round(step.before, self.setup)
        after = measures.cards_left_in_round(step.after, self.setup)
        return below(after, before) if step.kind is StepKind.CARD else at_most(after, before)


class UpperBound(Theorem, ABC):
    """The theorem that no step raises `ceiling`, and that `amount` is never above it."""

    id: ClassVar[str]
    unit: ClassVar[str]

    @abstractmethod
    def amount(self, table: SymbolicTable) -> Number: ...

    @abstractmethod
    def ceiling(self, table: SymbolicTable) -> Number: ...

    @abstractmethod
    def reached(self, table: Table) -> int | None:
        """Gives the amount by the plain rules, or None if a witness may not stop at this table."""

    def invariant(self, table: SymbolicTable) -> Term:
        cleared = self.readings.leftover == "discarded"
        return both(
            symbolic.well_formed(table, self.setup),
            implies(table.ended, equal(table.remainder, 0)) if cleared else TRUE,
        )

    def in_state(self, table: SymbolicTable) -> Term:
        return at_most(self.amount(table), self.ceiling(table))

    def in_step(self, step: SymbolicStep) -> Term:
        return at_most(self.ceiling(step.after), self.ceiling(step.before))

    def _in_later_rounds(self, table: SymbolicTable) -> Number:
        return sum(self.setup.gold) * plus(self.setup.rounds, -table.round)

    def _in_jokers(self, table: SymbolicTable, takers: Seats) -> Number:
        """The most that these seats can get for jokers, given which of them are inside."""
        last = self.setup.rounds
        jokers = plus(
            measures.in_game(table, JOKER), measures.jokers_to_join(table, last, self.setup)
        )
        exits = pick(below(table.round, last), len(takers), add(pick(seat, 1) for seat in takers))
        earlier_exit = below(plus(table.round, pick(any_of(takers), 0, 1)), last)
        best, next_best = (symbolic.JOKER_WORTH.get(round, 0) for round in (last, last - 1))
        exits_for_two = 1 if self.readings.two_jokers == "both" else 2
        second = pick(at_most(exits_for_two, exits), best, pick(earlier_exit, next_best))
        return plus(
            pick(both(at_most(1, jokers), at_most(1, exits)), best),
            pick(at_most(2, jokers), second),
        )


class MostGold(UpperBound):
    """Bounds seat 1's bank, which is enough since the rules treat all seats alike."""

    id = "most-gold"
    unit = "gold"

    def amount(self, table: SymbolicTable) -> Number:
        return table.banked[0]

    def ceiling(self, table: SymbolicTable) -> Number:
        carried = constant(self.readings.leftover == "carried")
        within_reach = either(table.inside[0], both(carried, below(table.round, self.setup.rounds)))
        unshared = plus(table.remainder, pick(table.ended, 0, measures.gold_in_deck(table)))
        return plus(
            table.banked[0],
            table.held[0],
            pick(within_reach, unshared),
            self._in_later_rounds(table),
            self._in_jokers(table, table.inside[:1]),
        )

    def reached(self, table: Table) -> int | None:
        return table.banked[0] if rules.is_over(table, self.setup) else None


class MostTokens(UpperBound):
    id = "most-tokens"
    unit = "tokens"

    def amount(self, table: SymbolicTable) -> Number:
        return measures.tokens(table)

    def ceiling(self, table: SymbolicTable) -> Number:
        return plus(measures.tokens(table), self._still_to_win(table))

    def lemmas(self, step: SymbolicStep) -> list[Term]:
        account = accounts.account(step, self.readings)
        return [
            at_most(0, plus(account.lost, account.discarded)),
            at_most(
                plus(account.won, self._still_to_win(step.after)), self._still_to_win(step.before)
            ),
            *accounts.lemmas(step, self.readings),
            account.balances(),
        ]

    def _still_to_win(self, table: SymbolicTable) -> Number:
        return plus(
            pick(table.ended, 0, measures.gold_in_deck(table)),
            self._in_later_rounds(table),
            self._in_jokers(table, table.inside),
        )

    def reached(self, table: Table) -> int:
        return accounts.tokens_on(table)
