"""A sample of what `rules.py` does, by which stored results tell that it has been edited."""

from collections.abc import Iterator
from itertools import product
from random import Random

from verify.cards import FACES, KING, MOST_JOKERS, RANKS
from verify.delkonge import rules
from verify.delkonge.rules import STANDARD, Move, Position, Readings, Setup


def behaviour() -> Iterator[object]:
    """Takes a few milliseconds, since it is asked for whenever a stored result is loaded."""
    for rank, top in product(RANKS, (None, *rules.VALUES)):
        yield rules.hand_moves(tuple(sorted({rank, *FACES})), top)
        yield rules.hand_moves(tuple(sorted({rank, KING})), top)
    yield [rules.fits(value, value, Readings(equal="forbidden")) for value in rules.VALUES]
    for players in range(rules.FEWEST_PLAYERS, rules.MOST_PLAYERS + 1):
        yield random_game(Setup(players, MOST_JOKERS), STANDARD, players)


def random_game(setup: Setup, readings: Readings, seed: int) -> tuple[list[Position], list[Move]]:
    """Gives every position, the last included, and the moves between them."""
    chance = Random(seed)
    positions, moves = [rules.deal(setup, chance)], []
    # The bound ends the game also under edited rules in which it would not end.
    for _ in range(sum(map(len, positions[0].hands))):
        if not (legal := rules.legal_moves(positions[-1], readings)):
            break
        moves.append(legal[int(chance.random() * len(legal))])
        positions.append(rules.play(positions[-1], moves[-1], readings))
    return positions, moves
