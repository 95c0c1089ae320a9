"""What only shows when the command is a process of its own."""

import json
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


def test_closed_pipes_leave_the_exit_status_alone(verify):
    assert verify("delkonge", "solve", "A 4 K / 3 K @ 8", "--certificate", "c.json").status == 0
    reader, writer = os.pipe()
    os.close(reader)
    for arguments, status in (["check", "c.json"], 0), (["--help"], 0), (["check", "none"], 2):
        assert subprocess.call([*COMMAND, *arguments], stdout=writer, stderr=writer) == status
    os.close(writer)
    closed = subprocess.call(["sh", "-c", '"$@" >&- 2>&-', "sh", *COMMAND, "check", "c.json"])
    assert closed == 0


def test_bars_survive_the_encoding_that_windows_gives_a_redirect():
    code = "from verify.streams import protect_streams; protect_streams(); print('▁▄█ → å')"
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    assert subprocess.check_output([sys.executable, "-c", code], env=environment) == b".=@ > \xe5\n"


@pytest.mark.parametrize("arguments", [["check"], ["delkonge", "moves", "K / K", "--rules"]])
def test_timeout_covers_a_file_that_never_arrives(arguments, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    command = [*COMMAND, *arguments, pipe, "--timeout", "0.2", "--json"]
    run = subprocess.run(command, capture_output=True, timeout=60)
    assert (run.returncode, json.loads(run.stdout)["verdict"]) == (3, "undecided")


def test_memory_limit_covers_the_reading_of_a_certificate(verify, tmp_path):
    (tmp_path / "large.json").write_bytes(b" " * 3 * 2**20)
    outcome = verify("check", "large.json", "--max-memory", 1, "--json")
    assert (outcome.status, outcome.json["covered"]) == (3, "2 MiB of large.json read")
