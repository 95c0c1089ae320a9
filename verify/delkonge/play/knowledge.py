"""What a player knows of the other hands, and which moves that leaves possible.

A card that is played was held. A throw shows that the hand held nothing that forbids it, and since
nobody draws, the hand never will. Nothing else is inferred: any legal choice may have been made.
"""

from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from verify.cards import KING, RANKS, Rank
from verify.delkonge import rules
from verify.delkonge.rules import OWN_CARDS, Hand, Move, Readings, Setup


class Seat(NamedTuple):
    """A seat that is out keeps its other cards here, since nobody else can hold them."""

    known: Hand
    hidden: int = 0
    """How many of the unseen cards it holds."""
    lacks: frozenset[Rank] = frozenset()

    @property
    def is_in(self) -> bool:
        return KING in self.known

    @property
    def cards(self) -> int:
        return len(self.known) + self.hidden


class Knowledge(NamedTuple):
    seats: tuple[Seat, ...]
    unseen: Hand
    """The hidden cards, and those that were not dealt."""
    top: int | None = None
    turn: int = 1

    @property
    def mover(self) -> Seat:
        return self.seats[self.turn - 1]

    def ruled_out(self, seat: Seat) -> list[Rank]:
        """The ranks that the seat would otherwise be able to hold."""
        return sorted(seat.lacks.intersection(self.unseen))

    @property
    def is_over(self) -> bool:
        return sum(seat.is_in for seat in self.seats) == 1


def before_the_deal(setup: Setup) -> Knowledge:
    return Knowledge((Seat(OWN_CARDS, setup.hand_size),) * setup.players, setup.deck)


def after_the_deal(setup: Setup, seat: int, hand: Hand) -> Knowledge:
    """What `seat` knows when it has picked up this hand."""
    seats, unseen = list(before_the_deal(setup).seats), setup.deck
    seats[seat - 1] = Seat(hand)
    for rank in hand:
        if rank not in OWN_CARDS:
            unseen = _without(unseen, rank)
    return Knowledge(tuple(seats), unseen)


@lru_cache(1 << 12)
def ruled_out_by(move: Move, top: int | None, readings: Readings) -> frozenset[Rank]:
    """The ranks that forbid the move. A face card that may be laid need not have been thrown."""
    laid = rules.answers(RANKS, top, readings)
    if move in laid:
        return frozenset()
    return frozenset(rules.binding_ranks(readings)).intersection(rank for rank, _ in laid)


def advance(knowledge: Knowledge, move: Move, readings: Readings) -> Knowledge:
    """What is known after a move, whose card the mover must be able to hold."""
    (known, hidden, lacks), unseen = knowledge.mover, knowledge.unseen
    if move.rank in known:
        known = _without(known, move.rank)
    else:
        hidden, unseen = hidden - 1, _without(unseen, move.rank)
    lacks = lacks | ruled_out_by(move, knowledge.top, readings) if hidden else frozenset()
    seats, turn = list(knowledge.seats), knowledge.turn
    seats[turn - 1] = Seat(known, hidden, lacks)
    turn = turn % len(seats) + 1
    while not seats[turn - 1].is_in:
        turn = turn % len(seats) + 1
    return Knowledge(tuple(seats), unseen, rules.top_after(move, readings), turn)


def can_be_dealt(knowledge: Knowledge) -> bool:
    """By Hall's theorem, a deal exists if no group of seats needs more cards than it may hold."""
    lacking = [seat for seat in knowledge.seats if seat.lacks]
    # A group with a seat that lacks nothing may hold every card, and the deck has enough for all.
    for size in range(1, len(lacking) + 1):
        for group in combinations(lacking, size):
            barred = frozenset.intersection(*(seat.lacks for seat in group))
            allowed = sum(rank not in barred for rank in knowledge.unseen)
            if allowed < sum(seat.hidden for seat in group):
                return False
    return True


def successors(knowledge: Knowledge, readings: Readings) -> dict[Move, Knowledge]:
    """Each move that is legal in some deal that agrees with all that is known."""
    known, hidden, lacks = knowledge.mover
    drawable = tuple(sorted(set(knowledge.unseen) - lacks)) if hidden else ()
    found = {
        move: advance(knowledge, move, readings)
        for move in _candidates(known, drawable, knowledge.top, readings)
    }
    return {move: after for move, after in found.items() if not hidden or can_be_dealt(after)}


@lru_cache(1 << 14)
def _candidates(known: Hand, drawable: Hand, top: int | None, readings: Readings) -> list[Move]:
    return [*rules.hand_moves(known, top, readings), *rules.answers(drawable, top, readings)]


def _without(cards: Hand, rank: Rank) -> Hand:
    index = cards.index(rank)
    return cards[:index] + cards[index + 1 :]
