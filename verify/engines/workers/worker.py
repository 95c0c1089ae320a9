"""The process that `supervisor` starts: reads jobs from standard input and answers in pickles."""

import os
import pickle
import queue
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from typing import Any, BinaryIO

from verify.budget import collect_seldom
from verify.engines.workers.jobs import result_within
from verify.errors import BadInput
from verify.results import Undecided
from verify.streams import protect_streams


def serve() -> None:
    # Ctrl-C is the supervisor's to handle, also where it reaches every process of the console.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    answers = os.fdopen(os.dup(1), "wb")
    requests = os.fdopen(os.dup(0), "rb")
    # Whatever a job prints or reads must stay out of the two streams of pickles.
    os.dup2(2, 1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    protect_streams()
    collect_seldom()

    def send(kind: str, content: object) -> None:
        try:
            answers.write(pickle.dumps((kind, content)))
            answers.flush()
        except OSError:
            os._exit(0)

    send("started", os.getpid())
    inbox: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests, inbox), daemon=True).start()
    while True:
        send(*_run(inbox.get(), lambda covered: send("progress", covered)))


def _listen(requests: BinaryIO, inbox: "queue.SimpleQueue[bytes]") -> None:
    try:
        while True:
            inbox.put(pickle.load(requests))
    finally:
        # The supervisor is gone, and no work may outlive it.
        os._exit(0)


def _run(request: bytes, on_progress: Callable[[str], None]) -> tuple[str, Any]:
    try:
        work, allowance = pickle.loads(request)
        allowance.on_progress = on_progress
        return "result", result_within(allowance, work)
    except MemoryError:
        return "result", Undecided("memory ran out")
    except BadInput as error:
        return "bad-input", error
    except Exception:
        return "fault", traceback.format_exc()
    finally:
        sys.stdout.flush()


if __name__ == "__main__":
    serve()
