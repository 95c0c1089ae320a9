"""Questions in the part of XHTML that both Moodle and QTI 2.1 take. Text is never markup."""

from collections.abc import Callable, Iterable, Iterator
from typing import assert_never
from xml.etree.ElementTree import Element, indent, tostring

from explain.document import blocks as document
from explain.document.blocks import Drawing, Figure, Items, Paragraph, Rich
from explain.exercises.wording import Options, Wording
from explain.language.norsk import HARD_SPACE, Language
from explain.language.texts import Texts
from explain.render.basic_blocks import Basic, basic, unbroken, xml_safe

Locator = Callable[[Drawing], str]
"""The address of a drawing's image."""


def element(tag: str, /, *content: Element | str, **attributes: object) -> Element:
    made = Element(tag, {name: xml_safe(str(value)) for name, value in attributes.items()})
    for part in content:
        if isinstance(part, Element):
            made.append(part)
        elif len(made):
            made[-1].tail = (made[-1].tail or "") + xml_safe(part)
        else:
            made.text = (made.text or "") + xml_safe(part)
    return made


def xml_file(root: Element, comment: str = "", *, indented: bool = True) -> bytes:
    """Indenting would add spaces to text that has elements within it."""
    if indented:
        indent(root, " ")
    remark = f"<!-- {comment} -->\n" if comment else ""
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{remark}{tostring(root, "unicode")}\n'.encode()


def question(wording: Wording, language: Language, locate: Locator) -> list[Element]:
    """Everything but the fields or options. Each question stands alone, so it has its rules."""
    blocks: list[document.Block] = []
    if wording.rules:
        rules = Texts(language, "worksheet").plain("rules")
        blocks += [Paragraph(document.rich(rules, "strong")), Items(wording.rules)]
    blocks.append(Paragraph(wording.quiz.prompt))
    if wording.picture:
        blocks.append(Figure(wording.picture))
    blocks += wording.blocks
    if isinstance(wording.quiz.response, Options) and wording.quiz.response.several:
        blocks.append(Paragraph(Texts(language, "quiz").rich("several")))
    return [part for block in basic(blocks) for part in _block(block, locate)]


def solution(wording: Wording, language: Language, locate: Locator) -> list[Element]:
    answer = Texts(language, "worksheet").rich("answer", answer=wording.answer)
    return [
        element("p", element("strong", Texts(language, "quiz").plain("solution"))),
        *(_block(Figure(wording.worked.picture()), locate) if wording.worked else ()),
        _list("ol", wording.steps),
        _text("p", answer),
    ]


def _block(block: Basic, locate: Locator) -> Iterator[Element]:
    match block:
        case Paragraph():
            yield _text("p", block.text)
        case document.Heading():
            yield element("h4", block.text)
        case Items():
            yield _list("ol" if block.numbered else "ul", block.items)
        case Figure(picture, caption):
            drawing = picture.drawing
            size = {"width": round(drawing.width), "height": round(drawing.height)}
            yield element("p", element("img", src=locate(drawing), alt=picture.alt, **size))
            if caption:
                yield _text("p", caption)
        case document.Table():
            yield _table(block)
        case document.Listing():
            yield element("pre", block.code)
        case _:
            assert_never(block)


def _text(tag: str, text: Rich, **attributes: object) -> Element:
    spans = (
        element("strong", span.text) if span.style == "strong" else unbroken(span) for span in text
    )
    return element(tag, *spans, **attributes)


def _list(tag: str, items: Iterable[Rich]) -> Element:
    return element(tag, *(_text("li", item) for item in items))


def _table(table: document.Table) -> Element:
    empty = document.rich(HARD_SPACE)
    header = element("tr", *(_text("th", cell or empty, scope="col") for cell in table.header))
    rows = (
        element("tr", _text("th", first, scope="row"), *(_text("td", one or empty) for one in rest))
        for first, *rest in table.rows
    )
    return element(
        "table",
        *([element("caption", table.caption)] if table.caption else []),
        element("thead", header),
        element("tbody", *rows),
    )
