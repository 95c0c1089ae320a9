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
    plays: tuple["CardPlay", ...]


@dataclass(frozen=True, eq=False)
class CardPlay:
    """One way to play a card: at the first, second or a later value of whichever rank it has."""

    choice: dict[Move, Term]
    top: dict[int, Term]


Cards = tuple[Card, ...]


class Node(NamedTuple):
    """A position in the game graph: the cards that are left, who is to move, and the last play."""

    hands: tuple[Cards, ...]
    turn: int
    last: CardPlay


class UnknownCards:
    """Every position of one shape, with seat 1 to move."""

    def __init__(self, shape: tuple[HandShape, ...], readings: Readings) -> None:
        self._readings = readings
        self._legal: dict[tuple[Cards, CardPlay], dict[Move, Term]] = {}
        self._wins: dict[tuple[Node, int], Term] = {}
        self.top = {top: z3.Bool(f"top{top}") for top in VALUES}
        self.hands = tuple(self._hand(seat, hand) for seat, hand in enumerate(shape, 1))
        self._start = Node(self.hands, 1, CardPlay({}, self.top))

    def valid(self) -> Term:
        """Says that this is a position from one deck, with each hand in rank order."""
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
        """Gives the condition under which each move is legal for seat 1."""
        return self._legal_moves(self._start)

    def winning_moves(self) -> dict[Move, Term]:
        """Gives the condition under which each move keeps seat 1's forced win, of any length."""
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
        """Gives the terms for `Session.least`: the top value and every rank, in binary."""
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
            CardPlay(choice, dict(symbolic.after(_TWO_KINGS, choice, self._readings).top))
            for choice in choices.values()
        )
        return Card(ranks, tuple(plays))

    def _legal_moves(self, node: Node) -> dict[Move, Term]:
        hand = node.hands[node.turn - 1]
        if (hand, node.last) not in self._legal:
            # Legality depends only on the mover's ranks, and on there being another player in.
            held = {rank: (holds(hand, rank),) for rank in RANKS}
            position = replace(_TWO_KINGS, hands=(held, _TWO_KINGS.hands[1]), top=node.last.top)
            self._legal[hand, node.last] = symbolic.legal(position, self._readings)
        return self._legal[hand, node.last]

    def _options(self, node: Node) -> Iterator[tuple[CardPlay, Term, Node]]:
        """Yields each play that can be legal, the condition for that, and the node it leads to."""
        legal_moves = self._legal_moves(node)
        index = node.turn - 1
        hand, players = node.hands[index], len(node.hands)
        later = ((index + step) % players for step in range(1, players))
        follower = next(other + 1 for other in later if node.hands[other])
        for card in hand:
            left = () if KING in card.ranks else tuple(c for c in hand if c is not card)
            hands = (*node.hands[:index], left, *node.hands[index + 1 :])
            for play in card.plays:
                legal = any_of(
                    both(is_move, legal_moves[move])
                    for move, is_move in play.choice.items()
                    if move in legal_moves
                )
                if legal is not FALSE:
                    yield play, legal, Node(hands, follower, play)

    def _wins_from(self, node: Node, keep: int) -> Term:
        """Seat 1 can force a win and still hold `keep` cards."""
        spare = len(node.hands[0]) - keep
        if spare < 0 or not any(node.hands[1:]):
            return constant(spare >= 0)
        if spare == 0 and node.turn == 1:
            return FALSE
        if (node, keep) not in self._wins:
            budget.checkpoint()
            outcomes = [
                (legal, self._wins_from(after, keep)) for _, legal, after in self._options(node)
            ]
            self._wins[node, keep] = (
                any_of(both(*outcome) for outcome in outcomes)
                if node.turn == 1
                else all_of(implies(*outcome) for outcome in outcomes)
            )
        return self._wins[node, keep]


_TWO_KINGS: SymbolicPosition = symbolic.known(Position(((KING,), (KING,))))


def holds(hand: Cards, rank: Rank) -> Term:
    return any_of(card.ranks.get(rank, FALSE) for card in hand)


def _in_order(low: Card, high: Card) -> Term:
    """Says that two cards are in rank order. Only the ranks that are dealt may come twice."""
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
