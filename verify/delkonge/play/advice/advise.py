"""Each legal move's chance to win: exact where that is affordable, and otherwise sampled."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from verify.delkonge.kernels.play import tables
from verify.delkonge.kernels.play.deals import count_deals, list_deals
from verify.delkonge.kernels.play.lookahead import TOO_LARGE, exact_chance, play_outs
from verify.delkonge.kernels.play.tables import MOVES, Words
from verify.delkonge.play import players, styles
from verify.delkonge.play.advice import certain, history
from verify.delkonge.play.knowledge import Knowledge, successors
from verify.delkonge.play.results import Advice, MoveChance
from verify.delkonge.rules import STANDARD, Hand, Move, Position, Readings, Setup
from verify.engines.compiled.jit import Threads, threads
from verify.engines.sampling import estimates
from verify.engines.sampling.estimates import Batch, Estimate
from verify.stored import SEED


class Effort(NamedTuple):
    """Limits in work done and never in time, so every machine gives the same answer."""

    samples: int
    """Deals of the hidden cards to play every move out on."""
    listed: int
    """Room for the deals of an exact answer."""
    steps: int
    """Moves to try for each move's exact chance."""


FULL = Effort(samples=20_000, listed=40_000, steps=1_500_000)
CERTAINTY_STEPS = 4_000
_BATCH = 2_000
# The play-outs may miss the winning line, so a move need not win them all to be searched.
_WORTH_A_SEARCH = 0.75
# Exact chances are sums of floats, whose last digits would otherwise break true ties.
_DIGITS = 10


def advise(
    hand: Hand,
    played: Sequence[Move],
    setup: Setup,
    readings: Readings = STANDARD,
    seed: int = SEED,
    effort: Effort = FULL,
) -> Advice:
    """Advises the player to move, who holds `hand`. Raises `BadInput` if no deal allows that."""
    knowledge = history.follow(hand, played, setup, readings)
    after = successors(knowledge, readings)
    moves = list(after)
    table = tables.rule_table(readings, [styles.sensible(readings), styles.practised(readings)])
    state = as_state(knowledge, played, setup)
    ways = count_deals(state)
    with threads() as pool:
        chances = _exact(pool, table, state, moves, effort)
        won = {} if chances else _sampled(pool, table, state, ways, moves, effort.samples, seed)
    chances = chances or {move: estimates.rate(int(w.sum()), len(w)) for move, w in won.items()}

    costs, _ = players.cost_tables(readings)
    ranked = sorted(moves, key=lambda move: (-chances[move].value, costs[move.rank]))
    search = certain.Search(knowledge.turn, readings, CERTAINTY_STEPS)
    least = _WORTH_A_SEARCH if won else 1
    sure = [move for move in ranked if chances[move].value >= least and search.wins(after[move])]
    chances |= dict.fromkeys(sure, Estimate(1.0, 1.0, 1.0))
    ranked.sort(key=lambda move: move not in sure)
    rivals = ranked[1:] if won and not sure else []
    return Advice(
        knowledge=knowledge,
        moves={move: MoveChance(chances[move], move in sure) for move in ranked},
        close=tuple(move for move in rivals if _is_close(won[ranked[0]], won[move])),
        deals=int(ways[0, -1]),
        samples=effort.samples if won else None,
        seed=seed,
    )


def as_state(knowledge: Knowledge, played: Sequence[Move], setup: Setup) -> Words:
    """The mover gets the table's second style, and the others its first."""
    seats = knowledge.seats
    hands = tuple(seat.known if seat.is_in else () for seat in seats)
    own_style = [int(seat == knowledge.turn) for seat in range(1, len(seats) + 1)]
    position = Position(hands, knowledge.top, knowledge.turn)
    state = tables.game_at(setup, own_style, position, (move.rank for move in played))
    for index, seat in enumerate(seats):
        state[tables.HIDDEN + index] = seat.hidden
        state[tables.LACKS + index] = tables.rank_set(seat.lacks)
    return state


def _exact(
    pool: Threads, table: Words, state: Words, moves: Sequence[Move], effort: Effort
) -> dict[Move, Estimate]:
    """Is empty unless every move could be solved, since only then do the chances compare."""
    deals, weights = list_deals(state, effort.listed)
    if not len(deals):
        return {}
    chances = pool.map(
        lambda move: exact_chance(table, state, MOVES.index(move), deals, weights, effort.steps),
        moves,
    )
    if TOO_LARGE in chances:
        return {}
    rounded = (round(chance, _DIGITS) for chance in chances)
    return {move: Estimate(c, c, c) for move, c in zip(moves, rounded, strict=True)}


def _sampled(
    pool: Threads,
    table: Words,
    state: Words,
    ways: Words,
    moves: Sequence[Move],
    samples: int,
    seed: int,
) -> dict[Move, Words]:
    """For each move, a 1 for each deal in which its play-out was won."""
    work = partial(_play_batch, table, state, ways, tables.move_set(moves))
    won = np.concatenate(pool.map(work, estimates.batches(samples, _BATCH, seed, "advice")))
    return {move: won >> MOVES.index(move) & 1 for move in moves}


def _play_batch(table: Words, state: Words, ways: Words, moves: int, batch: Batch) -> Words:
    won, room = np.empty(batch.size, np.int64), np.empty((2, len(state)), np.int64)
    play_outs(table, state, ways, moves, batch.seed, won, room)
    return won


def _is_close(best: Words, other: Words) -> bool:
    """Both met the same deals, so their difference is known better than either chance."""
    lead = best - other
    return estimates.mean(int(lead.sum()), int((lead * lead).sum()), len(lead)).low <= 0
