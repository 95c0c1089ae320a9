from collections import Counter
from functools import partial
from random import Random

import pytest

from verify.delkonge import rules, stored
from verify.delkonge.play import compare
from verify.delkonge.play.resourceful import play_out
from verify.delkonge.rules import STANDARD, Readings, Setup
from verify.delkonge.wins import search
from verify.engines.sampling.compare import Choice, game_seed, other_readings, paired_games


def test_a_game_where_the_question_never_comes_up_is_identical():
    setup, quiet, loud = Setup(3, 1), 0, 0
    others, _ = other_readings(STANDARD, lambda _: None)
    for seed in range(30):
        outcome, replays = paired_games(partial(compare.played, setup), STANDARD, others, seed)
        deal, moves = compare.play(setup, STANDARD, seed)
        positions = rules.replay(deal, moves)
        assert outcome[:2] == ((rules.winner(positions[-1]),), len(moves))
        for choice, (came_up, other, _) in replays.items():
            if came_up:
                loud += 1
                continue
            quiet += 1
            assert (compare.play(setup, others[choice], seed), other) == ((deal, moves), outcome)
    assert quiet > 10 < loud


def test_the_players_use_the_freedom_that_a_reading_gives():
    effects = compare.compare(Setup(3), games=40).effects
    assert not any(effect.unused for effect in effects.values())
    assert effects[Choice("hold-back", "anything")].changes_play.value > 0


@pytest.mark.slow
def test_using_the_freedom_wins_more_games_than_it_loses():
    setup, readings, gains = Setup(2), Readings(hold_back="anything", faces="playable"), Counter()
    for seed in range(1500):
        deal, seat = rules.deal(setup, Random(seed)), seed % 2 + 1
        lines = (play_out(deal, setup, readings, seats, seed) for seats in ([seat], []))
        used, unused = (rules.replay(deal, line, readings)[-1].turn == seat for line in lines)
        gains[used - unused] += 1
    assert gains[1] - gains[-1] > 2 * (gains[1] + gains[-1]) ** 0.5


@pytest.mark.parametrize(("setup", "question"), [(Setup(3), "joker"), (Setup(2, 2), "after-king")])
def test_what_is_said_not_to_come_up_does_not(setup, question, monkeypatch):
    [choice] = compare.compare(setup, games=20).cannot_come_up
    assert choice.question == question
    monkeypatch.setattr(compare, "why_not", lambda *_, **__: None)
    assert compare.compare(setup, games=40).effects[choice].comes_up.value == 0


def test_house_rules_are_the_base_and_the_change_turns_round():
    there = compare.compare(Setup(2), games=60).effects[Choice("equal", "forbidden")]
    house = compare.compare(Setup(2), Readings(equal="forbidden"), games=60)
    back = house.effects[Choice("equal", "allowed")]
    assert (back.comes_up, back.changes_winner) == (there.comes_up, there.changes_winner)
    assert back.length.value == -there.length.value > 0
    assert back.forced.value == -there.forced.value < 0
    deals = [rules.deal(Setup(2), Random(game_seed(number, 1))) for number in range(60)]
    wins = [search.forced_winner(deal, Readings(equal="forbidden")) for deal in deals]
    assert house.forced.value == wins.count(1) / 60


def test_the_stored_sample_agrees_with_the_known_share_of_forced_wins():
    found = stored.comparison(Setup(2), STANDARD).load()
    change = found.effects[Choice("equal", "forbidden")].forced
    assert found.forced.low < 0.3957 < found.forced.high
    assert change.low < 0.6672 - 0.3957 < change.high
