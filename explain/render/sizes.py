"""The lengths and sizes of type that every view of a handout shares."""

from collections.abc import Mapping
from typing import NamedTuple


class Lengths(NamedTuple):
    """In millimetres. The HTML and the Typst templates both get these."""

    width: float = 180
    gutter: float = 9
    """Left of a task, for its number."""
    column_gap: float = 5
    cell_gap: float = 6
    """Between two tasks that stand side by side."""
    block_gap: float = 2
    item_gap: float = 0.5
    indent: float = 4.5
    padding: float = 3
    square: float = 5
    blank: float = 9
    name: float = 76
    corner: float = 20


class Sizes(NamedTuple):
    """The sizes of text, in points."""

    title: float = 19
    sum: float = 13
    task: float = 11
    box: float = 9.5
    code: float = 9.5
    key: float = 8
    small: float = 8.5


MM, PT = Lengths(), Sizes()

BORDERS = 0.8
"""The millimetres that the lines on both sides of a frame take."""


class Density(NamedTuple):
    """How tightly a sheet is set."""

    unit: float
    """The millimetres that one unit of a drawing takes."""
    work_line: float
    """The millimetres of squared paper for each line of working."""
    gap: float
    """Between two rows of tasks."""
    across: int = 2
    """The most sums in a row."""
    keeps_support: bool = True
    zoom: float = 1
    """Everything between the head and the foot of a page is this much larger than its measures."""


DENSITIES: Mapping[str, tuple[Density, ...]] = {
    "roomy": (
        Density(0.2, 7, 6),
        Density(0.17, 5, 5),
        Density(0.15, 3.5, 4),
        Density(0.16, 3.5, 3.5, zoom=0.9),
    ),
    "compact": (
        Density(0.17, 5, 2.5),
        Density(0.16, 4, 2.5, keeps_support=False),
        Density(0.16, 4, 2.5, across=3, keeps_support=False),
    ),
    "large": (Density(0.2, 5, 5, zoom=1.45), Density(0.17, 4, 4, zoom=1.45)),
}
"""For each layout. A sheet is set in the first, unless a later one saves paper."""

AMPLE = Density(0.17, 6, 5, zoom=1.15)
"""For a roomy sheet that has a quarter of its paper to spare."""
