"""`explain studio`."""

import json
import sys
import threading
import webbrowser
from contextlib import suppress
from typing import Annotated
from urllib.parse import urlencode

import typer

from explain.cli.options import Shared
from verify.budget import Limits
from verify.cli.options import with_option_groups
from verify.errors import require_range
from verify.games import house_rules
from verify.results import SCHEMA

PORT = 8642
_HIGHEST_PORT = 65_535


@with_option_groups
def studio(
    options: Shared,
    port: Annotated[int, typer.Option(metavar="N", help="If it is in use, another.")] = PORT,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the address.")
    ] = False,
    published: Annotated[
        str | None,
        typer.Option(metavar="URL", help="A published studio, for the pupils' links and QR codes."),
    ] = None,
) -> None:
    """The teacher's web page, served to this machine alone."""
    from explain.studio import server
    from explain.studio.app import SECONDS
    from explain.worksheet.links import published_address

    address = published_address(published) if published is not None else ""
    require_range("--port", port, 0, _HIGHEST_PORT)
    rules = house_rules(options.choices())
    limits = Limits(SECONDS if options.timeout is None else options.timeout, options.max_memory)
    with server.listen(port) as listener, suppress(KeyboardInterrupt):
        host, taken = listener.getsockname()
        if port not in (0, taken):
            print(f"Port {port} is in use or not allowed, so it is {taken}.", file=sys.stderr)
        query = urlencode({"rule": rules.flags()}, doseq=True)
        url = f"http://{host}:{taken}/?{query}".removesuffix("?")
        plain = f"The studio is at {url}\nPress Ctrl-C to stop it."
        print(json.dumps({"schema": SCHEMA, "url": url}) if options.as_json else plain, flush=True)
        if not no_browser:
            # Some browsers return only when they are closed.
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        server.serve(listener, options.language, limits, options.seed, address)
