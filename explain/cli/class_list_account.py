"""The account of what was read from a class list."""

from collections.abc import Iterator
from pathlib import Path

from explain.worksheet.class_list.model import NAMES_SHOWN, ClassList
from verify.cli import screen
from verify.errors import shortened

_MOST_SKIPPED_SHOWN = 12
_SKIPPED = {
    "title": "a title",
    "header": "the header again",
    "footer": "a footer",
    "group": "a group's heading",
    "hidden": "hidden in the workbook",
    "not-pupil": "not a pupil",
    "repeat": "a repeat",
    "chosen": "as you chose",
}
_LANGUAGES = {"nb": "in bokmål", "nn": "in nynorsk", None: "in the set's language"}


def account(read: ClassList, path: Path) -> Iterator[str]:
    """Says what was read, so that the teacher can see a misreading before printing."""
    pupils = read.pupils
    yield f"Read {screen.count(len(pupils), 'pupil')} from {path}." if pupils else f"In {path}:"
    if read.encoding:
        yield f"  Encoding: {read.encoding}"
    if read.sheet:
        others = [name for name in read.sheets if name != read.sheet]
        yield f"  Sheet: {read.sheet}" + (
            f" (not {screen.listing(others, 'or')})" if others else ""
        )
    labels = {
        one: one.letter + (f" «{shortened(one.heading, 30)}»" if one.heading else "")
        for one in read.columns
    }
    if used := [f"{labels[one]} as {one.role}" for one in labels if one.role != "ignored"]:
        yield f"  Columns used: {', '.join(used)}"
    if ignored := [labels[one] for one in labels if one.role == "ignored"]:
        yield f"  Columns ignored: {', '.join(ignored)}"
    skipped = [entry for entry in read.entries if entry.skipped and entry.line != read.header]
    for entry in skipped[:_MOST_SKIPPED_SHOWN]:
        text = shortened(" ".join(filter(None, entry.cells)), 40)
        yield f"  Skipped line {entry.line}, «{text}»: {_SKIPPED[entry.skipped]}"
    if more := skipped[_MOST_SKIPPED_SHOWN:]:
        yield f"  Skipped {screen.count(len(more), 'more line')}; --json lists them all"
    if pupils:
        names = "; ".join(pupil.name for pupil in pupils[:NAMES_SHOWN])
        yield f"  Pupils: {names}" + ("; …" if len(pupils) > NAMES_SHOWN else "")
        levels = sorted(read.levels.items(), key=lambda pair: str(pair[0]))
        yield "  Levels: " + ", ".join(
            f"{count} at level {level}" if level else f"{count} at the set's level"
            for level, count in levels
        )
        yield "  Languages: " + ", ".join(
            f"{count} {_LANGUAGES[language]}" for language, count in read.languages.items()
        )
        if any(read.years):
            yield "  Years: " + ", ".join(
                f"{count} in year {year}" if year else f"{count} in the set's year"
                for year, count in sorted(read.years.items(), key=lambda pair: pair[0] or 99)
            )
        if any(read.layouts):
            yield "  Layouts: " + ", ".join(
                f"{count} {layout}" if layout else f"{count} as the set"
                for layout, count in read.layouts.items()
            )
