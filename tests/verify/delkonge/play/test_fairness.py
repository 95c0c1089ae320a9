from itertools import pairwise
from random import Random
from xml.etree import ElementTree

import pytest

from tests.verify.clusters import local_cluster  # noqa: F401
from verify.cards import parse_cards
from verify.delkonge import rules, stored
from verify.delkonge.kernels.play import tables
from verify.delkonge.kernels.play.moves import preferred
from verify.delkonge.notation import format_move
from verify.delkonge.play import tips
from verify.delkonge.play.fairness import balance, chart
from verify.delkonge.play.fairness.seats import seat_chances
from verify.delkonge.play.results import SeatChances, Variant
from verify.delkonge.rules import STANDARD, Readings, Setup
from verify.engines.sampling.sweep import HERE, Execution

TABLES = [Setup(players, jokers) for players in (2, 3, 4) for jokers in (0, 2)]


@pytest.mark.parametrize("players", [3, 4])
def test_the_kernels_chances_are_those_of_the_plain_players_stored_sample(players):
    plain = stored.sample(Setup(players), STANDARD).load().sensible
    compiled = seat_chances(Setup(players), STANDARD, 24_000, 5).chances
    for one, other in zip(plain, compiled, strict=True):
        assert one.rate.low < other.high and other.low < one.rate.high


def test_the_last_seat_has_its_known_edge():
    for players, known in ((2, 0.62), (3, 0.48), (4, 0.43)):
        found = stored.seats(Setup(players), STANDARD).load()
        assert found.best_seat == players
        assert found.chances[-1].value == pytest.approx(known, abs=0.011)


def test_the_gaps_interval_allows_for_the_sample_choosing_the_seats():
    chance, covered = Random(1), 0
    for _ in range(400):
        winners = chance.choices(range(4), k=300)
        covered += SeatChances(0, tuple(map(winners.count, range(4))), 0, 0).gap.low == 0
    assert covered >= 372
    gap = SeatChances(0, (2000, 3000, 5000), 0, 0).gap
    assert 0.27 < gap.low < gap.value == 0.3 < gap.high < 0.33


@pytest.mark.parametrize("setup", TABLES, ids=str)
def test_every_stored_tip_is_a_clear_gain(setup):
    found = stored.tips(setup, STANDARD).load()
    rates = [found.rate(wins) for wins in (found.without, *found.wins.values())]
    assert len(rates) == 5 and all(a.high < b.low for a, b in pairwise(rates))
    assert stored.tips(setup, Readings(equal="forbidden")).load() is None


@pytest.mark.parametrize(
    ("hand", "top", "expected"),
    [
        ("A 2 7 10 K *", 1, ["2 7 10", "2 7 10", "10", "7"]),
        ("3 J Q K", 7, ["J=10 J=11", "J=11", "J=11", "J=11"]),
        ("A 3 K *", 11, ["A *=1 *=11", "*=11", "*=11", "*=11"]),
    ],
)
def test_the_followers_do_what_the_tips_say(hand, top, expected):
    table = tables.rule_table(STANDARD, list(tips.followers(STANDARD).values()))
    at = rules.Position((parse_cards(hand), parse_cards("K")), top)
    choices = (preferred(table, tables.game_at(Setup(2, 2), [n, n], at)) for n in range(4))
    assert [" ".join(map(format_move, tables.moves_in(c))) for c in choices] == expected


def test_the_sweep_covers_every_choice_that_can_matter():
    every = balance.variants(3, {}, None, None)
    assert len(set(every)) == len(every) == 9 * (24 + 48)
    assert len(balance.variants(2, {"equal": "forbidden"}, 0, 9)) == 6


def small_balance(execution=HERE):
    fixed = {"hold-back": "nothing"}
    candidates = balance.variants(3, fixed, 0, 9)
    return balance.balance(Variant(Setup(3), STANDARD), candidates, 600, 24, 1, execution)


@pytest.mark.slow
def test_the_best_are_measured_again_on_other_games_and_drawn():
    found = small_balance()
    gaps = [one.seats.gap.value for one in found.ranked]
    assert gaps == sorted(gaps) and len(gaps) == 8
    best = found.remeasured[0]
    assert best.variant.readings.equal == "forbidden" and best.skill.low > 0.2
    assert best.seats.games == 12_000 and best.seats.seed != found.ranked[0].seats.seed
    assert {best.variant, found.in_force} <= set(found.advised)
    titles = [
        title.text
        for title in ElementTree.fromstring(chart.to_svg(found)).findall(".//{*}circle/{*}title")
    ]
    assert titles == [*(str(one.variant) for one in found.ranked), "9 cards"]
    assert found == small_balance(Execution(workers=1))


@pytest.mark.full
def test_a_cluster_gives_the_same_result(cluster):
    assert small_balance(Execution(scheduler=cluster.scheduler_address)) == small_balance()
