"""The uninterpreted symbols that Delkonge's clauses speak of, and the cases they range over."""

from functools import cache
from itertools import product
from typing import NamedTuple

import z3

from verify.cards import ACE, FACES, JACK, JOKER, KING, NUMBERS, QUEEN, Rank, format_cards
from verify.delkonge.rules import VALUES, Move, values_of
from verify.engines.smt.booleans import any_of
from verify.engines.smt.queries import Term

EMPTY = 0
TOPS = (EMPTY, *VALUES)


def moves_of(*ranks: Rank) -> tuple[Move, ...]:
    return tuple(Move(rank, value) for rank in ranks for value in values_of(rank))


# In the order that makes the plainest examples.
MOVES = moves_of(*NUMBERS, ACE, QUEEN, JACK, KING, JOKER)


class FaceState(NamedTuple):
    """The face cards that a player still holds, and how many throws that player has made."""

    faces: tuple[Rank, ...]
    throws: int

    def after(self, face: Rank, *, thrown: bool) -> "FaceState":
        return FaceState(tuple(rank for rank in self.faces if rank != face), self.throws + thrown)

    def __str__(self) -> str:
        made = ("no throw", "one throw", "two throws")[self.throws]
        return f"a player who has made {made} and holds {format_cards(self.faces)}"


class ThrowCase(NamedTuple):
    """All that a clause or reading needs to know to say whether a player may throw.

    Every hand on every table is one of these cases, and each of them occurs on an empty table.
    """

    state: FaceState
    number: bool
    """Whether the hand has a card 2–10 that fits."""
    ace: bool
    """Whether it has an ace that can be played."""
    joker: bool
    """Whether it has a joker that can be played."""

    def __str__(self) -> str:
        names = (("a card 2–10", self.number), ("an ace", self.ace), ("a joker", self.joker))
        cards = " and ".join(name for name, held in names if held) or "nothing else"
        return f"{self.state}, with {cards} that can be played,"


FACE_STATES = tuple(
    FaceState(faces, throws)
    for faces in (FACES, (JACK, KING), (QUEEN, KING), (KING,))
    for throws in range(len(FACES) - len(faces) + 1)
)
THROW_CASES = tuple(
    ThrowCase(state, number, ace, joker)
    for state in FACE_STATES
    for joker, ace, number in product((False, True), repeat=3)
)

_INT, _BOOL = z3.IntSort(), z3.BoolSort()
_FACE_STATE = (_BOOL, _BOOL, _INT)
_fits = z3.Function("fits", _INT, _INT, _BOOL)
_may_play = z3.Function("may_play", _INT, _INT, _INT, _BOOL)
_may_throw = z3.Function("may_throw", _INT, *_FACE_STATE, _BOOL, _BOOL, _BOOL, _BOOL)
_reached = z3.Function("reached", *_FACE_STATE, _BOOL)
_next_top = z3.Function("next_top", _INT, _INT, _INT)

loses = z3.Function("loses", _INT, _BOOL)
"""Whether throwing this rank puts the player out."""
goes_on = z3.Function("goes_on", _INT, _BOOL)
"""Whether play continues with this many kings in hand."""
holder_wins = z3.Function("holder_wins", _INT, _BOOL)
"""Whether a player with a king has won, with this many kings in hand."""

ACE_IS_ORDINARY = z3.Bool("ace_is_ordinary")
JOKER_IS_ORDINARY = z3.Bool("joker_is_ordinary")
JOKER_IS_BOUND = z3.Bool("joker_is_bound")


@cache
def fits(value: int, top: int) -> Term:
    return _fits(value, top)


@cache
def may_play(move: Move, top: int) -> Term:
    """Whether a player who holds the card may play it by choice."""
    return _may_play(*move, top)


def may_play_after(move: Move, earlier: Move) -> Term:
    return _may_play(*move, next_top(earlier))


@cache
def may_throw(face: Rank, case: ThrowCase) -> Term:
    return _may_throw(face, *_arguments(case.state), case.number, case.ace, case.joker)


@cache
def some_throw(case: ThrowCase) -> Term:
    return any_of([may_throw(face, case) for face in case.state.faces])


@cache
def reached(state: FaceState) -> Term:
    """Whether play can bring a player into this state."""
    return _reached(*_arguments(state))


@cache
def next_top(move: Move) -> Term:
    """The value on the table after a move, or `EMPTY`."""
    return _next_top(*move)


def _arguments(state: FaceState) -> tuple[bool, bool, int]:
    return JACK in state.faces, QUEEN in state.faces, state.throws
