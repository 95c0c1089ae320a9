"""Memoised depth-first search for one seat's forced win, compiled.

Every card of the first position has a bit, seat by seat in rank order. Of equal cards in a hand,
the lowest bit goes first. A position is one word, and a table entry adds two bits to it:

    | cards held: 54 | top: 4 | turn: 2 | in use: 1 | won: 1 |

Seats count from 0 here, and top 0 is the empty table.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from verify import budget
from verify.cards import RANKS
from verify.delkonge.card_effects import TOPS, card_effects
from verify.delkonge.rules import Position, Readings
from verify.engines.compiled.jit import kernel, popcount

Words = NDArray[np.int64]

TURN_BITS, TURN_MASK = 2, 3
TOP_MASK = 15
HELD_SHIFT = 6
MOST_CARDS = 54
MOST_MOVES = 32
ENTRY_SHIFT, IN_USE, WON = 2, 2, 1
LOST, UNKNOWN = 0, -1
SCRAMBLE = -0x61C8864680B583EB  # 2**64 over the golden ratio, as a signed word

# A rank's row in the rule table: by top the values that answer, by value the next top, then these.
TOP_COUNT = len(TOPS)
NEXT_TOP = TOP_COUNT
THROWN_AS, BINDS, ENDS_HAND, WORTH = range(2 * TOP_COUNT, 2 * TOP_COUNT + 4)
# Rows of the card masks. The first two go by top, and the last holds the two masks below.
ANSWERING, BINDING, OTHER = range(3)
THROWABLE, REPEATED = range(2)
# Columns of a stack frame, after its untried positions and their costs.
COSTS, KEY, UNTRIED = MOST_MOVES, 2 * MOST_MOVES, 2 * MOST_MOVES + 1

# Move ordering affects only speed: spend poor cards, and leave the other side few replies.
REPLY_COST = 6
THROW_COST = 20

_FIRST_SLOTS = 1 << 12
_GROWTH = 4
_POSITIONS_BETWEEN_CHECKPOINTS = 1 << 18


@kernel
def slot_of(table: Words, key: int) -> int:
    """Where the position is stored, or the free slot where it belongs."""
    last = len(table) - 1
    mixed = (key ^ (key >> 29)) * SCRAMBLE
    slot = (mixed >> 30) & last
    while table[slot] != 0 and table[slot] >> ENTRY_SHIFT != key:
        slot = (slot + 1) & last
    return slot


@kernel
def refill(old: Words, new: Words) -> None:
    for index in range(len(old)):
        if old[index] != 0:
            new[slot_of(new, old[index] >> ENTRY_SHIFT)] = old[index]


@kernel
def mark_cards(ranks: Words, effects: Words, masks: Words) -> None:
    for card in range(len(ranks)):
        rank, bit = ranks[card], 1 << card
        for top in range(TOP_COUNT):
            if effects[rank, top]:
                masks[ANSWERING, top] |= bit
                masks[BINDING, top] |= bit * effects[rank, BINDS]
        if effects[rank, THROWN_AS]:
            masks[OTHER, THROWABLE] |= bit
        # Neighbouring hands may share a rank too, but moves are taken from one hand at a time.
        if card > 0 and ranks[card - 1] == rank:
            masks[OTHER, REPEATED] |= bit


@kernel
def decide(
    key: int,
    seat: int,
    keep: int,
    ranks: Words,
    seats: Words,
    effects: Words,
    masks: Words,
    table: Words,
    stack: Words,
    allowance: int,
) -> tuple[int, int]:
    """Whether `seat` forces a win with `keep` cards left, and how many positions were stored.

    Gives UNKNOWN once `allowance` positions are stored, overshooting by at most MOST_CARDS.
    A new call picks up from the table.
    """
    depth = stored = 0
    while True:
        held = key >> HELD_SHIFT
        if popcount(held & seats[seat]) < keep:
            result = LOST
        elif held & ~seats[seat] == 0:
            result = WON
        else:
            entry = table[slot_of(table, key)]
            result = entry & WON if entry else UNKNOWN

        if result == UNKNOWN:
            turn, top = key & TURN_MASK, (key >> TURN_BITS) & TOP_MASK
            hand = held & seats[turn]
            follower = turn
            while follower == turn or held & seats[follower] == 0:
                follower = follower + 1 if follower + 1 < len(seats) else 0
            opposed = held & seats[follower] if turn == seat or follower == seat else 0
            throw = 0
            if hand & masks[BINDING, top] == 0:
                throw = hand & masks[OTHER, THROWABLE]
                throw &= -throw
            cards = hand & masks[ANSWERING, top] & ~((hand << 1) & masks[OTHER, REPEATED]) | throw
            count = 0
            while cards:
                card = cards & -cards
                cards ^= card
                rank = ranks[popcount(card - 1)]
                values = effects[rank, THROWN_AS] if card == throw else effects[rank, top]
                after = held ^ (hand if effects[rank, ENDS_HAND] else card)
                while values:
                    new_top = effects[rank, NEXT_TOP + popcount((values & -values) - 1)]
                    values &= values - 1
                    replies = popcount(opposed & masks[ANSWERING, new_top])
                    cost = effects[rank, WORTH] + REPLY_COST * replies
                    place = count
                    while place > 0 and stack[depth, COSTS + place - 1] < cost:
                        stack[depth, place] = stack[depth, place - 1]
                        stack[depth, COSTS + place] = stack[depth, COSTS + place - 1]
                        place -= 1
                    stack[depth, place] = after << HELD_SHIFT | new_top << TURN_BITS | follower
                    stack[depth, COSTS + place] = cost
                    count += 1
            stack[depth, KEY] = key
            stack[depth, UNTRIED] = count
            depth += 1
        else:
            while depth > 0:
                parent = stack[depth - 1, KEY]
                suits_mover = (parent & TURN_MASK == seat) == (result == WON)
                if not suits_mover and stack[depth - 1, UNTRIED] > 0:
                    break
                table[slot_of(table, parent)] = parent << ENTRY_SHIFT | IN_USE | result
                stored += 1
                depth -= 1
            if depth == 0:
                return result, stored
            if stored >= allowance:
                return UNKNOWN, stored

        stack[depth - 1, UNTRIED] -= 1
        key = stack[depth - 1, stack[depth - 1, UNTRIED]]


@cache
def _rule_table(readings: Readings) -> Words:
    effects = card_effects(readings)
    # The kernel throws the lowest bit, and bits go in rank order.
    assert list(effects.thrown) == sorted(effects.thrown)
    table = np.zeros((max(RANKS) + 1, WORTH + 1), np.int64)
    for move, tops in effects.answers.items():
        row = table[move.rank]
        for top in tops:
            row[top or 0] |= 1 << move.value
        row[NEXT_TOP + move.value] = effects.top_after[move] or 0
        row[THROWN_AS] |= (move.rank in effects.thrown) << move.value
        row[BINDS] = move.rank in effects.binding
        row[ENDS_HAND] = move.rank in effects.ends_hand
        row[WORTH] = THROW_COST if row[THROWN_AS] else np.count_nonzero(row[:TOP_COUNT])
    return table


class CompiledSearch:
    """Decides, for `start` and what follows it, if `seat` forces a win with `keep` cards left."""

    def __init__(self, start: Position, readings: Readings, seat: int, keep: int) -> None:
        self._start, self._seat, self._keep = start, seat, keep
        self._ranks = np.array([rank for hand in start.hands for rank in hand], np.int64)
        if len(self._ranks) > MOST_CARDS:
            raise ValueError("The hands hold more cards than a deck.")
        seats, first = [], 0
        for hand in start.hands:
            seats.append(((1 << len(hand)) - 1) << first)
            first += len(hand)
        self._seat_masks = seats
        self._seats = np.array(seats, np.int64)
        self._effects = _rule_table(readings)
        self._masks = np.zeros((OTHER + 1, TOP_COUNT), np.int64)
        mark_cards(self._ranks, self._effects, self._masks)
        self._stack = np.empty((MOST_CARDS + 1, UNTRIED + 1), np.int64)
        self._table = np.zeros(_FIRST_SLOTS, np.int64)
        self._stored = 0

    def wins(self, position: Position) -> bool:
        key = self._key(position)
        while True:
            if self._stored >= len(self._table) // 2:
                self._grow()
            allowance = min(len(self._table) // 2 - self._stored, _POSITIONS_BETWEEN_CHECKPOINTS)
            result, stored = decide(
                key, self._seat - 1, self._keep, self._ranks, self._seats,
                self._effects, self._masks, self._table, self._stack, allowance,
            )  # fmt: skip
            self._stored += stored
            if result != UNKNOWN:
                return result == WON
            if self._stored >= _POSITIONS_BETWEEN_CHECKPOINTS:
                budget.checkpoint(f"{self._stored:,} positions searched for seat {self._seat}")

    def _grow(self) -> None:
        slots = len(self._table) * _GROWTH
        if slots > _POSITIONS_BETWEEN_CHECKPOINTS:  # A memory check costs more than a small search.
            if slots * self._table.itemsize > budget.bytes_left():
                slots = len(self._table) * 2
            budget.reserve(slots * self._table.itemsize)
        table = np.zeros(slots, np.int64)
        refill(self._table, table)
        self._table = table

    def _key(self, position: Position) -> int:
        held = 0
        for mask, whole, hand in zip(
            self._seat_masks, self._start.hands, position.hands, strict=True
        ):
            if hand == whole:
                held |= mask
                continue
            bit, left = mask.bit_length(), len(hand)
            for rank in reversed(whole):
                bit -= 1
                if left and hand[left - 1] == rank:
                    held |= 1 << bit
                    left -= 1
        return held << HELD_SHIFT | (position.top or 0) << TURN_BITS | position.turn - 1
