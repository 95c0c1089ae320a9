"""The pieces that every screen is built from. Strings are shown as they are, never as markup."""

import shlex
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import zip_longest
from typing import TypeVar

from rich.console import Console, ConsoleOptions, RenderableType
from rich.measure import Measurement
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from verify.readings import BaseReadings
from verify.results import Undecided

Result = TypeVar("Result")
View = Iterator[RenderableType]

_WIDEST = 110
_NARROWEST_COLUMN = 20
_STYLES = {
    "holds": "green", "settled": "green", "sound": "green", "stands": "green",
    "open": "yellow", "undecided": "yellow",
    "refuted": "red", "contradictory": "red", "unsound": "red", "ruled out": "red",
}  # fmt: skip


def show(view: Iterable[RenderableType]) -> None:
    console = Console(markup=False, highlight=False, emoji=False)
    console.width = min(console.width, _WIDEST) if console.is_terminal else _WIDEST
    with console.capture() as captured:
        for piece in view:
            # A command stays on one line, so that it can be copied.
            console.print(piece, soft_wrap=isinstance(piece, Text) and bool(piece.no_wrap))
    sys.stdout.write("".join(f"{line.rstrip()}\n" for line in captured.get().splitlines()))


def title(text: str, readings: BaseReadings | None = None) -> Text:
    if readings is None:
        return Text(text, "bold")
    rules = f"house rules{readings.suffix()}" if readings.house_rules() else "standard rules"
    return Text.assemble((text, "bold"), f" · {rules}")


def heading(text: str, aside: str = "") -> Text:
    return Text.assemble("\n", (text, "bold cyan"), (f"  {aside}" if aside else "", "dim"))


def indented(piece: RenderableType, by: int = 2) -> Padding:
    return Padding(piece, (0, 0, 0, by), expand=False)


def note(text: str) -> Padding:
    return indented(Text(text, "dim"))


def strong(text: str) -> Text:
    return Text(text, "bold")


def verdict(word: str) -> Text:
    return Text(word, f"bold {_STYLES[word]}")


def undecided(stop: Undecided) -> Text:
    return Text.assemble(verdict("undecided"), f": {stop}.")


def part(result: Result | Undecided, view: Callable[[Result], Iterable[RenderableType]]) -> View:
    """Shows a result with `view`, or says why it is undecided."""
    if isinstance(result, Undecided):
        yield indented(undecided(result))
    else:
        yield from view(result)


def table(
    rows: Iterable[Sequence[RenderableType]],
    headers: Sequence[str] = (),
    *,
    numeric: Sequence[int] = (),
) -> Padding:
    """Lays out columns with no borders. Only the last one wraps, so nothing is cut off."""
    rows = list(rows)
    grid = Table(box=None, show_header=bool(headers), header_style="dim", pad_edge=False)
    columns = len(headers) or len(rows[0])
    for index in range(columns):
        grid.add_column(
            headers[index] if headers else "",
            justify="right" if index in numeric else "left",
            no_wrap=index < columns - 1,
            overflow="fold",
        )
    for row in rows:
        grid.add_row(*row)
    return indented(_Fitted(grid, rows, headers))


@dataclass(frozen=True)
class _Fitted:
    """A table that gives each row lines of its own where the terminal is too narrow for columns."""

    grid: Table
    rows: Sequence[Sequence[RenderableType]]
    headers: Sequence[str]

    def __rich_measure__(self, console: Console, options: ConsoleOptions) -> Measurement:
        if self._fits(console, options):
            return Measurement.get(console, options, self.grid)
        return Measurement(options.max_width, options.max_width)

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> View:
        if self._fits(console, options):
            yield self.grid
            return
        for *cells, last in self.rows:
            named = zip_longest(
                self.headers, [*cells, last] if self.headers else cells, fillvalue=""
            )
            words = [
                Text.assemble((f"{header}: " if header else "", "dim"), cell)
                for header, cell in named
                if isinstance(cell, str | Text) and cell
            ]
            if self.headers:
                yield from words[:1]
                yield from map(indented, words[1:])
            else:
                yield Text("  ").join(words)
                yield indented(last)

    def _fits(self, console: Console, options: ConsoleOptions) -> bool:
        unbounded = options.update_width(_WIDEST)
        *fixed, last = (
            max(
                Measurement.get(console, unbounded, cell).maximum
                for cell in (column.header, *column.cells)
            )
            for column in self.grid.columns
        )
        gaps = 2 * len(fixed)
        return sum(fixed) + gaps + min(last, _NARROWEST_COLUMN) <= options.max_width


def commands(lines: Iterable[Sequence[str]], readings: BaseReadings) -> View:
    """Suggests commands to try next, under the same house rules."""
    flags = [w for q, r in readings.house_rules().items() for w in ("--rule", f"{q}={r}")]
    yield heading("Try next")
    for words in lines:
        # Double quotes work in every shell, and our notation holds nothing that they expand.
        quoted = (w if shlex.quote(w) == w else f'"{w}"' for w in ["verify", *words, *flags])
        yield Text("  " + " ".join(quoted), no_wrap=True)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listing(items: Iterable[object], last: str = "and") -> str:
    *most, final = map(str, items)
    return f"{', '.join(most)} {last} {final}" if most else final


def percent(share: float | Fraction) -> str:
    """Never rounds to 0 or 100, which would read as impossible or certain."""
    if 0 < share < 0.0005:
        return "<0.1 %"
    return ">99.9 %" if 0.9995 <= share < 1 else f"{float(share) * 100:.1f} %"
