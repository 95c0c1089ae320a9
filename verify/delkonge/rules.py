"""The rules of Delkonge. Every other view of the game is checked against this file.

Comments name the clauses of the ledger (D1 to D15) that each piece follows.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import ClassVar, Literal, NamedTuple

from verify.cards import ACE, FACES, JACK, JOKER, KING, MOST_JOKERS, NUMBERS, QUEEN, SUITS, Rank
from verify.errors import BadInput, require_range
from verify.readings import BaseReadings

VALUES = tuple(range(1, 14))
OWN_CARDS = (ACE, *FACES)  # D2
FEWEST_PLAYERS, MOST_PLAYERS = 2, 4  # D1
FULL_HAND_SIZE = 9  # D4

Hand = tuple[Rank, ...]
"""Ranks in rising order. Empty for a player who is out."""


@dataclass(frozen=True)
class Readings(BaseReadings):
    game: ClassVar[str] = "delkonge"

    equal: Literal["allowed", "forbidden"] = "allowed"
    faces: Literal["thrown", "playable"] = "thrown"
    hold_back: Literal["nothing", "ace-and-joker", "anything"] = "nothing"
    after_king: Literal["thirteen", "free-lead"] = "thirteen"
    joker: Literal["fitting", "any"] = "fitting"


STANDARD = Readings()


class Move(NamedTuple):
    rank: Rank
    value: int


class Position(NamedTuple):
    hands: tuple[Hand, ...]
    top: int | None = None
    turn: int = 1
    """The seat to move, counted from 1. In a finished game it is the winner's."""

    @property
    def hand(self) -> Hand:
        """The hand of the player to move."""
        return self.hands[self.turn - 1]


@dataclass(frozen=True)
class Setup:
    players: int = 3
    jokers: int = 0
    hand_size: int = FULL_HAND_SIZE
    """Cards dealt to each, beside the player's own four."""

    def __post_init__(self) -> None:
        require_range("--players", self.players, FEWEST_PLAYERS, MOST_PLAYERS)
        require_range("--jokers", self.jokers, 0, MOST_JOKERS)
        require_range("--hand-size", self.hand_size, 1, FULL_HAND_SIZE)

    @property
    def deck(self) -> tuple[Rank, ...]:
        """The cards that are shuffled (D3)."""
        return tuple(sorted(NUMBERS * SUITS)) + (JOKER,) * self.jokers


def deal(setup: Setup, chance: Random) -> Position:
    """A random deal (D2, D4)."""
    # Of Random's methods, only random() is promised to stay the same between Python versions.
    deck = sorted(setup.deck, key=lambda _: chance.random())
    size = setup.hand_size
    return dealt(deck[seat * size : (seat + 1) * size] for seat in range(setup.players))


def dealt(shares: Iterable[Iterable[Rank]]) -> Position:
    """The start of a game in which the seats were dealt these cards (D2)."""
    return Position(tuple(tuple(sorted((*OWN_CARDS, *share))) for share in shares))


def values_of(rank: Rank) -> tuple[int, ...]:
    """The values that a card of this rank can be played as (D5, D13)."""
    if rank == JOKER:
        return VALUES
    return (10, 11) if rank == JACK else (rank,)


def fits(value: int, top: int | None, readings: Readings = STANDARD) -> bool:
    """Whether `value` may answer `top` (D6, D7, D9)."""
    if top is None or value == 1:
        return True
    if value == top:
        return readings.equal == "allowed"
    return value % top == 0 or top % value == 0


def answers(hand: Hand, top: int | None, readings: Readings = STANDARD) -> list[Move]:
    """The moves that play a card by choice, as opposed to throwing it (D7)."""
    return [
        Move(rank, value)
        for rank in dict.fromkeys(hand)
        if rank not in FACES or (rank in (JACK, QUEEN) and readings.faces == "playable")
        for value in values_of(rank)
        if fits(value, top, readings) or (rank == JOKER and readings.joker == "any")
    ]


def binding_ranks(readings: Readings = STANDARD) -> tuple[Rank, ...]:
    """The ranks that forbid a throw as long as one of them can be played (D7, D10)."""
    if readings.hold_back == "nothing":
        return (ACE, *NUMBERS, JOKER)
    return NUMBERS if readings.hold_back == "ace-and-joker" else ()


def lowest_face(hand: Hand) -> Rank:
    """The card that this hand throws next (D10, D11)."""
    return next(rank for rank in FACES if rank in hand)


def hand_moves(hand: Hand, top: int | None, readings: Readings = STANDARD) -> tuple[Move, ...]:
    """The legal moves in rank order, for a player who is in a game that is not over."""
    moves = answers(hand, top, readings)
    binding = binding_ranks(readings)
    if not any(move.rank in binding for move in moves):
        face = lowest_face(hand)
        moves += [Move(face, value) for value in values_of(face)]
    return tuple(sorted(set(moves)))


def hand_after(hand: Hand, move: Move) -> Hand:
    if move.rank == KING:  # D11
        return ()
    index = hand.index(move.rank)
    return hand[:index] + hand[index + 1 :]


def top_after(move: Move, readings: Readings = STANDARD) -> int | None:
    """The value that the next player meets, or None for an empty table (D12)."""
    return None if move.rank == KING and readings.after_king == "free-lead" else move.value


def winner(position: Position) -> int | None:
    """The last seat to hold a king (D14), or None while the game goes on."""
    holders = [seat for seat, hand in enumerate(position.hands, 1) if KING in hand]
    return holders[0] if len(holders) == 1 else None


def legal_moves(position: Position, readings: Readings = STANDARD) -> tuple[Move, ...]:
    if winner(position) is not None:
        return ()
    return hand_moves(position.hand, position.top, readings)


def play(position: Position, move: Move, readings: Readings = STANDARD) -> Position:
    """The position after a move that is known to be legal."""
    hands = list(position.hands)
    hands[position.turn - 1] = hand_after(position.hand, move)
    turn = position.turn % len(hands) + 1
    while not hands[turn - 1]:  # D12
        turn = turn % len(hands) + 1
    return Position(tuple(hands), top_after(move, readings), turn)


class IllegalMove(BadInput):
    """A replay met a move that the rules do not allow."""


def replay(start: Position, moves: Sequence[Move], readings: Readings = STANDARD) -> list[Position]:
    """Every position of a line of play, the first and the last included."""
    positions = [start]
    for number, move in enumerate(moves, 1):
        if move not in legal_moves(positions[-1], readings):
            raise IllegalMove(f"Move {number} is not legal for seat {positions[-1].turn}.")
        positions.append(play(positions[-1], move, readings))
    return positions


@dataclass(frozen=True)
class Game:
    """Play from one position, as a `Model` for the engines."""

    start: Position
    readings: Readings = STANDARD

    def initial(self) -> Position:
        return self.start

    def mover(self, state: Position) -> int:
        return state.turn

    def moves(self, state: Position) -> tuple[Move, ...]:
        return legal_moves(state, self.readings)

    def play(self, state: Position, move: Move) -> Position:
        return play(state, move, self.readings)

    def winner(self, state: Position) -> int | None:
        return winner(state)
