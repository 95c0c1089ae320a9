"""Reduces content to the blocks that both a word processor and a learning platform can show."""

import re
from collections.abc import Iterable, Iterator
from typing import assert_never

from explain.document import blocks as document
from explain.document.blocks import (
    Block,
    Figure,
    Heading,
    Items,
    Listing,
    Paragraph,
    Span,
    Table,
    rich,
)
from explain.language.norsk import HARD_SPACE

Basic = Paragraph | Heading | Items | Figure | Table | Listing

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def xml_safe(text: str) -> str:
    return _NOT_IN_XML.sub("", text)


def unbroken(span: Span) -> str:
    """The span's text, with hard spaces in arithmetic so that it stays on one line."""
    return span.text.replace(" ", HARD_SPACE) if span.style == "math" else span.text


def basic(blocks: Iterable[Block]) -> Iterator[Basic]:
    """Boxes lose their frames, and what stood side by side follows in reading order."""
    for block in blocks:
        match block:
            case Paragraph() | Heading() | Items() | Figure() | Table() | Listing():
                yield block
            case document.Callout() | document.Example():
                yield Heading(block.title)
                yield from basic(block.blocks)
            case document.Answer():
                yield Heading(block.question)
                yield from basic((Paragraph(rich(block.status_label), "small"), *block.blocks))
            case document.Columns():
                yield from basic((*block.left, *block.right))
            case document.Glance():
                yield Items(tuple(rich(fact.text) for fact in block.facts))
            case document.Panels() | document.Walkthrough():
                for panel in block.panels:
                    yield from _panel(panel)
            case _:
                assert_never(block)


def _panel(panel: document.Panel) -> Iterator[Basic]:
    if panel.title:
        yield Paragraph(rich(panel.title, "strong"))
    yield Figure(panel.picture, panel.text) if panel.picture else Paragraph(panel.text)
    yield from (Paragraph(rich(line, "math")) for line in panel.arithmetic)
