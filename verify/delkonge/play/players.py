"""Ways to play with hidden hands, and whole games between them."""

from collections.abc import Callable, Sequence
from functools import cache
from random import Random
from typing import NamedTuple

from verify.cards import ACE, FACES, JOKER, KING, NUMBERS, SUITS, Rank
from verify.delkonge import rules
from verify.delkonge.rules import VALUES, Hand, Move, Position, Readings

# What it costs to part with a card. A number costs one for each value that it can answer.
_SPECIAL_COSTS = {ACE: 20.0, JOKER: 30.0} | dict.fromkeys(FACES, 60.0) | {KING: 1000.0}
SPARE_SHARE = 0.25
REPLY_COST = 0.5


class View(NamedTuple):
    """All that the player to move may know."""

    hand: Hand
    top: int | None
    played: tuple[Move, ...]
    seat: int
    hand_sizes: tuple[int, ...]
    """By seat, and 0 for a player who is out."""


Strategy = Callable[[View, Readings, Random], Move]


def random_move(view: View, readings: Readings, chance: Random) -> Move:
    """Picks each legal move with the same chance."""
    return _any_of(rules.hand_moves(view.hand, view.top, readings), chance)


def sensible_move(view: View, readings: Readings, chance: Random) -> Move:
    """Spends the card that is least missed, and leaves a top that few unseen cards answer.

    So the ace and jokers wait until no number fits, and faces go last. Chance breaks ties.
    """
    moves = rules.hand_moves(view.hand, view.top, readings)
    if len(moves) == 1:
        return moves[0]
    card_costs, answering = cost_tables(readings)
    seen = [*view.hand, *(move.rank for move in view.played)]
    unseen = {rank: SUITS - seen.count(rank) for rank in NUMBERS}

    def cost(move: Move) -> float:
        spare = move.rank in NUMBERS and view.hand.count(move.rank) > 1
        replies = sum(unseen[rank] for rank in answering[move.value])
        return card_costs[move.rank] * (SPARE_SHARE if spare else 1) + REPLY_COST * replies

    costs = [cost(move) for move in moves]
    least = min(costs)
    return _any_of([move for move, c in zip(moves, costs, strict=True) if c == least], chance)


def play_out(
    deal: Position, strategies: Sequence[Strategy], readings: Readings, chance: Random
) -> tuple[Move, ...]:
    """The moves of a whole game, with one strategy for each seat."""
    return finish(deal, strategies, readings, chance)[0]


def finish(
    deal: Position, strategies: Sequence[Strategy], readings: Readings, chance: Random
) -> tuple[tuple[Move, ...], int]:
    """The moves of a whole game, and the seat that won it."""
    position = deal
    played: tuple[Move, ...] = ()
    while (winner := rules.winner(position)) is None:
        sizes = tuple(map(len, position.hands))
        view = View(position.hand, position.top, played, position.turn, sizes)
        move = strategies[position.turn - 1](view, readings, chance)
        position = rules.play(position, move, readings)
        played += (move,)
    return played, winner


@cache
def cost_tables(readings: Readings) -> tuple[dict[Rank, float], dict[int, tuple[Rank, ...]]]:
    """What each card costs to spend, and the numbers that answer each value."""
    answering = {
        top: tuple(rank for rank in NUMBERS if rules.fits(rank, top, readings)) for top in VALUES
    }
    reach = {rank: float(sum(rank in ranks for ranks in answering.values())) for rank in NUMBERS}
    return reach | _SPECIAL_COSTS, answering


def _any_of(moves: Sequence[Move], chance: Random) -> Move:
    # Of Random's methods, only random() is promised to stay the same between Python versions.
    return moves[int(chance.random() * len(moves))]
