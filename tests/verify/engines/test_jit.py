import threading

import numpy as np
import pytest
from numba.core import caching

from verify import budget
from verify.engines.compiled.jit import kernel, popcount, threads
from verify.errors import LimitReached


def bits_in(words):
    total = 0
    for word in words:
        total += popcount(word)
    return total


def test_a_kernel_is_cached_and_counts_bits_of_any_width():
    compiled = kernel(bits_in)
    assert compiled(np.array([0, 5, 2**64 - 1], np.uint64)) == 66
    assert compiled(np.array([-1], np.int16)) == 16
    assert compiled.stats.cache_path


def test_a_kernel_works_with_nowhere_to_cache(monkeypatch):
    def refuse(*_args, **_options):
        raise PermissionError("read-only file system")

    monkeypatch.setattr(caching.tempfile, "TemporaryFile", refuse)
    compiled = kernel(bits_in)
    assert compiled(np.array([7])) == 3
    assert compiled.stats.cache_path is None


def test_threads_keep_the_order_of_the_tasks():
    with threads() as pool:
        assert pool.map(lambda n: n * n, range(50)) == [n * n for n in range(50)]
        assert pool.map(str, []) == []


def test_a_limit_stops_the_threads():
    before = set(threading.enumerate())
    spent = budget.Budget(budget.Limits(timeout=1), started=-10)
    with pytest.raises(LimitReached), budget.spending(spent), threads() as pool:
        pool.map(str, range(50))
    assert set(threading.enumerate()) <= before
