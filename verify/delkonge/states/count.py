"""The size of the move graph: every position that play can reach, counted exactly."""

from collections import Counter
from math import prod

from verify import budget
from verify.delkonge import rules
from verify.delkonge.rules import STANDARD, Game, Position, Readings
from verify.engines.search.explore import explore
from verify.engines.search.results import GraphSize
from verify.files import MIB

# Up to this many combinations of hands, the plain rules finish before numba has loaded.
_FEW_COMBINATIONS = 200_000
_MOST_DENSE_BYTES = 384 * MIB


def count(position: Position, readings: Readings = STANDARD) -> GraphSize:
    """Counts the positions and moves from here, and finds the shortest and longest game."""
    combinations = prod(n + 1 for hand in position.hands for n in Counter(hand).values())
    if combinations <= _FEW_COMBINATIONS:
        return explore(Game(position, readings)).size
    return sweep(position, readings)


def sweep(
    position: Position, readings: Readings = STANDARD, *, most_dense_bytes: int = _MOST_DENSE_BYTES
) -> GraphSize:
    """Counts on the compiled kernels, which hold two turns at a time."""
    if rules.winner(position) is not None:
        return GraphSize(positions=1, moves=0, shortest=0, longest=0)

    from verify.delkonge.kernels import dense, sparse
    from verify.delkonge.kernels.tables import build
    from verify.engines.compiled.jit import threads

    tables = build(position, readings)
    room = min(most_dense_bytes, budget.bytes_left() / 2)
    fits = tables.seats == dense.SEATS and dense.bytes_needed(tables) <= room
    positions, moves, lengths = 0, 0, []
    with threads() as pool:
        for number, tally in enumerate((dense if fits else sparse).sweep(tables, pool)):
            positions += tally.positions
            moves += tally.moves
            if tally.fewest <= tally.most:
                winners_moves = number // tables.seats
                lengths += [winners_moves + tally.fewest, winners_moves + tally.most]
            budget.checkpoint(
                f"{positions:,} positions, turn {number + 1} of at most {len(tables.turns)}"
            )
    return GraphSize(positions, moves, min(lengths), max(lengths))
