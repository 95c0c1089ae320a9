import os
import sys
import time
from collections import Counter
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

import psutil
import pytest

from tests.verify.clusters import local_cluster  # noqa: F401
from verify import budget
from verify.engines.sampling import estimates
from verify.engines.sampling.sweep import Execution, Sweep, cache_folder
from verify.errors import BadInput, LimitReached


def dice(batch):
    chance = Random(batch.seed)
    return Counter(str(int(chance.random() * 6)) for _ in range(batch.size))


DICE = Sweep(dice, {"sides": 6}, trials=403, batch_size=10, seed=5, noun="rolls")
EXPECTED = sum(map(dice, estimates.batches(403, 10, 5)), Counter())


def interrupted(execution):
    """Leaves a journal with a gap: the batch at 100 fails once a later one has been saved."""

    def work(batch):
        if batch == DICE.batch(100):
            deadline = time.monotonic() + 20
            while not (saved := DICE.saved(execution)).ahead or saved.unbroken < 100:
                assert time.monotonic() < deadline
                time.sleep(0.005)
            raise LimitReached("stopped")
        return dice(batch)

    with pytest.raises(LimitReached):
        replace(DICE, work=work).run(replace(execution, workers=2))


def rolled(sweep, execution):
    """The totals, and how many rolls were made for them in this run."""
    sizes = []

    def work(batch):
        sizes.append(batch.size)
        return dice(batch)

    return replace(sweep, work=work).run(execution), sum(sizes)


@pytest.mark.parametrize("workers", [1, 2, 7])
def test_totals_are_those_of_a_plain_loop(workers):
    assert DICE.run(Execution(workers)) == EXPECTED


def test_a_resumed_run_does_only_what_is_missing(tmp_path):
    execution = Execution(journals=tmp_path / "new")
    interrupted(execution)
    saved = DICE.saved(execution)
    assert saved.trials > saved.unbroken == 100
    assert rolled(DICE, execution) == (EXPECTED, 403 - saved.trials)
    assert not list(execution.journals.iterdir())


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[:40],
        lambda data: data.replace(b'"unbroken": 100', b'"unbroken": 110'),
        lambda data: b"[]",
        lambda data: b"\0\xff",
    ],
)
def test_a_damaged_journal_is_ignored(tmp_path, damage):
    execution = Execution(journals=tmp_path)
    interrupted(execution)
    journal = DICE.journal(tmp_path)
    journal.write_bytes(damage(journal.read_bytes()))
    assert rolled(DICE, execution) == (EXPECTED, 403)


@pytest.mark.parametrize(
    "change", [{"seed": 6}, {"trials": 404}, {"batch_size": 20}, {"inputs": {"sides": 8}}]
)
def test_a_journal_serves_no_other_sweep(tmp_path, change):
    execution, other = Execution(journals=tmp_path), replace(DICE, **change)
    interrupted(execution)
    other.journal(tmp_path).write_bytes(DICE.journal(tmp_path).read_bytes())
    assert rolled(other, execution)[1] == other.trials
    assert DICE.saved(execution).trials


def test_a_folder_that_cannot_be_made_does_not_stop_the_run(tmp_path):
    (tmp_path / "file").touch()
    assert DICE.run(Execution(journals=tmp_path / "file" / "cache")) == EXPECTED


def test_the_cache_follows_xdg(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    assert cache_folder() == tmp_path / "regelvakt"
    monkeypatch.setenv("XDG_CACHE_HOME", "relative")
    assert cache_folder() == Path.home() / ".cache" / "regelvakt"


def test_a_timeout_says_what_was_covered():
    with budget.spending(budget.Budget(budget.Limits(0.05))), pytest.raises(LimitReached) as stop:
        replace(DICE, trials=10**12).run()
    assert stop.value.covered.endswith(" of 1,000,000,000,000 rolls")


def test_a_missing_dask_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(BadInput, match=r"regelvakt\[dask\]"):
        DICE.run(Execution(scheduler="unused"))


def dice_that_kill_one_worker(mark, batch):
    if batch == DICE.batch(200) and not mark.exists():
        mark.write_text(str(os.getpid()))
        psutil.Process().kill()
    return dice(batch)


def dice_that_always_kill(batch):
    psutil.Process().kill()


@pytest.mark.slow
def test_a_cluster_survives_a_killed_worker(cluster, tmp_path):
    mark = tmp_path / "killed"
    sweep = replace(DICE, work=partial(dice_that_kill_one_worker, mark))
    assert sweep.run(Execution(scheduler=cluster.scheduler_address)) == EXPECTED
    assert int(mark.read_text()) != os.getpid()


@pytest.mark.slow
def test_a_batch_that_kills_every_worker_is_undecided(cluster):
    sweep = replace(DICE, work=dice_that_always_kill, trials=1)
    with pytest.raises(LimitReached, match="workers"):
        sweep.run(Execution(scheduler=cluster.scheduler_address))
