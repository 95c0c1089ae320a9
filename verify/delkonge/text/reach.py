"""Finds a game from a full deal that leads to a position, so that no example is made up."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from heapq import heappop, heappush
from itertools import count, product

from verify.cards import ACE, FACES, JACK, NUMBERS, QUEEN, RANKS, SUITS, Rank
from verify.delkonge import rules
from verify.delkonge.card_effects import moves_of
from verify.delkonge.notation import Line
from verify.delkonge.rules import FULL_HAND_SIZE, OWN_CARDS, Hand, Move, Position
from verify.results import Json

_FULL_HAND = FULL_HAND_SIZE + len(OWN_CARDS)
_MOST_POSITIONS = 300
"""The search backwards mostly succeeds at once or not at all, so it gives up early."""
_SPARE_CARD = 7
_MOVES = {rank: moves_of(rank) for rank in RANKS}


@dataclass(frozen=True)
class Reached(Line):
    """A line, with a game that leads to its position. There, another seat may be seat 1."""

    game: Line

    def to_json(self) -> Json:
        return super().to_json() | {"reached_by": self.game.to_json()}


def seen_by_mover(position: Position) -> Position:
    """Numbers the seats so that seat 1 is to move."""
    first = position.turn - 1
    return Position(position.hands[first:] + position.hands[:first], position.top)


@cache
def reached(hand: Hand, top: int | None) -> Reached | None:
    """Finds a standard game for two, with no joker played, in which this hand meets this value."""
    if top is None:
        deal = Position((hand, rules.dealt([NUMBERS]).hand))
        return Reached(deal, (), Line(deal, ()))
    # The other player has just moved, so holds as many cards or one fewer.
    for faces, size in product((FACES[1:], FACES, FACES[2:]), (len(hand), len(hand) - 1)):
        position = Position((hand, (_SPARE_CARD,) * (size - len(faces)) + faces), top)
        if size >= len(faces) and (game := _game_to(position)):
            return Reached(position, (), game)
    return None


def _game_to(position: Position) -> Line | None:
    """Takes moves back until a deal is left, and then replays them."""
    order, seen = count(), set[Position]()
    queue = [(_distance(position), next(order), position, tuple[Move, ...]())]
    while queue and len(seen) < _MOST_POSITIONS:
        *_, at, moves = heappop(queue)
        if at in seen or (moves and moves[0] not in rules.legal_moves(at)):
            continue
        seen.add(at)
        if at.top is None:
            deal = seen_by_mover(at)
            arrives = seen_by_mover(rules.replay(deal, moves)[-1]) == position
            return Line(deal, moves) if arrives else None
        for before, move in _steps_back(at):
            heappush(queue, (_distance(before), next(order), before, (move, *moves)))
    return None


def _distance(position: Position) -> tuple[int, int]:
    """A small hand is soonest stuck, so throws are taken back before the hands grow."""
    throws = sum(map(_throws, position.hands))
    throws -= position.top in (JACK, QUEEN)
    cards = sum(map(len, position.hands))
    return throws, cards if throws else -cards


@cache
def _throws(hand: Hand) -> int:
    return sum(face not in hand for face in FACES)


def _steps_back(at: Position) -> Iterator[tuple[Position, Move]]:
    seat = _seat_before(at.turn, at)
    for move in _last_moves(at.hands, seat):
        if move.value != at.top:
            continue
        hands = list(at.hands)
        hands[seat - 1] = tuple(sorted((*hands[seat - 1], move.rank)))
        if all(len(hand) == _FULL_HAND for hand in hands):
            yield Position(tuple(hands), None, seat), move
        for top in dict.fromkeys(m.value for m in _last_moves(hands, _seat_before(seat, at))):
            yield Position(tuple(hands), top, seat), move


def _seat_before(seat: int, position: Position) -> int:
    return (seat - 2) % len(position.hands) + 1


def _last_moves(hands: Sequence[Hand], seat: int) -> list[Move]:
    """The moves that the seat can have made. The ace went before any throw, or none was legal."""
    hand, held = hands[seat - 1], sum(hands, ())
    missing = [rank for rank in (QUEEN, JACK, ACE) if rank not in hand]
    ranks: list[Rank] = missing[:1]
    if sum(rank not in OWN_CARDS for rank in hand) < FULL_HAND_SIZE:
        ranks += [rank for rank in NUMBERS if held.count(rank) < SUITS]
    return [move for rank in ranks for move in _MOVES[rank]]
