"""Runs jobs in worker processes, and kills those that pass a limit.

Z3 can overrun its own timeout, and a compilation cannot be interrupted, so the only limit that
always holds is one that is enforced from outside.
"""

import os
import pickle
import queue
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from copy import copy
from typing import Any

import psutil

from verify import budget
from verify.engines.workers.jobs import Job, Watcher
from verify.engines.workers.memory import ProcessMemory
from verify.files import MIB
from verify.results import Undecided

_POLL_SECONDS = 0.02
_MOST_IDLE_BYTES = 200 * MIB
_OWN_MEMORY = ProcessMemory()
# Loading numpy would otherwise start threads that spin on the core which another worker needs.
_ONE_BLAS_THREAD = {"OPENBLAS_NUM_THREADS": "1"}


class JobFailed(RuntimeError):
    """A job raised an error that no input should cause. The message is its traceback."""


class _Worker:
    def __init__(self, inbox: "queue.SimpleQueue[tuple[_Worker, str, Any]]") -> None:
        self.job: Job[Any] | None = None
        self.covered = ""
        self.loaded: set[str] = set()
        self.inbox = inbox
        self._process = subprocess.Popen(
            # -P keeps the user's folder from shadowing our imports.
            [sys.executable, "-P", "-m", "verify.engines.workers.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=_ONE_BLAS_THREAD
            | os.environ
            | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            # These keep Ctrl-C from the worker: the first on POSIX, the second on Windows.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        # On Windows a virtual environment's python.exe is a launcher, and its child does the
        # work. So the worker tells us which process it is.
        self._python: psutil.Process | None = None
        threading.Thread(target=self._listen, daemon=True).start()

    def begin(self, job: Job[Any], allowance: budget.Budget) -> None:
        assert self._process.stdin
        self.job, self.covered = job, ""
        if job.needs:
            self.loaded.add(job.needs)
        # Pickled twice, so that the worker loads the job's modules on its main thread.
        request = pickle.dumps((job.work, allowance))
        with suppress(OSError):
            pickle.dump(request, self._process.stdin)
            self._process.stdin.flush()

    def memory(self) -> int:
        try:
            return self._python.memory_info().rss if self._python else 0
        except psutil.Error:
            return 0

    def alive(self) -> bool:
        return self._process.poll() is None

    def kill(self) -> None:
        assert self._process.stdin
        if self._python:
            with suppress(psutil.Error):
                self._python.kill()
        self._process.kill()
        self._process.wait()
        with suppress(OSError):
            self._process.stdin.close()

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout as answers:
            try:
                self._python = psutil.Process(pickle.load(answers)[1])
                while True:
                    kind, content = pickle.load(answers)
                    self.inbox.put((self, kind, content))
            except (EOFError, pickle.UnpicklingError, psutil.NoSuchProcess):
                self.inbox.put((self, "died", None))
            except Exception as error:
                self.inbox.put((self, "fault", f"A result could not be read: {error!r}"))


class Standby:
    """Keeps up to `room` idle workers between runs, for a server: loading takes a second."""

    def __init__(self, room: int = 0) -> None:
        self._room = room
        self._idle: list[_Worker] = []
        self._lock = threading.Lock()

    def take(self, inbox: "queue.SimpleQueue[tuple[_Worker, str, Any]]") -> _Worker:
        with self._lock:
            while self._idle:
                if (worker := self._idle.pop()).alive():
                    worker.inbox = inbox
                    return worker
                worker.kill()
        return _Worker(inbox)

    def keep(self, worker: _Worker) -> None:
        with self._lock:
            if len(self._idle) < self._room and worker.memory() < _MOST_IDLE_BYTES:
                self._idle.append(worker)
                return
        worker.kill()

    def close(self) -> None:
        with self._lock:
            self._room = 0
            while self._idle:
                self._idle.pop().kill()


class _Pool:
    def __init__(self, jobs: Sequence[Job[Any]], limits: budget.Limits, standby: Standby) -> None:
        self.standby = standby
        self.allowance = budget.Budget(limits, memory=_OWN_MEMORY)
        self.waiting = deque(jobs)
        self.workers: list[_Worker] = []
        self.inbox: queue.SimpleQueue[tuple[_Worker, str, Any]] = queue.SimpleQueue()
        # Under a memory limit jobs take turns, so that none is stopped for another's sake.
        self.size = 1 if limits.max_memory else min(budget.cores(), 4)

    def hand_out(self) -> None:
        while self.waiting and len(self.workers) < self.size:
            self.workers.append(self.standby.take(self.inbox))
            self._begin_next(self.workers[-1])

    def receive(self) -> None:
        try:
            worker, kind, content = self.inbox.get(timeout=_POLL_SECONDS)
        except queue.Empty:
            return
        if worker not in self.workers or worker.job is None:
            return
        if kind == "progress":
            worker.covered = content
        elif kind == "died":
            self._stop(worker, "its process was ended from outside, most likely for lack of memory")
        elif kind == "result":
            worker.job.result = content
            # A job that gave up may have left the worker bloated.
            if isinstance(content, Undecided):
                self._retire(worker)
            elif self.waiting:
                self._begin_next(worker)
            else:
                self.workers.remove(worker)
                self.standby.keep(worker)
        else:
            raise content if kind == "bad-input" else JobFailed(content)

    def enforce_limits(self) -> None:
        if self.allowance.out_of_time():
            # Results and progress that are already on their way still count.
            for _ in range(self.inbox.qsize()):
                self.receive()
            for worker in list(self.workers):
                self._stop(worker, self.allowance.time_reason())
            while self.waiting:
                self.waiting.pop().result = Undecided(self.allowance.time_reason())
        sizes = {worker: worker.memory() for worker in self.workers}
        if sizes and sum(sizes.values()) + _OWN_MEMORY.in_use() > self.allowance.most_bytes:
            self._stop(max(sizes, key=sizes.__getitem__), self.allowance.memory_reason())

    def _begin_next(self, worker: _Worker) -> None:
        share = copy(self.allowance)
        share.most_bytes -= _OWN_MEMORY.in_use()
        # A job is left for the worker that has loaded what it needs, while there is other work.
        elsewhere = set().union(*(other.loaded for other in self.workers)) - worker.loaded
        job = next((job for job in self.waiting if job.needs not in elsewhere), self.waiting[0])
        self.waiting.remove(job)
        worker.begin(job, share)

    def _stop(self, worker: _Worker, reason: str) -> None:
        assert worker.job
        worker.job.result = Undecided(reason, worker.covered)
        self._retire(worker)

    def _retire(self, worker: _Worker) -> None:
        worker.kill()
        self.workers.remove(worker)


def run(
    jobs: Sequence[Job[Any]],
    limits: budget.Limits,
    watcher: Watcher | None = None,
    standby: Standby | None = None,
) -> None:
    """Starts the jobs in the order given, as far as their `needs` allow, and sets each `result`."""
    pool = _Pool(jobs, limits, standby or Standby())
    try:
        while pool.waiting or pool.workers:
            pool.hand_out()
            pool.receive()
            pool.enforce_limits()
            if watcher:
                watcher({w.job.title: w.covered for w in pool.workers if w.job})
    finally:
        for worker in pool.workers:
            worker.kill()
