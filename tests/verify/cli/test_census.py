import socket
import subprocess
import sys
import threading
import time

import psutil
import pytest

from tests.verify.clusters import local_cluster  # noqa: F401
from verify.engines.sampling import executors, sweep
from verify.errors import BadInput

CENSUS = ("delkonge", "census")
SMALL = (*CENSUS, "--players", 3, "--jokers", 1, "--hand-size", 1)


@pytest.fixture(autouse=True)
def journals(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path / "cache" / "regelvakt"


def await_journal(folder):
    deadline = time.monotonic() + 60
    while not list(folder.glob("sweep-*.json")):
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_a_sample_gives_counts_and_intervals(verify, journals):
    found = verify(*SMALL, "--deals", 50, "--json").json
    assert (found["deals"], len(found["seats"])) == (50, 3)
    for seat in found["seats"]:
        assert seat["low"] <= seat["rate"] == seat["wins"] / 50 <= seat["high"]
    assert not list(journals.iterdir())
    text = verify(*SMALL, "--deals", 50).text
    assert "a sample of 50 deals" in text
    assert f"seat 2 {found['seats'][1]['wins']} " in text


@pytest.mark.slow
def test_every_deal_is_the_default(verify):
    found = verify(*CENSUS, "--hand-size", 1, "--json").json
    assert (found["deals"], found["distinct_deals"]) == (36 * 35, 81)
    text = verify(*CENSUS, "--hand-size", 1).text
    assert f"{found['starter_wins']:,} deals" in text
    assert "Openings" in text


def test_a_census_that_does_not_fit_offers_a_sample(verify):
    outcome = verify(*CENSUS, "--max-memory", 1, "--rule", "equal=forbidden")
    assert outcome.status == 3
    assert "--deals 10000 --rule equal=forbidden" in outcome.text


@pytest.mark.parametrize(
    ("arguments", "fragment"),
    [
        (("--players", 3), "--deals"),
        (("--jokers", 1), "--deals"),
        (("--workers", 2), "--deals"),
        (("--deals", 0), "1 or more"),
        (("--deals", 5, "--workers", 0), "--workers"),
        (("--deals", 5, "--scheduler", ""), "address"),
        (("--deals", 5, "--workers", 2, "--scheduler", "unused"), "own workers"),
        (("--deals", 5, "--checkpoint", __file__), "folder"),
    ],
)
def test_bad_input(verify, arguments, fragment):
    verify(*CENSUS, *arguments).assert_refused(fragment)


def test_a_timeout_is_undecided(verify):
    outcome = verify(*SMALL, "--deals", 10**9, "--timeout", 0.5, "--json")
    assert (outcome.status, outcome.json["verdict"]) == (3, "undecided")
    assert "seats" not in outcome.json


@pytest.mark.slow
def test_a_killed_run_resumes_to_the_same_output(verify, journals):
    arguments = (*SMALL, "--deals", 600)
    process = psutil.Popen(
        [sys.executable, "-m", "verify", *map(str, arguments)], stderr=subprocess.DEVNULL
    )
    try:
        await_journal(journals)
        workers = process.children()
    finally:
        process.kill()
        process.wait()
    for worker in workers:
        worker.kill()
    resumed, fresh = verify(*arguments), verify(*arguments, "--workers", 1)
    assert "Resuming after" in resumed.err
    assert "Resuming" not in fresh.err
    assert (resumed.status, resumed.out) == (0, fresh.out)


@pytest.mark.slow
def test_a_scheduler_that_does_not_answer(monkeypatch):
    monkeypatch.setattr(executors, "CONNECT_SECONDS", 0.3)
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        execution = sweep.Execution(scheduler=f"tcp://127.0.0.1:{unanswered.getsockname()[1]}")
        with pytest.raises(BadInput, match="Cannot reach"):
            sweep.Sweep(dict, {}, 1, 1, 1).run(execution)


def on_cluster(verify, cluster, journals, mishap, *arguments):
    """Runs the command, and lets the mishap happen once the first batch is in."""
    midway = []

    def strike():
        await_journal(journals)
        mishap()
        midway.extend(journals.glob("sweep-*.json"))

    striker = threading.Thread(target=strike)
    striker.start()
    outcome = verify(*arguments, "--scheduler", cluster.scheduler_address, "--timeout", 120)
    striker.join()
    assert midway
    return outcome


@pytest.mark.full
def test_a_cluster_that_loses_a_worker_gives_the_same_output(verify, cluster, journals):
    arguments = (*CENSUS, "--players", 3, "--deals", 1000, "--json")
    victim = psutil.Process(cluster.workers[0].pid)
    outcome = on_cluster(verify, cluster, journals, victim.kill, *arguments)
    assert not victim.is_running()
    assert (outcome.status, outcome.out) == (0, verify(*arguments).out)


@pytest.mark.full
def test_a_lost_scheduler_is_undecided(verify, cluster, journals):
    outcome = on_cluster(verify, cluster, journals, cluster.close, *SMALL, "--deals", 10**6)
    assert outcome.status == 3
    assert "scheduler was lost" in outcome.text
    assert "The same command resumes" in outcome.err
