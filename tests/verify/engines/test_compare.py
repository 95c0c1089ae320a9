import json
from random import Random

import pytest

from verify import budget
from verify.engines.sampling.compare import Choice, Comparison, Outcome, Replayed, Sums, sample
from verify.errors import BadInput, LimitReached

OTHER = Choice("question", "other")


def sampled(trial, games):
    return sample(
        trial, [OTHER], {Choice("absent", "any"): "it is absent"},
        players=2, games=games, seed=1, strategy="", length_unit="moves",
    )  # fmt: skip


def test_known_games_give_their_figures_and_a_tie_is_shared():
    base = Outcome((1,), 10, True)
    others = iter(
        [Replayed(True, Outcome((2,), 14, False))] * 4
        + [Replayed(True, Outcome((1, 2), 8, True))] * 2
        + [Replayed(True, base)] * 4
        + [Replayed(False, base)] * 10
    )
    found = sampled(lambda _: (base, {OTHER: next(others)}), 20)
    effect = found.effects[OTHER]
    assert (effect.comes_up.value, effect.changes_winner.value) == (0.5, 0.3)
    assert [seat.value for seat in effect.seats] == [-0.25, 0.25]
    assert (effect.length.value, effect.forced.value) == (0.6, -0.2)
    assert [seat.value for seat in found.seats] == [1, 0]
    assert (found.length.value, found.forced.value) == (10, 1)
    assert Comparison.from_json(json.loads(json.dumps(found.to_json()))) == found


def test_seeing_no_change_does_not_claim_that_there_is_none():
    change = Sums().change(100)
    assert change.low < -0.02 < change.value == 0 < 0.02 < change.high


@pytest.mark.parametrize(("up", "down"), [(0.3, 0.1), (0.005, 0)])
def test_the_interval_of_a_change_covers_the_truth(up, down):
    chance, covered = Random(1), 0
    for _ in range(1000):
        sums = Sums()
        for step in chance.choices((1, -1, 0), (up, down, 1 - up - down), k=200):
            sums.add(step)
        covered += sums.change(200).low <= up - down <= sums.change(200).high
    assert covered >= 930


def test_too_few_games_are_refused_and_a_limit_gives_no_result():
    def trial(_):
        return Outcome((1,), 1), {}

    with pytest.raises(BadInput, match="--games"):
        sampled(trial, 3)
    with budget.spending(budget.Budget(budget.Limits(timeout=1e-9))), pytest.raises(LimitReached):
        sampled(trial, 100)
