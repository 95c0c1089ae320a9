"""The five claims of Kongens gull, which cover every order of cards and every choice at once.

Each is stated twice: as Z3 terms to prove, and on the plain rules to confirm a counterexample.
"""

from abc import ABC, abstractmethod
from itertools import combinations
from typing import ClassVar

from verify.engines.smt import claims
from verify.engines.smt.arithmetic import Number, at_most, below, equal, pick, plus
from verify.engines.smt.booleans import all_of, any_of, both, either, implies, negate
from verify.engines.smt.queries import Term
from verify.errors import Disagreement
from verify.kongens_gull import rules
from verify.kongens_gull.notation import Case, Word
from verify.kongens_gull.proofs import accounts, counterexamples, histories, measures, symbolic
from verify.kongens_gull.proofs.symbolic import SymbolicTable
from verify.kongens_gull.proofs.transition import StepKind, SymbolicStep, Theorem
from verify.kongens_gull.replay import Departure, Draw, Replay, Step
from verify.kongens_gull.rules import GOLD, GUARDS, Readings, Setup
from verify.results import Claim


def describe(setup: Setup) -> str:
    players = f"{setup.players} player{'s' * (setup.players != 1)}"
    rounds = f"{setup.rounds} round{'s' * (setup.rounds != 1)}"
    jokers = "jokers" if setup.jokers else "no jokers"
    return f"{players}, {rounds}, {len(setup.deck)} cards, {jokers}"


class Property(Theorem, ABC):
    id: ClassVar[str]

    @abstractmethod
    def statement(self) -> str: ...

    @abstractmethod
    def broken_by(self, played: Replay) -> bool:
        """Whether, by the plain rules alone, this history breaks the claim."""

    def scope(self, *, refuted: bool) -> str:
        games = (
            "a shortest history that breaks it,"
            if refuted
            else "every order of cards and all choices"
        )
        return f"{games} for {describe(self.setup)}"

    def counterexample(self) -> Case | None:
        if (words := self.shortest_violation()) is None:
            return None
        case, played = histories.witness(words, self.setup, self.readings)
        if not self.broken_by(played):
            raise Disagreement(f"The plain rules keep {self.id} in {case.to_json()}.")
        return case

    def shortest_violation(self) -> list[Word] | None:
        return counterexamples.by_unrolling(self.id, self)


class Terminates(Property):
    id = "terminates"

    def statement(self) -> str:
        return f"Whatever the cards and the choices, the game ends within {self.most_cards} cards."

    @property
    def most_cards(self) -> int:
        rounds = range(1, self.setup.rounds + 1)
        return sum(measures.most_cards_in_round(round, self.setup) for round in rounds)

    def invariant(self, table: SymbolicTable) -> Term:
        return both(
            symbolic.cards_in_shape(table, self.setup),
            any_of(below(0, measures.in_game(table, rank)) for rank in (*GOLD, *GUARDS)),
            implies(table.drawing, negate(table.deck_is_empty)),
        )

    def at_start(self, table: SymbolicTable) -> Term:
        return at_most(self._cards_left(table), self.most_cards)

    def in_state(self, table: SymbolicTable) -> Term:
        can_go_on = either(
            both(table.drawing, negate(table.deck_is_empty)),
            table.choosing,
            symbolic.can_go_on(table, self.setup),
        )
        return both(
            at_most(0, self._cards_left(table)),
            either(can_go_on, symbolic.is_over(table, self.setup)),
        )

    def in_step(self, step: SymbolicStep) -> Term:
        before, after = self._cards_left(step.before), self._cards_left(step.after)
        if step.kind is StepKind.CARD:
            return below(after, before)
        # Between two cards there is at most a choice and then a new round.
        moves_on = (
            step.after.drawing if step.kind is StepKind.ROUND else negate(step.after.choosing)
        )
        return both(at_most(after, before), moves_on)

    def _cards_left(self, table: SymbolicTable) -> Number:
        later = (
            pick(below(table.round, round), measures.most_cards_in_round(round, self.setup))
            for round in range(2, self.setup.rounds + 1)
        )
        return plus(measures.cards_left_in_round(table, self.setup), *later)

    def broken_by(self, played: Replay) -> bool:
        return sum(isinstance(step, Draw) for step in played.steps) > self.most_cards

    def shortest_violation(self) -> None:
        """Looks for none: a step that fails to lower the measure does not show an endless game."""


class GoldConserved(Property):
    id = "gold-conserved"

    def statement(self) -> str:
        return "All gold and jokers won are held, banked, on the table, lost or discarded."

    def at_start(self, table: SymbolicTable) -> Term:
        return equal(measures.tokens(table), 0)

    def lemmas(self, step: SymbolicStep) -> list[Term]:
        return accounts.lemmas(step, self.readings)

    def in_step(self, step: SymbolicStep) -> Term:
        return accounts.account(step, self.readings).balances()

    def broken_by(self, played: Replay) -> bool:
        return not all(map(self._balances, played.steps))

    def _balances(self, step: Step) -> bool:
        before, after = step.before, step.after
        won = lost = 0
        lying = before.remainder
        if isinstance(step, Draw):
            won = step.rank if step.rank in GOLD else 0
            lost = before.held * len(before.inside) if step.caught else 0
        elif isinstance(step, Departure):
            won = (before.jokers - after.jokers) * rules.joker_worth(before.round)
            lying = step.shares.remainder
        discarded = lying if not after.inside and self.readings.leftover == "discarded" else 0
        return accounts.tokens_on(before) + won == accounts.tokens_on(after) + lost + discarded


class BankNeverShrinks(Property):
    id = "bank-never-shrinks"

    def statement(self) -> str:
        return "No card, choice or new round ever takes gold out of a player's bank."

    def in_step(self, step: SymbolicStep) -> Term:
        return all_of(map(at_most, step.before.banked, step.after.banked))

    def broken_by(self, played: Replay) -> bool:
        return any(
            after < before
            for step in played.steps
            for before, after in zip(step.before.banked, step.after.banked, strict=True)
        )


class EqualShares(Property):
    id = "equal-shares"

    def statement(self) -> str:
        return "All players who are still inside hold the same amount of gold."

    def invariant(self, table: SymbolicTable) -> Term:
        out_hold_nothing = all_of(
            either(inside, equal(held, 0))
            for inside, held in zip(table.inside, table.held, strict=True)
        )
        return both(out_hold_nothing, self.in_state(table))

    def in_state(self, table: SymbolicTable) -> Term:
        seats = zip(table.inside, table.held, strict=True)
        return all_of(
            implies(both(one, other), equal(one_holds, other_holds))
            for (one, one_holds), (other, other_holds) in combinations(seats, 2)
        )

    def broken_by(self, played: Replay) -> bool:
        """The plain rules keep one amount for all inside, so they cannot show a violation."""
        return False


class DeckNeverRunsOut(Property):
    id = "deck-never-runs-out"

    def statement(self) -> str:
        return "As long as any player is inside, the deck has another card to draw."

    def invariant(self, table: SymbolicTable) -> Term:
        """A round takes at most one guard out of the game."""
        at_first = measures.spare_guards(symbolic.start(self.setup))
        rounds_ended = plus(table.round, pick(table.ended, 0, -1))
        return both(
            symbolic.cards_in_shape(table, self.setup),
            at_most(at_first, plus(measures.spare_guards(table), rounds_ended)),
        )

    def in_state(self, table: SymbolicTable) -> Term:
        return either(table.ended, negate(table.deck_is_empty))

    def broken_by(self, played: Replay) -> bool:
        return bool(played.table.inside) and not played.table.deck

    def shortest_violation(self) -> list[Word] | None:
        return counterexamples.to_empty_deck(self.id, self.setup, self.readings)


PROPERTIES: tuple[type[Property], ...] = (
    Terminates,
    GoldConserved,
    BankNeverShrinks,
    EqualShares,
    DeckNeverRunsOut,
)
CLAIM_IDS = tuple(kind.id for kind in PROPERTIES)


def prove(claim_id: str, setup: Setup, readings: Readings) -> Claim:
    return claims.prove({kind.id: kind for kind in PROPERTIES}, claim_id, setup, readings)
