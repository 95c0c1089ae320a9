"""The front page."""

from dataclasses import dataclass

from explain.document.blocks import Block, Drawing, Palette
from explain.draw import cards, svg, tokens
from explain.exercises.kind import YEARS
from explain.game import Game
from explain.games import GAMES
from explain.kinds import kind_title, mix
from explain.language.texts import Texts
from explain.site import report
from explain.site.frame import FRONT, Frame
from explain.unit import YEARS as UNIT_YEARS
from explain.unit.delivery import PARTS
from explain.unit.file import read_unit, shipped
from explain.worksheet.order import VERSION


@dataclass(frozen=True)
class GameBox:
    id: str
    title: str
    tagline: str
    about: str
    palette: Palette
    banner: Drawing
    house_rules: tuple[Block, ...]
    links: tuple[tuple[str, str], ...]
    """The end of each file's name, and the key of the words that lead to it."""


@dataclass(frozen=True)
class Year:
    number: int
    kinds: tuple[str, ...]


@dataclass(frozen=True)
class UnitBox:
    year: int
    title: str
    size: str
    links: tuple[tuple[str, str], ...]
    """Each file's name, and the words that lead to it."""


@dataclass(frozen=True)
class FrontPage:
    picture: Drawing
    games: tuple[GameBox, ...]
    years: tuple[Year, ...]
    units: tuple[UnitBox, ...]
    appendices: tuple[tuple[str, str], ...]
    """The id of each of the report's appendices, and the words that lead to it."""


def render(frame: Frame, chapters: report.Chapters, *, at_top: bool = False) -> bytes:
    language = frame.language
    page = FrontPage(
        _picture(),
        tuple(_box(frame, game) for game in GAMES.values() if game.booklet),
        tuple(
            Year(y, tuple(kind_title(kind, language) for kind in mix(y, VERSION))) for y in YEARS
        ),
        tuple(_unit_box(frame, year) for year in UNIT_YEARS),
        tuple((a.id, a.texts.plain("link")) for a in report.appendices(language, chapters)),
    )
    return frame.page("front", FRONT, page, at_top=at_top)


def _box(frame: Frame, game: Game) -> GameBox:
    links = (
        (game.table, "spill.html", "play"),
        (game.lesson, "time.html", "lesson"),
        (game.short_booklet, "kort.html", "short"),
        (game.short_booklet, "kort.pdf", "short-pdf"),
        (game.booklet, "regler.html", "rules"),
        (game.booklet, "regler.pdf", "rules-pdf"),
    )
    return GameBox(
        id=game.id,
        title=game.title(frame.language),
        tagline=game.texts(frame.language, "booklet").plain("tagline"),
        about=game.texts(frame.language, "site").plain("about"),
        palette=game.palette,
        banner=game.banner(),
        house_rules=frame.house_rules(game),
        links=tuple((file, key) for part, file, key in links if part),
    )


def _unit_box(frame: Frame, year: int) -> UnitBox:
    unit = read_unit(shipped(year, frame.language), frame.rules).content
    texts = Texts(frame.language, "unit")
    size = texts.plain("screen.size", lessons=len(unit.lessons), weeks=unit.weeks)
    links = tuple((f"opplegg-{year}-{part}.html", texts.plain(f"files.{part}")) for part in PARTS)
    return UnitBox(year, unit.title, size, links)


def _picture() -> Drawing:
    hand = cards.hand([cards.card(*card) for card in zip((2, 4, 8, 13), cards.Suit, strict=True)])
    return svg.row(hand, tokens.chest(), gap=14, align="bottom")
