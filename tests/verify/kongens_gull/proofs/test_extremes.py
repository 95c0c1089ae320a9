"""The longest round, the most gold and the most tokens, against brute force."""

import json
import random
import subprocess
import sys
from functools import cache

import pytest

from tests.sweeps import pairwise
from tests.verify.kongens_gull.every_table import steps
from verify.errors import LimitReached
from verify.kongens_gull import rules
from verify.kongens_gull.proofs import extremes as search
from verify.kongens_gull.proofs import measures
from verify.kongens_gull.proofs.bounds import UpperBound
from verify.kongens_gull.proofs.extremes import extremes
from verify.kongens_gull.replay import Draw, replay
from verify.kongens_gull.rules import STANDARD, Readings, Setup

EVERY = list(Readings.every())


def tokens(table):
    return sum(table.banked) + table.held * len(table.inside) + table.remainder


def brute_force(setup, readings):
    @cache
    def best(table):
        """From a table with empty banks: cards left in this round, and the three figures."""
        figures = [(0, 0, 0, tokens(table))]
        for rank, _, after in steps(table, setup, readings):
            left, longest, gold, most = best(after._replace(banked=(0,) * setup.players))
            left = left + bool(rank) if table.inside else 0
            figures.append(
                (left, max(left, longest), gold + after.banked[-1], most + sum(after.banked))
            )
        return tuple(map(max, zip(*figures, strict=True)))

    return best(rules.start(setup))[1:]


def figures(setup, readings):
    """The three results, once each witness is seen to reach its value."""
    found = extremes(setup, readings)
    longest, gold, most = all_three = found.longest_round, found.most_gold, found.most_tokens
    played = [replay(extreme.witness.history, setup, readings) for extreme in all_three]
    rounds = [step.before.round for step in played[0].steps if isinstance(step, Draw)]
    assert max(map(rounds.count, rounds)) == longest.value
    assert rules.is_over(played[1].table, setup) and played[1].table.banked[0] == gold.value
    assert tokens(played[2].table) == most.value
    return all_three


def exact_figures(setup, readings):
    found = figures(setup, readings)
    assert all(extreme.exact for extreme in found)
    return tuple(extreme.value for extreme in found)


@pytest.mark.parametrize(
    ("setup", "readings", "expected"),
    [
        (Setup(), STANDARD, (44, 880, 880)),
        (Setup(8, jokers=True), STANDARD, (46, 910, 910)),
        (Setup(2, jokers=True), EVERY[-1], (46, 905, 910)),
        (Setup(1, jokers=True), Readings(two_jokers="one"), (46, 905, 905)),
    ],
)
def test_the_real_deck(setup, readings, expected):
    assert exact_figures(setup, readings) == expected


@pytest.mark.slow
@pytest.mark.parametrize("readings", pairwise(EVERY, rest="full"))
def test_the_real_deck_under_every_reading(readings):
    index = EVERY.index(readings)
    gold = 910 if readings.two_jokers == "both" else 905
    assert exact_figures(Setup(2 + index % 7, jokers=True), readings) == (46, gold, 910)


def small_setup(seed):
    chance = random.Random(seed)
    gold = tuple(chance.choices(range(1, 11), k=chance.randint(1, 2)))
    guards = chance.choice([(0, 0, 0), (0, 0, 0), (1, 0, 0), (0, 2, 0), (3, 0, 1)])
    return Setup(chance.randint(1, 3), chance.random() < 0.6, chance.randint(1, 4), gold, guards)


@pytest.mark.parametrize(
    "seed", [pytest.param(seed, marks=[pytest.mark.full] * (seed % 9 > 0)) for seed in range(96)]
)
def test_small_decks_agree_with_brute_force(seed):
    setup, readings = small_setup(seed), EVERY[seed % len(EVERY)]
    assert exact_figures(setup, readings) == brute_force(setup, readings)


def test_a_first_card_that_must_be_shared_lowers_the_bound():
    found = extremes(Setup(2, rounds=1, gold=(4, 9), guards=(0, 0, 0)), STANDARD).most_gold
    assert (str(found), "search" in found.proof) == ("11 gold", True)
    assert json.loads(json.dumps(found.to_json()))["witness"]["history"] == "4 out:2 9 out:1"


def test_a_search_that_is_cut_short_gives_a_range(monkeypatch):
    setup = Setup(2, gold=(4, 5, 9), guards=(0, 0, 0))
    monkeypatch.setattr(search, "MOST_TABLES", 5)
    gold = figures(setup, STANDARD)[1]
    assert gold.value <= brute_force(setup, STANDARD)[1] <= gold.bound
    assert not gold.to_json()["exact"] and str(gold).endswith("(not settled)")


@pytest.mark.parametrize(
    ("owner", "name", "wrong", "unproved"),
    [
        (measures, "_last_card", lambda setup: 0, "longest-round"),
        (UpperBound, "_in_jokers", lambda *_: 0, "most-gold"),
        (measures, "tokens", lambda table: sum(table.banked), "most-tokens"),
    ],
)
def test_a_ceiling_that_is_too_low_has_no_proof(monkeypatch, owner, name, wrong, unproved):
    monkeypatch.setattr(owner, name, wrong)
    with pytest.raises(LimitReached, match=f"{unproved} has no proof"):
        extremes(Setup(2, jokers=True, gold=(3,), guards=(2, 0, 0)), STANDARD)


def test_the_results_load_without_z3():
    code = "import sys, verify.kongens_gull.results; sys.exit('z3' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
