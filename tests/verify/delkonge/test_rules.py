from random import Random

import pytest
from hypothesis import given

from tests.verify.delkonge.strategies import played
from verify.cards import JOKER
from verify.delkonge import reasons, rules
from verify.delkonge.notation import (
    format_move,
    format_position,
    parse_move,
    parse_moves,
    parse_position,
)
from verify.delkonge.play import values
from verify.delkonge.rules import STANDARD, Readings, Setup
from verify.errors import BadInput

ANY_JOKER = " ".join(f"*={value}" for value in range(1, 14))


@pytest.mark.parametrize(
    ("position", "house_rules", "expected"),
    [
        ("2 3 4 8 J K / K @ 4", {}, "2 4 8"),
        ("2 3 4 8 J K / K @ 4", {"equal": "forbidden"}, "2 8"),
        ("A K * / K @ 1", {"equal": "forbidden"}, f"A {ANY_JOKER}"),
        ("7 7 J Q K / K", {}, "7"),
        ("7 J Q K / K @ 4", {}, "J=10 J=11"),
        ("7 Q K / K @ 4", {}, "Q"),
        ("2 J Q K / K @ 2", {"faces": "playable"}, "2 J=10 Q"),
        ("7 J Q K / K @ 4", {"faces": "playable"}, "J=10 J=11 Q"),
        ("2 K / K @ 1", {"faces": "playable"}, "2"),
        ("A Q K / K @ 5", {}, "A"),
        ("A Q K / K @ 5", {"hold-back": "ace-and-joker"}, "A Q"),
        ("A 5 Q K / K @ 5", {"hold-back": "ace-and-joker"}, "A 5"),
        ("A 5 Q K / K @ 5", {"hold-back": "anything"}, "A 5 Q"),
        ("K * / K @ 5", {}, "*=1 *=5 *=10"),
        ("K * / K @ 5", {"joker": "any"}, ANY_JOKER),
        ("A K / -", {}, ""),
    ],
)
def test_legal_moves(position, house_rules, expected):
    moves = rules.legal_moves(parse_position(position), STANDARD.choosing(house_rules))
    assert " ".join(map(format_move, moves)) == expected


@pytest.mark.parametrize(("reading", "top"), [("thirteen", " @ 13"), ("free-lead", "")])
def test_thrown_king_takes_the_hand_out_and_the_turn_skips_the_fallen(reading, top):
    start = parse_position("7 K / - / 2 K / 3 K @ 4")
    end = rules.play(start, parse_move("K"), Readings(after_king=reading))
    assert (end.turn, format_position(end)) == (3, f"2 K / 3 K / - / -{top}")


def test_replay_refuses_an_illegal_move():
    with pytest.raises(rules.IllegalMove, match="Move 2"):
        rules.replay(parse_position("2 K / 3 K"), parse_moves("2 3"))


def test_there_are_48_readings():
    assert len(set(Readings.every())) == 48


def test_deal_is_fixed_by_its_seed_and_drawn_from_one_deck():
    deals = [rules.deal(Setup(4, 2), Random(seed)) for seed in (1, 1, 2)]
    assert deals[0] == deals[1] != deals[2]
    assert parse_position(format_position(deals[0])) == deals[0]


@given(played())
def test_notation_round_trips_and_every_card_has_a_reason(case):
    readings, position = case
    again = parse_position(format_position(position))
    moves = rules.legal_moves(position, readings)
    assert rules.legal_moves(again, readings) == moves
    for move in moves:
        assert parse_move(format_move(move)) == move
        assert reasons.reason(position, move, readings).endswith(")")
    if moves:
        refused = reasons.refusals(position, readings)
        assert len(refused) + len({move.rank for move in moves}) == len(set(position.hand))


def test_notation_takes_norwegian_and_loose_forms():
    position = parse_position(" konge,E  kn D 10 Joker/1 KNEKT dame k @ j=11 ")
    assert format_position(position) == "A 10 J Q K * / A J Q K @ 11"
    assert position.hands[0][-1] == JOKER


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "this has 0"),
        ("K / K / K / K / K", "this has 5"),
        ("K /", "Seat 2 has no cards"),
        ("12 K / K", "Did you mean Q"),
        ("7♥ K / K", "Did you mean 7"),
        ("knekkt K / K", "Did you mean J"),
        ("A A K / K", "2 aces.*'A K'"),
        ("* * K / * K", "3 jokers"),
        ("K / K @ 14", "from 1 to 13"),
        ("K / K @ J", "@ 10 or @ 11"),
        ("K / K @", "from 1 to 13"),
    ],
)
def test_bad_positions(text, message):
    with pytest.raises(BadInput, match=message):
        parse_position(text)


def test_value_graph():
    analysis = values.analyse(Setup(), STANDARD)
    assert (analysis.easiest, analysis.traps) == ((2,), (7, 11, 13))
    # The longest path in the divisor graph of 1 to 13 is known to have 11 numbers.
    chain = analysis.longest_chain
    assert len(set(chain)) == 11 and all(map(rules.fits, chain[1:], chain))
    assert values.analyse(Setup(hand_size=1), STANDARD).values[6].chance * 36 == 4
    assert values.analyse(Setup(), Readings(equal="forbidden")).values[6].chance == 0
