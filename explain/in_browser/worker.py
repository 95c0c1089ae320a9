"""The studio's Flask app inside the Web Worker. `worker.js` hands it one request at a time."""

import sys
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from werkzeug.test import Client

from explain.language.norsk import Language
from explain.studio.app import create_app
from verify.budget import Limits
from verify.engines.workers.jobs import Job, Watcher, run_in_process
from verify.files import MIB

# WebAssembly can address twice this, but few school machines could give it.
_MOST_MIB = 2048


class _NotLoaded(BaseException):
    """Ends a request that needs a library which has yet to be fetched.

    It is no `Exception`, so that no error page and no `try` around an import takes it.
    """


class _Later:
    """An import finder that is asked last, and so only about modules that are not there."""

    def __init__(self, modules: Iterable[str]) -> None:
        self.modules = set(modules)

    def find_spec(self, name: str, *_: object) -> None:
        if name in self.modules:
            raise _NotLoaded(name)


class _Heap(NamedTuple):
    size: Callable[[], int]

    def in_use(self) -> int:
        return self.size()

    def available(self) -> int:
        return _MOST_MIB * MIB - self.size()


class Studio:
    def __init__(
        self,
        language: Language,
        seed: int,
        published: str,
        later: Iterable[str],
        report: Callable[[str], None],
        heap_size: Callable[[], int],
    ) -> None:
        """`later` names the modules that are fetched on demand. `report` is told the progress."""
        sys.meta_path.append(_Later(later))

        def runner(jobs: Sequence[Job[Any]], limits: Limits, _: Watcher | None) -> None:
            run_in_process(jobs, limits, lambda by_job: report(*by_job.values()), _Heap(heap_size))

        # There is no time limit, since machines differ widely and the teacher can press stop.
        limits = Limits(max_memory=_MOST_MIB)
        app = create_app(
            language, limits, seed, runner=runner, published=published, in_browser=True
        )
        self._client = Client(app, use_cookies=False)

    def answer(self, method: str, address: str, content_type: str, body: bytes) -> dict[str, Any]:
        """Gives the response, or `needs`: the module to load before the request is sent again."""
        try:
            response = self._client.open(
                address, method=method, content_type=content_type, data=body, buffered=True
            )
        except _NotLoaded as missing:
            return {"needs": str(missing)}
        headers = [list(header) for header in response.headers]
        return {"status": response.status_code, "headers": headers, "body": response.data}
