"""The front page."""

from dataclasses import dataclass

from explain.document.blocks import Block, Drawing
from explain.draw import cards, svg, tokens
from explain.exercises.kind import YEARS, Kind
from explain.games import GAMES
from explain.kinds import KINDS, kind_title
from explain.site.edition import FRONT, Edition
from explain.worksheet.code_v1 import MIXES


@dataclass(frozen=True)
class Game:
    id: str
    title: str
    tagline: str
    banner: Drawing
    house_rules: tuple[Block, ...]


@dataclass(frozen=True)
class Year:
    number: int
    kinds: tuple[str, ...]


@dataclass(frozen=True)
class Front:
    picture: Drawing
    games: tuple[Game, ...]
    years: tuple[Year, ...]


def render(edition: Edition, *, at_top: bool = False) -> bytes:
    games = tuple(
        Game(
            game,
            edition.of_game(game, "title"),
            edition.of_game(game, "tagline"),
            GAMES[game].banner(),
            edition.house_rules(game),
        )
        for game in edition.games
    )
    years = tuple(_year(edition, year) for year in YEARS)
    return edition.page("front", FRONT, Front(_picture(), games, years), at_top=at_top)


def kinds_of(year: int) -> list[Kind]:
    """What the year's ready-made sheet holds."""
    return [KINDS[kind] for kind in MIXES[year]]


def _year(edition: Edition, year: int) -> Year:
    return Year(year, tuple(kind_title(kind, edition.language) for kind in MIXES[year]))


def _picture() -> Drawing:
    hand = cards.hand([cards.card(*card) for card in zip((2, 4, 8, 13), cards.Suit, strict=True)])
    return svg.row(hand, tokens.chest(), gap=14, align="bottom")
