"""The pupils' sheets and the key as web pages that are ready to print."""

from explain.document.handout import Handout
from explain.render.html import render_page
from explain.render.paginate import Paged, paginate
from explain.render.sizes import MM, PT
from explain.worksheet.class_set import ClassSet, Export
from explain.worksheet.pages import NAMES, paged
from explain.worksheet.seal import GENERATOR


def export(class_set: ClassSet) -> Export:
    return Export({f"{name}.html": page_of(paged(class_set, name)) for name in NAMES})


def render(handout: Handout) -> bytes:
    return page_of(paginate(handout))


def page_of(handout: Paged) -> bytes:
    page = render_page(
        "worksheet/sheets.html",
        tuple(handout.drawings()),
        handout.language,
        handout.palette,
        handout=handout,
        generator=GENERATOR,
        lengths=MM._asdict(),
        sizes=PT._asdict(),
    )
    return page.encode()
