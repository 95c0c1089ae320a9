from itertools import product
from random import Random

import pytest

from verify.delkonge import rules
from verify.delkonge.notation import format_move, parse_position
from verify.delkonge.play.players import View, finish, play_out, random_move, sensible_move
from verify.delkonge.rules import STANDARD, Move, Readings, Setup

EVERY_READING = [
    Readings(*choice)
    for choice in product(
        ("allowed", "forbidden"),
        ("thrown", "playable"),
        ("nothing", "ace-and-joker", "anything"),
        ("thirteen", "free-lead"),
        ("fitting", "any"),
    )
]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_games_are_legal_and_finished_under_every_reading(players):
    chance = Random(players)
    strategies = [sensible_move, random_move, sensible_move, random_move][:players]
    for readings in EVERY_READING:
        deal = rules.deal(Setup(players, jokers=2), chance)
        moves, winner = finish(deal, strategies, readings, chance)
        assert rules.winner(rules.replay(deal, moves, readings)[-1]) == winner


def test_a_player_sees_its_own_hand_and_public_facts_only():
    views = []

    def watching(view, readings, chance):
        views.append(view)
        return random_move(view, readings, chance)

    deal = rules.deal(Setup(3), Random(1))
    moves = play_out(deal, [watching] * 3, STANDARD, Random(2))
    assert views == [
        (at.hand, at.top, moves[:number], at.turn, tuple(map(len, at.hands)))
        for number, at in enumerate(rules.replay(deal, moves)[:-1])
    ]


def choices(strategy, text, top, played=(), readings=STANDARD):
    hand = parse_position(f"{text} / K").hand
    view = View(hand, top, played, 1, (len(hand), 5))
    return {format_move(strategy(view, readings, Random(seed))) for seed in range(40)}


def test_random_play_uses_every_legal_move():
    assert choices(random_move, "A 2 3 5 K", 6) == {"A", "2", "3"}


def test_sensible_play_saves_its_best_cards():
    readings = Readings(hold_back="anything")
    assert choices(sensible_move, "A 2 J Q K *", 6, readings=readings) == {"2"}
    assert choices(sensible_move, "A 2 K", 7, readings=readings) == {"A"}


def test_sensible_play_counts_the_cards_played():
    for gone, best in ((3, "9"), (5, "5")):
        played = (Move(gone, gone),) * 3
        assert choices(sensible_move, "5 9 K", 1, played) == {best}
