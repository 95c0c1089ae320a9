"""Serves the studio on loopback."""

import logging
import socket
import sys
from contextlib import closing
from threading import Thread

from flask import Flask
from waitress.server import create_server

from explain.language.norsk import Language
from explain.studio import jobs
from explain.studio.app import create_app
from explain.studio.guards import LOOPBACK, MOST_BYTES
from verify.budget import Limits
from verify.engines.workers import supervisor
from verify.engines.workers.jobs import Job
from verify.engines.workers.supervisor import Standby

_THREADS = 8
_IDLE_WORKERS = 2
# Up to here the application refuses a large file itself, and can say so in Norwegian.
_LARGEST_BODY = 10 * MOST_BYTES


def listen(port: int) -> socket.socket:
    """Listens on `port` if it is free, and otherwise on any free port."""
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError:
        return socket.create_server((LOOPBACK, 0))


def serve(
    listener: socket.socket, language: Language, limits: Limits, seed: int, published: str
) -> None:
    """Serves until Ctrl-C."""
    logging.getLogger("waitress").setLevel(logging.ERROR)
    with closing(Standby(_IDLE_WORKERS)) as standby:
        # A worker loads while the teacher reads the first screen.
        first = [Job("studio", jobs.warm_up)]
        Thread(target=supervisor.run, args=(first, limits, None, standby), daemon=True).start()
        _run(create_app(language, limits, seed, standby, published=published), listener)


def _run(app: Flask, listener: socket.socket) -> None:
    create_server(
        app,
        sockets=[listener],
        threads=_THREADS,
        # Lets a request see that the browser has stopped waiting for it.
        channel_request_lookahead=1,
        max_request_body_size=_LARGEST_BODY,
        # Past these sizes waitress would keep a body, names and all, in a temporary file.
        inbuf_overflow=sys.maxsize,
        outbuf_overflow=sys.maxsize,
    ).run()
