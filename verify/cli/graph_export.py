"""The `--export` and `--depth` options of a command that counts a graph."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from verify.cli import screen
from verify.cli.invocation import Invocation
from verify.engines.graphs.export import file_format
from verify.engines.workers.jobs import Job
from verify.errors import BadInput
from verify.files import write_whole


class GraphExport:
    def __init__(
        self,
        file: Path | None,
        depth: int | None,
        render: Callable[[str, int | None], str],
        model_ending: str,
    ) -> None:
        """`model_ending` names the format that holds a whole model for another checker."""
        self._file, self._depth = file, depth
        ending = file_format(file, model_ending) if file else None
        if depth is not None and ending in (None, model_ending):
            raise BadInput("--depth limits an exported graph. Add --export graph.svg, or drop it.")
        if depth is not None and depth < 1:
            raise BadInput(f"--depth must be 1 or more, not {depth}. Try --depth 3.")
        self.jobs = [Job("Exporting", partial(render, ending, depth))] if ending else []

    def write(self, invocation: Invocation) -> list[str]:
        """Writes the file once the jobs have run, and gives the lines that say so."""
        if self._file is None:
            return []
        write_whole(self._file, invocation.decided(self.jobs[0]))
        part = "" if self._depth is None else f", {screen.count(self._depth, 'step')} deep"
        return [f"\nWrote {self._file}{part}."]
