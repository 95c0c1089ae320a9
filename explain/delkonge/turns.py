"""A replayed line of Delkonge as turns, with real cards: the rules know ranks, but no suits."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from explain.draw.cards import Suit
from verify.cards import NUMBERS, SUITS, Rank
from verify.delkonge import reasons, rules
from verify.delkonge.reasons import Ground
from verify.delkonge.rules import OWN_CARDS, Move, Position, Readings

SEAT_SUITS = (Suit.HEARTS, Suit.SPADES, Suit.DIAMONDS, Suit.CLUBS)


class Card(NamedTuple):
    rank: Rank
    suit: Suit


class Layout(NamedTuple):
    """The cards of a position. No card is there twice."""

    hands: tuple[tuple[Card, ...], ...]
    top: Card | None


def layout(position: Position) -> Layout:
    """Gives each seat's own cards one suit. The top card, if there is one, must be 2–10."""
    if position.top not in (None, *NUMBERS):
        raise ValueError(f"Only a replay can tell which card lies on top as {position.top}.")
    taken: Counter[Rank] = Counter()

    def take(rank: Rank) -> Card:
        taken[rank] += 1
        if taken[rank] > SUITS:
            raise ValueError(f"A deck has only {SUITS} cards of rank {rank}.")
        # Each rank starts in another suit, so that a hand looks shuffled.
        return Card(rank, SEAT_SUITS[(rank + taken[rank]) % SUITS])

    top = None if position.top is None else take(position.top)
    hands = tuple(
        tuple(Card(rank, suit) if rank in OWN_CARDS else take(rank) for rank in hand)
        for hand, suit in zip(position.hands, SEAT_SUITS, strict=False)
    )
    return Layout(hands, top)


@dataclass(frozen=True)
class Turn:
    before: Position
    move: Move
    after: Position
    readings: Readings
    previous: "Turn | None"

    @property
    def seat(self) -> int:
        return self.before.turn

    @cached_property
    def ground(self) -> Ground:
        return reasons.ground(self.before, self.move, self.readings)

    @property
    def thrown(self) -> bool:
        return self.ground in (Ground.FORCED_THROW, Ground.CHOSEN_THROW)

    @property
    def fitting(self) -> tuple[Rank, ...]:
        """The mover's different cards 2–10 that fit."""
        return tuple(r for r in self.numbers if rules.fits(r, self.before.top, self.readings))

    @property
    def misfits(self) -> tuple[Rank, ...]:
        return tuple(rank for rank in self.numbers if rank not in self.fitting)

    @property
    def numbers(self) -> tuple[Rank, ...]:
        return tuple(rank for rank in dict.fromkeys(self.before.hand) if rank in NUMBERS)

    def pair(self, value: int) -> tuple[int, int]:
        """The dividend and the divisor that decide whether `value` fits."""
        assert self.before.top is not None
        return max(value, self.before.top), min(value, self.before.top)

    @cached_property
    def cards(self) -> Layout:
        """As they lie before the move."""
        return layout(self.before) if self.previous is None else self.previous.cards_after

    @property
    def hand(self) -> tuple[Card, ...]:
        return self.cards.hands[self.seat - 1]

    @property
    def card(self) -> Card:
        return next(card for card in self.hand if card.rank == self.move.rank)

    @property
    def cards_after(self) -> Layout:
        hands = list(self.cards.hands)
        stays_in = bool(self.after.hands[self.seat - 1])
        hands[self.seat - 1] = tuple(card for card in self.hand if stays_in and card != self.card)
        return Layout(tuple(hands), None if self.after.top is None else self.card)


def turns(start: Position, moves: Sequence[Move], readings: Readings) -> tuple[Turn, ...]:
    """Raises `IllegalMove` unless the rules allow every move."""
    positions = rules.replay(start, moves, readings)
    line: list[Turn] = []
    for before, move, after in zip(positions, moves, positions[1:], strict=False):
        line.append(Turn(before, move, after, readings, line[-1] if line else None))
    return tuple(line)


def is_named(rank: Rank) -> bool:
    """Whether the player says what the card is worth."""
    return len(rules.values_of(rank)) > 1
