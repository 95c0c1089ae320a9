"""Adds up seeded batches, on this machine or on a Dask cluster, and resumes a run that was killed.

Each batch has a seed of its own and gives whole numbers, so the totals do not depend on who ran
which batch, or in what order.
"""

import json
import logging
import os
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import (
    FIRST_COMPLETED,
    CancelledError,
    Executor,
    Future,
    ThreadPoolExecutor,
    wait,
)
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from hashlib import blake2b
from itertools import islice
from pathlib import Path

from verify import budget
from verify.engines.sampling.estimates import Batch, seed_for
from verify.errors import BadInput, LimitReached, quoted, require_range
from verify.files import read_text, remove_drafts, write_whole
from verify.results import Json

JOURNAL_VERSION = 1
MOST_WORKERS = 256
CONNECT_SECONDS = 5.0
_POLL_SECONDS = 0.1
_QUEUED_PER_THREAD = 4
# A cluster may grow after the sweep has begun.
_FEWEST_CLUSTER_THREADS = 16


@dataclass(frozen=True)
class Venue:
    """Where a sweep runs and keeps its journal. None of it bears on the result."""

    workers: int | None = None
    """Threads on this machine. By default one for each core."""
    scheduler: str | None = None
    journals: Path | None = None
    """The folder for the journal. Without one, a run cannot be resumed."""

    def __post_init__(self) -> None:
        if self.workers is not None:
            require_range("--workers", self.workers, 1, MOST_WORKERS)
            if self.scheduler is not None:
                raise BadInput("A cluster has its own workers. Leave out --workers or --scheduler.")
        if self.scheduler is not None and not self.scheduler.strip():
            raise BadInput("--scheduler needs an address, such as tcp://127.0.0.1:8786.")


HERE = Venue()


def cache_folder() -> Path | None:
    """The user's folder for journals, if the user has a home."""
    named = Path(os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA", ""))
    try:
        return (named if named.is_absolute() else Path.home() / ".cache") / "regelvakt"
    except RuntimeError:
        return None


@dataclass
class Progress:
    """The finished batches, each known by its first trial, and their totals."""

    unbroken: int = 0
    """Every batch that starts below this is finished."""
    ahead: set[int] = field(default_factory=set)
    trials: int = 0
    totals: Counter[str] = field(default_factory=Counter)


@dataclass(frozen=True)
class Sweep:
    work: Callable[[Batch], Mapping[str, int]]
    """Must be picklable, and give the same counts for the same batch."""
    inputs: Json
    """Everything else that bears on what `work` gives."""
    trials: int
    batch_size: int
    seed: int
    noun: str = "trials"

    def run(self, venue: Venue = HERE) -> Counter[str]:
        progress = self.saved(venue)
        ahead = frozenset(progress.ahead)
        firsts = range(progress.unbroken, self.trials, self.batch_size)
        waiting = (first for first in firsts if first not in ahead)
        running: dict[Future[Mapping[str, int]], int] = {}
        budget.checkpoint(self.covered(progress))
        with _executor(venue) as (executor, threads):
            while progress.trials < self.trials:
                for first in islice(waiting, threads * _QUEUED_PER_THREAD - len(running)):
                    running[executor.submit(self.work, self.batch(first))] = first
                for future in wait(running, _POLL_SECONDS, FIRST_COMPLETED).done:
                    self._add(progress, running.pop(future), _counts(future))
                    self._save(progress, venue)
                budget.checkpoint(self.covered(progress))
        if venue.journals:
            with suppress(OSError):
                self.journal(venue.journals).unlink(missing_ok=True)
                remove_drafts(venue.journals)
        return progress.totals

    def batch(self, first: int) -> Batch:
        return Batch(min(self.batch_size, self.trials - first), seed_for(f"/{first}", self.seed))

    def covered(self, progress: Progress) -> str:
        return f"{progress.trials:,} of {self.trials:,} {self.noun}"

    def journal(self, folder: Path) -> Path:
        return folder / f"sweep-{_digest(self._key())}.json"

    def saved(self, venue: Venue) -> Progress:
        """What an earlier run finished. A journal that is damaged, or another's, gives nothing."""
        if venue.journals:
            with suppress(ValueError, LookupError, TypeError):
                document = json.loads(read_text(self.journal(venue.journals)))
                state = document["state"]
                if document["digest"] == _digest([self._key(), state]):
                    ahead, totals = set(state["ahead"]), Counter(state["totals"])
                    return Progress(state["unbroken"], ahead, state["trials"], totals)
        return Progress()

    def _add(self, progress: Progress, first: int, counts: Mapping[str, int]) -> None:
        progress.totals.update(counts)
        progress.trials += self.batch(first).size
        progress.ahead.add(first)
        while progress.unbroken in progress.ahead:
            progress.ahead.remove(progress.unbroken)
            progress.unbroken += self.batch_size

    def _save(self, progress: Progress, venue: Venue) -> None:
        if not venue.journals:
            return
        state = vars(progress) | {"ahead": sorted(progress.ahead)}
        document = {"key": self._key(), "state": state, "digest": _digest([self._key(), state])}
        # A run that cannot be resumed is still worth finishing.
        with suppress(OSError, BadInput):
            venue.journals.mkdir(parents=True, exist_ok=True)
            write_whole(self.journal(venue.journals), json.dumps(document))

    def _key(self) -> Json:
        sizes = {"trials": self.trials, "batch_size": self.batch_size, "seed": self.seed}
        return {"version": JOURNAL_VERSION, "inputs": self.inputs} | sizes


def _digest(content: object) -> str:
    return blake2b(json.dumps(content, sort_keys=True).encode(), digest_size=12).hexdigest()


def _counts(future: Future[Mapping[str, int]]) -> Mapping[str, int]:
    try:
        return future.result()
    except LimitReached as stop:
        # A batch does not know how far the sweep has come.
        raise budget.give_up(stop.reason) from stop


@contextmanager
def _executor(venue: Venue) -> Iterator[tuple[Executor, int]]:
    """What runs the batches, and how many it runs at once."""
    if venue.scheduler is not None:
        with _cluster(venue.scheduler) as cluster:
            yield cluster
        return
    threads = venue.workers or budget.cores()
    pool = ThreadPoolExecutor(threads)
    try:
        yield pool, threads
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _cluster(address: str) -> Iterator[tuple[Executor, int]]:
    try:
        from distributed import Client, KilledWorker
    except ImportError as error:
        raise BadInput(
            '--scheduler needs Dask. Install it with: pip install "regelvakt[dask]"'
        ) from error
    # Dask logs a traceback for each failure that is explained below.
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise BadInput(
            f"Cannot reach a Dask scheduler at {quoted(address)}. Check that it runs, and give "
            "the address that it printed, such as tcp://127.0.0.1:8786."
        ) from error
    with client:
        try:
            threads = max(sum(client.nthreads().values()), _FEWEST_CLUSTER_THREADS)
            yield client.get_executor(pure=False), threads
        except KilledWorker as error:
            raise budget.give_up("one batch ended several of the cluster's workers") from error
        except Exception as error:
            if isinstance(error, CancelledError) or client.status != "running":
                raise budget.give_up("the Dask scheduler was lost") from error
            # A scheduler that cannot unpickle a task says so only in words.
            if isinstance(error, ImportError) or "deserializ" in str(error):
                raise BadInput(
                    "The cluster cannot load the work. Install this version of Regelvakt "
                    "for the scheduler and every worker."
                ) from error
            raise
