"""Whole games between players who each keep to a style."""

import numpy as np

from verify.delkonge.kernels.play.moves import copy_state, finish
from verify.delkonge.kernels.play.tables import (
    DECK,
    HAND,
    HIDDEN,
    MOVES_MADE,
    SEATS,
    STYLE,
    TURN,
    Words,
)
from verify.engines.compiled.borrowing import borrowed
from verify.engines.compiled.chance import random_small, random_word
from verify.engines.compiled.jit import kernel, popcount

WINNER, LENGTH = range(2)
EVERYONE = -1


@kernel
def deal_game(start: Words, seed: int, number: int, pile: Words, game: Words) -> int:
    """Writes game `number` of the seed to `game`, and gives the seed of its luck in play."""
    copy_state(start, game)
    cards, size = start[DECK], popcount(start[DECK])
    for place in range(size):
        pile[place] = cards & -cards
        cards &= cards - 1
    shuffle = random_word(seed, 2 * number)
    for seat in range(start[SEATS]):
        for _ in range(start[HIDDEN + seat]):
            place = random_small(shuffle, size, size)
            size -= 1
            game[HAND + seat] |= pile[place]
            pile[place] = pile[size]
        game[HIDDEN + seat] = 0
    return random_word(seed, 2 * number + 1)


@kernel
def _play(
    table: Words, start: Words, visitor: int, seed: int, pile: Words, game: Words, results: Words
) -> None:
    table, start, pile, game, results = borrowed((table, start, pile, game, results))
    for number in range(len(results)):
        luck = deal_game(start, seed, number, pile, game)
        if visitor:
            game[STYLE + number % start[SEATS]] = visitor
        finish(table, game, luck, EVERYONE)
        results[number, WINNER], results[number, LENGTH] = game[TURN], game[MOVES_MADE]


def play_games(table: Words, start: Words, count: int, seed: int, visitor: int = 0) -> Words:
    """Gives each game's WINNER and LENGTH. The style in row `visitor` takes each seat in turn."""
    results = np.empty((count, 2), np.int64)
    pile = np.empty(int(start[DECK]).bit_count(), np.int64)
    _play(table, start, visitor, seed, pile, start.copy(), results)
    return results
