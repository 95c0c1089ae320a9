"""What each single card can do, tabulated from `rules.py` for searches that work card by card."""

from dataclasses import dataclass
from functools import cache

from verify.cards import FACES, RANKS, Rank
from verify.delkonge import rules
from verify.delkonge.rules import Move, Readings

TOPS = (None, *rules.VALUES)
"""Kernels store a top as its index here, and a set of tops as a mask of those bits."""


@dataclass(frozen=True)
class CardEffects:
    """A hand may play any answer of its cards. If no such card is binding, it may also throw."""

    answers: dict[Move, frozenset[int | None]]
    """For every move, the top values on which it may be played by choice."""
    binding: frozenset[Rank]
    thrown: tuple[Rank, ...]
    """A throw takes the first of these that the hand holds."""
    top_after: dict[Move, int | None]
    ends_hand: frozenset[Rank]


def moves_of(rank: Rank) -> tuple[Move, ...]:
    return tuple(Move(rank, value) for value in rules.values_of(rank))


@cache
def card_effects(readings: Readings) -> CardEffects:
    moves = [move for rank in RANKS for move in moves_of(rank)]
    return CardEffects(
        answers={
            move: frozenset(
                top for top in TOPS if move in rules.answers((move.rank,), top, readings)
            )
            for move in moves
        },
        binding=frozenset(rules.binding_ranks(readings)),
        thrown=FACES,
        top_after={move: rules.top_after(move, readings) for move in moves},
        ends_hand=frozenset(move.rank for move in moves if not rules.hand_after(RANKS, move)),
    )
