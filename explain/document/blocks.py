"""Content as data. Every output format is a view of these blocks, and adds no words of its own."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, fields, is_dataclass, replace
from typing import Any, Literal, NamedTuple

from explain.resources import Language

Style = Literal["plain", "strong", "math"]


@dataclass(frozen=True)
class Span:
    text: str
    style: Style = "plain"
    """Arithmetic stands out, and is never broken across lines."""


Rich = tuple[Span, ...]


def rich(text: str, style: Style = "plain") -> Rich:
    return (Span(text, style),)


def joined(*texts: Rich) -> Rich:
    """The texts that are not empty, with a space between each two."""
    return tuple(span for text in texts if text for span in (Span(" "), *text))[1:]


def as_plain(text: Rich) -> str:
    return "".join(span.text for span in text)


class Palette(NamedTuple):
    deep: str
    """The banner, and headings."""
    accent: str
    tint: str
    """Behind pictures and examples."""


@dataclass(frozen=True)
class Drawing:
    """SVG content at its natural size. A unit is a CSS pixel on screen, and 0.2 mm in print."""

    body: str
    width: float
    height: float
    symbols: frozenset[str] = frozenset()
    """The shared shapes that `body` refers to. A page defines each of them once."""


@dataclass(frozen=True)
class Picture:
    drawing: Drawing
    alt: str
    """Empty only for decoration."""


@dataclass(frozen=True)
class Paragraph:
    text: Rich
    role: Literal["body", "lead", "small"] = "body"


@dataclass(frozen=True)
class Heading:
    """One level below its section's title. It stays with the block after it."""

    text: str


@dataclass(frozen=True)
class Items:
    items: tuple[Rich, ...]
    numbered: bool = False


@dataclass(frozen=True)
class Figure:
    picture: Picture
    caption: Rich = ()


@dataclass(frozen=True)
class Table:
    """The first cell of each row is that row's header."""

    caption: str
    header: tuple[Rich, ...]
    rows: tuple[tuple[Rich, ...], ...]
    look: Literal["plain", "matrix", "form"] = "plain"
    """A matrix has narrow, centred cells, shaded where not empty. A form has room to write in."""


@dataclass(frozen=True)
class Listing:
    """Lines of a program."""

    code: str


@dataclass(frozen=True)
class Fact:
    icon: Drawing
    text: str


@dataclass(frozen=True)
class Glance:
    """A row of short facts, as on a game's box."""

    facts: tuple[Fact, ...]


@dataclass(frozen=True)
class Panel:
    """One frame of a comic strip."""

    picture: Picture | None
    text: Rich
    title: str = ""
    arithmetic: tuple[str, ...] = ()


@dataclass(frozen=True)
class Panels:
    """Side by side where there is room, in rows of at most `columns`."""

    panels: tuple[Panel, ...]
    columns: int = 3
    numbered: bool = False


@dataclass(frozen=True)
class Example:
    """A case that the rules have replayed. It is never split across pages."""

    title: str
    blocks: "tuple[Block, ...]"
    replay: Mapping[str, str]
    """Its `data-` attributes: position and moves, or players and history."""


@dataclass(frozen=True)
class Walkthrough:
    """A whole game or round, a panel for each move. On a screen it can be stepped through."""

    panels: tuple[Panel, ...]
    replay: Mapping[str, str]
    columns: int = 3


@dataclass(frozen=True)
class Callout:
    title: str
    blocks: "tuple[Block, ...]"
    kind: Literal["tip", "house-rules", "note"] = "note"


@dataclass(frozen=True)
class Answer:
    """An entry under «Spørsmål og svar»."""

    id: str
    question: str
    status: Literal["settled", "open", "house-rule", "note"]
    status_label: str
    blocks: "tuple[Block, ...]"


@dataclass(frozen=True)
class Columns:
    """Stacked on a phone."""

    left: "tuple[Block, ...]"
    right: "tuple[Block, ...]"


Block = (
    Paragraph
    | Heading
    | Items
    | Figure
    | Table
    | Listing
    | Glance
    | Panels
    | Example
    | Walkthrough
    | Callout
    | Answer
    | Columns
)


@dataclass(frozen=True)
class Section:
    id: str
    title: str
    blocks: tuple[Block, ...]
    page: Literal["flow", "new", "own"] = "flow"
    """In print it runs on, starts a new page, or has one page to itself."""


@dataclass(frozen=True)
class Booklet:
    game: str
    palette: Palette
    language: Language
    title: str
    tagline: str
    edition: str
    """Who it is for, such as «3 spillere · med jokere»."""
    banner: Picture
    front: tuple[Block, ...]
    """The rest of the first page: enough to start playing."""
    sections: tuple[Section, ...]
    rules: Mapping[str, str] = field(default_factory=dict)
    """Every question's reading."""


def walk(part: object) -> Iterator[object]:
    """`part` and every block, panel, picture, span and string within it, in reading order."""
    if isinstance(part, tuple) and not isinstance(part, Palette):
        for item in part:
            yield from walk(item)
        return
    yield part
    if is_dataclass(part) and not isinstance(part, Drawing | Span):
        for member in fields(part):
            yield from walk(getattr(part, member.name))


def redrawn(part: Any, change: Callable[[Drawing], Drawing]) -> Any:
    """A copy of `part` in which every drawing has been changed."""
    if isinstance(part, Drawing):
        return change(part)
    if type(part) is tuple:
        return tuple(redrawn(item, change) for item in part)
    if is_dataclass(part) and not isinstance(part, Span | type):
        members = (member.name for member in fields(part))
        return replace(part, **{name: redrawn(getattr(part, name), change) for name in members})
    return part
