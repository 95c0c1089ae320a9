import subprocess
import sys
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


@pytest.mark.slow
def test_cache_follows_imported_sources_and_heals(tmp_path):
    package = tmp_path / "toy"
    package.mkdir()
    (package / "__init__.py").write_text("")
    (package / "middle.py").write_text("from toy import values\nN = values.N\n")
    (package / "outer.py").write_text(
        "from toy.middle import N\nfrom verify.engines.compiled.jit import kernel\n"
        "@kernel\ndef get():\n    return N\n"
    )

    def value_and_hits():
        code = "import sys; sys.path.append(sys.argv[1]); from toy.outer import get;"
        code += "print(get(), len(get.stats.cache_hits), get.stats.cache_path)"
        command = [sys.executable, "-B", "-c", code, tmp_path]
        value, hits, folder = subprocess.check_output(command, text=True).strip().split(" ", 2)
        folders.add(tmp_path / folder)
        return int(value), int(hits)

    folders = set()
    for value in (1, 2):
        (package / "values.py").write_text(f"N = {value}\n")
        assert value_and_hits() == (value, 0)
    (folder,) = folders
    next(folder.glob("*.nbi")).write_bytes(b"")
    assert value_and_hits() == (2, 0)
    entry = next(folder.glob("*.nbc"))
    data = bytearray(entry.read_bytes())
    data[len(data) // 2] ^= 1
    entry.write_bytes(data)
    assert [value_and_hits(), value_and_hits()] == [(2, 0), (2, 1)]
