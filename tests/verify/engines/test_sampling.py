import random
import statistics
from collections import Counter
from fractions import Fraction
from math import comb

import pytest

from verify.engines.sampling import estimates
from verify.errors import BadInput


def test_batches_cover_the_sample_and_repeat():
    parts = estimates.batches(25, 10, seed=-3)
    assert [part.size for part in parts] == [10, 10, 5]
    assert parts == estimates.batches(25, 10, seed=-3)
    assert parts[:2] == estimates.batches(20, 10, seed=-3)


def test_no_two_batches_share_a_seed():
    seeds = [
        part.seed
        for seed in (0, 1, -1, 2**80)
        for purpose in ("", "fit")
        for part in estimates.batches(100, 1, seed, purpose)
    ]
    assert len(set(seeds)) == len(seeds)
    assert all(0 <= seed < 2**63 for seed in seeds)


@pytest.mark.parametrize(("successes", "trials"), [(81, 263), (1, 29), (15, 148)])
def test_the_ends_of_a_rate_are_where_the_score_test_begins_to_reject(successes, trials):
    found = estimates.rate(successes, trials)
    scores = [
        (successes / trials - end) / (end * (1 - end) / trials) ** 0.5
        for end in (found.low, found.high)
    ]
    assert scores == pytest.approx([1.959964, -1.959964])


def test_a_rate_of_none_or_all_keeps_its_doubt():
    none, every = estimates.rate(0, 20), estimates.rate(20, 20)
    assert (none.low, every.high) == (0, 1)
    assert none.high == pytest.approx(1 - every.low) == pytest.approx(0.1611, abs=1e-4)


def test_a_mean_matches_the_standard_library():
    sample = [10**9 + step**2 % 17 for step in range(200)]
    found = estimates.mean(sum(sample), sum(x * x for x in sample), len(sample), unit=2)
    assert found.value == statistics.mean(sample) / 2
    reach = 1.959964 * statistics.stdev(sample) / 200**0.5 / 2
    assert found.high - found.value == pytest.approx(reach, rel=1e-5)
    assert found.value - found.low == pytest.approx(reach, rel=1e-5)


@pytest.mark.parametrize(("size", "share"), [(100, "1/2"), (368, "99/100"), (1000, "99/100")])
def test_a_quantile_takes_the_nearest_ranks_that_leave_each_tail_small(size, share):
    share, tail = Fraction(share), Fraction(1, 40)
    found = estimates.quantile(Counter(range(1, size + 1)), share)
    chances = [comb(size, k) * share**k * (1 - share) ** (size - k) for k in range(size + 1)]
    assert found.value - 1 < share * size <= found.value
    assert sum(chances[: found.low]) <= tail < sum(chances[: found.low + 1])
    assert sum(chances[found.high :]) <= tail < sum(chances[found.high - 1 :])


def test_quantile_intervals_cover_the_truth_despite_ties():
    chance = random.Random(1)
    samples = (Counter(chance.choices(range(1, 101), k=200)) for _ in range(300))
    found = [estimates.quantile(sample, Fraction(9, 10)) for sample in samples]
    assert sum(one.low <= 90 <= one.high for one in found) >= 280


def test_too_small_a_sample_has_no_quantile():
    with pytest.raises(BadInput, match="368 or more"):
        estimates.quantile({5: 367}, Fraction(99, 100))
