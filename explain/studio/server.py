"""Serves the studio on loopback."""

import logging
import socket
import sys

import waitress
from flask import Flask

from explain.studio.guards import LOOPBACK, MOST_BYTES

_THREADS = 8
# Up to here the application refuses a large file itself, and can say so in Norwegian.
_LARGEST_BODY = 10 * MOST_BYTES


def listen(port: int) -> socket.socket:
    """On `port` if it can be had, else on one that is free."""
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError:
        return socket.create_server((LOOPBACK, 0))


def serve(app: Flask, listener: socket.socket) -> None:
    """Returns on Ctrl-C."""
    logging.getLogger("waitress").setLevel(logging.ERROR)
    waitress.create_server(
        app,
        sockets=[listener],
        threads=_THREADS,
        max_request_body_size=_LARGEST_BODY,
        # Past these sizes waitress would keep a body, names and all, in a temporary file.
        inbuf_overflow=sys.maxsize,
        outbuf_overflow=sys.maxsize,
    ).run()
