"""Measures memory with psutil, which the pure core must not import."""

import psutil

from verify.budget import Budget, Limits


class ProcessMemory:
    """The `budget.MemoryGauge` for whichever process asks it."""

    def in_use(self) -> int:
        return psutil.Process().memory_info().rss

    def available(self) -> int:
        return psutil.virtual_memory().available


def measured(limits: Limits) -> Budget:
    """Makes a budget that also watches the memory of the process that spends it."""
    return Budget(limits, memory=ProcessMemory())
