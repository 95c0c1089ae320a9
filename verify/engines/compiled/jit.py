"""Compiles kernels with numba, and runs them on a thread for each core."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any, ParamSpec, TypeVar, cast

import numba
from numba.extending import intrinsic

from verify import budget
from verify.engines.compiled.cache import KernelCache

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
Task = TypeVar("Task")


def kernel(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Compiles `function` at its first call. It runs without the GIL, and is cached on disk."""
    compiled = numba.njit(nogil=True)(function)
    with suppress(RuntimeError):  # numba found no folder that it may write to.
        compiled._cache = KernelCache(function)
    return cast("Callable[Arguments, Result]", compiled)


def _popcount(_typing: Any, word: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return context.cast(builder, builder.ctpop(arguments[0]), word, numba.int64)

    return numba.int64(word), generate


popcount: Callable[[Any], int] = intrinsic(_popcount)
"""Counts the set bits in an integer. For use inside kernels only."""


class Threads:
    """Runs kernels side by side, and checks the limits after each task."""

    def __init__(self, pool: ThreadPoolExecutor) -> None:
        self._pool = pool

    def map(self, work: Callable[[Task], Result], tasks: Iterable[Task]) -> list[Result]:
        tasks = list(tasks)
        results = []
        # Waking a thread costs more than a small task does.
        for result in self._pool.map(work, tasks) if len(tasks) > 1 else map(work, tasks):
            results.append(result)
            budget.checkpoint()
        return results


@contextmanager
def threads() -> Iterator[Threads]:
    """Starts one thread for each core. Tasks that have not begun are dropped on an error."""
    pool = ThreadPoolExecutor(budget.cores())
    try:
        yield Threads(pool)
    finally:
        pool.shutdown(cancel_futures=True)
