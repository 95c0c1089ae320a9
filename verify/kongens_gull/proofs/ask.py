"""Kongens gull as a subject of questions: the names as Z3 terms, and the invariants behind them.

A game's length is its number of cards. A step is a card, then the choice unless the card catches,
and then a new round if one is due.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import accumulate
from random import Random
from typing import Any

import z3

from verify.cards import JOKER, RANKS, Rank
from verify.engines.ask.expression import Vocabulary
from verify.engines.ask.formulas import Cases
from verify.engines.ask.subject import Transition
from verify.engines.smt.arithmetic import Number, add, at_most, below, equal, first_of, pick, plus
from verify.engines.smt.booleans import (
    FALSE,
    all_of,
    any_of,
    both,
    constant,
    either,
    implies,
    negate,
    total,
)
from verify.engines.smt.queries import Assignment, Term, value
from verify.kongens_gull import rules
from verify.kongens_gull.notation import NextRound, Out, Word
from verify.kongens_gull.proofs import extremes, histories, measures, names, symbolic
from verify.kongens_gull.proofs.claims import DeckNeverRunsOut, EqualShares, Terminates, describe
from verify.kongens_gull.proofs.names import Moment
from verify.kongens_gull.proofs.symbolic import SymbolicTable
from verify.kongens_gull.rules import GOLD, GUARDS, Phase, Readings, Setup

RANDOM_GAMES = 300
LEAVING_CHANCES = (0.02, 0.1, 0.3)


@dataclass(frozen=True, eq=False)
class SymbolicMoment:
    setup: Setup
    table: SymbolicTable
    cards: Number
    """Drawn in the whole game."""
    jokers_drawn: Number
    """In this round."""
    was_caught: Term

    def round(self) -> Cases:
        return Cases.of((n, equal(self.table.round, n)) for n in range(1, self.setup.rounds + 1))

    def drawn(self) -> Number:
        showing = (self.table.drawn[rank] for rank in (*GOLD, *GUARDS))
        return plus(*showing, self.jokers_drawn, pick(self.was_caught, 1))

    def guards(self) -> Cases:
        return Cases.counted(total([(self.table.showing(guard),) for guard in GUARDS]))

    def inside(self) -> Cases:
        return Cases.counted(total([(seat,) for seat in self.table.inside]))

    def held(self) -> Number:
        return first_of(zip(self.table.inside, self.table.held, strict=True))

    def remainder(self) -> Number:
        return self.table.remainder

    def over(self) -> Term:
        return symbolic.is_over(self.table, self.setup)

    def bank(self, seat: int) -> Number:
        return self.table.banked[seat - 1]

    def wins(self, seat: int) -> Term:
        return both(
            self.over(), all_of(at_most(gold, self.bank(seat)) for gold in self.table.banked)
        )

    def out(self, seat: int) -> Term:
        return negate(self.table.inside[seat - 1])

    def caught(self) -> Term:
        return self.was_caught

    def showing(self, card: Rank) -> Number:
        return self.table.drawn[card]

    def in_deck(self, card: Rank) -> Number:
        return self.table.deck[card]

    def deck(self) -> Number:
        return measures.cards_in_deck(self.table)


Stage = Transition[SymbolicMoment]


@dataclass(frozen=True)
class Games:
    """Every game under one setup and one set of readings, as a `Subject`."""

    setup: Setup
    readings: Readings
    unit: str = "card"

    @property
    def vocabulary(self) -> Vocabulary:
        return names.vocabulary(self.setup)

    @property
    def stages(self) -> Sequence[Callable[[str, SymbolicMoment], Stage]]:
        return [self._card, self._choice, self._new_round]

    def games(self) -> str:
        return f"every order of cards and all choices for {describe(self.setup)}"

    def solver(self) -> Any:
        return z3.SimpleSolver()

    def start(self) -> Stage:
        moment = SymbolicMoment(self.setup, symbolic.start(self.setup), 0, 0, FALSE)
        return Transition(constant(True), moment, (), lambda _: None)

    def unknown(self, name: str) -> SymbolicMoment:
        return SymbolicMoment(
            self.setup,
            symbolic.fresh(name, self.setup),
            z3.Int(f"{name}_cards"),
            z3.Int(f"{name}_jokers") if self.setup.jokers else 0,
            z3.Bool(f"{name}_caught"),
        )

    def _card(self, name: str, now: SymbolicMoment) -> Stage:
        card = symbolic.fresh_card(name, now.table)
        after = SymbolicMoment(
            self.setup,
            symbolic.after_draw(now.table, card, self.readings),
            plus(now.cards, 1),
            plus(now.jokers_drawn, pick(card[JOKER], 1)),
            symbolic.catches(now.table, card),
        )
        order = [negate(card[rank]) for rank in RANKS]
        choice = partial(symbolic.decode_card, card=card)
        return Transition(symbolic.can_draw(now.table, card), after, order, choice)

    def _choice(self, name: str, now: SymbolicMoment) -> Stage:
        table = now.table
        leavers = symbolic.fresh_seats(name, self.setup.players)

        def choice(solution: Assignment) -> Word | None:
            seats = symbolic.decode_seats(solution, leavers)
            return Out(seats) if value(solution, table.choosing) else None

        # Once a round has ended nobody is inside, and then a choice changes nothing.
        allowed = both(negate(table.drawing), all_of(map(implies, leavers, table.inside)))
        after = replace(now, table=symbolic.after_choice(table, leavers, self.readings))
        return Transition(allowed, after, leavers[::-1], choice)

    def _new_round(self, name: str, now: SymbolicMoment) -> Stage:
        due = symbolic.can_go_on(now.table, self.setup)
        after = replace(
            now,
            table=symbolic.select(due, symbolic.next_round(now.table, self.setup), now.table),
            jokers_drawn=pick(due, 0, now.jokers_drawn),
            was_caught=both(negate(due), now.was_caught),
        )
        return Transition(
            constant(True),
            after,
            (),
            lambda solution: NextRound() if value(solution, due) else None,
        )

    def invariants(self, state: SymbolicMoment, names: Collection[str]) -> Sequence[Term]:
        table, theorem = state.table, (self.setup, self.readings)
        facts = [
            Terminates(*theorem).invariant(table),
            DeckNeverRunsOut(*theorem).invariant(table),
            symbolic.gold_in_shape(table),
            *self._cards_add_up(state),
        ]
        if self.readings.leftover == "discarded":
            facts.append(implies(table.ended, equal(table.remainder, 0)))
        if not {"held", "remainder", "bank", "wins"}.isdisjoint(names):
            facts += [EqualShares(*theorem).invariant(table), *self._gold_is_bounded(state, names)]
        return facts

    def _cards_add_up(self, state: SymbolicMoment) -> list[Term]:
        table, drawn = state.table, state.drawn()
        earlier, rounds = plus(state.cards, -drawn), plus(table.round, -1)
        joined = symbolic.jokers_joined(table.round, self.setup)
        most = measures.most_cards_in_round
        longest = first_of(
            (equal(table.round, now), sum(most(past, self.setup) for past in range(1, now)))
            for now in range(1, self.setup.rounds + 1)
        )
        guards_gone = plus(sum(self.setup.guards), *(-measures.in_game(table, g) for g in GUARDS))
        return [
            implies(state.was_caught, both(table.ended, any_of(map(table.showing, GUARDS)))),
            implies(state.was_caught, at_most(1, guards_gone)),
            at_most(table.drawn[JOKER], state.jokers_drawn),
            at_most(plus(state.jokers_drawn, table.deck[JOKER]), joined),
            either(both(negate(table.choosing), *table.inside), at_most(1, drawn)),
            at_most(guards_gone, plus(rounds, pick(state.was_caught, 1))),
            at_most(plus(rounds, guards_gone, pick(state.was_caught, -1)), earlier),
            at_most(earlier, longest),
        ]

    def _gold_is_bounded(self, state: SymbolicMoment, names: Collection[str]) -> list[Term]:
        """No seat has more within its reach than has been drawn."""
        table, setup = state.table, self.setup
        this_round = add(rank * table.drawn[rank] for rank in GOLD)
        best, past = max(setup.gold, default=0), plus(table.round, -1)
        # A round's first card is shared by all, so no seat gets the whole of it.
        shared = best - max((sum(divmod(gold, setup.players)) for gold in setup.gold), default=0)
        begun = plus(past, pick(below(0, state.drawn()), 1))
        bounds = [
            plus(sum(setup.gold) * past, this_round),
            plus(best * plus(state.cards, -state.drawn()), -shared * past, this_round),
            plus(best * state.cards, -shared * begun),
        ]
        facts = []
        if self.readings.remainder == "pooled":
            facts.append(below(table.remainder, setup.players))
        if self.readings.leftover == "discarded":
            facts += [at_most(plus(held, table.remainder), this_round) for held in table.held]
        if "bank" in names or "wins" in names or self.readings.leftover == "carried":
            joined = symbolic.jokers_joined(table.round, setup)
            taken = plus(joined, -measures.in_game(table, JOKER))
            jokers = symbolic.worth_of_jokers(taken, table.round) if setup.jokers else 0
            facts += [
                at_most(plus(bank, held, table.remainder), plus(bound, jokers))
                for bound in bounds
                for bank, held in zip(table.banked, table.held, strict=True)
            ]
        return facts

    def has_length(self, state: SymbolicMoment, steps: int) -> Term:
        return equal(state.cards, steps)

    def longer_than(self, state: SymbolicMoment, steps: int) -> Term:
        return below(steps, state.cards)

    def replay(self, choices: Sequence[Any]) -> Moment:
        words = [word for word in choices if word is not None]
        histories.witness(words, self.setup, self.readings)
        *_, last = self._moments(words)
        return last

    def examples(self) -> Iterator[Iterator[Moment]]:
        yield from map(self._moments, extremes.extreme_games(self.setup, self.readings))
        for seed in range(RANDOM_GAMES):
            yield self._random_game(Random(seed), LEAVING_CHANCES[seed % len(LEAVING_CHANCES)])

    def _moments(self, words: Sequence[Word]) -> Iterator[Moment]:
        return accumulate(words, Moment.after, initial=Moment.at_start(self.setup, self.readings))

    def _random_game(self, chance: Random, leaving: float) -> Iterator[Moment]:
        yield (now := Moment.at_start(self.setup, self.readings))
        while not rules.is_over(table := now.table, self.setup):
            word: Word = NextRound()
            if table.phase is Phase.DRAW:
                word = table.deck[int(chance.random() * len(table.deck))]
            elif table.phase is Phase.CHOICE:
                word = Out(tuple(seat for seat in table.inside if chance.random() < leaving))
            yield (now := now.after(word))
