"""Each legal move's chance to win: exact where that is affordable, and otherwise sampled."""

from collections.abc import Sequence
from functools import partial
from math import ceil, floor
from typing import NamedTuple

import numpy as np

from verify.delkonge.kernels.play import tables
from verify.delkonge.kernels.play.beliefs import (
    RANDOM_SHARE,
    past_turns,
    start_chain,
    weighed_deals,
)
from verify.delkonge.kernels.play.deals import count_deals
from verify.delkonge.kernels.play.lookahead import TOO_LARGE, exact_chance, weighed_play_outs
from verify.delkonge.kernels.play.tables import MOVES, Words
from verify.delkonge.play import players
from verify.delkonge.play.advice import certain, history, outlook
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
    """Deals of the hidden cards to play every move out on. `advise` shares them among CHAINS."""
    listed: int
    """Room for the deals of an exact answer."""
    steps: int
    """Moves to try for each move's exact chance."""


FULL = Effort(samples=20_000, listed=40_000, steps=1_500_000)
CERTAINTY_STEPS = 4_000
CHAINS = 200
"""Deals in one chain resemble each other, so the intervals come from how the chains differ."""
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
    table = outlook.rule_table(setup, readings)
    state = as_state(knowledge, played, setup)
    ways = count_deals(state)
    past = past_turns(table, state, np.array(list(map(MOVES.index, played)), np.int64))
    length = ceil(effort.samples / CHAINS)
    with threads() as pool:
        chances = _exact(pool, table, state, past, moves, effort)
        won = {} if chances else _sampled(pool, table, state, ways, past, moves, length, seed)
    effective = min((_effective_size(wins, length) for wins in won.values()), default=0)
    chances = chances or {move: _chance(wins, length, effective) for move, wins in won.items()}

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
        samples=CHAINS * length if won else None,
        effective_samples=effective if won else None,
        random_share=RANDOM_SHARE,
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
    pool: Threads, table: Words, state: Words, past: Words, moves: Sequence[Move], effort: Effort
) -> dict[Move, Estimate]:
    """Is empty unless every move could be solved, since only then do the chances compare."""
    deals, weights = weighed_deals(table, state, past, effort.listed)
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
    past: Words,
    moves: Sequence[Move],
    length: int,
    seed: int,
) -> dict[Move, Words]:
    """For each move, the play-outs that it won in each chain of `length` deals."""
    work = partial(_play_chain, table, state, ways, past, tables.move_set(moves))
    won = np.stack(pool.map(work, estimates.batches(CHAINS * length, length, seed, "advice")))
    return {move: (won >> MOVES.index(move) & 1).sum(axis=1) for move in moves}


def _play_chain(
    table: Words, state: Words, ways: Words, past: Words, moves: int, batch: Batch
) -> Words:
    won, room = np.empty(batch.size, np.int64), np.empty((2, len(state)), np.int64)
    chain = start_chain(table, state, ways, past, ~batch.seed)
    weighed_play_outs(chain, moves, batch.seed, won, room)
    return won


def _effective_size(wins: Words, length: int) -> int:
    """How many independent deals would give a move's chance as precisely as the chains do."""
    draws, total = CHAINS * length, int(wins.sum())
    spread = CHAINS * int(wins @ wins) - total**2
    return min(draws, total * (draws - total) * (CHAINS - 1) // spread) if spread else draws


def _chance(wins: Words, length: int, effective: int) -> Estimate:
    share = int(wins.sum()) / (CHAINS * length)
    low = estimates.rate(floor(share * effective), effective).low
    return Estimate(share, low, estimates.rate(ceil(share * effective), effective).high)


def _is_close(best: Words, other: Words) -> bool:
    """Both met the same deals, so their difference is known better than either chance."""
    lead = best - other
    return estimates.mean(int(lead.sum()), int((lead * lead).sum()), len(lead)).low <= 0
