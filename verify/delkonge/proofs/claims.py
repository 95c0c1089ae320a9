"""Delkonge's claims, which cover every deal and every choice of moves at once.

Each is stated twice: as Z3 terms to prove, and on the plain rules to confirm a counterexample.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, combinations
from random import Random
from typing import ClassVar

from verify import budget
from verify.cards import ACE, FACES, JOKER, KING, NUMBERS, RANKS
from verify.delkonge import rules
from verify.delkonge.notation import Line
from verify.delkonge.proofs import symbolic
from verify.delkonge.proofs.card_counts import CardCounts
from verify.delkonge.proofs.symbolic import SymbolicMove, SymbolicPosition
from verify.delkonge.proofs.unrolling import Unrolling, replay_from_deal
from verify.delkonge.rules import OWN_CARDS, Move, Position, Readings, Setup
from verify.engines.smt import claims, induction, queries
from verify.engines.smt.booleans import (
    FALSE,
    TRUE,
    all_of,
    any_of,
    at_least,
    both,
    either,
    exactly_one,
    implies,
    negate,
    same,
    same_count,
    total,
)
from verify.engines.smt.induction import Obligation, System
from verify.engines.smt.queries import Term
from verify.errors import Disagreement
from verify.results import Claim


def most_moves(setup: Setup) -> int:
    """A game can use every card but the winner's king. `Terminates` proves that none is longer."""
    return setup.players * (setup.hand_size + len(OWN_CARDS)) - 1


def describe(setup: Setup) -> str:
    cards = f"{setup.hand_size} card{'s' * (setup.hand_size != 1)} dealt"
    jokers = f"{setup.jokers or 'no'} joker{'s' * (setup.jokers != 1)}"
    return f"{setup.players} players, {cards}, {jokers}"


@dataclass(frozen=True)
class Property:
    """A claim about every game. A subclass overrides the goals that it needs."""

    setup: Setup
    readings: Readings

    id: ClassVar[str]

    def statement(self) -> str:
        raise NotImplementedError

    def broken_by(self, positions: Sequence[Position], moves: Sequence[Move]) -> bool:
        """Whether, by the plain rules, the last position or move of a game breaks the claim."""
        raise NotImplementedError

    def scope(self, *, refuted: bool) -> str:
        games = (
            "a shortest game that breaks it, of all deals"
            if refuted
            else "every deal and line of play"
        )
        return f"{games} for {describe(self.setup)}"

    def counterexample(self) -> Line | None:
        games = Unrolling(f"{self.id}-search", self.setup, self.readings)
        for length in range(most_moves(self.setup) + 2):
            violation = self.violation(games.positions, games.choices)
            try:
                line = None if violation is FALSE else games.least_line(violation)
            except queries.NoAnswer:
                return None
            if line is not None:
                if not self.broken_by(
                    replay_from_deal(line, self.setup, self.readings), line.moves
                ):
                    raise Disagreement(f"The plain rules keep {self.id} in {line.to_json()}.")
                return line
            budget.checkpoint(f"{self.id} holds in the first {length} moves of every game")
            games.add_move()
        return None

    def at_start(self, deal: SymbolicPosition) -> Term:
        return TRUE

    def in_state(self, position: SymbolicPosition) -> Term:
        return TRUE

    def in_step(
        self, before: SymbolicPosition, choice: SymbolicMove, after: SymbolicPosition
    ) -> Term:
        return TRUE

    def violation(
        self, positions: Sequence[SymbolicPosition], choices: Sequence[SymbolicMove]
    ) -> Term:
        """Says as a Z3 term what `broken_by` says of a known game."""
        move = self.in_step(positions[-2], choices[-1], positions[-1]) if choices else TRUE
        return negate(both(self.in_state(positions[-1]), move))

    def failed_obligation(self, name: str) -> Obligation | None:
        game, choice = self._one_move()
        return induction.failed_obligation(
            name,
            game,
            symbolic.well_formed,
            at_start=self.at_start(game.state),
            in_every_state=self.in_state(game.state),
            in_every_step=self.in_step(game.state, choice, game.successor),
            solver=queries.boolean_solver,
        )

    def _one_move(self) -> tuple[System[SymbolicPosition], SymbolicMove]:
        position = symbolic.fresh("now", self.setup)
        choice = symbolic.fresh_choice("move")
        deal = symbolic.known(rules.deal(self.setup, Random(0)))
        game = System(
            position,
            start=symbolic.is_deal(position, self.setup),
            step=symbolic.allowed(choice, symbolic.legal(position, self.readings)),
            successor=symbolic.after(position, choice, self.readings),
            example=all_of(
                same_count(hand[rank], dealt[rank])
                for hand, dealt in zip(position.hands, deal.hands, strict=True)
                for rank in RANKS
            ),
        )
        return game, choice

    def _can_move(self, position: SymbolicPosition) -> Term:
        return any_of(symbolic.legal(position, self.readings).values())


class Terminates(Property):
    """The hands start with `most_moves` + 1 cards, lose one or more a move, and keep a king."""

    id = "terminates"

    def statement(self) -> str:
        return f"The game ends within {most_moves(self.setup)} moves."

    def at_start(self, deal: SymbolicPosition) -> Term:
        too_many = (most_moves(self.setup) + 1) // self.setup.players - len(OWN_CARDS) + 1
        excess = []
        for hand in deal.hands:
            share = total([hand[rank] for rank in (*NUMBERS, JOKER)], up_to=too_many)
            excess += [at_least(share, too_many), *(at_least(hand[own], 2) for own in OWN_CARDS)]
        return negate(any_of(excess))

    def in_state(self, position: SymbolicPosition) -> Term:
        return any_of(_kings(position))

    def in_step(
        self, before: SymbolicPosition, choice: SymbolicMove, after: SymbolicPosition
    ) -> Term:
        return loses_a_card(before, after)

    def violation(
        self, positions: Sequence[SymbolicPosition], choices: Sequence[SymbolicMove]
    ) -> Term:
        return TRUE if len(choices) > most_moves(self.setup) else FALSE

    def broken_by(self, positions: Sequence[Position], moves: Sequence[Move]) -> bool:
        return len(moves) > most_moves(self.setup)


class NoDeadlock(Property):
    id = "no-deadlock"

    def statement(self) -> str:
        return "Until the game ends, the player to move is in it and has a move."

    def in_state(self, position: SymbolicPosition) -> Term:
        return either(position.over, both(position.mover_holds(KING), self._can_move(position)))

    def broken_by(self, positions: Sequence[Position], moves: Sequence[Move]) -> bool:
        last = positions[-1]
        if rules.winner(last) is not None:
            return False
        return KING not in last.hand or not rules.legal_moves(last, self.readings)


class OneWinner(Property):
    id = "one-winner"

    def statement(self) -> str:
        return "Someone always holds a king; play ends exactly when only one does."

    def in_state(self, position: SymbolicPosition) -> Term:
        kings = _kings(position)
        return both(any_of(kings), same(exactly_one(kings), negate(self._can_move(position))))

    def broken_by(self, positions: Sequence[Position], moves: Sequence[Move]) -> bool:
        last = positions[-1]
        kings = sum(KING in hand for hand in last.hands)
        return kings == 0 or (kings == 1) == bool(rules.legal_moves(last, self.readings))


class CardsConserved(Property):
    id = "cards-conserved"

    def statement(self) -> str:
        return "Each card dealt is in a hand, on the pile or out of play."

    def failed_obligation(self, name: str) -> Obligation | None:
        game, choice = self._one_move()
        counts = CardCounts.fresh(game.state)
        # Hands of any size cover every deal, and spare Z3 the puzzle of sharing out a whole deck.
        hands = both(
            symbolic.well_formed(game.state), symbolic.from_one_deck(game.state, self.setup)
        )
        return induction.failed_obligation(
            name,
            System(
                counts,
                start=both(hands, counts.is_start()),
                step=game.step,
                successor=counts.after(choice, game.successor),
                example=both(game.start, game.example),
            ),
            lambda state: both(symbolic.well_formed(state.position), state.balances()),
            solver=queries.boolean_solver,
        )

    def in_step(
        self, before: SymbolicPosition, choice: SymbolicMove, after: SymbolicPosition
    ) -> Term:
        return CardCounts.at_start(before).after(choice, after).balances()

    def broken_by(self, positions: Sequence[Position], moves: Sequence[Move]) -> bool:
        cards = Counter(chain(*positions[-1].hands))
        for before, move in zip(positions, moves, strict=False):
            cards.update(before.hand if move.rank == KING else [move.rank])
        return cards != Counter(chain(*positions[0].hands))


class AceAlwaysPlayable(Property):
    id = "ace-always-playable"

    def statement(self) -> str:
        return "A player to move who holds the ace may play it."

    def in_state(self, position: SymbolicPosition) -> Term:
        may_play = symbolic.legal(position, self.readings).get(Move(ACE, 1), FALSE)
        return either(position.over, implies(position.mover_holds(ACE), may_play))

    def broken_by(self, positions: Sequence[Position], moves: Sequence[Move]) -> bool:
        last = positions[-1]
        if rules.winner(last) is not None or ACE not in last.hand:
            return False
        return Move(ACE, 1) not in rules.legal_moves(last, self.readings)


class FacesInOrder(Property):
    id = "faces-in-order"

    def statement(self) -> str:
        return "Each player parts with the jack first, then the queen, then the king."

    def in_step(
        self, before: SymbolicPosition, choice: SymbolicMove, after: SymbolicPosition
    ) -> Term:
        return all_of(
            implies(
                both(before.holds(seat, low), before.holds(seat, high)), after.holds(seat, high)
            )
            for seat in before.seats
            for low, high in combinations(FACES, 2)
        )

    def broken_by(self, positions: Sequence[Position], moves: Sequence[Move]) -> bool:
        return bool(moves) and any(
            low in before and high in before and high not in after
            for before, after in zip(positions[-2].hands, positions[-1].hands, strict=True)
            for low, high in combinations(FACES, 2)
        )


PROPERTIES: tuple[type[Property], ...] = (
    Terminates,
    NoDeadlock,
    OneWinner,
    CardsConserved,
    AceAlwaysPlayable,
    FacesInOrder,
)
CLAIM_IDS = tuple(kind.id for kind in PROPERTIES)


def prove(claim_id: str, setup: Setup, readings: Readings) -> Claim:
    return claims.prove({kind.id: kind for kind in PROPERTIES}, claim_id, setup, readings)


def loses_a_card(before: SymbolicPosition, after: SymbolicPosition) -> Term:
    """Says that a card leaves the hands, and that none joins them."""
    cards = [
        (at_least(old[rank], number), at_least(new[rank], number))
        for old, new in zip(before.hands, after.hands, strict=True)
        for rank in RANKS
        for number in range(1, max(len(old[rank]), len(new[rank])) + 1)
    ]
    none_gained = all_of(implies(holds, held) for held, holds in cards)
    return both(none_gained, any_of(both(held, negate(holds)) for held, holds in cards))


def _kings(position: SymbolicPosition) -> list[Term]:
    return [position.holds(seat, KING) for seat in position.seats]
