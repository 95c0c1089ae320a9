"""What seat 1 knows of a hidden hand in a game for two, and what each move by that hand shows.

A card that is played shows that the hand held it. A throw also shows that it held nothing that
forbids the throw. Either way, the holdings that remain are again some known cards and a draw from
a pool, so they never need to be listed.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from verify.cards import FACES, Rank
from verify.delkonge import rules
from verify.delkonge.rules import Hand, Move, Position, Readings


class Holdings(NamedTuple):
    """Every hand of the `known` cards and `hidden` more, drawn from `unseen`."""

    known: Hand
    hidden: int = 0
    unseen: Hand = ()

    def draws(self) -> Iterator[Hand]:
        """Each different choice of the hidden cards, lowest first."""
        return _draws(self.unseen, self.hidden)

    def given(self, draw: Hand) -> "Holdings":
        """The one hand in which the hidden cards are `draw`."""
        return Holdings(tuple(sorted(self.known + draw)))

    def without(self, ranks: set[Rank]) -> "Holdings | None":
        """Keeps the holdings that have none of these ranks. Gives None if there are none."""
        unseen = tuple(rank for rank in self.unseen if rank not in ranks)
        if len(unseen) < self.hidden or not ranks.isdisjoint(self.known):
            return None
        return Holdings(self.known, self.hidden, unseen)

    def after(self, move: Move) -> "Holdings | None":
        """Gives what remains of the holdings that have the card, or None if none has it."""
        # Every holding has a known card, so playing one says nothing about the hidden ones.
        if move.rank in self.known:
            if not (known := rules.hand_after(self.known, move)):
                return Holdings(())
            return _simplest(known, self.hidden, self.unseen)
        if self.hidden and move.rank in self.unseen:
            return _simplest(self.known, self.hidden - 1, rules.hand_after(self.unseen, move))
        return None


class HiddenPosition(NamedTuple):
    """A game for two as seat 1 sees it."""

    hand: Hand
    other: Holdings
    top: int | None = None
    turn: int = 1

    def given(self, draw: Hand) -> "HiddenPosition":
        return self._replace(other=self.other.given(draw))

    def opened(self, draw: Hand) -> Position:
        """The position with open hands in which the hidden cards are `draw`."""
        return Position((self.hand, self.other.given(draw).known), self.top, self.turn)

    @property
    def winner(self) -> int | None:
        if self.hand and self.other.known:
            return None
        return 1 if self.hand else 2


def successors(position: HiddenPosition, readings: Readings) -> dict[Move, HiddenPosition]:
    """Each move that some holding allows, in rank order, and what seat 1 sees after it."""
    hand, other, top, turn = position
    if position.winner is not None:
        return {}
    if turn == 1:
        return {
            move: HiddenPosition(left, other, rules.top_after(move, readings), 2)
            for move, left in own_moves(hand, top, readings)
        }
    return {
        move: HiddenPosition(hand, left, rules.top_after(move, readings), 1)
        for move, left in replies(other, top, readings)
    }


@lru_cache(1 << 16)
def own_moves(hand: Hand, top: int | None, readings: Readings) -> tuple[tuple[Move, Hand], ...]:
    moves = rules.hand_moves(hand, top, readings)
    return tuple((move, rules.hand_after(hand, move)) for move in moves)


@lru_cache(1 << 16)
def replies(
    holdings: Holdings, top: int | None, readings: Readings
) -> tuple[tuple[Move, Holdings], ...]:
    """Each move that some holding allows, with what is left of all the holdings that allow it."""
    laid = rules.answers(holdings.known + holdings.unseen, top, readings)
    found = {move: holdings.after(move) for move in laid}
    binding = rules.binding_ranks(readings)
    lacking = {move.rank for move in laid if move.rank in binding}
    for face in FACES:
        if (throwers := holdings.without(lacking)) is None:
            break
        for value in rules.values_of(face):
            # A face card that may be laid need not have been thrown, and so shows no lack.
            if (move := Move(face, value)) not in found:
                found[move] = throwers.after(move)
        lacking.add(face)
    return tuple(sorted((move, left) for move, left in found.items() if left is not None))


def _simplest(known: Hand, hidden: int, unseen: Hand) -> Holdings:
    """Drops copies that no draw can use, so that equal knowledge is searched once."""
    usable = tuple(
        rank
        for place, rank in enumerate(unseen)
        if place < hidden or unseen[place - hidden] != rank
    )
    if len(usable) == hidden:
        return Holdings(tuple(sorted(known + usable)))
    return Holdings(known, hidden, usable)


def _draws(pool: Hand, size: int) -> Iterator[Hand]:
    if size == 0:
        yield ()
        return
    for place, rank in enumerate(pool[: len(pool) - size + 1]):
        if place == 0 or pool[place - 1] != rank:
            yield from ((rank, *rest) for rest in _draws(pool[place + 1 :], size - 1))
