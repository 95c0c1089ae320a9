import json
import pickle
import random
import subprocess
import sys
from collections import Counter
from functools import cache
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.verify.kongens_gull import strategies
from verify.cards import JOKER
from verify.engines.smt import queries
from verify.errors import BadInput, Disagreement, LimitReached
from verify.kongens_gull import rules
from verify.kongens_gull.notation import Out, read_words
from verify.kongens_gull.replay import replay
from verify.kongens_gull.results import WinningStrategy
from verify.kongens_gull.rules import STANDARD, Phase, Readings, Setup
from verify.kongens_gull.wins import last_round
from verify.kongens_gull.wins.last_round import decide
from verify.kongens_gull.wins.last_round_logic import RestOfRound


def subsets(seats):
    return [group for size in range(len(seats) + 1) for group in combinations(seats, size)]


def minimax(seat, readings, options=lambda table: (True, False)):
    """Two functions: whether the seat wins from a table, and whether it does by a given choice."""

    def wins_by(table, leaving):
        others = [other for other in table.inside if other != seat]
        groups = (group + (seat,) * leaving for group in subsets(others))
        return all(wins(rules.choose(table, group, readings)) for group in groups)

    @cache
    def wins(table):
        if table.phase is Phase.ENDED:
            return sum(gold >= table.banked[seat - 1] for gold in table.banked) == 1
        if table.phase is Phase.DRAW:
            tables = (rules.draw(table, rank, readings) for rank in set(table.deck))
            return all(wins(t._replace(drawn=tuple(sorted(t.drawn)))) for t in tables)
        choices = options(table) if seat in table.inside else (False,)
        return any(wins_by(table, leaving) for leaving in choices)

    return wins, wins_by


def small_table(chance, readings, most=3):
    """A choice in round 4 on a small deck, with one seat well ahead more often than not."""
    players = min(chance.choice((1, 2, 2, 3, 3, 3, 4, 4)), most)
    gold = tuple(chance.choices(range(1, 11), k=chance.randint(1, most)))
    setup = Setup(players, True, 4, gold, tuple(chance.choices((0, 0, 1, 2), k=3)))
    banked = [chance.randint(0, 4) for _ in range(players)]
    jokers = chance.choice((0, 0, 1, 2))
    banked[chance.randrange(players)] += chance.randint(0, sum(gold) + 15 * jokers)
    table = rules.start(setup)._replace(
        round=4,
        deck=setup.deck + (JOKER,) * jokers,
        banked=tuple(banked),
        remainder=chance.randint(0, 7) * (readings.leftover == "carried"),
    )
    table = rules.draw(table, chance.choice(table.deck), readings)
    while chance.random() < 0.5:
        later = rules.choose(table, [s for s in table.inside if chance.random() < 0.3], readings)
        if later.phase is Phase.DRAW:
            later = rules.draw(later, chance.choice(later.deck), readings)
        table = later if later.phase is Phase.CHOICE else table
    return table, setup


def follow(table, history, readings):
    """Every table on the way, checking that each word can happen."""
    tables = [table]
    for word in history:
        if isinstance(word, Out):
            assert table.phase is Phase.CHOICE and set(word.seats) <= set(table.inside)
            table = rules.choose(table, word.seats, readings)
        else:
            if table.phase is Phase.CHOICE:
                table = rules.choose(table, (), readings)
            assert table.phase is Phase.DRAW
            table = rules.draw(table, word, readings)
        tables.append(table)
    return tables


def check_overtakings(result, table, setup, readings):
    inside = result.leader in table.inside
    assert [o.choice for o in result.overtakings] == (["leave", "stay"] if inside else [None])
    for overtaking in result.overtakings:
        end = follow(table, overtaking.history, readings)[-1]
        assert end.banked == overtaking.banked
        assert rules.winners(end, setup) not in (None, (result.leader,))
        first = overtaking.history[0]
        leaves = isinstance(first, Out) and result.leader in first.seats
        assert leaves == (overtaking.choice == "leave") or not table.deck


def check_against_minimax(table, setup, readings):
    result = decide(table, setup, readings)
    seats = range(1, setup.players + 1)
    winners = [seat for seat in seats if minimax(seat, readings)[0](table)]
    assert winners == ([result.forced_winner] if result.forced_winner else [])
    if not winners:
        check_overtakings(result, table, setup, readings)
        wins_by = minimax(result.leader, readings)[1]
        for passed in follow(table, result.overtakings[-1].history, readings):
            if passed.phase is Phase.CHOICE and result.leader in passed.inside:
                assert not wins_by(passed, True)
        return "nobody"
    seat, strategy = result.forced_winner, result.strategy
    safe = minimax(seat, readings)[1]
    leaves = {
        "wait": None,
        "leave": lambda t: True,
        "stay": lambda t: False,
        "stay-until-holding": lambda t: t.held >= strategy.gold,
        "stay-until-worth": lambda t: (
            t.held + t.remainder + t.jokers * rules.joker_worth(t.round) >= strategy.gold
        ),
        "stay-until-safe": lambda t: safe(t, True),
    }[strategy.plan]
    assert minimax(seat, readings, lambda t: (leaves(t),))[0](table)
    assert strategy.choice == (leaves and ("leave" if leaves(table) else "stay"))
    return strategy.plan


@pytest.mark.full
def test_every_reading_agrees_with_minimax_and_a_staying_plan_occurs():
    chance = random.Random(3)
    plans = Counter(
        check_against_minimax(*small_table(chance, readings, 4), readings)
        for readings in Readings.every()
        for _ in range(8)
    )
    assert set(plans) >= {"nobody", "wait", "leave", "stay", "stay-until-holding"}


@settings(max_examples=25)
@given(strategies.small_setups, strategies.readings, st.randoms(use_true_random=True))
def test_played_games_agree_with_minimax(setup, readings, chance):
    tables = [table for _, table in strategies.random_game(setup, readings, chance, 0.4)]
    choices = [t for t in tables if t.round == setup.rounds and t.phase is Phase.CHOICE]
    check_against_minimax(choices[-1], setup, readings)


@settings(max_examples=25)
@given(strategies.readings, st.randoms(use_true_random=True))
def test_the_formula_alone_says_when_leaving_loses(readings, chance):
    table, _ = small_table(chance, readings)
    seat = max(table.inside, key=lambda seat: table.banked[seat - 1])
    future = RestOfRound(table, seat, readings)
    goal = future.loses_by_leaving(future.now)
    safe = queries.find("leave", *future.facts, goal) is None
    assert safe == minimax(seat, readings)[1](table, True)


def full_table(players, lead, history="J", readings=STANDARD):
    setup = Setup(players, rounds=1)
    table = replay(read_words(history), setup, readings).table
    return table._replace(banked=(lead,) + (0,) * (players - 1)), setup


@pytest.mark.parametrize(
    ("lead", "strategy"),
    [
        (221, WinningStrategy("leave")),
        (220, WinningStrategy("stay")),
        (111, WinningStrategy("stay")),
        (110, WinningStrategy("stay-until-holding", 109)),
        (75, WinningStrategy("stay-until-holding", 74)),
        (73, None),
    ],
)
def test_a_third_of_the_gold_is_lead_enough_on_the_full_deck(lead, strategy):
    # The rival must hold the lead before staying is a risk, and by then twice that is gone.
    table, setup = full_table(2, lead)
    result = decide(table, setup)
    assert result.strategy == strategy
    if strategy is None:
        check_overtakings(result, table, setup, STANDARD)
    assert pickle.loads(pickle.dumps(result)) == result
    assert json.loads(json.dumps(result.to_json())) == result.to_json()


@pytest.mark.parametrize(("lead", "winner"), [(40, None), (90, 1)])
def test_eight_players_on_the_full_deck(lead, winner):
    assert decide(*full_table(8, lead)).forced_winner == winner


def test_jokers_on_the_table_count_towards_the_moment_to_leave():
    table, _ = full_table(3, 100)
    table = table._replace(round=4, deck=(*table.deck, JOKER, JOKER))
    assert decide(table, Setup(3, jokers=True)).strategy == WinningStrategy("stay-until-worth", 100)


def test_a_seat_that_trails_can_win_by_staying_while_no_card_can_catch_it():
    setup = Setup(2, rounds=1, gold=(2, 5, 6), guards=(0, 0, 0))
    table = replay(read_words("2 out:1 5"), setup).table._replace(banked=(9, 0))
    result = decide(table, setup)
    assert (result.leader, result.forced_winner) == (1, 2)
    assert result.sentences() == (
        "Seat 2 has a forced win.",
        "Stay until the round ends, however it ends.",
    )


def test_the_words_give_a_line_for_each_choice():
    assert decide(*full_table(3, 4)).sentences() == (
        "Nobody has a forced win.",
        'If seat 1 leaves, then after "out:1,3 10 out:2" seat 2 has 10 against seat 1\'s 4.',
        'If seat 1 stays, then after "out:3 10 out:2 J" seat 2 has 5 against seat 1\'s 4.',
    )


@pytest.mark.parametrize(("history", "rounds"), [("7", 2), ("7 out:1", 1), ("J J", 1)])
def test_only_a_choice_in_the_last_round_is_decided(history, rounds):
    setup = Setup(rounds=rounds)
    with pytest.raises(BadInput, match="at a choice in round"):
        decide(replay(read_words(history), setup).table, setup)


def test_running_out_of_effort_is_no_verdict(monkeypatch):
    monkeypatch.setattr(last_round, "MOST_QUERIES", 0)
    with pytest.raises(LimitReached):
        decide(*full_table(3, 90))


def test_an_overtaking_that_the_plain_rules_deny_is_not_returned(monkeypatch):
    monkeypatch.setattr(RestOfRound, "loses_by_leaving", lambda future, outlook: outlook.held >= 0)
    with pytest.raises(Disagreement):
        decide(*full_table(3, 300))


def test_the_result_loads_without_z3():
    code = "import sys, verify.kongens_gull.results; sys.exit('z3' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.slow
def test_cvc5_agrees_with_every_saved_query(tmp_path):
    from tests.verify.cvc5_check import cvc5_answer, expected_answer

    with queries.recording(tmp_path):
        decide(*full_table(3, 90))
    answers = {path: cvc5_answer(path) for path in tmp_path.glob("*.smt2")}
    assert set(answers.values()) == {"sat", "unsat"}
    assert answers == {path: expected_answer(path) for path in answers}
