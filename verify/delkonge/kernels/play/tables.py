"""The rules, the players' styles and a game in progress, as arrays of words.

A set of ranks has bit `rank` for each. A set of cards is four such sets, one for each copy:

    | fourth copy: 16 | third copy: 16 | second copy: 16 | first copy: 16 |

No two seats share a number card or a joker. Every seat's own ace and face cards are first copies.
A set of moves has a bit for each entry of `MOVES`. Seats count from 0. Top 0 is the empty table.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from verify.cards import FACES, JOKER, NUMBERS, RANKS, SUITS, Rank
from verify.delkonge.card_effects import TOPS, card_effects, moves_of
from verify.delkonge.rules import MOST_PLAYERS, OWN_CARDS, Move, Position, Readings, Setup

Words = NDArray[np.int64]

MOVES = tuple(move for rank in RANKS for move in moves_of(rank))
MOVE_COUNT = len(MOVES)
COPY_BITS = 16
EVERY_COPY = sum(1 << COPY_BITS * copy for copy in range(SUITS))
"""A set of ranks times this is the set of all cards of those ranks."""


def rank_set(ranks: Iterable[Rank]) -> int:
    return sum(1 << rank for rank in set(ranks))


def move_set(moves: Iterable[Move]) -> int:
    return sum(1 << MOVES.index(move) for move in set(moves))


def moves_in(moves: int) -> list[Move]:
    return [move for bit, move in enumerate(MOVES) if moves >> bit & 1]


NUMBER_RANKS, FACE_RANKS, OWN_RANKS = map(rank_set, (NUMBERS, FACES, OWN_CARDS))
NUMBER_CARDS = NUMBER_RANKS * EVERY_COPY
FACE_MOVES = move_set(move for move in MOVES if move.rank in FACES)

# Rows of the rule table. By top: the moves that answer it, the ranks that then forbid a throw, and
# the numbers that answer it.
ANSWERS, BINDING, REPLIES = range(3)
# By rank: its moves, and the numbers that it answers.
MOVES_OF, COVERS = range(3, 5)
# By move.
RANK, VALUE, TOP_AFTER, ENDS_HAND = range(5, 9)
# By the low and the high byte of a set of ranks: the moves of those ranks.
LOW_MOVES, HIGH_MOVES = range(9, 11)
FIRST_STYLE = 11
_WIDTH = 256

# Columns of a style's row. The first three begin a run, by rank, by rank and by value.
CARD_COST, SPARE_COST, VALUE_COST = range(0, 48, 16)
REPLY, STUCK, STUCK_WITH_ACE, LAST_COVER, SECOND_COVER = range(48, 53)

# A game in progress. The first four begin a run by seat: its cards, how many more it holds that
# are not among them, the ranks that its throws have shown it to lack, and the row of its style.
HAND, HIDDEN, LACKS, STYLE = range(0, 4 * MOST_PLAYERS, MOST_PLAYERS)
DECK, PLAYED, TOP, TURN, SEATS, STILL_IN, MOVES_MADE, STATE_WORDS = range(16, 24)


class Style(NamedTuple):
    """What each move costs a player, who makes the cheapest. Chance breaks ties.

    The costs are whole numbers, and use only what the player can see.
    """

    cards: Mapping[Rank, int]
    spares: Mapping[Rank, int]
    """In place of `cards`, when the hand holds another of that rank."""
    values: Mapping[int, int]
    """For leaving this value on top."""
    reply: int = 0
    """For each unseen number card that answers the value."""
    stuck: int = 0
    """Times a rough chance that the next player, who has no ace, has no number to answer with."""
    stuck_with_ace: int = 0
    """The same for a player who has the ace. It and those below count only if `stuck` does."""
    last_cover: int = 0
    """For each card that the player before is expected to hold, which only this card answers."""
    second_cover: int = 0
    """For each such card that this card and one other answer."""


def rule_table(readings: Readings, styles: Sequence[Style]) -> Words:
    """The styles get the rows from `FIRST_STYLE` on."""
    rows = np.zeros((len(styles), _WIDTH), np.int64)
    for row, (cards, spares, values, *weights) in zip(rows, styles, strict=True):
        runs = {CARD_COST: cards, SPARE_COST: {**cards, **spares}, VALUE_COST: values}
        for first, costs in runs.items():
            for key, cost in costs.items():
                row[first + key] = cost
        row[REPLY : REPLY + len(weights)] = weights
    return np.vstack((_rules(readings), rows))


@cache
def _rules(readings: Readings) -> Words:
    effects = card_effects(readings)
    # The kernel throws the lowest bit, and bits go in rank order.
    assert list(effects.thrown) == sorted(FACES)
    table = np.zeros((FIRST_STYLE, _WIDTH), np.int64)
    for column, top in enumerate(TOPS):
        answers = [move for move in MOVES if top in effects.answers[move]]
        ranks = {move.rank for move in answers}
        table[ANSWERS, column] = move_set(answers)
        table[BINDING, column] = rank_set(ranks & effects.binding)
        table[REPLIES, column] = rank_set(ranks) & NUMBER_RANKS
    for rank in NUMBERS:
        table[COVERS, rank] = rank_set(n for n in NUMBERS if n in effects.answers[Move(rank, rank)])
    for column, move in enumerate(MOVES):
        table[MOVES_OF, move.rank] |= 1 << column
        table[RANK, column], table[VALUE, column] = move
        table[TOP_AFTER, column] = TOPS.index(effects.top_after[move])
        table[ENDS_HAND, column] = move.rank in effects.ends_hand
    in_byte = np.arange(_WIDTH)[:, None] >> np.arange(8) & 1
    table[LOW_MOVES] = in_byte @ table[MOVES_OF, :8]
    table[HIGH_MOVES] = in_byte @ table[MOVES_OF, 8:16]
    return table


def new_game(setup: Setup, styles: Sequence[int]) -> Words:
    """A game before the deal. `styles` gives each seat's place among the table's styles."""
    state = np.zeros(STATE_WORDS, np.int64)
    seats = setup.players
    state[HAND : HAND + seats] = OWN_RANKS
    state[HIDDEN : HIDDEN + seats] = setup.hand_size
    state[STYLE : STYLE + seats] = np.add(styles, FIRST_STYLE)
    state[DECK] = NUMBER_CARDS + sum(1 << JOKER + COPY_BITS * n for n in range(setup.jokers))
    state[SEATS], state[STILL_IN] = seats, (1 << seats) - 1
    return state


def game_at(
    setup: Setup, styles: Sequence[int], position: Position, played: Iterable[Rank] = ()
) -> Words:
    """A game in which the seats hold the position's cards, and no hidden ones."""
    state = new_game(setup, styles)
    free = int(state[DECK])

    def cards(ranks: Iterable[Rank]) -> int:
        nonlocal free
        word = 0
        for rank in ranks:
            copies = 1 << rank if rank in OWN_CARDS else free & EVERY_COPY << rank
            word |= copies & -copies
            free &= ~word
        return word

    state[HAND : HAND + setup.players] = list(map(cards, position.hands))
    state[HIDDEN : HIDDEN + setup.players] = 0
    state[PLAYED] = cards(played)
    state[TOP], state[TURN] = TOPS.index(position.top), position.turn - 1
    state[STILL_IN] = sum(1 << seat for seat, hand in enumerate(position.hands) if hand)
    return state


def ranks_in(cards: int) -> tuple[Rank, ...]:
    return tuple(rank for rank in RANKS for _ in range((cards & EVERY_COPY << rank).bit_count()))
