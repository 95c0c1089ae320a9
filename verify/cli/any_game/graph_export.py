"""The `--export` and `--depth` options of a command that counts a graph."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from verify.cli import screen
from verify.cli.invocation import Invocation
from verify.engines.graphs.export import file_format
from verify.engines.workers.jobs import Job
from verify.errors import BadInput
from verify.files import write_whole

Count = TypeVar("Count")


def count_and_export(
    invocation: Invocation,
    counting: Job[Count],
    file: Path | None,
    depth: int | None,
    render: Callable[[str, int | None], str],
    model_ending: str,
) -> tuple[Count, list[str]]:
    """Counts a graph and writes any export. Gives the count, and the line that names the file.

    `render` takes a file ending and a depth. `model_ending` is that of a whole model for another
    checker, which has no depth.
    """
    ending = file_format(file, model_ending) if file else None
    if depth is not None and ending in (None, model_ending):
        raise BadInput("--depth limits an exported graph. Add --export graph.svg, or drop it.")
    if depth is not None and depth < 1:
        raise BadInput(f"--depth must be 1 or more, not {depth}. Try --depth 3.")
    exporting = [Job("Exporting", partial(render, ending, depth))] if ending else []
    invocation.run([*exporting, counting])
    count = invocation.decided(counting)
    if file is None:
        return count, []
    write_whole(file, invocation.decided(exporting[0]))
    part = "" if depth is None else f", {screen.count(depth, 'step')} deep"
    return count, [f"\nWrote {file}{part}."]
