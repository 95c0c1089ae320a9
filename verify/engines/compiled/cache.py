"""A disk cache for kernels that never serves stale or damaged machine code.

numba's own cache looks only at a kernel's own file, although it compiles in the kernels and the
constants that this file imports. It also raises on a damaged cache file, on every run.
"""

import pickle
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import Any

from numba.core.caching import FunctionCache, IndexDataCacheFile
from numba.core.runtime import rtsys
from numba.core.serialize import dumps

_IMPORT = re.compile(r"^(?:from ([\w.]+) )?import (\([^)]*\)|.*)", re.MULTILINE)


class KernelCache(FunctionCache):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        stamp = digest_of_sources(function.__module__)
        self._cache_file = _CheckedFiles(self.cache_path, self._impl.filename_base, stamp)

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        """Loads machine code, which needs numba's runtime but not its compiler.

        numba's own method first imports all that it could compile, SciPy included. That takes
        longer than most of our searches, and the compiler does it anyway if the cache misses.
        """
        rtsys.initialize(target_context)
        with self._guard_against_spurious_io_errors():
            return self._load_overload(sig, target_context)


class _CheckedFiles(IndexDataCacheFile):  # type: ignore[misc]
    """Stores each entry with a checksum, which also ties it to its sources and its signature.

    numba writes the index before the entry, so a killed worker can leave a new index that points
    at an old entry.
    """

    def save(self, key: object, data: object) -> None:
        payload = dumps(data)
        # A kernel that cannot be cached can still be run.
        with suppress(Exception):
            super().save(key, (key, self._checksum(payload), payload))

    def load(self, key: object) -> object:
        try:
            if (entry := super().load(key)) is None:
                return None
            saved_key, checksum, payload = entry
            if saved_key == key and checksum == self._checksum(payload):
                return pickle.loads(payload)
        except Exception:  # Unpickling a damaged file can raise anything.
            with suppress(OSError):
                self.flush()
        return None

    def _checksum(self, payload: bytes) -> bytes:
        return blake2b(payload, key=self._source_stamp).digest()


@cache
def digest_of_sources(module: str) -> bytes:
    """Hashes a module and all that it imports from its own package, directly or not."""
    package = module.partition(".")[0]
    found, waiting = {module}, [module]
    while waiting:
        for origin, names in _IMPORT.findall(_source(waiting.pop())):
            members = (f"{origin}.{name}".lstrip(".") for name in re.findall(r"[\w.]+", names))
            for name in {origin, *members} - found:
                if name.startswith(f"{package}.") and name in sys.modules:
                    found.add(name)
                    waiting.append(name)
    return blake2b("\0".join(map(_source, sorted(found))).encode()).digest()


@cache
def _source(module: str) -> str:
    file = sys.modules[module].__file__
    return Path(file).read_text(encoding="utf-8") if file else ""
