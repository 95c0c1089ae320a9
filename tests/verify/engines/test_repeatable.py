"""A game without a fixed graph is bad input, and an unusual game that has one is not."""

import random
from dataclasses import dataclass
from itertools import count

import pytest

import verify
from tests.verify.engines.toys import Nim


def nim(**methods):
    return type("Changed", (Nim,), methods)(6)


def die():
    return random.SystemRandom().randint(1, 2)


class Pile:
    """A state that has no equality of its own."""

    def __init__(self, sticks, seat):
        self.sticks, self.seat, self.log = sticks, seat, [sticks]

    def __getitem__(self, index):
        return (self.log[-1], self.seat)[index]


@dataclass(unsafe_hash=True)
class HashedPile:
    sticks: int
    seat: int

    def __getitem__(self, index):
        return (self.sticks, self.seat)[index]


def take_in_place(_, state, move):
    state.sticks -= move
    return state


def take_through_a_list(_, state, move):
    state.log.append(state.log[-1] - move)
    return state


def with_a_rare_draw(self, state, move):
    return (0, 1) if random.random() < 1e-12 else Nim.play(self, state, move)


def with_a_seeded_draw(_, state, move):
    random.seed(state[0])
    return (state[0] - random.randint(1, move), 3 - state[1])


turns = count()
FAULTY = {
    "play.*asked again": nim(play=lambda _, s, m: (max(s[0] - die(), 0), 3 - s[1])),
    "play.*rolls dice": nim(
        play=lambda _, s, m: (random.SystemRandom().random() + 1, 1), moves=lambda *_: [1]
    ),
    "play.*draws random numbers": nim(play=with_a_rare_draw),
    "moves.*asked again": nim(moves=lambda _, s: [die()] if s[0] > 1 else []),
    "initial.*asked again": nim(initial=lambda _: (die(), 1)),
    "winner.*asked again": nim(winner=lambda *_: die()),
    "mover.*asked again": nim(mover=lambda *_: 1 + next(turns) // 9),
    "changed the state in place": nim(initial=lambda _: Pile(6, 1), play=take_in_place),
    "state in place": nim(initial=lambda _: HashedPile(6, 1), play=take_in_place),
    "changes something in place": nim(initial=lambda _: Pile(6, 1), play=take_through_a_list),
}


@pytest.mark.parametrize("cause", FAULTY)
def test_game_without_a_fixed_graph_is_refused(cause):
    with pytest.raises(verify.BadInput, match=cause):
        verify.solve(FAULTY[cause])


@pytest.mark.parametrize("function", [verify.explore, verify.check])
def test_every_function_refuses_it(function):
    with pytest.raises(verify.BadInput, match="moves"):
        function(FAULTY["moves.*asked again"])


def test_predicate_that_rolls_dice_is_refused():
    with pytest.raises(verify.BadInput, match="always"):
        verify.check(Nim(6), always=lambda _: die() == 1)


@pytest.mark.parametrize(
    "game",
    [
        nim(play=with_a_seeded_draw),
        nim(initial=lambda _: Pile(6, 1), play=lambda _, s, m: Pile(s[0] - m, 3 - s[1])),
    ],
)
def test_repeatable_game_is_accepted(game):
    assert verify.check(game).verdict == "holds"
    assert verify.solve(game).forced_winner in (1, 2)


def test_covered_is_up_to_date_at_the_limit_on_states():
    with pytest.raises(verify.LimitReached) as stop:
        verify.explore(Nim(10**6), max_states=1000)
    assert stop.value.covered.startswith("1,000 states")
