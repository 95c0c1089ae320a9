"""Shortest histories that break a claim.

Of those that are equally short, the least is chosen: step by step, low cards first and staying
before leaving.
"""

from verify import budget
from verify.cards import JOKER, RANKS
from verify.engines.smt import queries
from verify.engines.smt.arithmetic import Number, add, at_most, below, equal, pick, plus
from verify.engines.smt.booleans import FALSE, TRUE, any_of, both, either, implies, negate
from verify.engines.smt.queries import Assignment, Term
from verify.kongens_gull import rules
from verify.kongens_gull.notation import NextRound, Out, Word
from verify.kongens_gull.proofs import histories, measures, symbolic
from verify.kongens_gull.proofs.symbolic import SymbolicTable
from verify.kongens_gull.proofs.transition import StepKind, SymbolicStep, Theorem, steps_from
from verify.kongens_gull.rules import GUARDS, Phase, Readings, Setup, Table

MOST_STEPS = 12
"""Enough to reach a choice in the fourth round."""


def by_unrolling(name: str, theorem: Theorem) -> list[Word] | None:
    """The fewest steps that end in a state or a step against the theorem's goals."""
    setup = theorem.setup
    games = queries.Session(f"{name}-search")
    table = symbolic.start(setup)
    path: list[list[SymbolicStep]] = []
    order: list[Term] = []
    for length in range(1, MOST_STEPS + 1):
        steps = steps_from(f"step{length}", table, setup, theorem.readings)
        table = symbolic.fresh(f"table{length}", setup)
        games.add(
            any_of(both(step.allowed, symbolic.same_table(table, step.after)) for step in steps)
        )
        path.append(steps)
        order += [negate(step.card[rank]) for step in steps for rank in RANKS]
        order += [leaves for step in steps for leaves in step.leavers]
        violation = either(
            negate(theorem.in_state(table)),
            any_of(both(step.allowed, negate(theorem.in_step(step))) for step in steps),
        )
        if (solution := games.least(_unknown(order), violation)) is not None:
            return [_word(solution, steps) for steps in path]
        budget.checkpoint(f"{name} holds in the first {length} steps of every game")
    return None


def _unknown(terms: list[Term]) -> list[Term]:
    return [term for term in terms if term is not TRUE and term is not FALSE]


def _word(solution: Assignment, steps: list[SymbolicStep]) -> Word:
    step = next(step for step in steps if queries.value(solution, step.allowed))
    if step.kind is StepKind.CARD:
        return symbolic.decode_card(solution, step.card)
    if step.kind is StepKind.CHOICE:
        return Out(symbolic.decode_seats(solution, step.leavers))
    return NextRound()


class _CardsToEmptyDeck(Theorem):
    """The deck cannot run out on someone in fewer cards than `needed` says."""

    def needed(self, table: SymbolicTable) -> Number:
        """Every spare guard must leave the game, one a round. Then a whole deck must be drawn."""
        spare = measures.spare_guards(table)
        can_catch = any_of(
            both(table.showing(guard), below(0, table.deck[guard])) for guard in GUARDS
        )
        last_round = plus(table.round, spare, pick(table.ended, 1))
        in_a_later_round = plus(
            2 * spare,
            pick(both(can_catch, negate(table.ended)), -1),
            len(self.setup.gold),
            add(pick(below(0, measures.in_game(table, guard)), 1) for guard in GUARDS),
            table.deck[JOKER],
            measures.jokers_to_join(table, last_round, self.setup),
        )
        in_this_round = both(equal(spare, 0), negate(table.ended))
        return pick(in_this_round, measures.cards_in_deck(table), in_a_later_round)

    def invariant(self, table: SymbolicTable) -> Term:
        return symbolic.cards_in_shape(table, self.setup)

    def in_state(self, table: SymbolicTable) -> Term:
        run_out = both(table.deck_is_empty, negate(table.ended))
        return implies(run_out, at_most(self.needed(table), 0))

    def in_step(self, step: SymbolicStep) -> Term:
        cards = int(step.kind is StepKind.CARD)
        return at_most(self.needed(step.before), plus(self.needed(step.after), cards))


def to_empty_deck(name: str, setup: Setup, readings: Readings) -> list[Word] | None:
    """The fewest cards after which someone is inside and the deck is empty.

    That may take a hundred steps, too many to unroll. So Z3 proves how many cards are needed
    at least from any table, and the plain rules follow only steps that keep to that number.
    """
    if measures.spare_guards(symbolic.start(setup)) >= setup.rounds:
        return None  # The rounds end before the spare guards are gone.
    distance = _CardsToEmptyDeck(setup, readings)
    if distance.failed_obligation(f"{name}-fewest-cards") is not None:
        return None

    def finish(table: Table, cards: int) -> list[Word] | None:
        budget.checkpoint()
        if distance.needed(symbolic.known(table)) > cards:
            return None
        if table.inside and not table.deck:
            return []
        for word in histories.next_words(table, setup):
            after = histories.after_word(table, word, setup, readings)
            if (rest := finish(after, cards - (table.phase is Phase.DRAW))) is not None:
                return [word, *rest]
        return None

    return finish(rules.start(setup), distance.needed(symbolic.start(setup)))
