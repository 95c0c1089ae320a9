"""Shows on standard error what the workers are doing, once they have taken a moment."""

import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from rich.console import Console
from rich.live import Live
from rich.spinner import Spinner
from rich.table import Table
from rich.text import Text

from verify.engines.workers.jobs import Watcher

_QUIET_SECONDS = {"terminal": 0.5, "log": 1.5}
_REFRESH_SECONDS = {"terminal": 0.1, "log": 3.0}


@contextmanager
def showing_progress() -> Iterator[Watcher]:
    """A terminal gets a display that clears itself. A log gets a line now and then."""
    console = Console(stderr=True)
    kind = "terminal" if console.is_interactive else "log"
    live = Live(console=console, transient=True, auto_refresh=False, redirect_stdout=False)
    spinner = Spinner("line" if console.options.ascii_only else "dots", style="cyan")
    started = time.monotonic()
    due = started + _QUIET_SECONDS[kind]

    def watch(running: Mapping[str, str]) -> None:
        nonlocal due
        if (now := time.monotonic()) < due or not running:
            return
        due = now + _REFRESH_SECONDS[kind]
        clock = f"{now - started:.0f} s"
        lines = [f"{title}: {covered}" if covered else title for title, covered in running.items()]
        if kind == "log":
            print(f"[{clock}] {'; '.join(lines)}", file=sys.stderr, flush=True)
            return
        table = Table.grid(padding=(0, 1))
        for line in lines:
            table.add_row(spinner, Text(clock, "dim"), Text(line))
        live.start()
        live.update(table, refresh=True)

    try:
        yield watch
    finally:
        live.stop()
