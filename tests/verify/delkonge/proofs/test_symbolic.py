"""The Z3 view against the plain rules."""

from itertools import chain

import pytest
import z3
from hypothesis import given, settings

from tests.sweeps import pairwise
from tests.verify.delkonge import strategies
from tests.verify.delkonge.small_deals import every_deal, layers
from verify.cards import RANKS
from verify.delkonge import rules
from verify.delkonge.notation import parse_position
from verify.delkonge.proofs import symbolic
from verify.delkonge.rules import Readings, Setup
from verify.engines.smt import booleans, queries
from verify.engines.smt.booleans import TRUE

EVERY_READING = pytest.mark.parametrize(
    "readings", list(Readings.every()), ids=lambda readings: "-".join(readings.to_json().values())
)


def equal(left, right):
    hands = zip(left.hands, right.hands, strict=True)
    return booleans.both(
        *(booleans.same_count(one[rank], other[rank]) for one, other in hands for rank in RANKS),
        *(booleans.same(left.top[top], right.top[top]) for top in rules.VALUES),
        *map(booleans.same, left.turn, right.turn),
    )


def assert_constants_agree(position, readings):
    """On a known position every term folds to a constant, so no solver is needed."""
    known = symbolic.known(position)
    legal = symbolic.legal(known, readings)
    assert legal == dict.fromkeys(rules.legal_moves(position, readings), booleans.TRUE)
    assert symbolic.well_formed(known) is booleans.TRUE
    for seat in known.seats:
        assert known.has_won(seat) is booleans.constant(rules.winner(position) == seat)
    for move in legal:
        after = symbolic.after(known, {move: TRUE}, readings)
        assert equal(after, symbolic.known(rules.play(position, move, readings))) is booleans.TRUE


def assert_variables_agree(positions, setup, readings):
    """Z3 lists every step that the relation allows, from fresh variables pinned to a position."""
    unknown, choice = symbolic.fresh("now", setup), symbolic.fresh_choice("move")
    after = symbolic.after(unknown, choice, readings)
    step = symbolic.allowed(choice, symbolic.legal(unknown, readings))
    session = queries.Session("steps", symbolic.well_formed(unknown), step)
    for position in positions:
        facts, found = [equal(unknown, symbolic.known(position))], {}
        while (solution := session.find(*facts)) is not None:
            assert symbolic.decode(solution, unknown) == position
            move = symbolic.decode_choice(solution, choice)
            found[move] = symbolic.decode(solution, after)
            facts.append(z3.Not(choice[move]))
        legal = rules.legal_moves(position, readings)
        assert found == {move: rules.play(position, move, readings) for move in legal}


def reachable(starts, readings):
    return set(chain(*layers(starts, readings)))


@pytest.mark.parametrize("readings", pairwise(Readings.every(), rest="slow"))
def test_every_position_of_a_small_game(readings):
    for position in reachable([parse_position("A 4 Q K / 4 J Q K / K *")], readings):
        assert_constants_agree(position, readings)


@pytest.mark.slow
@EVERY_READING
def test_every_position_of_a_small_deal(readings):
    deal = parse_position("A 6 J Q K / A J Q K *")
    for position in reachable([deal], readings):
        assert_constants_agree(position, readings)
    ending = parse_position("4 Q K / 4 J K / K / A K @ 2")
    assert_variables_agree(reachable([ending], readings), Setup(4, 0, 1), readings)


@settings(max_examples=70)
@given(strategies.played())
def test_steps_at_full_size(case):
    readings, position = case
    assert_constants_agree(position, readings)
    assert_variables_agree([position], Setup(len(position.hands), jokers=2), readings)


@pytest.mark.parametrize("equal_values", ["allowed", "forbidden"])
def test_every_pair_of_values_fits_alike(equal_values):
    readings = Readings(equal=equal_values)
    for top in (None, *rules.VALUES):
        known = symbolic.known(rules.Position((), top))
        for value in rules.VALUES:
            expected = booleans.constant(rules.fits(value, top, readings))
            assert symbolic.fits(value, known.top, readings) is expected


def test_the_symbolic_deals_are_the_real_ones():
    setup = Setup(players=2, jokers=1, hand_size=1)
    unknown = symbolic.fresh("deal", setup)
    session, found = queries.Session("deals", symbolic.is_deal(unknown, setup)), set()
    while (solution := session.find()) is not None:
        found.add(deal := symbolic.decode(solution, unknown))
        session.add(z3.Not(equal(unknown, symbolic.known(deal))))
    assert found == set(every_deal(setup))


@settings(max_examples=40)
@given(strategies.deals())
def test_every_full_deal_is_a_symbolic_one(deal):
    setup = Setup(len(deal.hands), jokers=2)
    unknown = symbolic.fresh("deal", setup)
    pinned = equal(unknown, symbolic.known(deal))
    assert queries.find("deal", symbolic.is_deal(unknown, setup), pinned) is not None


def test_a_fifth_seven_is_no_deal():
    known = symbolic.known(rules.dealt([(7, 7, 7), (2, 7, 7)]))
    assert symbolic.is_deal(known, Setup(2, 0, 3)) is booleans.FALSE


def test_the_comparison_notices_a_planted_bug(monkeypatch):
    monkeypatch.setattr(rules, "lowest_face", lambda hand: max(set(hand) & {11, 12, 13}))
    position = parse_position("J Q K / K @ 7")
    with pytest.raises(AssertionError):
        assert_constants_agree(position, rules.STANDARD)
    with pytest.raises(AssertionError):
        assert_variables_agree([position], Setup(2), rules.STANDARD)
