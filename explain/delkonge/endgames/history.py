"""Shows that real play can reach a position for two, by playing backwards to a full deal."""

from collections.abc import Iterator

from verify.cards import ACE, FACES, JACK, NUMBERS, QUEEN, SUITS
from verify.delkonge import rules
from verify.delkonge.rules import FULL_HAND_SIZE, OWN_CARDS, Hand, Move, Position, Readings
from verify.errors import Disagreement

History = tuple[Position, tuple[Move, ...]]
"""A deal, and the moves from it."""

_MOST_POSITIONS, _MOST_NUMBERS_AT_A_THROW = 60, 4
_FEWEST_PARTNERS_FIRST = (7, 5, 9, 3, 10, 8, 6, 4, 2)


def history(position: Position, readings: Readings) -> History | None:
    """None says only that a short search found no way there. A ten on top is never a jack."""
    assert position.top is not None
    tried: set[tuple[Hand, Hand, Move]] = set()

    def before(mover: Hand, other: Hand, last: Move) -> tuple[Hand, Hand, list[Move]] | None:
        """The starter's hand, the other hand and the moves, if `other` has just played `last`."""
        if (mover, other, last) in tried or len(tried) >= _MOST_POSITIONS:
            return None
        tried.add((mover, other, last))
        held = tuple(sorted((*other, last.rank)))
        if len(held) == len(mover) == FULL_HAND_SIZE + len(OWN_CARDS):
            return (held, mover, [last]) if last in rules.hand_moves(held, None, readings) else None
        for earlier in _possible_last_moves(mover, held):
            if _allows(held, last, earlier.value, readings) and (
                found := before(held, mover, earlier)
            ):
                found[2].append(last)
                return found
        return None

    mine, theirs = position.hands
    last = Move(position.top, position.top)
    if last not in _possible_last_moves(theirs, mine) or not (found := before(mine, theirs, last)):
        return None
    deal, moves = Position(found[:2]), tuple(found[2])
    end = rules.replay(deal, moves, readings)[-1]
    if (end.hand, end.hands[end.turn % 2], end.top) != (mine, theirs, position.top):
        raise Disagreement(f"The play found for {position} leads to {end}.")
    return deal, moves


def _allows(hand: Hand, move: Move, top: int, readings: Readings) -> bool:
    if move.rank < JACK:
        return rules.fits(move.value, top, readings)
    return move in rules.hand_moves(hand, top, readings)


def _possible_last_moves(hand: Hand, other: Hand) -> Iterator[Move]:
    """Late in a game come the throws, when hands are small. Before them comes the ace."""
    own = next((rank for rank in (QUEEN, JACK, ACE) if rank not in hand), None)
    if own is not None:
        yield from (Move(own, value) for value in reversed(rules.values_of(own)))
    numbers = sum(rank in NUMBERS for rank in hand)
    if numbers < (_MOST_NUMBERS_AT_A_THROW if own in FACES else FULL_HAND_SIZE):
        for rank in _FEWEST_PARTNERS_FIRST if JACK not in hand or JACK not in other else NUMBERS:
            if hand.count(rank) + other.count(rank) < SUITS:
                yield Move(rank, rank)
