from dataclasses import replace
from functools import cache
from random import Random

import pytest

from verify.delkonge import rules, stored
from verify.delkonge.play import census_sample
from verify.delkonge.play.census_sample import sample
from verify.delkonge.results import Sample
from verify.delkonge.rules import STANDARD, Readings, Setup
from verify.engines.sampling.sweep import Execution
from verify.errors import BadInput

STORED = [Setup(players, jokers) for players in (3, 4) for jokers in (0, 2)]


def forces_a_win(deal, seat, readings):
    @cache
    def wins(position):
        if (winner := rules.winner(position)) or not position.hands[seat - 1]:
            return winner == seat
        moves = rules.legal_moves(position, readings)
        outcomes = (wins(rules.play(position, move, readings)) for move in moves)
        return any(outcomes) if position.turn == seat else all(outcomes)

    return wins(deal)


@pytest.mark.parametrize("setup", [Setup(2, 2, 3), Setup(3, 1, 2), Setup(4, 0, 1)])
def test_forced_wins_are_those_of_plain_minimax(setup):
    readings = Readings(equal="forbidden")
    dealer = Random(census_sample.sweep(setup, 12, readings, 3).batch(0).seed)
    deals = [rules.deal(setup, dealer) for _ in range(12)]
    assert [share.wins for share in sample(setup, 12, readings, 3).forced] == [
        sum(forces_a_win(deal, seat, readings) for deal in deals)
        for seat in range(1, setup.players + 1)
    ]


def test_two_players_agree_with_the_known_share():
    found = sample(Setup(2), 1000)
    assert found.forced[0].rate.low < 0.3957 < found.forced[0].rate.high
    assert found.unforced.wins == 0
    assert sum(share.wins for share in found.sensible) == 1000
    assert found.against_random.rate.low > 0.7


def test_the_seed_matters_and_the_workers_do_not():
    one, three = (sample(Setup(3, 2, 3), 150, execution=Execution(workers)) for workers in (1, 3))
    assert one == three == Sample.from_json(one.to_json())
    assert replace(sample(Setup(3, 2, 3), 150, seed=2), seed=1) != one


def test_the_journal_depends_on_setup_and_rules(tmp_path):
    cases = [(setup, STANDARD) for setup in (Setup(3), Setup(3, 1), Setup(3, 0, 8))]
    cases.append((Setup(3), Readings(equal="forbidden")))
    assert len({census_sample.sweep(s, 99, r, 1).journal(tmp_path) for s, r in cases}) == 4


def test_other_code_gives_no_counts(monkeypatch):
    sweep = census_sample.sweep(Setup(2), 1, STANDARD, 1)
    monkeypatch.setattr(census_sample, "_code_digest", lambda: "another")
    with pytest.raises(BadInput, match="another version"):
        sweep.run()


@pytest.mark.parametrize("setup", STORED)
def test_stored_samples_are_precise_and_sensible_play_beats_random(setup):
    saved = stored.sample(setup, STANDARD).load()
    for share in (*saved.forced, *saved.sensible, saved.against_random):
        assert (share.rate.high - share.rate.low) / 2 <= {3: 0.01, 4: 0.02}[setup.players]
    assert saved.against_random.rate.low > 1 / setup.players + 0.2
    assert stored.sample(setup, Readings(equal="forbidden")).load() is None
