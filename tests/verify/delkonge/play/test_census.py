import json
from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement, product
from math import comb, prod
from random import Random

import pytest

from tests.sweeps import pairwise
from verify import budget
from verify.budget import Budget, Limits
from verify.cards import NUMBERS, SUITS, parse_cards
from verify.delkonge import rules, stored
from verify.delkonge.kernels import census_report, census_sweep, census_tables, census_weigh
from verify.delkonge.notation import format_hand, format_move, parse_position
from verify.delkonge.play import census
from verify.delkonge.results import Census, CopiesHeld, Opening, Unbeatable
from verify.delkonge.rules import STANDARD, Readings, Setup
from verify.delkonge.wins import search
from verify.engines.compiled import jit
from verify.errors import BadInput, LimitReached
from verify.stored import from_json

FORBIDDEN = Readings(equal="forbidden")
ONE_HOUSE_RULE = [readings for readings in Readings.every() if len(readings.house_rules()) <= 1]


def shares(hand_size):
    return combinations_with_replacement(NUMBERS, hand_size)


def ways_to_deal(first, second):
    return prod(
        comb(SUITS, first.count(rank)) * comb(max(SUITS - first.count(rank), 0), second.count(rank))
        for rank in NUMBERS
    )


def deals_with_ways(firsts, seconds):
    for pair in product(firsts, seconds):
        if ways := ways_to_deal(*pair):
            yield rules.dealt(pair), ways


def brute_force(hand_size, readings):
    def winning_moves(position):
        for move in rules.legal_moves(position, readings):
            after = rules.play(position, move, readings)
            if rules.winner(after) in (None, position.turn) and not can_win(after):
                yield move

    @cache
    def can_win(position):
        return any(winning_moves(position))

    deals, wins, distinct = Counter(), Counter(), 0
    for deal, ways in deals_with_ways(shares(hand_size), shares(hand_size)):
        distinct += 1
        winning = list(winning_moves(deal))
        held = [("holds", rank, deal.hand.count(rank)) for rank in NUMBERS]
        for key in [("all",), ("starter", deal.hands[0]), ("second", deal.hands[1]), *held]:
            deals[key] += ways
            wins[key] += ways * bool(winning)
        for move in rules.legal_moves(deal, readings):
            deals["opens", move] += ways
            wins["opens", move] += ways * (move in winning)

    def keys(kind):
        return sorted(key for key in deals if key[0] == kind)

    def unbeatable(found):
        likeliest = sorted(found, key=lambda key: -deals[key])[: census_report.MOST_EXAMPLES]
        examples = tuple(format_hand(hand) for _, hand in likeliest)
        return Unbeatable(len(found), sum(deals[key] for key in found), examples)

    openings = [Opening(format_move(key[1]), deals[key], wins[key]) for key in keys("opens")]
    return Census(
        hand_size,
        deals["all",],
        distinct,
        wins["all",],
        len(keys("starter")),
        unbeatable([key for key in keys("starter") if wins[key] == deals[key]]),
        unbeatable([key for key in keys("second") if not wins[key]]),
        tuple(CopiesHeld(*key[1:], deals[key], wins[key]) for key in keys("holds")),
        tuple(sorted(openings, key=lambda opening: -opening.share)),
    )


def assert_agrees_with_search(solved, readings, deals):
    chance = Random(1)
    outcomes = set()
    for _ in range(deals):
        deal = rules.deal(Setup(2, 0, solved.hand_size), chance)
        expected = search.solve(deal, readings).winning_moves
        assert solved.winning_moves(deal) == expected, deal
        outcomes.add(bool(expected))
    assert outcomes == {False, True}


@pytest.mark.slow
@pytest.mark.parametrize("readings", list(Readings.every()), ids=Readings.suffix)
def test_one_card_is_brute_force_under_every_reading(readings):
    assert census.every_deal(1, readings) == brute_force(1, readings)


@pytest.mark.parametrize("readings", [STANDARD, FORBIDDEN], ids=Readings.suffix)
def test_two_cards_are_brute_force(readings):
    assert census.every_deal(2, readings) == brute_force(2, readings)


@pytest.mark.slow
@pytest.mark.parametrize("readings", pairwise(Readings.every(), rest="full"))
def test_two_cards_are_brute_force_under_every_reading(readings):
    assert census.every_deal(2, readings) == brute_force(2, readings)


def test_three_cards_give_the_known_count():
    found = census.every_deal(3)
    assert (found.starter_wins, found.deals) == (7_912_000, 38_955_840)


@pytest.mark.full
def test_three_cards_are_brute_force():
    assert census.every_deal(3) == brute_force(3, STANDARD)


def test_brute_force_weighs_deals_as_the_deck_does():
    deck = Setup(2).deck
    drawn = Counter(
        rules.dealt(([deck[card] for card in first], [deck[card] for card in second]))
        for first in combinations(range(len(deck)), 1)
        for second in combinations(set(range(len(deck))) - set(first), 1)
    )
    assert drawn == dict(deals_with_ways(shares(1), shares(1)))


@pytest.mark.parametrize("readings", ONE_HOUSE_RULE, ids=Readings.suffix)
def test_hands_of_many_strips_agree_with_search(readings):
    assert_agrees_with_search(census_report.solve(6, readings), readings, deals=40)


@pytest.mark.full
def test_full_deals_agree_with_search():
    assert_agrees_with_search(census_report.solve(9, STANDARD), STANDARD, deals=2000)


def test_holdings_add_up():
    found = census.every_deal(5, FORBIDDEN)
    assert found.deals == comb(36, 5) * comb(31, 5)
    for rank in NUMBERS:
        holdings = [holding for holding in found.holdings if holding.rank == rank]
        assert sum(holding.starter_wins for holding in holdings) == found.starter_wins
        assert [holding.deals for holding in holdings] == [
            comb(4, copies) * comb(32, 5 - copies) * comb(31, 5) for copies in range(5)
        ]


@pytest.mark.parametrize("share", [(2, 2, 3, 4, 6), (3, 5, 8, 9, 9), (4, 8, 10, 10, 10)])
def test_totals_over_many_strips_are_those_of_the_single_deals(share):
    solved = census_report.solve(5, FORBIDDEN)
    with jit.threads() as threads:
        totals = census_weigh.weigh(solved.dealt, solved.openings, solved.layer, threads)

    def starter_wins(*hands):
        return sum(ways for deal, ways in deals_with_ways(*hands) if solved.winning_moves(deal))

    hand = solved.dealt.codes.tolist().index(census_tables.code_of(rules.dealt([share]).hand))
    assert totals.by_starter[hand] == starter_wins([share], shares(5))
    assert totals.by_second[hand] == starter_wins(shares(5), [share])


@pytest.mark.parametrize("readings", [STANDARD, FORBIDDEN], ids=Readings.suffix)
def test_stored_unbeatable_hands_beat_random_ones(readings):
    saved, chance = stored.census(readings).load(), Random(1)
    for seat, unbeatable in enumerate((saved.unbeatable_starter, saved.unbeatable_second), 1):
        assert unbeatable.examples
        for example in unbeatable.examples * 3:
            own = [rank for rank in parse_cards(example) if rank in NUMBERS]
            other = chance.sample(list((Counter(Setup(2).deck) - Counter(own)).elements()), 9)
            deal = rules.dealt((own, other) if seat == 1 else (other, own))
            assert search.forced_winner(deal, readings) == seat


@pytest.mark.parametrize("cores", [1, 5])
def test_any_number_of_cores_gives_the_same(cores, monkeypatch):
    expected = census.every_deal(6)
    monkeypatch.setattr(budget, "cores", lambda: cores)
    assert census.every_deal(6) == expected


@pytest.mark.parametrize(("readings", "percent"), [(STANDARD, 39.57), (FORBIDDEN, 66.72)])
def test_stored_censuses_have_the_known_figures(readings, percent):
    saved = stored.census(readings).load()
    assert (saved.deals, saved.distinct_deals) == (comb(36, 9) * comb(27, 9), 162_895_945)
    assert round(100 * saved.share, 2) == percent


def test_other_readings_have_nothing_stored():
    assert stored.census(Readings(faces="playable")).load() is None


def test_json_gives_the_census_back():
    found = census.every_deal(4)
    assert json.loads(json.dumps(found.to_json())) == found.to_json()
    assert from_json(Census, found.to_json()) == found


def test_too_little_memory_is_found_before_the_sweep_and_offers_a_sample(monkeypatch):
    monkeypatch.setattr(budget, "bytes_left", lambda: 1 << 20)
    monkeypatch.delattr(census_sweep, "after_opening")
    with (
        budget.spending(Budget(Limits())),
        pytest.raises(LimitReached, match=r"memory.* MiB.*--deals N"),
    ):
        census.every_deal(6)


def test_progress_is_reported():
    seen = []
    with budget.spending(Budget(Limits(), seen.append)):
        census.every_deal(2)
    assert seen[0].startswith("0 of 10 layers")
    assert seen[-1].startswith("every deal solved")


@pytest.mark.parametrize("hand_size", [0, 10])
def test_hand_size_out_of_range(hand_size):
    with pytest.raises(BadInput, match="--hand-size"):
        census.every_deal(hand_size)


@pytest.mark.parametrize("text", ["A 2 J Q K / A 3 4 J Q K", "A 2 J Q K / A 3 J Q K @ 4"])
def test_a_position_that_is_no_deal_is_refused(text):
    with pytest.raises(BadInput, match="not in the census"):
        census_report.solve(1, STANDARD).winning_moves(parse_position(text))
