"""What each seat can secure on average, between a proved lower and upper bound."""

from itertools import chain, repeat

import numpy as np

from verify import budget
from verify.engines.chance import kernels
from verify.engines.chance.kernels import EPSILON, Arena, Flags, Numbers
from verify.engines.chance.results import ChanceSolution
from verify.engines.chance.traps import trapped
from verify.engines.chance.user_game import CHANCE, CheckedChanceGame
from verify.engines.search.explore import StateGraph
from verify.engines.search.repeatable import describe_call
from verify.engines.search.results import Solution
from verify.errors import BadInput
from verify.model import Move, State

WIDEST_ERROR = 1e-6
"""As a share of the seat's largest payoff. A value that is less certain is undecided."""
MOST_WORK = 2_000_000_000
"""Steps for one bound. After that, each component that is left gets only a few sweeps."""
_FEW_SWEEPS = 200
_WORK_BETWEEN_CHECKPOINTS = 5_000_000
_BYTES_FOR_AN_EDGE, _BYTES_FOR_A_STATE = 40, 120
_NOBODY = -1


def with_values(
    game: CheckedChanceGame[State, Move], graph: StateGraph[State, Move], forced: Solution[Move]
) -> ChanceSolution[Move]:
    """Adds the values to a solution. Raises `LimitReached` if their bounds stay far apart."""
    budget.checkpoint(f"all {len(graph.states):,} states found, but no value yet")
    budget.reserve(_BYTES_FOR_AN_EDGE * graph.size.moves + _BYTES_FOR_A_STATE * len(graph.states))
    pairs = zip(graph.states, graph.edges, strict=True)
    movers = np.array([game.mover(state) if edges else _NOBODY for state, edges in pairs])
    endings = np.flatnonzero(movers == _NOBODY)
    payoffs = _payoffs(game, graph, endings.tolist(), movers.tolist())
    arena = _arena(game, graph, movers == CHANCE)

    values, openings, error = [], [], 0.0
    for seat, paid in enumerate(payoffs.T, 1):
        budget.checkpoint(f"all {len(graph.states):,} states, and {seat - 1} of the seats' values")
        scale = float(np.abs(paid).max(initial=0))
        upper = _upper_bounds(arena, endings, paid, movers == seat)
        # What a seat can secure is minus what the others can secure when they are paid its loss.
        lower = -_upper_bounds(arena, endings, -paid, movers != seat)
        first_moves = graph.edges[0] if movers[0] == seat else []
        shown = [0, *(target for _, target in first_moves)]
        # The last term covers the rounding of the payoffs, of the middle and of this line.
        width = float((upper - lower)[shown].max()) / 2 + 4 * EPSILON * scale
        if width > WIDEST_ERROR * scale:
            widest = shown[int((upper - lower)[shown].argmax())]
            raise budget.give_up(
                f"play can last so long that the bounds on seat {seat}'s value"
                f"{' after a first move' * (widest != 0)} did not meet: they are about "
                f"{lower[widest] + 0:.7g} and {upper[widest]:.7g}"
            )
        middle = ((upper + lower)[shown] / 2 + 0.0).tolist()
        values.append(middle[0])
        openings += [(move, v) for (move, _), v in zip(first_moves, middle[1:], strict=True)]
        error = max(error, width)
    return ChanceSolution(
        forced.forced_winner,
        forced.winning_moves,
        forced.line,
        values=tuple(values),
        error=error,
        openings=tuple(openings),
    )


def _payoffs(
    game: CheckedChanceGame[State, Move],
    graph: StateGraph[State, Move],
    endings: list[int],
    movers: list[int],
) -> Numbers:
    """Gives a row for each ending, and a column for each seat."""
    states = [graph.states[index] for index in endings]
    winners = [game.winner(state) or _NOBODY for state in states]
    seats = max(1, max(movers), max(winners, default=1))
    if not (game.has_payoffs and states):
        return np.array(np.array(winners)[:, None] == np.arange(1, seats + 1), np.float64)
    table = np.array([game.payoffs(state) for state in states], np.float64)
    if seats > table.shape[1]:
        raise BadInput(
            f"{describe_call('payoffs', (states[0],))} gave no number for seat {seats}, which "
            "moves or wins in this game. Give one for each seat, in seat order."
        )
    return table


def _arena(
    game: CheckedChanceGame[State, Move], graph: StateGraph[State, Move], is_chance: Flags
) -> Arena:
    size = len(graph.states)
    degrees = np.fromiter(map(len, graph.edges), np.int64)
    starts = _starts(degrees)
    targets = np.fromiter((target for edges in graph.edges for _, target in edges), np.int64)
    rows = (
        outcomes.probabilities if (outcomes := game.outcomes.get(state)) else repeat(0, len(edges))
        for state, edges in zip(graph.states, graph.edges, strict=True)
    )
    component, finished = kernels.components(starts, targets)
    sizes = np.bincount(component)
    has_trap = np.zeros(len(sizes), np.bool_)
    sources = np.repeat(np.arange(size), degrees)
    looping = sources[component[sources] == component[targets]]
    has_trap[component[looping[np.array(trapped(graph, game.outcomes))[looping]]]] = True
    return Arena(
        starts=starts,
        targets=targets,
        probabilities=np.fromiter(chain.from_iterable(rows), np.float64),
        is_chance=is_chance,
        source_starts=_starts(np.bincount(targets, minlength=size)),
        sources=sources[np.argsort(targets)],
        component=component,
        order=finished[np.argsort(component[finished], kind="stable")],
        component_starts=_starts(sizes),
        has_trap=has_trap,
    )


def _starts(counts: kernels.Indices) -> kernels.Indices:
    return np.concatenate(([0], np.cumsum(counts)))


def _upper_bounds(
    arena: Arena, endings: kernels.Indices, paid: Numbers, maximises: Flags
) -> Numbers:
    """The bounds are true after every step, so stopping early only makes them less tight."""
    upper = np.full(len(maximises), paid.max(initial=0))
    upper[endings] = paid
    # The floor keeps the margin for rounding from being rounded away itself.
    scale = float(np.abs(paid).max(initial=1e-280))
    part = sweeps = spent = 0
    while part < len(arena.has_trap):
        budget.checkpoint()
        most_sweeps = MOST_WORK if spent < MOST_WORK else _FEW_SWEEPS
        part, sweeps, work = kernels.tighten(
            arena, upper, maximises, scale, part, sweeps, most_sweeps, _WORK_BETWEEN_CHECKPOINTS
        )
        spent += work
    return upper
