from functools import cache
from itertools import combinations
from random import Random

import pytest

from tests.sweeps import pairwise
from verify import budget
from verify.cards import JOKER, NUMBERS, parse_cards
from verify.delkonge import rules
from verify.delkonge.holdings import HiddenPosition, Holdings, replies
from verify.delkonge.notation import (
    format_hidden_position,
    format_move,
    parse_hidden_position,
    parse_move,
)
from verify.delkonge.rules import STANDARD, Position, Readings
from verify.delkonge.wins import hidden, search
from verify.errors import LimitReached


def hands(holdings):
    draws = combinations(holdings.unseen, holdings.hidden)
    return {tuple(sorted(holdings.known + draw)) for draw in draws}


def brute_force(start, readings):
    """Keeps every position that seat 1 cannot tell from the real one."""

    def after(worlds, move):
        return frozenset(
            rules.play(world, move, readings)
            for world in worlds
            if move in rules.legal_moves(world, readings)
        )

    @cache
    def wins(worlds):
        one = next(iter(worlds))
        if rules.winner(one):
            return rules.winner(one) == 1
        moves = {move for world in worlds for move in rules.legal_moves(world, readings)}
        return (any if one.turn == 1 else all)(wins(after(worlds, move)) for move in moves)

    worlds = frozenset(Position((start.hand, hand), start.top) for hand in hands(start.other))
    moves = rules.hand_moves(start.hand, start.top, readings)
    return tuple(move for move in moves if wins(after(worlds, move)))


def small_position(chance):
    mine, known, unseen = [13], [13], []
    for rank in (1, 11, 12):
        chance.choice([mine, []]).append(rank)
        chance.choice([known, unseen, [], []]).append(rank)
    deck = chance.sample([*NUMBERS, 2, 2, 3, 3, 4, 4, 6, 8, JOKER], 9)
    mine += deck[:3]
    known += deck[3 : 3 + chance.randint(0, 2)]
    unseen += deck[5 : chance.randint(7, 9)]
    other = Holdings(tuple(sorted(known)), chance.randint(1, 2), tuple(sorted(unseen)))
    return HiddenPosition(tuple(sorted(mine)), other, chance.choice([None, *rules.VALUES]))


def read(text, unseen):
    return parse_hidden_position(text, parse_cards(unseen))


@pytest.mark.slow
@pytest.mark.parametrize("readings", pairwise(Readings.every(), rest="full"))
def test_the_search_agrees_with_brute_force(readings):
    chance, verdicts = Random(str(readings)), set()
    for _ in range(20):
        position = small_position(chance)
        solution = hidden.solve(position, readings)
        assert solution.winning_moves == brute_force(position, readings), position
        starts = map(position.opened, position.other.draws())
        winners = {search.forced_winner(start, readings, compiled=False) for start in starts}
        assert solution.wins_with_open_hands == (winners == {1})
        verdicts.add(bool(solution.winning_moves))
    assert verdicts == {True, False}


@pytest.mark.parametrize("readings", pairwise(Readings.every(), rest="slow"))
def test_a_reply_leaves_exactly_the_holdings_that_allow_it(readings):
    chance = Random(str(readings))
    for _ in range(60):
        _, other, top, _ = small_position(chance)
        expected = {}
        for hand in hands(other):
            for move in rules.hand_moves(hand, top, readings):
                expected.setdefault(move, set()).add(rules.hand_after(hand, move))
        assert {move: hands(left) for move, left in replies(other, top, readings)} == expected
        assert [other.given(draw).known for draw in other.draws()] == sorted(hands(other))


def test_a_throw_shows_a_lack_only_where_the_rules_force_a_card():
    other, queen = read("K / ? Q K", "3 5 8").other, parse_move("Q")
    assert dict(replies(other, 4, STANDARD))[queen].unseen == (3, 5)
    for lenient in (Readings(hold_back="anything"), Readings(faces="playable")):
        assert dict(replies(other, 4, lenient))[queen].unseen == (3, 5, 8)


def test_a_known_card_says_nothing_about_its_hidden_twin():
    other = read("K / ? 4 K", "4 7").other
    assert dict(replies(other, 8, STANDARD))[parse_move("4")] == Holdings((13,), 1, (4, 7))


def test_open_hands_can_beat_every_holding_where_no_single_strategy_does():
    position = read("4 9 K / ? K @ 1", "3 8")
    opened = [search.solve(position.opened(d), compiled=False) for d in position.other.draws()]
    assert [list(map(format_move, one.winning_moves)) for one in opened] == [["4"], ["9"]]
    solution = hidden.solve(position)
    assert solution.winning_moves == brute_force(position, STANDARD) == ()
    assert solution.wins_with_open_hands
    assert [failure.beaten_by for failure in solution.failures] == [(8,), (3,)]


def test_a_look_that_stops_early_claims_nothing_about_open_hands(monkeypatch):
    monkeypatch.setattr(hidden, "_MOST_STEPS_TO_EXPLAIN", -1)
    solution = hidden.solve(read("4 9 K / ? K @ 1", "3 8"))
    assert (solution.winning_moves, solution.wins_with_open_hands) == ((), None)


def test_a_limit_stops_the_search():
    position = read(
        "A 2 3 4 5 6 7 8 9 10 J Q K / ? ? ? ? ? ? ? ? ? A J Q K", "2 3 4 5 6 8 9 10 " * 3
    )
    with budget.spending(budget.Budget(budget.Limits(timeout=1e-6))), pytest.raises(LimitReached):
        hidden.solve(position)


def test_a_hidden_position_is_written_one_way():
    assert format_hidden_position(read("k,4 / K ?? d @ 2", "9 3 3")) == "4 K / ? ? Q K @ 2"
