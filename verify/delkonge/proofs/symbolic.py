"""The rules of Delkonge as Z3 terms, written apart from `rules.py` and tested against it.

Everything is Boolean: a hand is a unary count for each rank, and the top value, the turn and a
move are one-hot. A successor is built from the terms of the position before it, with no new
variables, and whatever is known folds away. So the same functions serve for one step from an
unknown position, and for a whole game from a known one.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import TypeAlias

import z3

from verify.cards import ACE, FACES, JACK, JOKER, KING, NUMBERS, QUEEN, RANKS, SUITS, Rank
from verify.delkonge.rules import OWN_CARDS, VALUES, Move, Position, Readings, Setup
from verify.engines.smt.booleans import (
    FALSE,
    TRUE,
    Count,
    all_of,
    any_of,
    at_least,
    at_most_one,
    both,
    choose,
    constant,
    either,
    exactly,
    exactly_one,
    fresh_count,
    implies,
    is_count,
    negate,
    total,
)
from verify.engines.smt.queries import Assignment, Term, value

MOVES = (  # D5, D13
    *(Move(rank, rank) for rank in (ACE, *NUMBERS)),
    Move(JACK, 10),
    Move(JACK, 11),
    Move(QUEEN, 12),
    Move(KING, 13),
    *(Move(JOKER, named) for named in VALUES),
)
"""Every move of the game, in rank order."""

SymbolicHand: TypeAlias = Mapping[Rank, Count]
SymbolicMove: TypeAlias = Mapping[Move, Term]
"""For each move, whether it is the one made. A move that has no entry is not made."""


@dataclass(frozen=True, eq=False)
class SymbolicPosition:
    hands: tuple[SymbolicHand, ...]
    top: Mapping[int, Term]
    """For each value, whether it is on top. On an empty table none is."""
    turn: tuple[Term, ...]

    @property
    def seats(self) -> range:
        return range(1, len(self.hands) + 1)

    def holds(self, seat: int, rank: Rank) -> Term:
        return at_least(self.hands[seat - 1][rank], 1)

    def to_move(self, seat: int) -> Term:
        return self.turn[seat - 1]

    def mover_holds(self, rank: Rank) -> Term:
        hands = zip(self.turn, self.hands, strict=True)
        return any_of([both(moving, hand[rank][0]) for moving, hand in hands if hand[rank]])

    def has_won(self, seat: int) -> Term:
        """D14."""
        rivals = (self.holds(other, KING) for other in self.seats if other != seat)
        return both(self.holds(seat, KING), negate(any_of(rivals)))

    @cached_property
    def over(self) -> Term:
        return any_of(map(self.has_won, self.seats))

    def cards(self, seat: int, *, up_to: int | None = None) -> Count:
        """How many cards the seat holds."""
        return total(list(self.hands[seat - 1].values()), up_to=up_to)


def known(position: Position) -> SymbolicPosition:
    """Turns a concrete position into constant terms."""
    return SymbolicPosition(
        tuple({rank: (TRUE,) * hand.count(rank) for rank in RANKS} for hand in position.hands),
        {top: constant(top == position.top) for top in VALUES},
        tuple(constant(seat == position.turn) for seat in range(1, len(position.hands) + 1)),
    )


def fresh(name: str, setup: Setup, *, turn: int | None = None) -> SymbolicPosition:
    """Makes an unknown position, which the caller constrains by `well_formed`. `turn` fixes the
    mover.
    """
    seats = range(1, setup.players + 1)
    return SymbolicPosition(
        tuple(_fresh_hand(f"{name}_seat{seat}", setup) for seat in seats),
        {top: z3.Bool(f"{name}_top{top}") for top in VALUES},
        tuple(
            z3.Bool(f"{name}_turn{seat}") if turn is None else constant(seat == turn)
            for seat in seats
        ),
    )


def within(start: Position) -> SymbolicPosition:
    """Makes an unknown position whose hands are parts of those in `start`."""
    seats = range(1, len(start.hands) + 1)
    return SymbolicPosition(
        tuple(
            {rank: fresh_count(f"seat{seat}_rank{rank}", hand.count(rank)) for rank in RANKS}
            for seat, hand in zip(seats, start.hands, strict=True)
        ),
        {top: z3.Bool(f"top{top}") for top in VALUES},
        tuple(z3.Bool(f"turn{seat}") for seat in seats),
    )


def _fresh_hand(name: str, setup: Setup) -> SymbolicHand:
    most = {rank: min(_copies(rank, setup), setup.hand_size) for rank in (*NUMBERS, JOKER)}
    return {rank: fresh_count(f"{name}_rank{rank}", most.get(rank, 1)) for rank in RANKS}


def _copies(rank: Rank, setup: Setup) -> int:
    return setup.jokers if rank == JOKER else SUITS  # D3


def well_formed(position: SymbolicPosition) -> Term:
    """Says that this is a position: a hand without a king is empty, and the mover is in."""
    return both(
        all_of(is_count(count) for hand in position.hands for count in hand.values()),
        all_of(
            either(
                position.holds(seat, KING),
                negate(any_of(position.holds(seat, rank) for rank in RANKS)),
            )
            for seat in position.seats
        ),
        at_most_one(position.top.values()),
        exactly_one(position.turn),
        position.mover_holds(KING),
    )


def from_one_deck(position: SymbolicPosition, setup: Setup) -> Term:
    """No rank is held more often than the deck has it (D3)."""
    excess = []
    for rank in (*NUMBERS, JOKER):
        too_many = _copies(rank, setup) + 1
        held = total([hand[rank] for hand in position.hands], up_to=too_many)
        excess.append(at_least(held, too_many))
    return negate(any_of(excess))


def is_deal(position: SymbolicPosition, setup: Setup) -> Term:
    """The position is the start of a game (D2 to D4, D6)."""
    size = setup.hand_size
    shares = (
        total([hand[rank] for rank in (*NUMBERS, JOKER)], up_to=size + 1) for hand in position.hands
    )
    return both(
        well_formed(position),
        from_one_deck(position, setup),
        all_of(position.holds(seat, rank) for seat in position.seats for rank in OWN_CARDS),
        all_of(exactly(share, size) for share in shares),
        negate(any_of(position.top.values())),
        position.to_move(1),
    )


def fits(named: int, top: Mapping[int, Term], readings: Readings) -> Term:
    """Says that `named` fits on the top value, whichever that is (D6, D7, D9)."""
    return negate(any_of(map(top.__getitem__, _refusing(named, readings.equal))))


@cache
def _refusing(named: int, equal: str) -> tuple[int, ...]:
    refusing = [other for other in VALUES if max(named, other) % min(named, other)]
    if equal == "forbidden" and named != 1:
        refusing.append(named)
    return tuple(refusing)


def legal(position: SymbolicPosition, readings: Readings) -> dict[Move, Term]:
    """Gives the condition under which each move is legal. A move that never is, is left out."""
    held = {rank: position.mover_holds(rank) for rank in RANKS}
    possible = [move for move in MOVES if held[move.rank] is not FALSE]
    fitting = {move.value: fits(move.value, position.top, readings) for move in possible}

    def may_answer(move: Move) -> Term:  # D7, D13
        if move.rank == KING or (move.rank in FACES and readings.faces == "thrown"):
            return FALSE
        if move.rank == JOKER and readings.joker == "any":
            return held[JOKER]
        return both(held[move.rank], fitting[move.value])

    answers = {move: may_answer(move) for move in possible}
    binding = {"nothing": (ACE, *NUMBERS, JOKER), "ace-and-joker": NUMBERS, "anything": ()}
    may_throw = negate(  # D10
        any_of(answers[move] for move in possible if move.rank in binding[readings.hold_back])
    )
    throws = {  # D11
        face: both(may_throw, held[face], negate(any_of(held[lower] for lower in FACES[:index])))
        for index, face in enumerate(FACES)
    }
    going_on = negate(position.over)
    moves = {
        move: both(going_on, either(answer, throws.get(move.rank, FALSE)))
        for move, answer in answers.items()
    }
    return {move: term for move, term in moves.items() if term is not FALSE}


def fresh_choice(name: str, moves: Iterable[Move] = MOVES) -> dict[Move, Term]:
    """Makes an unknown move, which the caller constrains by `allowed`."""
    return {move: z3.Bool(f"{name}_rank{move.rank}_as{move.value}") for move in moves}


def allowed(choice: SymbolicMove, legal_moves: Mapping[Move, Term]) -> Term:
    """The choice is exactly one move, and one of those that `legal` gave."""
    return both(
        exactly_one(choice.values()),
        all_of(implies(made, legal_moves.get(move, FALSE)) for move, made in choice.items()),
    )


def plays(choice: SymbolicMove, rank: Rank) -> Term:
    return any_of(made for move, made in choice.items() if move.rank == rank)


def after(position: SymbolicPosition, choice: SymbolicMove, readings: Readings) -> SymbolicPosition:
    """The position after a choice that is `allowed`."""
    played = {rank: plays(choice, rank) for rank in RANKS}
    hands = tuple(
        _hand_after(hand, moving, played)
        for hand, moving in zip(position.hands, position.turn, strict=True)
    )
    return SymbolicPosition(hands, _top_after(choice, readings), _turn_after(position))


def _hand_after(hand: SymbolicHand, moving: Term, played: Mapping[Rank, Term]) -> SymbolicHand:
    stays_in = negate(both(moving, played[KING]))  # D11
    counts = {}
    for rank, count in hand.items():
        one_fewer = both(moving, played[rank])
        counts[rank] = tuple(
            both(stays_in, choose(one_fewer, at_least(count, number + 1), at_least(count, number)))
            for number in range(1, len(count) + 1)
        )
    return counts


def _top_after(choice: SymbolicMove, readings: Readings) -> dict[int, Term]:
    """D12."""
    lying = [move for move in choice if move.rank != KING or readings.after_king == "thirteen"]
    return {top: any_of(choice[move] for move in lying if move.value == top) for top in VALUES}


def _turn_after(position: SymbolicPosition) -> tuple[Term, ...]:
    """The next seat that holds a king (D12). A move takes no king but the mover's."""
    players = len(position.hands)
    if players == 2:  # A move was made, so both were in.
        return position.turn[::-1]
    turn = []
    for seat in position.seats:
        ways, skipped = [], TRUE
        for back in range(1, players):
            earlier = (seat - 1 - back) % players + 1
            ways.append(both(position.to_move(earlier), skipped))
            skipped = both(skipped, negate(position.holds(earlier, KING)))
        turn.append(both(position.holds(seat, KING), any_of(ways)))
    return tuple(turn)


def decode(solution: Assignment, position: SymbolicPosition) -> Position:
    hands = tuple(
        tuple(rank for rank in RANKS for copy in hand[rank] if value(solution, copy))
        for hand in position.hands
    )
    top = next((top for top, lies in position.top.items() if value(solution, lies)), None)
    turn = next(seat for seat in position.seats if value(solution, position.to_move(seat)))
    return Position(hands, top, turn)


def decode_choice(solution: Assignment, choice: SymbolicMove) -> Move:
    return next(move for move, made in choice.items() if value(solution, made))


def low_cards_first(position: SymbolicPosition) -> list[Term]:
    """Gives the terms that make `Session.least` prefer low cards, seat by seat."""
    return [negate(copy) for hand in position.hands for rank in RANKS for copy in hand[rank]]


def low_move_first(choice: SymbolicMove) -> list[Term]:
    """Gives the terms that make `Session.least` prefer the first move in rank order."""
    return [negate(choice[move]) for move in sorted(choice)]
