from itertools import product

import pytest
import z3

from tests.verify.cvc5_check import cvc5_answer, expected_answer
from verify import budget
from verify.engines.smt import booleans, queries
from verify.errors import LimitReached


def pigeons(holes):
    """One pigeon too many: impossible, and hard to show so."""
    sits = [[z3.Bool(f"p{p}h{h}") for h in range(holes)] for p in range(holes + 1)]
    return [*map(booleans.any_of, sits), *map(booleans.at_most_one, zip(*sits, strict=True))]


def save_samples(folder):
    a, b, c = z3.Bools("a b c")
    x, y = z3.Ints("x y")
    with queries.recording(folder):
        session = queries.Session("count", z3.PbEq([(a, 2), (b, 3), (c, 4)], 6))
        session.find(label="six")
        session.find(b)
        session.find(z3.AtMost(a, b, c, 1))
        session.find(z3.AtLeast(a, b, c, 2), z3.PbLe([(a, 1), (c, 2)], 3))
        session.find(z3.PbGe([(a, 1), (b, 5)], 2))
        queries.Session("sum", x >= 0, y >= 0, x + y == 9, y < 5, z3.Or(a, x > 5)).least([a, x, y])


def test_find_tells_possible_from_impossible():
    x = z3.Int("x")
    session = queries.Session("x", x * 2 == 14)
    assert session.find(x < 7) is None
    assert queries.value(session.find(), x) == 7


@pytest.mark.parametrize("seed", range(4))
def test_least_is_the_same_whatever_z3_meets_first(seed):
    x, y = z3.Ints("x y")
    a = z3.Bool("a")
    solver = z3.Solver()
    solver.set("random_seed", seed)
    session = queries.Session("x", x >= 0, y >= 0, x + y == 90, a == (x < 50), solver=solver)
    solution = session.least([a, y, x], x < 80)
    assert [queries.value(solution, term) for term in (a, y, x)] == [0, 11, 79]
    assert session.find(x == 85) is not None, "least must leave the facts as they were"
    assert session.least([x], x > 90) is None


def test_a_timeout_is_no_answer():
    session = queries.Session("hard", *pigeons(16))
    limited = budget.spending(budget.Budget(budget.Limits(timeout=0.2)))
    with limited, pytest.raises(LimitReached, match="time limit"):
        session.find()


def test_spent_effort_is_no_answer():
    session = queries.Session(
        "hard", *pigeons(12), solver=queries.boolean_solver(most_conflicts=20)
    )
    with pytest.raises(queries.NoAnswer):
        session.find()


def test_saved_queries_state_their_answers_in_standard_terms(tmp_path):
    save_samples(tmp_path)
    assert {path.stem: expected_answer(path) for path in tmp_path.iterdir()} == {
        "count-001-six": "sat",
        "count-002": "unsat",
        "count-003": "unsat",
        "count-004": "sat",
        "count-005": "unsat",
        "sum-001-exists": "sat",
        "sum-002-least": "sat",
        "sum-003-none-less": "unsat",
    }
    for path in tmp_path.iterdir():
        assert "(_ " not in path.read_text()
        reader = z3.Solver()
        reader.from_file(str(path))
        assert str(reader.check()) == expected_answer(path)


def test_the_same_query_is_saved_as_the_same_bytes(tmp_path):
    texts, terms = [], []
    for prefix in "ab":
        terms.append(z3.Bools([f"{prefix}{number}" for number in range(50)]))
        with queries.recording(tmp_path):
            session = queries.Session("q", *pigeons(5)[1:], solver=queries.boolean_solver())
            assert session.find() is not None
        texts.append((tmp_path / "q-001.smt2").read_text())
        del session
    assert texts[0] == texts[1]


@pytest.mark.slow
def test_cvc5_gives_the_saved_answers(tmp_path):
    save_samples(tmp_path)
    for path in tmp_path.iterdir():
        assert cvc5_answer(path) == expected_answer(path), path.name


@pytest.mark.parametrize("up_to", [None, 2])
def test_unary_sums_and_one_hot_agree_with_arithmetic(up_to):
    bits = z3.Bools("a b c d e")
    count = booleans.total([(bit,) for bit in bits], up_to=up_to)
    session = queries.Session("bits")
    for values in product((False, True), repeat=len(bits)):
        solution = session.find(*(bit == truth for bit, truth in zip(bits, values, strict=True)))
        capped = min(sum(values), up_to or len(bits))
        assert sum(queries.value(solution, entry) for entry in count) == capped
        assert queries.value(solution, booleans.exactly(count, capped))
        assert queries.value(solution, booleans.exactly_one(bits)) == (sum(values) == 1)
