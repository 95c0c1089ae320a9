"""The rules as arrays: for each turn of a game, the mover's possible hands and their moves.

A turn is one seat's place in one round, and a seat that is out passes. The mover's seat and number
of cards give the turn, so no position belongs to two turns.

The hands that a seat may have at one moment are numbered like this:

    0              out
    1 .. outs - 1  out again, one *shadow* for each number of moves that the seat can have made
    outs ..        the hands that are still in

A move that puts a seat out leads both to 0 and to a shadow. Positions are counted without shadows,
so each counts once. Games are measured on the shadows, which remember how long they were.
"""

from collections import Counter
from functools import cache
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from verify import budget
from verify.cards import FACES, KING, RANKS, Rank
from verify.delkonge import rules
from verify.delkonge.card_effects import TOPS, moves_of
from verify.delkonge.rules import Hand, Position, Readings

Integers = NDArray[np.int64]

MOVES = tuple(move for rank in RANKS for move in moves_of(rank))

_COLUMNS = {move: column for column, move in enumerate(MOVES)}
_MOVE_RANKS = np.array([RANKS.index(move.rank) for move in MOVES])
_IS_FACE = np.array([move.rank in FACES for move in MOVES])
_WORKING_BYTES_PER_HAND = 8 * 8 * len(MOVES)


class TurnTable(NamedTuple):
    """The steps from the mover's hand `h` are entries `first[h]` to `first[h + 1]` of the rest."""

    outs: int
    """Hands below this number are out."""
    outs_after: int
    hands_after: int
    first: Integers
    tops: Integers
    """The mask of tops on which the step can be taken."""
    hand: Integers
    top: Integers
    is_move: Integers
    """0 for a pass, and for the step to a shadow."""

    @property
    def hands(self) -> int:
        return len(self.first) - 1


class Tables(NamedTuple):
    """Seats are those still in at the start, in turn order from the player to move."""

    top: int
    turns: list[TurnTable]
    moves_made: Integers
    """By seat and shadow. The columns of hands that are no shadow hold 0."""

    @property
    def seats(self) -> int:
        return len(self.moves_made)


def build(position: Position, readings: Readings) -> Tables:
    """Tables that cover every position which play can reach, and some that it cannot."""
    first = position.turn - 1
    hands = [hand for hand in position.hands[first:] + position.hands[:first] if hand]
    seats = [_Seat(hand, readings) for hand in hands]
    moves_made = np.zeros((len(seats), max(map(len, hands)) + 2), np.int64)
    turns: list[TurnTable] = []
    tops = np.array([TOPS.index(position.top)])
    for number in count():
        rounds, index = divmod(number, len(seats))
        mover = seats[index]
        turn = mover.take_turn(tops)
        turns.append(turn)
        if mover.outs > turn.outs:
            moves_made[index, mover.outs - 1] = rounds + 1
        if not any(len(seat.codes) for seat in seats if seat is not mover):
            break
        tops = np.flatnonzero(np.bincount(turn.top))
    return Tables(TOPS.index(position.top), turns, moves_made)


def legal_tops(held: NDArray[np.bool_], readings: Readings) -> Integers:
    """By hand and move, the mask of tops on which it is legal. `held` is by hand and rank.

    Asking the rules about every hand would take longer than the search. They are asked about the
    hand's face cards with one more card at a time: a card brings its own moves, and may forbid
    those of the face cards.
    """
    legal = np.zeros((len(held), len(MOVES)), np.int64)
    face_sets = held[:, [RANKS.index(face) for face in FACES]] @ (1 << np.arange(len(FACES)))
    for face_set in np.flatnonzero(np.bincount(face_sets)).tolist():
        rows = np.flatnonzero(face_sets == face_set)
        faces = tuple(face for bit, face in enumerate(FACES) if face_set >> bit & 1)
        beside = _legal_tops_beside(faces, readings)
        ranks = held[rows]
        masks = ranks[:, _MOVE_RANKS] * beside[_MOVE_RANKS, np.arange(len(MOVES))]
        left_by_each = np.where(ranks.T[:, :, None], beside[:, None, _IS_FACE], -1)
        masks[:, _IS_FACE] &= np.bitwise_and.reduce(left_by_each)
        legal[rows] = masks
    return legal


@cache
def _legal_tops_beside(faces: Hand, readings: Readings) -> Integers:
    """By rank and move, for the hand that holds these face cards and that rank."""
    masks = [[0] * len(MOVES) for _ in RANKS]
    for row, rank in zip(masks, RANKS, strict=True):
        hand = faces if rank in FACES else tuple(sorted((*faces, rank)))
        for bit, top in enumerate(TOPS):
            for move in rules.hand_moves(hand, top, readings):
                row[_COLUMNS[move]] |= 1 << bit
    return np.array(masks)


@cache
def _effects(readings: Readings) -> tuple[Integers, NDArray[np.bool_]]:
    """By move: the top that it leaves, and whether it puts the player out."""
    tops = [TOPS.index(rules.top_after(move, readings)) for move in MOVES]
    goes_out = [not rules.hand_after(_with_king(move.rank), move) for move in MOVES]
    return np.array(tops), np.array(goes_out)


def _with_king(rank: Rank) -> Hand:
    return tuple(sorted({rank, KING}))


class _Seat:
    """The hands that one seat may have by now. A code has one digit for each rank's count."""

    def __init__(self, hand: Hand, readings: Readings) -> None:
        counts = Counter(hand)
        self.readings = readings
        self.bases = np.array([counts[rank] + 1 for rank in RANKS])
        self.places = np.cumprod(self.bases) // self.bases
        self.codes: Integers = np.array([self.places @ (self.bases - 1)])
        self.outs = 0

    def take_turn(self, tops: Integers) -> TurnTable:
        """Lists the steps on any of `tops`, and goes on to the hands that they lead to."""
        budget.checkpoint()
        if (working_bytes := len(self.codes) * _WORKING_BYTES_PER_HAND) > 1 << 22:
            budget.reserve(working_bytes)
        top_after, goes_out = _effects(self.readings)
        held = self.codes[:, None] // self.places % self.bases > 0
        legal = legal_tops(held, self.readings) & (1 << tops).sum()
        row, move = np.nonzero(legal)
        stays, leaves = np.flatnonzero(~goes_out[move]), np.flatnonzero(goes_out[move])

        outs, hands = self.outs, self.outs + len(self.codes)
        if len(leaves):
            self.outs = max(outs, 1) + 1
        smaller = self.codes[row[stays]] - self.places[_MOVE_RANKS[move[stays]]]
        self.codes, numbers = np.unique(smaller, return_inverse=True)
        hand_after = np.zeros_like(row)
        hand_after[stays] = self.outs + numbers

        moves = np.array((outs + row, legal[row, move], hand_after, top_after[move], row >= 0))
        to_shadow = moves[:, leaves]
        to_shadow[2], to_shadow[4] = self.outs - 1, 0
        out, top = np.repeat(np.arange(outs), len(tops)), np.tile(tops, outs)
        passes = np.array((out, 1 << top, out, top, np.zeros_like(out)))
        steps = np.hstack((passes, moves, to_shadow))
        source, *columns = steps.take(np.argsort(steps[0], kind="stable"), axis=1)
        first = np.searchsorted(source, np.arange(hands + 1))
        return TurnTable(outs, self.outs, self.outs + len(self.codes), first, *columns)
