"""A tree diagram that grows from left to right, with a chance on each branch."""

from collections.abc import Sequence
from typing import NamedTuple

from explain.division.methods import marks
from explain.document.blocks import Drawing
from explain.draw import svg
from explain.draw.theme import MUTED

_ROW, _FORK, _CHANCE, _SIZE = 34, 30, 66, 17


class Branch(NamedTuple):
    name: str
    some: int
    of: int
    later: tuple["Branch", ...] = ()


def tree_diagram(branches: Sequence[Branch], shown: int) -> Drawing:
    """The first `shown` forks from the left have their chances, and the others boxes for them."""
    body, width, top, middles = "", 0.0, 0.0, []
    end = _FORK + _CHANCE + 14 + max(svg.text_width(one.name, _SIZE) for one in branches)
    for branch in branches:
        later = tree_diagram(branch.later, shown - 1) if branch.later else svg.drawn("", 0, _ROW)
        middles.append(y := top + later.height / 2)
        body += marks.box(_FORK, y - 15, _CHANCE, 30, "#fff", MUTED)
        if shown > 0:
            chance, x = f"{branch.some}/{branch.of}", _FORK + _CHANCE / 2
            body += svg.lettering(chance, x, y, _SIZE, bold=True, colour=marks.ACCENT)
        body += svg.lettering(branch.name, _FORK + _CHANCE + 6, y, _SIZE, anchor="start")
        body += svg.moved(later.body, end, top)
        width, top = max(width, end + later.width), top + later.height
    body += "".join(marks.line(2, top / 2, _FORK, y) for y in middles)
    return svg.drawn(body, width, top)
