"""A small case from a real game on which two sets of readings allow different moves."""

from collections.abc import Iterator
from random import Random

from verify.cards import MOST_JOKERS
from verify.delkonge import rules
from verify.delkonge.notation import Line
from verify.delkonge.rules import FEWEST_PLAYERS, Move, Readings, Setup
from verify.delkonge.text.reach import Reached, seen_by_mover

_SETUPS = (Setup(FEWEST_PLAYERS), Setup(FEWEST_PLAYERS + 1), Setup(FEWEST_PLAYERS, MOST_JOKERS))
_GAMES = 60


def difference(_name: str, first: Readings, second: Readings) -> Reached | None:
    """Plays seeded games, and gives the line with the fewest cards whose last move only one allows.

    More players, and then jokers, come in only if the readings do not differ without them.
    """
    for setup in _SETUPS:
        found = [
            line for seed in range(_GAMES) for line in _differences(setup, seed, first, second)
        ]
        if found:
            return min(found, key=lambda line: sum(map(len, line.position.hands)))
    return None


def _differences(setup: Setup, seed: int, *pair: Readings) -> Iterator[Reached]:
    """Follows one game for as long as both sets of readings allow it, and agree on the table."""
    chance = Random(seed)
    at = deal = rules.deal(setup, chance)
    moves: tuple[Move, ...] = ()
    while True:
        one, other = (set(rules.legal_moves(at, readings)) for readings in pair)
        if one != other:
            yield Reached(seen_by_mover(at), (min(one ^ other),), Line(deal, moves))
        if not (common := sorted(one & other)):
            return
        move = common[int(chance.random() * len(common))]
        after = [rules.play(at, move, readings) for readings in pair]
        if after[0] != after[1]:
            one, other = map(set, map(rules.legal_moves, after, pair))
            if one != other:
                yield Reached(seen_by_mover(at), (move, min(one ^ other)), Line(deal, moves))
            return
        at, moves = after[0], (*moves, move)
