"""One unknown step of Kongens gull, and induction over all of them."""

from dataclasses import dataclass
from enum import Enum
from functools import cache

from verify.cards import RANKS
from verify.engines.smt import induction
from verify.engines.smt.booleans import FALSE, TRUE
from verify.engines.smt.induction import Obligation, System
from verify.engines.smt.queries import FreshSolver, Term
from verify.kongens_gull.proofs import symbolic
from verify.kongens_gull.proofs.symbolic import Card, Seats, SymbolicTable
from verify.kongens_gull.rules import Readings, Setup


class StepKind(Enum):
    CARD = "card"
    CHOICE = "choice"
    ROUND = "round"


@dataclass(frozen=True, eq=False)
class SymbolicStep:
    kind: StepKind
    before: SymbolicTable
    card: Card
    """No rank at all, unless a card is drawn."""
    leavers: Seats
    """Nobody, unless this is a choice."""
    allowed: Term
    after: SymbolicTable


def steps_from(
    name: str, table: SymbolicTable, setup: Setup, readings: Readings
) -> list[SymbolicStep]:
    """An unknown step of each kind that the game has. Every real step is one of them."""
    no_card, nobody = dict.fromkeys(RANKS, FALSE), (FALSE,) * setup.players
    card = symbolic.fresh_card(f"{name}_card", table)
    leavers = symbolic.fresh_seats(f"{name}_leaves", setup.players)
    drawn = symbolic.after_draw(table, card, readings)
    chosen = symbolic.after_choice(table, leavers, readings)
    steps = [
        SymbolicStep(StepKind.CARD, table, card, nobody, symbolic.can_draw(table, card), drawn),
        SymbolicStep(
            StepKind.CHOICE, table, no_card, leavers, symbolic.can_leave(table, leavers), chosen
        ),
    ]
    if setup.rounds > 1:
        allowed, shuffled = symbolic.can_go_on(table, setup), symbolic.next_round(table, setup)
        steps.append(SymbolicStep(StepKind.ROUND, table, no_card, nobody, allowed, shuffled))
    return steps


@dataclass(frozen=True)
class Theorem:
    """Something true of every game. A subclass overrides the parts that it needs."""

    setup: Setup
    readings: Readings

    def invariant(self, table: SymbolicTable) -> Term:
        return symbolic.well_formed(table, self.setup)

    def at_start(self, table: SymbolicTable) -> Term:
        return TRUE

    def in_state(self, table: SymbolicTable) -> Term:
        return TRUE

    def in_step(self, step: SymbolicStep) -> Term:
        return TRUE

    def lemmas(self, step: SymbolicStep) -> list[Term]:
        """Lists facts that help Z3 to prove `in_step`. Each is proved before it is used."""
        return []

    def failed_obligation(self, name: str) -> Obligation | None:
        """None when the induction goes through for each kind of step."""
        table = symbolic.fresh("table", self.setup)
        start = symbolic.same_table(table, symbolic.start(self.setup))
        steps = steps_from("step", table, self.setup, self.readings)
        invariant = cache(self.invariant)
        for step in steps:
            first = step is steps[0]
            failed = induction.failed_obligation(
                f"{name}-{step.kind.value}",
                System(table, start, step.allowed, step.after),
                invariant,
                at_start=self.at_start(table) if first else TRUE,
                in_every_state=self.in_state(table) if first else TRUE,
                in_every_step=self.in_step(step),
                lemmas=self.lemmas(step),
                solver=FreshSolver,
            )
            if failed is not None:
                return failed
        return None
