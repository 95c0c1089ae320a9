import json
import pickle
import subprocess
import sys
from collections import Counter
from dataclasses import replace

import pytest

from tests.sweeps import pairwise
from verify import budget
from verify.budget import Limits
from verify.engines.workers.memory import measured
from verify.errors import BadInput, LimitReached
from verify.kongens_gull import moments, rules
from verify.kongens_gull.best_play import abstraction
from verify.kongens_gull.best_play.reference import PlainSolver
from verify.kongens_gull.kernels.simulation import SHUFFLER, uniform
from verify.kongens_gull.play import batches
from verify.kongens_gull.play.players import AtRandom, Best, Threshold, Thumb, parse_strategy
from verify.kongens_gull.play.simulate import MOST_GAMES, simulate, tokens_needed
from verify.kongens_gull.results import ThumbLimits, Tokens
from verify.kongens_gull.rules import STANDARD, Phase, Readings, Setup
from verify.stored import from_json

SMALL = Setup(3, jokers=True, gold=(1, 2, 4, 7), guards=(2, 3, 1))
THUMB = ThumbLimits((None, 9, 5, 2), 0.5, (None, 20, 8, 1))
SEED = 77

every_reading = pytest.mark.parametrize("readings", pairwise(Readings.every(), rest="slow"))


def plain_game(setup, readings, strategies, game):
    """The kernel's random numbers on the plain rules: the last table, and the most gold at once."""
    table, most = rules.start(setup), 0
    while True:
        opening, deck = moments.moment_of(table, readings), list(table.deck)
        policy = abstraction.policy(opening, readings) if Best() in strategies else None
        for card in range(len(deck)):
            pick = card + int(uniform(SEED, game, table.round, card, SHUFFLER) * (len(deck) - card))
            deck[card], deck[pick] = deck[pick], deck[card]
            table = rules.draw(table, deck[card], readings)
            if table.phase is Phase.ENDED:
                break
            now = moments.moment_of(table, readings)
            best = policy and abstraction.follow(policy, opening, now).leave_chance
            leavers = [
                seat
                for seat in table.inside
                if uniform(SEED, game, table.round, card, seat)
                < leave_chance(strategies[seat - 1], table, best)
            ]
            gone = rules.depart(table, leavers, readings)
            last = gone if gone.deck else rules.depart(gone, gone.inside, readings)
            most = max(most, *map(gold_in_play, (table, gone, last)))
            table = rules.choose(table, leavers, readings)
            if table.phase is Phase.ENDED:
                break
        if rules.is_over(table, setup):
            return table, most
        table = rules.next_round(table, setup)


def leave_chance(strategy, table, best):
    match strategy:
        case Threshold(gold):
            return table.held >= gold
        case AtRandom(chance):
            return chance
        case Thumb():
            alone = len(table.inside) == 1
            gold = (THUMB.alone if alone else THUMB.thresholds)[len(table.guards)]
            return (gold is not None and table.held >= gold) * (1 if alone else THUMB.chance)
    return best


def gold_in_play(table):
    return sum(table.banked) + table.held * len(table.inside) + table.remainder


def assert_same_games(setup, readings, strategies, count):
    fast = batches.play(setup, readings, batches.seating(strategies, THUMB), count, SEED)
    plain = [plain_game(setup, readings, strategies, game) for game in range(count)]
    assert fast.banked.tolist() == [list(table.banked) for table, _ in plain]
    assert fast.most_gold.tolist() == [most for _, most in plain]
    winners = [rules.winners(table, setup) for table, _ in plain]
    wins = Counter(seat for seats in winners for seat in seats)
    ties = Counter(seat for seats in winners for seat in seats if len(seats) > 1)
    seats = range(1, setup.players + 1)
    for seat, parts in zip(seats, batches.shares(fast.banked).T, strict=True):
        assert batches.wins_and_ties(parts) == (wins[seat], ties[seat])
        share = sum((seat in some) / len(some) for some in winners) / count
        assert batches.share(parts).value == pytest.approx(share)


def assert_near(estimate, value):
    """Within four standard errors or so."""
    assert abs(estimate.value - value) <= estimate.high - estimate.low < 0.05 * value


@every_reading
def test_the_kernel_plays_the_full_deck_as_the_rules_do(readings):
    eight = [Thumb(), Threshold(4), Threshold(25), AtRandom(0), *[AtRandom(0.15)] * 4]
    assert_same_games(Setup(8, jokers=True), readings, eight, 20)
    assert_same_games(Setup(3), readings, [Thumb(), AtRandom(0.1), Threshold(12)], 10)


@every_reading
def test_the_kernel_plays_a_deck_that_runs_out_as_the_rules_do(readings):
    setup = Setup(4, jokers=True, gold=(3, 10), guards=(2, 1, 0))
    assert_same_games(setup, readings, [AtRandom(0), AtRandom(0.1), AtRandom(0.3), Thumb()], 40)


@every_reading
def test_the_kernel_follows_the_policy_of_each_deck(readings):
    assert_same_games(
        replace(SMALL, guards=(2, 1, 0)), readings, [Best(), AtRandom(0.1), Best()], 12
    )


def test_the_kernel_follows_the_policy_on_the_full_deck():
    assert_same_games(Setup(5, jokers=True, rounds=2), STANDARD, [*[Best()] * 4, Thumb()], 200)


@pytest.mark.parametrize(("players", "value"), [(1, 28.0309079321), (3, 9.6599487793)])
def test_one_round_of_best_play_gives_the_exact_value(players, value):
    for seat in simulate(Setup(players, rounds=1), STANDARD, ["best"] * players, 300_000).seats:
        assert_near(seat.gold, value)


def test_one_round_of_best_play_gives_the_value_of_the_abstraction():
    setup = Setup(6, rounds=1)
    value = abstraction.solve(setup, STANDARD, abstraction.QUICK).value
    assert_near(simulate(setup, STANDARD, ["best"] * 6).seats[-1].gold, value)


@pytest.mark.slow
@pytest.mark.parametrize("readings", pairwise(Readings.every(), rest="full"))
def test_one_round_of_best_play_agrees_with_the_plain_solver(readings):
    # No two sets of these cards have the same sum, so the abstraction loses nothing.
    setup = Setup(3, rounds=1, gold=(1, 2, 4, 8), guards=(2, 2, 0))
    value = PlainSolver(readings).before_card(abstraction.opening(setup, readings))
    assert_near(simulate(setup, readings, ["best"] * 3).seats[0].gold, value)


def test_a_tie_is_a_win_for_each():
    result = simulate(Setup(), STANDARD, ["threshold:9"] * 3, 500)
    assert [(seat.wins, seat.ties, seat.rate.high) for seat in result.seats] == [(500, 500, 1)] * 3
    assert all(
        seat.share.low < seat.share.value == 1 / 3 < seat.share.high for seat in result.seats
    )
    assert result.best_play is None


@pytest.mark.parametrize(
    ("players", "least"),
    [
        pytest.param(3, 0.45, marks=pytest.mark.slow),
        pytest.param(5, 0.3, marks=pytest.mark.full),
        pytest.param(8, 0.25, marks=pytest.mark.full),
    ],
)
def test_playing_to_win_beats_playing_for_gold(players, least):
    strategies = ["best"] * (players - 1) + ["to-win"]
    found = simulate(Setup(players), STANDARD, strategies, 5_000)
    assert found.seats[-1].share.low > least
    assert sum(seat.share.value for seat in found.seats) == pytest.approx(1)


@pytest.mark.slow
def test_followers_of_the_rule_of_thumb_are_no_easy_prey():
    assert (
        simulate(Setup(), STANDARD, ["to-win", "thumb", "thumb"], 5_000).seats[0].share.high < 0.5
    )


def test_the_seed_alone_decides_the_games(monkeypatch):
    def run(cores, seed):
        monkeypatch.setattr(budget, "cores", lambda: cores)
        return simulate(SMALL, STANDARD, ["best", "thumb", "random"], 20_000, seed).seats

    assert run(1, seed=-5) == run(3, seed=-5) != run(3, seed=2**70)


def test_the_json_gives_each_seat_its_sample():
    found = json.loads(json.dumps(simulate(SMALL, STANDARD, ["best", "thumb", "random"]).to_json()))
    assert [seat["strategy"] for seat in found["seats"]] == ["best", "thumb", "random"]
    assert "abstraction" in found["best_play"]
    assert len(found["thumb"]) == 4
    for seat in found["seats"]:
        assert seat["low"] < seat["wins"] / found["games"] == seat["rate"] < seat["high"]
        assert seat["gold_low"] < seat["gold"] < seat["gold_high"]
    assert found["seats"][0]["gold_low"] > found["seats"][2]["gold_high"]


def test_results_load_without_numba():
    results = simulate(SMALL, STANDARD, ["random"] * 3, 10), tokens_needed(SMALL, games=400)
    load = "import pickle, sys; pickle.load(sys.stdin.buffer); sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", load], input=pickle.dumps(results), check=True)


def test_tokens_for_a_lone_player_without_guards_are_all_the_gold():
    found = tokens_needed(Setup(1, gold=(2, 9), guards=(0, 0, 0)), games=400)
    assert (found.low, found.tokens, found.high, found.most_seen) == (44, 44, 44, 44)
    assert from_json(Tokens, found.to_json()) == found


def test_the_tokens_are_enough_in_99_percent_of_other_games():
    setup = Setup(3, rounds=2)
    found = tokens_needed(setup)
    needs = batches.play(setup, STANDARD, batches.seating([Best()] * 3), 50_000, SEED).most_gold
    assert found.low <= found.tokens <= found.high < found.most_seen
    assert (needs <= found.tokens).mean() == pytest.approx(0.99, abs=0.003)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: simulate(SMALL, STANDARD, ["best"]), "--players is 3 and --strategy was given"),
        (lambda: simulate(SMALL, STANDARD, ["best"] * 3, 0), "--games must be from 2"),
        (lambda: simulate(SMALL, STANDARD, ["best"] * 3, MOST_GAMES + 1), f"Try {MOST_GAMES}"),
        (lambda: tokens_needed(SMALL, games=100), "Try 368"),
    ],
)
def test_bad_requests_are_refused(call, message):
    with pytest.raises(BadInput, match=message):
        call()


@pytest.mark.parametrize("limits", [Limits(timeout=1e-6), Limits(max_memory=500)])
def test_a_limit_gives_no_result(limits):
    with budget.spending(measured(limits)), pytest.raises(LimitReached):
        simulate(SMALL, STANDARD, ["random"] * 3, MOST_GAMES)


@pytest.mark.parametrize(
    ("text", "strategy"),
    [
        ("Best", Best()),
        (" thumb ", Thumb()),
        ("RULE-OF-THUMB", Thumb()),
        ("threshold:12", Threshold(12)),
        ("Threshold = 0", Threshold(0)),
        ("random", AtRandom(0.5)),
        ("random:.25", AtRandom(0.25)),
        ("random=0,00001", AtRandom(1e-5)),
    ],
)
def test_strategies_are_read_and_written(text, strategy):
    assert parse_strategy(text) == strategy == parse_strategy(str(strategy))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("bets", "Did you mean 'best'"),
        ("best:3", "Did you mean 'best'"),
        ("treshold 15", "Did you mean 'threshold:15'"),
        ("threshold", "Did you mean 'threshold:10'"),
        ("12", "Did you mean 'threshold:12'"),
        ("random:30%", "Did you mean 'random:0.3'"),
        ("threshold:-1", "from 0 to 1000"),
        ("random:2", "from 0 to 1"),
        ("random:nan", "Choose from"),
        ("", "Choose from"),
    ],
)
def test_a_bad_strategy_gets_the_nearest_form(text, message):
    with pytest.raises(BadInput, match=message):
        parse_strategy(text)
