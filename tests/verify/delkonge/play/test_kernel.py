"""The compiled turn, against the plain rules and the plain sensible player."""

from collections import Counter

import numpy as np
import pytest

from tests.verify.delkonge.play.hidden_deals import game
from verify.delkonge import rules
from verify.delkonge.kernels.play import tables
from verify.delkonge.kernels.play.games import deal_game, play_games
from verify.delkonge.kernels.play.moves import legal_moves, make, pick, preferred
from verify.delkonge.play import players, styles, tallies
from verify.delkonge.play.players import View, sensible_move
from verify.delkonge.rules import STANDARD, Readings, Setup
from verify.engines.sampling.estimates import rate


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_every_turn_is_the_plain_one_under_every_reading(seats, monkeypatch):
    monkeypatch.setattr(players, "_any_of", lambda ties, _: ties)
    setup = Setup(seats, jokers=2)
    for seed, readings in enumerate([*Readings.every()] * 2):
        table = tables.rule_table(readings, [styles.sensible(readings)])
        positions, moves = game(setup, readings, seed, at_random)
        state = tables.game_at(setup, [0] * seats, positions[0])
        for made, (at, move) in enumerate(zip(positions, moves, strict=False)):
            legal = rules.legal_moves(at, readings)
            assert tuple(tables.moves_in(legal_moves(table, state))) == legal
            ties = sensible_move(View(at.hand, at.top, moves[:made], at.turn, ()), readings, None)
            assert tables.moves_in(preferred(table, state)) == ([ties] if len(legal) == 1 else ties)
            make(table, state, tables.MOVES.index(move))
            assert as_position(state) == positions[made + 1]


def at_random(view, readings, chance):
    """Keeps the king while it may, so that games are long under every reading."""
    moves = rules.hand_moves(view.hand, view.top, readings)
    return chance.choice([move for move in moves if move.rank != 13] or moves)


def as_position(state):
    hands = [
        tables.ranks_in(int(state[tables.HAND + seat])) * int(state[tables.STILL_IN] >> seat & 1)
        for seat in range(state[tables.SEATS])
    ]
    return rules.Position(tuple(hands), state[tables.TOP] or None, state[tables.TURN] + 1)


def test_a_deal_gives_every_card_the_same_chance_at_every_seat():
    setup, deals = Setup(3, jokers=2), 4000
    start, pile = tables.new_game(setup, [0] * 3), np.empty(38, np.int64)
    state, held = start.copy(), np.zeros((3, 64))
    for number in range(deals):
        deal_game(start, 1, number, pile, state)
        hands = state[:3] & state[tables.DECK]
        assert int(np.bitwise_or.reduce(hands)).bit_count() == 27
        held += hands[:, None] >> np.arange(64) & 1
    shares = held[:, start[tables.DECK] >> np.arange(64) & 1 == 1] / deals
    assert shares.shape == (3, 38) and np.abs(shares - 9 / 38).max() < 0.027  # Four deviations.


def test_ties_are_broken_evenly():
    state = tables.new_game(Setup(), [0] * 3)
    picks = Counter(pick(state, 0b10110, seed) for seed in range(3000))
    assert set(picks) == {1, 2, 4} and all(900 < count < 1100 for count in picks.values())


def test_the_practised_player_does_not_look_at_the_other_hands():
    setup, table = Setup(2), tables.rule_table(STANDARD, [styles.practised(STANDARD)])
    for seed in range(50):
        deal = game(setup, STANDARD, seed)[0][0]
        rest = sorted((Counter(setup.deck) - Counter(deal.hand)).elements())
        others = (rules.dealt([share]).hand for share in (rest[:9], rest[-9:]))
        states = (tables.game_at(setup, [0, 0], rules.Position((deal.hand, o))) for o in others)
        assert len({preferred(table, state) for state in states}) == 1


@pytest.mark.parametrize("readings", [STANDARD, Readings(equal="forbidden", faces="playable")])
def test_the_practised_player_beats_sensible_ones(readings):
    table = tables.rule_table(readings, [styles.sensible(readings), styles.practised(readings)])
    results = play_games(table, tallies.start(Setup(3)), 30_000, 1, tallies.SECOND_STYLE)
    assert rate(tallies.visitor_wins(results, Setup(3)), 30_000).low > 1 / 3
