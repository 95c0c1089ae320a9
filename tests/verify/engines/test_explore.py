from itertools import combinations
from xml.etree import ElementTree

import pytest

from tests.verify.engines.toys import Nim, Table
from verify import budget
from verify.engines.graphs import export
from verify.engines.search.explore import explore
from verify.engines.search.results import GraphSize
from verify.engines.search.solve import solve
from verify.errors import LimitReached


def test_size_counts_each_state_once():
    assert explore(Nim(4)).size == GraphSize(positions=8, moves=12, shortest=2, longest=4)


@pytest.mark.parametrize("sticks", [*range(1, 10), 5001])
def test_nim_is_won_by_leaving_a_multiple_of_four(sticks):
    solution = solve(Nim(sticks))
    expected = (1, (sticks % 4,)) if sticks % 4 else (2, ())
    assert (solution.forced_winner, solution.winning_moves) == expected
    assert sum(solution.line) == sticks


def test_endless_play_and_draws_are_no_wins():
    looping = Table({"a1": ["b2"], "b2": ["a1", "end1"]})
    assert solve(looping).forced_winner is None
    assert explore(looping).size.longest is None
    assert solve(Table({"a1": ["draw0", "end2"]})).forced_winner is None


def test_line_is_the_fastest_win_against_the_longest_defence():
    game = Table(
        {
            "a1": ["slow1", "b2"],
            "slow1": ["b2"],
            "b2": ["end1", "c1"],
            "c1": ["a1", "end1"],
        }
    )
    solution = solve(game)
    assert solution.winning_moves == ("slow1", "b2")
    assert solution.line == ("b2", "c1", "end1")


def test_limit_stops_the_search():
    with budget.spending(budget.Budget(budget.Limits(timeout=1e-9))), pytest.raises(LimitReached):
        explore(Nim(100))


def test_drawing_keeps_text_as_text_and_boxes_apart():
    labels = export.Labels(title='<b> & "x"', state=lambda state: f"<{state[0]}>\nseat {state[1]}")
    drawing = ElementTree.fromstring(export.render(Nim(9), labels, ".svg"))
    assert drawing.find("{*}title").text == '<b> & "x"'
    assert "<9>" in [text.text for text in drawing.findall(".//{*}text")]
    boxes = [
        [float(box.get(key)) for key in ("x", "y", "width", "height")]
        for box in drawing.findall("{*}g/{*}rect")
    ]
    assert len(boxes) == explore(Nim(9)).size.positions
    for (x, y, w, h), (x2, y2, w2, h2) in combinations(boxes, 2):
        assert x + w < x2 or x2 + w2 < x or y + h < y2 or y2 + h2 < y
    assert 'digraph "<b> & \\"x\\""' in export.render(Nim(2), labels, ".dot")
