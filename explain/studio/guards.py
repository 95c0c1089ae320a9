"""Keeps other sites out of the studio, and what is uploaded off the disk."""

from io import BytesIO
from typing import IO

from flask import Request, Response, abort, request

from explain.studio.state import nonce
from explain.worksheet.class_list import MOST_MIB
from verify.files import MIB

LOOPBACK = "127.0.0.1"
MOST_BYTES = (MOST_MIB + 1) * MIB
"""The limit for one request, which has room for the largest class list and the form."""


class MemoryRequest(Request):
    """Keeps uploads in memory. Werkzeug's own request puts a large one in a temporary file."""

    def _get_file_stream(self, *args: object, **kwargs: object) -> IO[bytes]:
        return BytesIO()


def refuse_strangers() -> None:
    """Refuses requests from other sites' pages, and through names that were rebound to loopback."""
    host = request.headers.get("Host", "").lower()
    port = request.environ["SERVER_PORT"]
    ours = {f"{name}:{port}".removesuffix(":80") for name in (LOOPBACK, "localhost")}
    own_page = request.headers.get("Sec-Fetch-Site", "none") in ("none", "same-origin")
    if (
        host not in ours
        or request.headers.get("Origin", f"http://{host}") != f"http://{host}"
        or not (own_page or _link_to_front_page())
    ):
        abort(403)


def _link_to_front_page() -> bool:
    """A link, as from the school's own page, is safe: it starts no work and reveals nothing."""
    opened_as = request.headers.get("Sec-Fetch-Mode"), request.headers.get("Sec-Fetch-Dest")
    return (request.method, request.path, *opened_as) == ("GET", "/", "navigate", "document")


def protect(response: Response) -> Response:
    response.headers.update(
        {
            "Content-Security-Policy": (
                "default-src 'none'; font-src data:; img-src data:; style-src 'unsafe-inline'; "
                f"script-src 'nonce-{nonce()}'; connect-src 'self'; form-action 'self'; "
                "base-uri 'none'; frame-ancestors 'none'"
            ),
            # The browser's cache is on the disk too.
            "Cache-Control": "no-store",
            "Referrer-Policy": "same-origin",
            "X-Content-Type-Options": "nosniff",
        }
    )
    return response
