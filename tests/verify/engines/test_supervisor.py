import os
import signal
import subprocess
import sys
from contextlib import closing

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


def test_a_job_is_left_for_the_worker_that_has_what_it_needs(monkeypatch):
    monkeypatch.setattr(budget, "cores", lambda: 2)
    first, second, other = (Job("pid", os.getpid, needs) for needs in ("numba", "numba", None))
    started = []
    begin = supervisor._Worker.begin
    monkeypatch.setattr(
        supervisor._Worker,
        "begin",
        lambda w, job, share: (started.append(job), begin(w, job, share)),
    )
    supervisor.run([first, second, other], Limits())
    assert started == [first, other, second]
    assert first.result != other.result and second.result in (first.result, other.result)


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


def test_outer_work_says_what_is_covered():
    def sheets():
        with budget.summarised("3 of 28 sheets"), budget.summarised("1 of 8 exercises"):
            budget.checkpoint("the solver's own words")
        seen.append("done")
        budget.checkpoint("writing")

    seen = []
    run_in_process([Job("job", sheets)], Limits(), seen.append)
    assert seen == [{"job": "3 of 28 sheets"}, "done", {"job": "writing"}]


def test_worker_behind_a_launcher_is_measured_and_killed(tmp_path, monkeypatch):
    """On Windows, a virtual environment's python.exe runs the real Python as its child."""
    launcher = tmp_path / "python"
    launcher.write_text(f'#!/bin/sh\n"{sys.executable}" "$@"\nexit $?\n')
    launcher.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(launcher))
    own = psutil.Process().memory_info().rss / 2**20
    (stopped,) = results(toys.hoard, max_memory=own + 200)
    assert "memory limit" in stopped.reason


def test_idle_worker_ignores_ctrl_c_and_gets_its_own_group_on_windows(monkeypatch, capfd):
    flags, popen = [], subprocess.Popen

    def as_on_windows(*arguments, creationflags, start_new_session, **options):
        flags.append(creationflags)
        return popen(*arguments, **options)

    monkeypatch.setattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0x200, raising=False)
    monkeypatch.setattr(subprocess, "Popen", as_on_windows)
    first, second = Job("first", os.getpid), Job("second", os.getpid)
    with closing(supervisor.Standby(1)) as standby:
        supervisor.run([first], Limits(), None, standby)
        os.kill(first.result, signal.SIGINT)
        supervisor.run([second], Limits(), None, standby)
    assert (second.result, flags, capfd.readouterr().err) == (first.result, [0x200], "")
