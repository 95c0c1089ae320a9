import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import verify
from tests.verify.engines.toys import Nim, Table

NAMES = [f"{letter}{seat}" for letter in "abcd" for seat in (1, 2)]
tables = st.fixed_dictionaries(
    {name: st.lists(st.sampled_from(NAMES), max_size=3, unique=True) for name in NAMES}
).map(Table)


class Counter(Nim):
    """Counts upwards for ever."""

    def moves(self, state):
        return [-1, -3]


def assert_is_play(game, trace):
    assert trace.states[0] == game.initial()
    for state, move, after in zip(trace.states, trace.moves, trace.states[1:], strict=False):
        assert move in game.moves(state) and game.play(state, move) == after


@given(tables)
def test_cycles_are_the_shortest_that_networkx_finds(game):
    graph = nx.DiGraph(game.edges)
    depth = nx.single_source_shortest_path_length(graph, game.initial())
    lassos = [min(map(depth.get, c)) + len(c) for c in nx.simple_cycles(graph.subgraph(depth))]
    claim = verify.check(game)
    assert claim.verdict == ("refuted" if lassos else "holds")
    if lassos:
        assert_is_play(game, claim.witness)
        assert len(claim.witness.moves) == min(lassos)
        assert claim.witness.states[claim.witness.cycle_start] == claim.witness.states[-1]


@given(tables)
def test_forced_winner_is_that_of_a_search_with_a_horizon(game):
    def wins(seat, state, horizon):
        if not (moves := game.moves(state)):
            return game.winner(state) == seat
        choose = any if game.mover(state) == seat else all
        return horizon > 0 and choose(wins(seat, move, horizon - 1) for move in moves)

    expected = [seat for seat in (1, 2) if wins(seat, game.initial(), len(NAMES))]
    assert [verify.solve(game).forced_winner] == (expected or [None])


def test_check_refutes_an_endless_game_but_never_passes_one():
    claim = verify.check(Counter(0), always=lambda state: state[0] != 7)
    assert (claim.verdict, len(claim.witness.moves)) == ("refuted", 3)
    assert_is_play(Counter(0), claim.witness)
    assert (
        verify.check(Counter(0), always=lambda s: s[0] >= 0, max_states=99).verdict == "undecided"
    )
    assert verify.check(Nim(5), always=lambda state: state[0] >= 0).verdict == "holds"
    assert verify.check(Nim(5), always=lambda state: False).witness.moves == ()


@pytest.mark.parametrize("function", [verify.explore, verify.solve])
def test_limits_raise(function):
    with pytest.raises(verify.LimitReached, match="time limit"):
        function(Counter(0), timeout=0.05)


def test_a_long_ring_needs_no_recursion():
    names = [f"{number}-1" for number in range(20_000)]
    ring = Table({name: [names[(i + 1) % len(names)]] for i, name in enumerate(names)})
    assert len(verify.check(ring).witness.moves) == len(names)
    assert verify.explore(ring) == verify.GraphSize(len(names), len(names), None, None)


def test_memory_limit_holds():
    with pytest.raises(verify.LimitReached, match="memory limit of 1 MiB"):
        verify.explore(Counter(0), max_memory=1)
