import pytest

from explain.chance import Chance
from explain.delkonge.booklet import hidden_puzzle
from explain.delkonge.booklet.edition import Edition
from explain.delkonge.endgames import search
from explain.delkonge.exercises.winning_move import WinningMove
from explain.document.blocks import as_plain
from explain.exercises.kind import Context, Difficulty
from tests.explain.delkonge.test_exercises import READINGS, drawn
from tests.verify.delkonge.wins.test_hidden import brute_force, read
from verify.delkonge import rules
from verify.delkonge.notation import format_move, parse_moves, parse_position
from verify.delkonge.rules import Setup
from verify.errors import BadInput, Disagreement
from verify.readings import HouseRules

KIND, CONTEXT = WinningMove(), Context(8, 3)


def steps(position, unseen):
    situation = KIND.read_situation({"position": position, "unseen": unseen}, CONTEXT)
    answer = KIND.solve(situation, CONTEXT)
    KIND.confirm(situation, answer, CONTEXT)
    return list(map(as_plain, KIND.word(situation, answer, CONTEXT, "nb", Chance()).steps))


def follow(start, lines, readings):
    """Seat 1 keeps to the printed lines, against every legal reply but giving up."""
    if winner := rules.winner(start):
        return winner == 1
    legal = rules.legal_moves(start, readings)
    if start.turn == 1:
        (move,) = {line[0] for line in lines}
        assert move in legal
        legal = [move]
    return all(
        (start.turn == 2 and move.rank == 13 and len(legal) > 1)
        or (
            (rest := [line[1:] for line in lines if line[0] == move])
            and follow(rules.play(start, move, readings), rest, readings)
        )
        for move in legal
    )


@pytest.mark.parametrize("readings", READINGS, ids=str)
def test_level_3_has_one_sure_win_whose_lines_beat_every_holding(readings):
    context = Context(8, 3, HouseRules.of(readings))
    for difficulty in (Difficulty.EASY, Difficulty.MIDDLE, Difficulty.HARD):
        situation = drawn(KIND, context, difficulty, Chance(str(readings), difficulty))
        position = read(situation["position"], " ".join(situation["unseen"]))
        (move,) = brute_force(position, readings)
        assert KIND.solve(situation, context) == {"move": format_move(move)}
        assert len(position.other.unseen) > position.other.hidden > 0
        lines = search.lines(position, readings)
        for draw in position.other.draws():
            assert follow(position.opened(draw), lines, readings)


def test_a_teachers_hidden_position_names_the_card_that_beats_a_gamble():
    _, wins, loses = steps("4 6 K / ? K @ 2", "9 3")
    assert wins.startswith("4 vinner")
    assert loses.startswith("6 taper")
    assert "skjuler 3:" in loses


def test_a_move_that_fails_only_by_a_later_guess_is_told_so():
    assert any("du må gjette" in step for step in steps("2 4 6 8 K / ? Q K @ 8", "2 3 10"))


@pytest.mark.parametrize(
    ("position", "unseen", "move"),
    [("4 6 K / ? K @ 2", "3 9", "6"), ("4 9 K / ? K @ 1", "3 8", "4")],
)
def test_confirm_refuses_a_gamble(position, unseen, move):
    with pytest.raises(Disagreement):
        KIND.confirm({"position": position, "unseen": unseen.split()}, {"move": move}, CONTEXT)


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"position": "4 6 K / ? K @ 2"}, "'unseen' is missing"),
        ({"position": "4 6 K / 3 K @ 2", "unseen": "3 9"}, "needs a ?"),
        ({"position": "4 9 K / ? K @ 1", "unseen": "3 8"}, "No move"),
        ({"position": "4 6 K / ? K @ 2", "unseen": "5 7"}, "More than one"),
        ({"position": "4 6 K / ? K @ 2", "unseen": "3 *"}, "joker"),
        ({"position": "4 6 K / ? K @ 2", "unseen": "2 2 2 2"}, "5 twos"),
        ({"position": "4 6 K / ? K @ 2", "unseen": "3 3 5 5 7 7 9"}, "at most 6"),
    ],
)
def test_a_hidden_position_without_a_proper_answer_is_refused(fields, reason):
    with pytest.raises(BadInput, match=reason):
        KIND.read_situation(fields, CONTEXT)


@pytest.mark.parametrize("readings", READINGS, ids=str)
def test_the_booklets_puzzle_has_one_sure_win_and_replays(readings):
    position, move = hidden_puzzle.puzzle(readings)
    assert brute_force(position, readings) == (move,)
    solution = hidden_puzzle.solution(Edition(Setup(3), readings, "nn"), 4)
    start, moves = (
        parse_position(solution.replay["position"]),
        parse_moves(solution.replay["moves"]),
    )
    assert (start.hand, moves[0]) == (position.hand, move)
    assert rules.winner(rules.replay(start, moves, readings)[-1]) == 1
    assert f"spele {format_move(move)}." in as_plain(solution.blocks[0].text)
