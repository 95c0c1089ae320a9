"""The public functions, for any turn-taking game. docs/guides/your-own-game.md describes them."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import TypeAlias, overload

from verify import budget
from verify.engines.chance.protocols import ChanceModel, ScoredModel
from verify.engines.chance.results import ChanceSolution
from verify.engines.chance.traps import nearest_trap
from verify.engines.chance.user_game import CheckedChanceGame, checked
from verify.engines.search import traces
from verify.engines.search.explore import StateGraph, TooManyStates
from verify.engines.search.explore import explore as enumerate_states
from verify.engines.search.results import GraphSize, Solution
from verify.engines.search.solve import solve_graph
from verify.engines.search.user_game import CheckedGame
from verify.errors import BadInput, LimitReached
from verify.model import Model, Move, State
from verify.results import Claim

WithValues: TypeAlias = (
    ChanceModel[State, Move]
    | ScoredModel[State, Move]
    | type[ChanceModel[State, Move]]
    | type[ScoredModel[State, Move]]
)
ModelOrClass: TypeAlias = Model[State, Move] | type[Model[State, Move]] | WithValues[State, Move]

MAX_STATES = 2_000_000
"""The default limit, which ends the search of an endless game within a minute or so."""


def explore(
    model: ModelOrClass[State, Move],
    *,
    timeout: float | None = None,
    max_memory: float | None = None,
    max_states: int = MAX_STATES,
) -> GraphSize:
    """Counts the reachable states and moves. Raises `LimitReached` past a limit."""
    with _within(timeout, max_memory):
        game: CheckedGame[State, Move] = checked(model)
        graph = graph_of(game, max_states)
        game.require_repeatable(graph)
        return graph.size


@overload
def solve(
    model: WithValues[State, Move],
    *,
    timeout: float | None = None,
    max_memory: float | None = None,
    max_states: int = MAX_STATES,
) -> ChanceSolution[Move]: ...


@overload
def solve(
    model: ModelOrClass[State, Move],
    *,
    timeout: float | None = None,
    max_memory: float | None = None,
    max_states: int = MAX_STATES,
) -> Solution[Move]: ...


def solve(
    model: ModelOrClass[State, Move],
    *,
    timeout: float | None = None,
    max_memory: float | None = None,
    max_states: int = MAX_STATES,
) -> Solution[Move]:
    """Finds who can force a win if every seat sees the whole state.

    A game with `chances` or `payoffs` also gets its `values`. Raises `LimitReached` past a limit.
    """
    with _within(timeout, max_memory):
        game: CheckedGame[State, Move] = checked(model)
        graph = graph_of(game, max_states)
        solution = solve_graph(game, graph)
        if isinstance(game, CheckedChanceGame):
            solution = with_values(game, graph, solution)
        game.require_repeatable(graph)
        return solution


def check(
    model: ModelOrClass[State, Move],
    *,
    always: Callable[[State], object] | None = None,
    timeout: float | None = None,
    max_memory: float | None = None,
    max_states: int = MAX_STATES,
) -> Claim:
    """Checks that `always` is true of every reachable state or, without it, that play must end.

    Where chance moves, play must end with probability 1, whatever the seats do.
    A refuted claim has a shortest `Trace` as its witness. Past a limit it is undecided.
    """

    def is_true(state: State) -> bool:
        return always is None or bool(always(state))

    def fails(state: State) -> bool:
        return not game.ask("always", is_true, state)

    try:
        with _within(timeout, max_memory):
            game: CheckedGame[State, Move] = checked(model)
            graph = graph_of(game, max_states, None if always is None else fails)
            game.require_repeatable(graph)
            if always is None:
                return termination(game, graph)
    except LimitReached as stop:
        id = "terminates" if always is None else "always"
        return Claim(id, "undecided", "enumerated", f"Not decided: {stop}.")
    statement = "The predicate is true in every reachable state."
    if graph.found is None:
        return Claim("always", "holds", "enumerated", _whole_graph(graph), statement)
    witness = traces.shortest_to(graph, graph.found)
    return Claim("always", "refuted", "enumerated", "a shortest line of play", statement, witness)


def graph_of(
    game: Model[State, Move], max_states: int, until: Callable[[State], bool] | None = None
) -> StateGraph[State, Move]:
    if max_states < 1:
        raise BadInput(f"The most states must be 1 or more, not {max_states}. Try {MAX_STATES}.")
    try:
        return enumerate_states(game, most_states=max_states, until=until)
    except TooManyStates:
        raise budget.give_up(f"the game has more than the limit of {max_states:,} states") from None


def with_values(
    game: CheckedChanceGame[State, Move], graph: StateGraph[State, Move], forced: Solution[Move]
) -> ChanceSolution[Move]:
    # Imported late, so that `import verify` needs no numba.
    from verify.engines.chance import values

    return values.with_values(game, graph, forced)


def termination(game: CheckedGame[State, Move], graph: StateGraph[State, Move]) -> Claim:
    statement = "Every game ends."
    if graph.size.longest is not None:
        return Claim("terminates", "holds", "enumerated", _whole_graph(graph), statement)
    if isinstance(game, CheckedChanceGame) and game.outcomes:
        statement = "Play ends with probability 1, whatever the seats do."
        if trap := nearest_trap(graph, game.outcomes):
            scope = "a shortest line of play into a trap that no luck gets out of"
            return Claim("terminates", "refuted", "enumerated", scope, statement, trap)
        return Claim("terminates", "holds", "enumerated", _whole_graph(graph), statement)
    scope = "a shortest line of play that repeats a state"
    cycle = traces.shortest_cycle(graph)
    return Claim("terminates", "refuted", "enumerated", scope, statement, cycle)


def _whole_graph(graph: StateGraph[State, Move]) -> str:
    return f"all {len(graph.states):,} reachable states"


def _within(timeout: float | None, max_memory: float | None) -> AbstractContextManager[None]:
    # Imported late, so that `import verify` needs no psutil.
    from verify.engines.workers.memory import measured

    return budget.spending(measured(budget.Limits(timeout, max_memory)))
