"""Values, traps and forced wins in games with chance, against exact brute force."""

from fractions import Fraction

import pytest

import verify
from tests.verify.engines.chance.tables import (
    Table,
    exact_value,
    least_chance_of_ending,
    random_table,
)
from tests.verify.engines.toys import Nim
from verify.engines.chance import values

HALF = Fraction(1, 2)


def assert_within_bound(solution, exact):
    assert solution.error < 1e-9
    for value, true in zip(solution.values, exact, strict=False):
        assert abs(Fraction(value) - true) <= solution.error


@pytest.fixture(autouse=True)
def one_replay(monkeypatch):
    monkeypatch.setattr("verify.engines.search.user_game._MOST_REPLAYS", 1)


@pytest.mark.parametrize(
    ("seeds", "inner"),
    [(range(150), 7), pytest.param(range(150, 2150), 10, marks=pytest.mark.full)],
)
def test_random_games_agree_with_every_strategy_tried(seeds, inner):
    verdicts = set()
    for seed in seeds:
        game = random_table(seed, 1 + seed % 3, inner)
        solution, claim = verify.solve(game), verify.check(game)
        seats = range(1, len(solution.values) + 1)
        assert_within_bound(solution, [exact_value(game, seat) for seat in seats])
        assert (claim.verdict == "holds") == (least_chance_of_ending(game) == 1), seed
        verdicts.add((claim.verdict, getattr(claim.witness, "can_end", None)))
        if trace := claim.witness:
            for state, after in zip(trace.states, trace.states[1:], strict=False):
                assert after in (game.chances(state) or game.moves(state))
            assert trace.states[-1] == trace.states[trace.cycle_start]
    assert verdicts >= {("holds", None), ("refuted", True), ("refuted", False)}


@pytest.mark.parametrize(
    ("rows", "exact"),
    [
        # Without deflating, the loop would keep its upper bound of 1.
        ([(1, [0, 1]), {2: HALF, 3: HALF}, [1], [0]], [HALF]),
        # Endless play is better than any loss, for either seat.
        ([(1, [0, 1]), [-1, 1]], [0, 0]),
        # Seat 2 would rather go round again than give seat 1 the better exit.
        ([(1, [1, 2]), (2, [0, 3]), [1, -1], [5, -5]], [1, -1]),
        # Two seats together can hold the third below what each could hope for alone.
        ([(1, [1, 2]), [1, 1, 0], (2, [3, 4]), [9, 0, 0], [0, 0, 9]], [1, 0, 0]),
        ([[3, -2]], [3, -2]),
        ([{0: 1}], [0]),
    ],
)
def test_values_by_hand(rows, exact):
    solution = verify.solve(Table(*rows))
    assert len(solution.values) == len(exact)
    assert_within_bound(solution, exact)


def test_a_long_random_walk_is_not_stopped_early():
    steps = [{max(at - 1, 0): HALF, at + 1: HALF} for at in range(1, 100)]
    steps[0] = {101: HALF, 2: HALF}
    assert_within_bound(verify.solve(Table({30: 1}, *steps, [1], [0])), [Fraction(3, 10)])


def test_bounds_that_do_not_meet_give_no_value(monkeypatch):
    monkeypatch.setattr(values, "MOST_WORK", 10_000)
    game = Table({0: 1 - 2e-12, 1: 1e-12, 2: 1e-12}, [1], [0])
    assert verify.check(game).verdict == "holds"
    with pytest.raises(verify.LimitReached, match="did not meet"):
        verify.solve(game)


def test_a_win_with_probability_1_is_not_forced():
    solution = verify.solve(Table({0: HALF, 1: HALF}, [1, 0]))
    assert solution.forced_winner is None
    assert_within_bound(solution, [1, 0])


def test_a_forced_win_survives_every_outcome_and_a_shared_win_is_none():
    game = Table((1, [1, 2, 5]), {3: HALF, 4: HALF}, {3: 0.999, 5: 0.001}, [1, 0], [2, 1], [1, 1])
    solution = verify.solve(game)
    assert (solution.forced_winner, solution.winning_moves) == (1, (1,))
    assert dict(solution.openings) == pytest.approx({1: 1.5, 2: 1, 5: 1})


def test_an_impossible_outcome_is_neither_reached_nor_a_way_out():
    game = Table({0: 1, 1: 0}, [1])
    assert verify.check(game, always=lambda state: state != 1).verdict == "holds"
    assert verify.check(game).verdict == "refuted"


def test_the_least_likely_outcome_refutes_a_claim():
    tiny = Fraction(1, 10**400)
    game = Table({1: 1 - tiny, 2: tiny}, [1], (1, [2]))
    assert verify.check(game, always=lambda state: state != 2).witness.moves == (2,)
    trap = verify.check(game).witness
    assert (trap.states, trap.trap_start, trap.can_end) == ((0, 2, 2), 1, False)


def test_five_methods_give_a_plain_solution():
    assert type(verify.solve(Nim(6))) is verify.Solution
