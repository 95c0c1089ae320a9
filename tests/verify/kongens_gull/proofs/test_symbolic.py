"""The Z3 view of the rules against the plain one."""

import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.sweeps import pairwise
from tests.verify.kongens_gull import strategies
from tests.verify.kongens_gull.every_table import in_order, reachable, steps
from verify.cards import RANKS
from verify.engines.smt import queries
from verify.engines.smt.arithmetic import number_in
from verify.engines.smt.booleans import FALSE, TRUE, constant, either, negate
from verify.engines.smt.queries import value
from verify.kongens_gull import rules
from verify.kongens_gull.proofs import symbolic
from verify.kongens_gull.rules import Phase, Readings, Setup, Table


def can_step(table, card, leavers, setup):
    """Says that a step can be taken. The table decides whether it uses `card` or `leavers`."""
    return either(
        symbolic.can_draw(table, card),
        symbolic.can_leave(table, leavers),
        symbolic.can_go_on(table, setup),
    )


def after_step(table, card, leavers, setup, readings):
    """The table after a step of which `can_step` holds."""
    in_round = symbolic.select(
        table.choosing,
        symbolic.after_choice(table, leavers, readings),
        symbolic.after_draw(table, card, readings),
    )
    return symbolic.select(table.ended, symbolic.next_round(table, setup), in_round)


def decode(solution, table):
    """The order of the cards drawn is not tracked, so they come in rising order."""

    def cards(pile):
        return tuple(rank for rank in RANKS for _ in range(number_in(solution, pile[rank])))

    inside = symbolic.decode_seats(solution, table.inside)
    waiting = Phase.DRAW if inside else Phase.ENDED
    return Table(
        number_in(solution, table.round),
        Phase.CHOICE if value(solution, table.choosing) else waiting,
        cards(table.deck),
        cards(table.drawn),
        inside,
        number_in(solution, table.held[inside[0] - 1]) if inside else 0,
        number_in(solution, table.remainder),
        tuple(number_in(solution, gold) for gold in table.banked),
        bool(value(solution, table.after_gold)),
    )


def compare_every_step(setup, readings):
    for table in reachable(setup, readings):
        known = symbolic.known(table)
        for rank, seats, after in steps(table, setup, readings):
            if rank:
                found = symbolic.after_draw(known, symbolic.known_card(rank), readings)
            elif table.inside:
                leavers = symbolic.known_seats(seats, setup.players)
                found = symbolic.after_choice(known, leavers, readings)
            else:
                found = symbolic.next_round(known, setup)
            assert symbolic.same_table(found, symbolic.known(after)) is TRUE, (table, rank, seats)


@pytest.mark.parametrize("readings", pairwise(Readings.every(), rest="slow"))
def test_every_step_of_a_small_game_agrees(readings):
    compare_every_step(Setup(3, rounds=2, gold=(5,), guards=(2, 0, 0)), readings)


@pytest.mark.slow
@pytest.mark.parametrize("readings", list(Readings.every()))
def test_every_step_of_a_small_game_with_jokers_agrees(readings):
    compare_every_step(Setup(2, jokers=True, gold=(3,), guards=(0, 2, 0)), readings)


def test_the_same_steps_are_allowed():
    setup = Setup(2, jokers=True, rounds=2, gold=(3,), guards=(0, 2, 0))
    assert symbolic.same_table(symbolic.start(setup), symbolic.known(rules.start(setup))) is TRUE
    for table in reachable(setup, Readings()):
        known = symbolic.known(table)
        assert symbolic.well_formed(known, setup) is TRUE
        assert symbolic.is_over(known, setup) is constant(rules.is_over(table, setup))
        assert symbolic.can_go_on(known, setup) is constant(not table.inside and table.round == 1)
        for rank in RANKS:
            allowed = table.phase is Phase.DRAW and rank in table.deck
            assert symbolic.can_draw(known, symbolic.known_card(rank)) is constant(allowed)
        for seats in ((), (1,), (2,), (1, 2)):
            allowed = table.phase is Phase.CHOICE and set(seats) <= set(table.inside)
            assert symbolic.can_leave(known, symbolic.known_seats(seats, 2)) is constant(allowed)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(strategies.played(strategies.full_setups | strategies.small_setups), st.integers(0, 999))
def test_the_step_from_an_unknown_table_agrees(played, seed):
    """Nothing folds here, so these are the terms that the proofs use."""
    setup, readings, _, table = played
    unknown = symbolic.fresh("table", setup)
    card, leavers = symbolic.fresh_card("card", unknown), symbolic.fresh_seats("out", setup.players)
    session = queries.Session(
        "step",
        symbolic.same_table(unknown, symbolic.known(table)),
        can_step(unknown, card, leavers, setup),
    )
    possible = list(steps(table, setup, readings))
    if not possible:
        assert session.find() is None
        return
    rank, seats, after = random.Random(seed).choice(possible)
    session.add(card[rank] if rank else TRUE)
    session.add(*(goes if seat in seats else negate(goes) for seat, goes in enumerate(leavers, 1)))
    found = after_step(unknown, card, leavers, setup, readings)
    assert decode(session.find(), found) == in_order(after)
    assert session.find(negate(symbolic.same_table(found, symbolic.known(after)))) is None


@pytest.mark.parametrize("readings", pairwise(Readings.every(), rest="slow"))
def test_a_whole_game_at_full_size_agrees(readings):
    chance = random.Random(str(readings))
    setup = Setup(chance.randint(1, 8), jokers=True)
    table, followed = rules.start(setup), symbolic.start(setup)
    while possible := list(steps(table, setup, readings)):
        few_leave = [20.0 ** -len(seats) for _, seats, _ in possible]
        rank, seats, table = chance.choices(possible, few_leave)[0]
        card, leavers = symbolic.known_card(rank), symbolic.known_seats(seats, setup.players)
        followed = after_step(followed, card, leavers, setup, readings)
        assert symbolic.same_table(followed, symbolic.known(table)) is TRUE


def test_tables_that_differ_are_told_apart():
    table = symbolic.start(Setup())
    for change in ({"remainder": 1}, {"held": (0, 0, 1)}, {"after_gold": TRUE}, {"round": 2}):
        assert symbolic.same_table(table, replace(table, **change)) is FALSE
