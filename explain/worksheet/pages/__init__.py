"""A class set laid out as two handouts: the pupils' sheets, and the teacher's key."""

from weakref import finalize

from explain.document.blocks import redrawn
from explain.document.handout import Handout
from explain.draw import theme
from explain.draw.outlines import outlined
from explain.games import GAMES
from explain.language.texts import Texts
from explain.render.paginate import Paged, paginate
from explain.worksheet.class_set import ClassSet
from explain.worksheet.pages.key import key_parts
from explain.worksheet.pages.sheets import sheet_part

NAMES = SHEETS, KEY = "oppgaver", "fasit"
"""The two handouts go by the names of their files."""

_PAGED: dict[tuple[int, str], Paged] = {}


def handouts(class_set: ClassSet) -> dict[str, Handout]:
    return {name: _handout(class_set, name) for name in NAMES}


def paged(class_set: ClassSet, name: str) -> Paged:
    """A handout in pages. All formats share them, for as long as the class set is kept."""
    if (key := (id(class_set), name)) not in _PAGED:
        _PAGED[key] = paginate(_handout(class_set, name))
        finalize(class_set, _PAGED.pop, key, None)
    return _PAGED[key]


def _handout(class_set: ClassSet, name: str) -> Handout:
    order, title = class_set.order, class_set.title
    if name == SHEETS:
        parts = tuple(sheet_part(class_set, sheet) for sheet in class_set.sheets)
    else:
        title = Texts(order.language, "worksheet.key").plain("title", title=title)
        parts = tuple(key_parts(class_set, title))
    if order.low_ink:
        return Handout(order.language, title, theme.BLACK, redrawn(parts, outlined), low_ink=True)
    about = class_set.sheets[0].exercises[0].kind.games
    palette = GAMES[about[0]].palette if about else theme.DEFAULT
    return Handout(order.language, title, palette, parts)
