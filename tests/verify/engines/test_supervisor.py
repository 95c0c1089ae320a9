import psutil
import pytest

from tests.verify.engines import toys
from verify import budget
from verify.budget import Limits
from verify.engines.workers import supervisor
from verify.engines.workers.jobs import Job, run_in_process
from verify.errors import BadInput
from verify.results import Undecided


def results(*works, **limits):
    jobs = [Job(work.__name__, work) for work in works]
    supervisor.run(jobs, Limits(**limits))
    return [job.result for job in jobs]


def test_job_that_ignores_the_clock_is_killed_and_the_rest_is_kept(capfd):
    before = set(psutil.Process().children())
    answer, stopped = results(toys.chatter, toys.hang, timeout=4)
    assert answer == "answer"
    assert stopped == Undecided("the time limit of 4 s was reached", "the first step")
    assert capfd.readouterr() == ("", "noise\n")
    assert set(psutil.Process().children()) <= before


def test_job_past_the_memory_limit_is_killed_and_the_next_still_runs():
    own = psutil.Process().memory_info().rss / 2**20
    stopped, answer = results(toys.hoard, toys.chatter, max_memory=own + 200)
    assert "memory limit" in stopped.reason
    assert answer == "answer"


def test_worker_that_dies_is_undecided():
    assert isinstance(results(toys.vanish)[0], Undecided)


def test_errors_reach_the_caller():
    with pytest.raises(BadInput, match="no such card"):
        results(toys.refuse, toys.hang)
    with pytest.raises(supervisor.JobFailed, match="TypeError"):
        results(toys.Nim)


def test_in_process_runner_reports_stops_and_raises_like_the_supervisor():
    def endless():
        while True:
            budget.checkpoint("the first step")

    seen = []
    jobs = [Job("quick", lambda: "answer"), Job("endless", endless), Job("late", lambda: "never")]
    run_in_process(jobs, Limits(timeout=0.2), seen.append)
    reason = "the time limit of 0.2 s was reached"
    expected = ["answer", Undecided(reason, "the first step"), Undecided(reason)]
    assert [job.result for job in jobs] == expected
    assert seen == [{"endless": "the first step"}]
    with pytest.raises(BadInput, match="no such card"):
        run_in_process([Job("bad", toys.refuse)], Limits())
    with pytest.raises(TypeError, match="gauge"):
        run_in_process(jobs, Limits(max_memory=100))
