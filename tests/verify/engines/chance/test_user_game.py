"""Faults in `chances` and `payoffs` get an error that names the call and the fix."""

import random
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

import verify
from tests.verify.engines.chance.tables import Table


def coin(**methods):
    return type("Changed", (Table,), methods)({1: 0.5, 2: 0.5}, [1, 0], [0, 1])


def with_chances(answer):
    return coin(chances=lambda _, state: None if state else answer)


def with_payoffs(answer):
    return coin(payoffs=lambda *_: answer)


def unsteady(_, state):
    heads = random.SystemRandom().random()
    return None if state else {1: heads, 2: 1 - heads}


FAULTY = {
    r"chances\(0\) gave probabilities that sum to 0.9\. ": with_chances({1: 0.5, 2: 0.4}),
    "sum to 5/6": with_chances({1: Fraction(1, 2), 2: Fraction(1, 3)}),
    "sum to 3": with_chances({1: 1, 2: 2}),
    "sum to 0": with_chances({1: 0}),
    "probability -0.5": with_chances({1: 1.5, 2: -0.5}),
    "probability nan": with_chances({1: float("nan"), 2: 1}),
    "probability '1/2'": with_chances({1: "1/2", 2: "1/2"}),
    "Give {move: probability}": with_chances([(1, 0.5), (2, 0.5)]),
    "chances.*raised ZeroDivisionError": coin(chances=lambda *_: 1 / 0),
    "chances.*asked again": coin(chances=unsteady),
    r"draws random numbers.*chances\(state\)": coin(play=lambda _, s, m: m + int(random.random())),
    "payoffs.*gave 1. Give a number for each seat": with_payoffs(1),
    "payoffs.*gave None": with_payoffs(None),
    "payoffs.*gave {0: 1, 1: 0}": with_payoffs({0: 1, 1: 0}),
    "payoff inf": with_payoffs([float("inf"), 0]),
    "in every ending": coin(payoffs=lambda _, state: [0] * state),
    "payoffs.*asked again": coin(payoffs=lambda *_: [random.SystemRandom().random()]),
    "no number for seat 3": Table((3, [1]), [1, 0]),
    "Chance needs no seat": Table((0, [1]), [1, 0]),
    "no method winner": coin(payoffs=None),
}


@pytest.mark.parametrize("cause", FAULTY)
def test_fault_is_refused(cause):
    with pytest.raises(verify.BadInput, match=cause):
        verify.solve(FAULTY[cause])


@pytest.mark.parametrize(
    "game",
    [
        with_chances({1: Decimal("0.5"), 2: Decimal("0.5")}),
        with_chances({1: np.float32(0.5), 2: Fraction(1, 2)}),
        coin(chances=lambda _, state: {} if state else {1: 0.5, 2: 0.5}),
        coin(payoffs=lambda _, state: {2: state - 1, 1: 2 - state}),
        coin(payoffs=lambda _, state: np.eye(2)[state - 1]),
        coin(payoffs=None, winner=lambda _, state: state),
    ],
)
def test_other_ways_to_write_a_fair_coin(game):
    assert verify.solve(game).values == pytest.approx((0.5, 0.5))


def test_a_game_may_use_its_dict_again():
    shared = {}

    def chances(_, state):
        shared.clear()
        shared.update({0: {1: 0.25, 3: 0.75}, 1: {2: 0.5, 3: 0.5}}.get(state, {}))
        return shared

    game = type("Reusing", (Table,), {"chances": chances})({}, {}, [8], [0])
    assert verify.solve(game).values == pytest.approx((1,))
