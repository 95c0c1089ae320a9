from collections import Counter
from math import sqrt
from statistics import mean, stdev

import numpy as np
import pytest

from tests.verify.delkonge.play.hidden_deals import agreeing, game, late_turns, weighed
from verify.cards import parse_cards
from verify.delkonge.kernels.play import beliefs, tables
from verify.delkonge.kernels.play.deals import count_deals
from verify.delkonge.kernels.play.tables import MOVES
from verify.delkonge.notation import parse_moves
from verify.delkonge.play import players, styles
from verify.delkonge.play.advice.advise import Effort, advise, as_state
from verify.delkonge.play.advice.history import follow
from verify.delkonge.rules import STANDARD, Readings, Setup
from verify.engines.sampling.estimates import Z_95, seed_for

LOOSE = Readings(hold_back="ace-and-joker")
TABLES = [(Setup(2, 2, 5), STANDARD, 3), (Setup(3, 1, 4), LOOSE, 2), (Setup(4), STANDARD, 5)]


def turns(setup, readings, hidden):
    """Late turns after sensible play, and one after random play."""
    yield from late_turns(setup, readings, range(4), hidden)
    positions, moves = game(setup, readings, 1)
    yield positions[:-5], moves[:-5]


@pytest.fixture(scope="module")
def cases():
    """The kernels' view of a turn, and each deal's chance by the plain rules and plain player."""
    found = []
    for setup, readings, hidden in TABLES:
        table = tables.rule_table(readings, [styles.sensible(readings)] * 2)
        for positions, moves in turns(setup, readings, hidden):
            view = as_state(follow(positions[-1].hand, moves, setup, readings), moves, setup)
            past = beliefs.past_turns(table, view, np.array(list(map(MOVES.index, moves))))
            case = positions, moves, setup, readings
            chances = shares(weighed(*case))
            found.append((table, view, past, chances, shares(agreeing(*case))))
    return found


def shares(deals):
    total = sum(weight for _, weight in deals.values())
    return {hidden: weight / total for hidden, (_, weight) in deals.items()}


def hidden_ranks(hands, view):
    return tuple(map(tables.ranks_in, hands[: view[tables.SEATS]].tolist()))


def distance(one, other):
    return sum(abs(one.get(key, 0) - other.get(key, 0)) for key in {*one, *other}) / 2


def test_each_deal_has_the_weight_that_the_plain_sensible_player_gives_it(cases):
    for table, view, past, chances, _ in cases:
        deals, weights = beliefs.weighed_deals(table, view, past, 5000)
        found = {hidden_ranks(deal, view): w for deal, w in zip(deals, weights, strict=True)}
        assert found == pytest.approx(chances, rel=1e-9, abs=0) and min(weights) > 0
    assert sum(distance(chances, even) > 0.3 for *_, chances, even in cases) >= 3


def test_new_chains_start_at_each_deal_as_often_as_its_weight_says(cases):
    chains, misfit, cells = 1500, 0, 0
    for table, view, past, chances, _ in cases:
        ways, drawn = count_deals(view), Counter()
        for number in range(chains):
            room = beliefs.start_chain(table, view, ways, past, seed_for("chain", number))[-1]
            drawn[hidden_ranks(room[beliefs.DEAL, : len(view)] & ~view, view)] += 1
        assert set(drawn) <= set(chances)
        common = {hidden: chains * c for hidden, c in chances.items() if chains * c >= 5}
        misfit += sum((drawn[hidden] - due) ** 2 / due for hidden, due in common.items())
        cells += len(common)
    # This is Pearson's test, on the deals that are common enough for it.
    assert cells > 100 and misfit < cells + 4 * sqrt(2 * cells)


@pytest.mark.slow
def test_the_interval_is_as_wide_as_the_answers_vary_between_seeds():
    positions, moves = game(setup := Setup(4), STANDARD, 2, players.sensible_move)
    asked, effort = (positions[18].hand, moves[:18], setup, STANDARD), Effort(2000, 1, 1)
    answers = [advise(*asked, seed, effort) for seed in range(30)]
    found = [answer.moves[answers[0].best].chance for answer in answers]
    claimed = mean(chance.high - chance.low for chance in found) / (2 * Z_95)
    assert 0.5 < stdev(chance.value for chance in found) / claimed < 1.4


def test_a_move_that_no_sensible_player_makes_still_gets_advice():
    # Seat 1 opens with the ace, although it holds nine numbers.
    hand = parse_cards("A 2 3 4 5 6 7 8 9 10 J Q K")
    advice = advise(hand, parse_moves("A"), Setup(2), effort=Effort(2000, 1, 1))
    assert 0 < advice.moves[advice.best].chance.low < advice.moves[advice.best].chance.high < 1
    assert 200 <= advice.effective_samples <= advice.samples == 2000
