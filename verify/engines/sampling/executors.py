"""Runs a sweep's batches side by side, on this machine's threads or on a Dask cluster."""

import logging
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import (
    FIRST_COMPLETED,
    CancelledError,
    Executor,
    Future,
    ThreadPoolExecutor,
    wait,
)
from contextlib import contextmanager
from itertools import islice

from verify import budget
from verify.engines.sampling.estimates import Batch
from verify.errors import BadInput, LimitReached, quoted

CONNECT_SECONDS = 5.0
_POLL_SECONDS = 0.1
_QUEUED_PER_THREAD = 4
# A cluster may grow after the sweep has begun.
_FEWEST_CLUSTER_THREADS = 16


def run_batches(
    work: Callable[[Batch], Mapping[str, int]],
    batches: Iterator[tuple[int, Batch]],
    record: Callable[[int, Mapping[str, int]], None],
    workers: int | None,
    scheduler: str | None,
) -> None:
    """Calls `record` with each numbered batch's number and counts, in the order that they end."""
    running: dict[Future[Mapping[str, int]], int] = {}
    with _executor(workers, scheduler) as (executor, threads):
        while True:
            for number, batch in islice(batches, threads * _QUEUED_PER_THREAD - len(running)):
                running[executor.submit(work, batch)] = number
            if not running:
                return
            for future in wait(running, _POLL_SECONDS, FIRST_COMPLETED).done:
                record(running.pop(future), _counts(future))
            budget.checkpoint()


def _counts(future: Future[Mapping[str, int]]) -> Mapping[str, int]:
    try:
        return future.result()
    except LimitReached as stop:
        # A batch does not know how far the sweep has come.
        raise budget.give_up(stop.reason) from stop


@contextmanager
def _executor(workers: int | None, scheduler: str | None) -> Iterator[tuple[Executor, int]]:
    """Gives the executor that runs the batches, and how many it runs at once."""
    if scheduler is not None:
        with _cluster(scheduler) as cluster:
            yield cluster
        return
    threads = workers or budget.cores()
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
