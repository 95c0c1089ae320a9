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

SHEETS, KEY = "oppgaver", "fasit"

_PAGED: dict[int, dict[str, Paged]] = {}


def handouts(class_set: ClassSet) -> dict[str, Handout]:
    """The sheets and the key, by the name that their files have."""
    order = class_set.order
    about = class_set.sheets[0].exercises[0].kind.games
    palette = GAMES[about[0]].palette if about else theme.DEFAULT
    key_title = Texts(order.language, "worksheet.key").plain("title", title=class_set.title)
    sheets = tuple(sheet_part(class_set, sheet) for sheet in class_set.sheets)
    key = tuple(key_parts(class_set, key_title))
    if order.low_ink:
        palette, sheets, key = theme.BLACK, redrawn(sheets, outlined), redrawn(key, outlined)
    return {
        SHEETS: Handout(order.language, class_set.title, palette, sheets, order.low_ink),
        KEY: Handout(order.language, key_title, palette, key, order.low_ink),
    }


def paged(class_set: ClassSet) -> dict[str, Paged]:
    """The handouts in pages. All formats share them, for as long as the class set is kept."""
    if (key := id(class_set)) not in _PAGED:
        _PAGED[key] = {name: paginate(one) for name, one in handouts(class_set).items()}
        finalize(class_set, _PAGED.pop, key, None)
    return _PAGED[key]
