"""Pupils' sheets and the key as data, built from the blocks of `document`."""

from dataclasses import dataclass
from typing import Literal

from explain.document.blocks import Block, Palette, Picture, Rich
from explain.resources import Language


@dataclass(frozen=True)
class Task:
    """An exercise as the pupil meets it. It is never split across pages."""

    number: int
    level: int | None
    """It is shown as that many small dots, so that it does not stand out."""
    level_label: str
    """What the dots mean, for a screen reader."""
    prompt: Rich
    picture: Picture | None
    blocks: tuple[Block, ...]
    blanks: tuple[str, ...]
    work_lines: int
    one_line: bool = False
    """The prompt is a sum, and the blanks follow it on the same line."""
    picture_may_go: bool = False
    """The picture is only support, and is left out where that saves a page."""


@dataclass(frozen=True)
class Solution:
    """An exercise's entry in the key. It is never split across pages."""

    number: int
    prompt: Rich
    answer: Rich
    steps: tuple[Rich, ...]
    mistakes: tuple[Rich, ...]
    picture: Picture | None = None
    """What the method's steps end in."""


@dataclass(frozen=True)
class Overview:
    """Short answers for marking, on one page. The first cell of each row names its sheet."""

    caption: str
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


Piece = Block | Task | Solution | Overview


@dataclass(frozen=True)
class Part:
    """One pupil's sheet, or one section of the key. Each starts on a new page."""

    language: Language
    title: str
    footer: str
    pieces: tuple[Piece, ...]
    name_label: str = ""
    """The word before the pupil's name, or before a line to write it on. The key has none."""
    name: str = ""
    spare_page_title: str = ""
    """If set, the part has an even number of pages, so that two-sided printing gives each pupil
    paper of their own. A page that is added for this is squared paper with this title."""
    layout: Literal["roomy", "compact", "large"] = "roomy"
    scrap_title: str = ""
    """If set, the room that is left on the last page is squared paper with this title."""
    corner: Picture | None = None
    """A small square picture in the head of the first page, such as a QR code."""


@dataclass(frozen=True)
class Handout:
    language: Language
    title: str
    palette: Palette
    """The game whose colours it has."""
    parts: tuple[Part, ...]
    low_ink: bool = False
    """Black on white, for a copier. Its pictures are already outlines."""
