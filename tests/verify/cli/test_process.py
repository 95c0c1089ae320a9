"""What only shows when the command is a process of its own."""

import os
import signal
import subprocess
import sys

import psutil
import pytest

COMMAND = [sys.executable, "-m", "verify"]
ENDLESS = ["delkonge", "find", "--moves", "12", "--players", "4"]


def start_and_await_progress():
    process = subprocess.Popen(
        [*COMMAND, *ENDLESS],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        # A test run that was started in the background inherits an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    )
    assert "Searching" in process.stderr.readline()
    return process, psutil.Process(process.pid).children()


def test_ctrl_c_ends_cleanly():
    process, workers = start_and_await_progress()
    os.killpg(process.pid, signal.SIGINT)
    out, err = process.communicate(timeout=60)
    assert (process.returncode, out) == (130, "")
    assert err.strip().endswith("Interrupted.") and "Traceback" not in err
    assert workers and not any(worker.is_running() for worker in workers)


def test_workers_do_not_outlive_a_killed_command():
    process, workers = start_and_await_progress()
    process.kill()
    # The workers share this pipe, so it closes only once they are gone.
    process.communicate(timeout=60)
    assert workers


@pytest.mark.parametrize("arguments", [["--help"], ["delkonge", "moves", "A K / K"]])
def test_quick_commands_load_no_heavy_library(arguments):
    run = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "verify", *arguments],
        capture_output=True,
        text=True,
        check=True,
    )
    loaded = {line.rpartition("|")[2].strip() for line in run.stderr.splitlines()}
    assert "typer" in loaded
    assert not loaded & {"z3", "numba", "numpy", "networkx"}
