"""The whole game over hands of known size and unknown cards, as one formula with no quantifier.

A move is "play the third card", so the game graph is the same whatever the cards turn out to be.
Which of its moves are legal is left to `symbolic.py`.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

import z3

from verify import budget
from verify.cards import ACE, JACK, JOKER, KING, NUMBERS, QUEEN, RANKS, SUITS, Rank
from verify.delkonge.card_effects import moves_of
from verify.delkonge.proofs import symbolic
from verify.delkonge.proofs.symbolic import SymbolicPosition
from verify.delkonge.rules import OWN_CARDS, VALUES, Move, Position, Readings
from verify.engines.smt.booleans import (
    FALSE,
    TRUE,
    all_of,
    any_of,
    at_least,
    at_most_one,
    both,
    constant,
    exactly_one,
    implies,
    negate,
    total,
)
from verify.engines.smt.queries import Assignment, Term, value

UNKNOWN_RANKS = (ACE, *NUMBERS, JACK, QUEEN)


class HandShape(NamedTuple):
    cards: int
    """The king and the jokers included."""
    jokers: int


@dataclass(frozen=True, eq=False)
class Card:
    ranks: dict[Rank, Term]
    """For each rank that it may have, whether it does."""
    plays: tuple["Play", ...]


@dataclass(frozen=True, eq=False)
class Play:
    """One card, played at the first, second or a later value of whichever rank it has."""

    choice: dict[Move, Term]
    top: dict[int, Term]


Cards = tuple[Card, ...]


class Stage(NamedTuple):
    hands: tuple[Cards, ...]
    turn: int
    last: Play


class UnknownCards:
    """Every position of one shape, with seat 1 to move."""

    def __init__(self, shape: tuple[HandShape, ...], readings: Readings) -> None:
        self._readings = readings
        self._legal: dict[tuple[Cards, Play], dict[Move, Term]] = {}
        self._wins: dict[tuple[Stage, int], Term] = {}
        self.top = {top: z3.Bool(f"top{top}") for top in VALUES}
        self.hands = tuple(self._hand(seat, hand) for seat, hand in enumerate(shape, 1))
        self._start = Stage(self.hands, 1, Play({}, self.top))

    def valid(self) -> Term:
        """The unknowns spell a position, each hand in rank order, out of one deck."""
        unknown = [[card for card in hand if len(card.ranks) > 1] for hand in self.hands]
        cards = [card for hand in unknown for card in hand]
        copies = (total([(card.ranks[n],) for card in cards], up_to=SUITS + 1) for n in NUMBERS)
        return both(
            at_most_one(self.top.values()),
            all_of(exactly_one(card.ranks.values()) for card in cards),
            all_of(_in_order(low, high) for hand in unknown for low, high in pairwise(hand)),
            negate(any_of(at_least(held, SUITS + 1) for held in copies)),
        )

    def first_moves(self) -> dict[Move, Term]:
        """When each move is legal for seat 1."""
        return self._legal_moves(self._start)

    def winning_moves(self) -> dict[Move, Term]:
        """When each move keeps a forced win for seat 1, however long."""
        options = [
            (play, both(legal, self._wins_from(after, 1)))
            for play, legal, after in self._options(self._start)
        ]
        return {
            move: any_of(both(play.choice.get(move, FALSE), wins) for play, wins in options)
            for move in self.first_moves()
        }

    def wins_within(self, moves: int) -> Term:
        """Seat 1 can force a win in at most this many moves of its own."""
        return self._wins_from(self._start, max(len(self.hands[0]) - moves, 1))

    def digits(self) -> list[Term]:
        """Terms for `Session.least`: the top value and then every rank, in binary."""
        numbers = [self.top, *(card.ranks for hand in self.hands for card in hand)]
        return [
            any_of(term for number, term in one_hot.items() if number >> bit & 1)
            for one_hot in numbers
            if len(one_hot) > 1
            for bit in reversed(range(max(one_hot).bit_length()))
        ]

    def decode(self, solution: Assignment) -> Position:
        def chosen(one_hot: dict[int, Term]) -> list[int]:
            return [number for number, term in one_hot.items() if value(solution, term)]

        hands = (tuple(rank for card in hand for rank in chosen(card.ranks)) for hand in self.hands)
        return Position(tuple(hands), next(iter(chosen(self.top)), None))

    def _hand(self, seat: int, shape: HandShape) -> Cards:
        unknown = [
            {rank: z3.Bool(f"seat{seat}_card{number}_rank{rank}") for rank in UNKNOWN_RANKS}
            for number in range(1, shape.cards - shape.jokers)
        ]
        return tuple(map(self._card, [*unknown, {KING: TRUE}, *[{JOKER: TRUE}] * shape.jokers]))

    def _card(self, ranks: dict[Rank, Term]) -> Card:
        choices: dict[int, dict[Move, Term]] = {}
        for rank, has_rank in ranks.items():
            for index, move in enumerate(moves_of(rank)):
                choices.setdefault(index, {})[move] = has_rank
        plays = (
            Play(choice, dict(symbolic.after(_TWO_KINGS, choice, self._readings).top))
            for choice in choices.values()
        )
        return Card(ranks, tuple(plays))

    def _legal_moves(self, stage: Stage) -> dict[Move, Term]:
        hand = stage.hands[stage.turn - 1]
        if (hand, stage.last) not in self._legal:
            # A move depends on whether a rank is held, and of the others only that one is in.
            held = {rank: (holds(hand, rank),) for rank in RANKS}
            position = replace(_TWO_KINGS, hands=(held, _TWO_KINGS.hands[1]), top=stage.last.top)
            self._legal[hand, stage.last] = symbolic.legal(position, self._readings)
        return self._legal[hand, stage.last]

    def _options(self, stage: Stage) -> Iterator[tuple[Play, Term, Stage]]:
        """Each play that can be legal, when it is, and where it leads."""
        legal_moves = self._legal_moves(stage)
        index = stage.turn - 1
        hand, players = stage.hands[index], len(stage.hands)
        later = ((index + step) % players for step in range(1, players))
        follower = next(other + 1 for other in later if stage.hands[other])
        for card in hand:
            left = () if KING in card.ranks else tuple(c for c in hand if c is not card)
            hands = (*stage.hands[:index], left, *stage.hands[index + 1 :])
            for play in card.plays:
                legal = any_of(
                    both(is_move, legal_moves[move])
                    for move, is_move in play.choice.items()
                    if move in legal_moves
                )
                if legal is not FALSE:
                    yield play, legal, Stage(hands, follower, play)

    def _wins_from(self, stage: Stage, keep: int) -> Term:
        """Seat 1 can force a win and still hold `keep` cards."""
        spare = len(stage.hands[0]) - keep
        if spare < 0 or not any(stage.hands[1:]):
            return constant(spare >= 0)
        if spare == 0 and stage.turn == 1:
            return FALSE
        if (stage, keep) not in self._wins:
            budget.checkpoint()
            outcomes = [
                (legal, self._wins_from(after, keep)) for _, legal, after in self._options(stage)
            ]
            self._wins[stage, keep] = (
                any_of(both(*outcome) for outcome in outcomes)
                if stage.turn == 1
                else all_of(implies(*outcome) for outcome in outcomes)
            )
        return self._wins[stage, keep]


_TWO_KINGS: SymbolicPosition = symbolic.known(Position(((KING,), (KING,))))


def holds(hand: Cards, rank: Rank) -> Term:
    return any_of(card.ranks.get(rank, FALSE) for card in hand)


def _in_order(low: Card, high: Card) -> Term:
    """Only the cards that are dealt can come twice in a hand."""
    return all_of(
        implies(
            has_rank,
            any_of(
                term
                for other, term in high.ranks.items()
                if other > rank or (other == rank and rank not in OWN_CARDS)
            ),
        )
        for rank, has_rank in low.ranks.items()
    )
