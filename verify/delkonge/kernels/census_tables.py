"""The rules as arrays, for every hand that can be dealt at once.

A `HandSet` is the hands that a player may hold after some number of moves. They are numbered so
that similar hands are neighbours, and cut into *strips* of 512. A *block* is a strip together with
a top that one of its hands can just have played. An *arrival* is one hand of a block.
"""

from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from verify import budget
from verify.cards import FACES, KING, NUMBERS, RANKS, SUITS, Rank
from verify.delkonge import rules
from verify.delkonge.card_effects import TOPS
from verify.delkonge.kernels.tables import MOVES, Integers, legal_tops
from verify.delkonge.rules import Hand, Readings

Indices = NDArray[np.uint32]

STRIP = 512
"""Hands in a strip: as many as there are bits in a cache line."""

# A hand's code has a digit for each rank. The player's own cards are the highest, since they
# decide which tops a hand can have left.
_BASE = SUITS + 1
_DIGITS = (*NUMBERS, *(rank for rank in RANKS if rank not in NUMBERS))
_PLACES = np.array([_BASE ** _DIGITS.index(rank) for rank in RANKS])
_MOVE_PLACES = _PLACES[[RANKS.index(move.rank) for move in MOVES]]


class Steps(NamedTuple):
    """The moves to the next hand set, by hand. A move that loses on the spot is left out."""

    hand: Integers
    move: Integers
    tops: Integers
    """The mask of tops on which the move is legal."""
    arrival: Integers


class HandSet(NamedTuple):
    codes: Integers
    blocks: NDArray[np.bool_]
    """By strip and top. Blocks are numbered in this order."""
    steps: Steps

    @property
    def strips(self) -> int:
        return len(self.blocks)


class Answers(NamedTuple):
    """A hand set's steps by top: those of one top and strip begin at `first[top, strip]`."""

    first: Integers
    row: Indices
    """The hand's place in its strip."""
    arrival: Indices


def hand_sets(hand_size: int, readings: Readings) -> list[HandSet]:
    """Lists the hands after each number of moves, from those dealt to those that must go out."""
    top_after = np.array([TOPS.index(rules.top_after(move, readings)) for move in MOVES])
    stays_in = np.array([KING in rules.hand_after(_holding(move.rank), move) for move in MOVES])
    codes = _dealt_codes(hand_size)
    blocks = _no_blocks(codes)
    found = []
    while len(codes):
        budget.checkpoint()
        legal = legal_tops(copies(codes) > 0, readings) * stays_in
        hand, move = np.nonzero(legal)
        codes_after, after = np.unique(codes[hand] - _MOVE_PLACES[move], return_inverse=True)
        strip, row = np.divmod(after, STRIP)
        blocks_after = _no_blocks(codes_after)
        blocks_after[strip, top_after[move]] = True
        block = (np.cumsum(blocks_after) - 1).reshape(blocks_after.shape)[strip, top_after[move]]
        steps = Steps(hand, move, legal[hand, move], block * STRIP + row)
        found.append(HandSet(codes, blocks, steps))
        codes, blocks = codes_after, blocks_after
    return found


def answers(hand_set: HandSet) -> Answers:
    steps = hand_set.steps
    by_top = [np.flatnonzero(steps.tops & 1 << top) for top in range(len(TOPS))]
    edges = np.arange(hand_set.strips + 1) * STRIP
    first = np.array([np.searchsorted(steps.hand[chosen], edges) for chosen in by_top])
    first += (np.cumsum(first[:, -1]) - first[:, -1])[:, None]
    order = np.concatenate(by_top)
    row, arrival = (steps.hand % STRIP).astype(np.uint32), steps.arrival.astype(np.uint32)
    return Answers(first, row[order], arrival[order])


def copies(codes: Integers) -> Integers:
    """Decodes hands into their number of copies, indexed by hand and rank."""
    digits: Integers = codes[:, None] // _PLACES % _BASE
    return digits


def code_of(hand: Hand) -> int:
    return sum(_BASE ** _DIGITS.index(rank) for rank in hand)


def hand_of(code: int) -> Hand:
    return tuple(np.repeat(RANKS, copies(np.array([code]))[0]).tolist())


def _dealt_codes(hand_size: int) -> Integers:
    shares = np.array(list(combinations_with_replacement(range(len(NUMBERS)), hand_size)))
    counts = (shares[:, :, None] == np.arange(len(NUMBERS))).sum(axis=1)
    in_deck = counts[(counts <= SUITS).all(axis=1)]
    places = _PLACES[[RANKS.index(rank) for rank in NUMBERS]]
    return np.sort(in_deck @ places + code_of(rules.OWN_CARDS))


def _no_blocks(codes: Integers) -> NDArray[np.bool_]:
    return np.zeros((-(-len(codes) // STRIP), len(TOPS)), np.bool_)


def _holding(rank: Rank) -> Hand:
    return tuple(sorted({rank, *FACES}))
