"""The pupils' sheets and the key as web pages that are ready to print."""

from explain import theme
from explain.export.arrange import MM, PT
from explain.export.html import render_page
from explain.export.paginate import paginate
from explain.handout import Handout
from explain.worksheet.class_set import MARK, ClassSet, Export
from explain.worksheet.pages import handouts


def export(class_set: ClassSet) -> Export:
    return Export({f"{name}.html": render(one) for name, one in handouts(class_set).items()})


def render(handout: Handout) -> bytes:
    page = render_page(
        "sheets.html",
        paginate(handout),
        handout.language,
        theme.PALETTES[handout.palette],
        title=handout.title,
        mark=MARK,
        lengths=MM._asdict(),
        sizes=PT._asdict(),
    )
    return page.encode()
