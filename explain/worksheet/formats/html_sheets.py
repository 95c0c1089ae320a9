"""The pupils' sheets and the key as web pages that are ready to print."""

from explain.document.handout import Handout
from explain.render.arrange import MM, PT
from explain.render.html import render_page
from explain.render.paginate import paginate
from explain.worksheet.class_set import ClassSet, Export
from explain.worksheet.pages import handouts
from explain.worksheet.seal import GENERATOR


def export(class_set: ClassSet) -> Export:
    return Export({f"{name}.html": render(one) for name, one in handouts(class_set).items()})


def render(handout: Handout) -> bytes:
    page = render_page(
        "worksheet/sheets.html",
        paginate(handout),
        handout.language,
        handout.palette,
        title=handout.title,
        generator=GENERATOR,
        lengths=MM._asdict(),
        sizes=PT._asdict(),
    )
    return page.encode()
