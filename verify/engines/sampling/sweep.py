"""Adds up seeded batches, on this machine or on a Dask cluster, and resumes a run that was killed.

Each batch has a seed of its own and gives whole numbers, so the totals do not depend on who ran
which batch, or in what order.
"""

import json
import os
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import blake2b
from pathlib import Path

from verify import budget
from verify.engines.sampling.estimates import Batch, seed_for
from verify.errors import BadInput, require_range
from verify.files import read_bytes, remove_drafts, write_whole
from verify.results import Json

JOURNAL_VERSION = 1
MOST_WORKERS = 256


@dataclass(frozen=True)
class Execution:
    """Where a sweep runs and keeps its journal. None of it affects the result."""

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


HERE = Execution()


def cache_folder() -> Path | None:
    """Gives the folder for journals, or None if the user has no home folder."""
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
    """Everything else that affects what `work` gives. It identifies the journal."""
    trials: int
    batch_size: int
    seed: int
    noun: str = "trials"

    def run(self, execution: Execution = HERE) -> Counter[str]:
        # Imported late, so that reading a stored sweep needs no threads.
        from verify.engines.sampling.executors import run_batches

        progress = self.saved(execution)
        ahead = frozenset(progress.ahead)
        firsts = range(progress.unbroken, self.trials, self.batch_size)
        waiting = (first for first in firsts if first not in ahead)
        batches = ((first, self.batch(first)) for first in waiting)

        def record(first: int, counts: Mapping[str, int]) -> None:
            self._add(progress, first, counts)
            self._save(progress, execution)
            budget.checkpoint(self.covered(progress))

        budget.checkpoint(self.covered(progress))
        run_batches(self.work, batches, record, execution.workers, execution.scheduler)
        if execution.journals:
            with suppress(OSError):
                self.journal(execution.journals).unlink(missing_ok=True)
                remove_drafts(execution.journals)
        return progress.totals

    def batch(self, first: int) -> Batch:
        return Batch(min(self.batch_size, self.trials - first), seed_for(f"/{first}", self.seed))

    def covered(self, progress: Progress) -> str:
        return f"{progress.trials:,} of {self.trials:,} {self.noun}"

    def journal(self, folder: Path) -> Path:
        return folder / f"sweep-{_digest(self._key())}.json"

    def saved(self, execution: Execution) -> Progress:
        """Reads what an earlier run finished. A damaged or foreign journal is ignored."""
        if execution.journals:
            with suppress(ValueError, LookupError, TypeError):
                document = json.loads(read_bytes(self.journal(execution.journals)))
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

    def _save(self, progress: Progress, execution: Execution) -> None:
        if not execution.journals:
            return
        state = vars(progress) | {"ahead": sorted(progress.ahead)}
        document = {"key": self._key(), "state": state, "digest": _digest([self._key(), state])}
        # A run that cannot be resumed is still worth finishing.
        with suppress(OSError, BadInput):
            execution.journals.mkdir(parents=True, exist_ok=True)
            write_whole(self.journal(execution.journals), json.dumps(document))

    def _key(self) -> Json:
        sizes = {"trials": self.trials, "batch_size": self.batch_size, "seed": self.seed}
        return {"version": JOURNAL_VERSION, "inputs": self.inputs} | sizes


def _digest(content: object) -> str:
    return blake2b(json.dumps(content, sort_keys=True).encode(), digest_size=12).hexdigest()
