from collections import Counter
from functools import partial
from itertools import pairwise

import pytest

from verify.engines.sampling.compare import other_readings, paired_games
from verify.kongens_gull import rules
from verify.kongens_gull.play import compare
from verify.kongens_gull.rules import STANDARD, Phase, Readings, Setup


def meets_a_difference(tables, luck, readings):
    """Whether the other reading would have done something else at some step of this game."""
    for table, after in pairwise(tables):
        if table.phase is Phase.DRAW:
            [rank] = Counter(table.deck) - Counter(after.deck)
            other = rules.draw(table, rank, readings)
        elif table.phase is Phase.CHOICE:
            other = rules.choose(table, luck[table.round - 1].leavers(table), readings)
        else:
            continue
        if other.banked != after.banked or (other != after and after is not tables[-1]):
            return True
    return False


def test_a_question_comes_up_exactly_where_the_rules_differ_and_else_nothing_changes():
    setup, seen = Setup(5, jokers=True), Counter()
    others, _ = other_readings(STANDARD, lambda _: None)
    for seed in range(150):
        luck = compare.draw_luck(setup, seed)
        tables = compare.play(setup, STANDARD, luck)
        outcome, replays = paired_games(partial(compare.played, setup), STANDARD, others, seed)
        for choice, (came_up, other, _) in replays.items():
            assert came_up == meets_a_difference(tables, luck, others[choice])
            assert came_up or other == outcome
            seen[came_up] += 1
    assert min(seen[True], seen[False]) > 100


def test_a_round_deals_exactly_its_deck_whatever_has_left_it():
    setup = Setup(jokers=True)
    luck = compare.draw_luck(setup, 1)[0]
    smaller = setup.deck[:-1]
    assert tuple(sorted(luck.cards(smaller))) == smaller
    whole = luck.cards(setup.deck)
    assert all(rank in whole for rank in luck.cards(smaller))


def test_players_leave_at_different_times():
    setup = Setup(4)
    games = [compare.play(setup, STANDARD, compare.draw_luck(setup, seed)) for seed in range(20)]
    assert {len(table.inside) for tables in games for table in tables} == {0, 1, 2, 3, 4}


@pytest.mark.parametrize(
    ("setup", "base", "questions"),
    [
        (Setup(3), STANDARD, {"leavers", "two-jokers"}),
        (Setup(3, True), Readings(remainder="left-behind"), set()),
        (Setup(4, True, rounds=1), STANDARD, {"leftover", "two-jokers"}),
        (Setup(1, True), STANDARD, {"remainder", "leavers", "after-guard", "leftover"}),
    ],
)
def test_what_is_said_not_to_come_up_does_not(setup, base, questions, monkeypatch):
    impossible = compare.compare(setup, base, games=20).cannot_come_up
    assert {choice.question for choice in impossible} == questions
    monkeypatch.setattr(compare, "why_not", lambda *_, **__: None)
    effects = compare.compare(setup, base, games=60).effects
    assert not any(effects[choice].comes_up.value for choice in impossible)
