"""A lesson plan for each game, on one page. The rules supply its examples."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import accumulate, combinations, pairwise
from math import gcd

from explain.document.blocks import (
    Block,
    Columns,
    Drawing,
    Figure,
    Heading,
    Items,
    Picture,
    Table,
    rich,
)
from explain.draw import svg
from explain.exercises import curriculum
from explain.exercises.kind import YEARS
from explain.games import GAMES
from explain.kongens_gull import scenes as gull_scenes
from explain.site.edition import DELKONGE, GULL, Edition
from explain.site.front import kinds_of
from verify.cards import NUMBERS
from verify.delkonge import rules as delkonge_rules
from verify.kongens_gull import rules as gull_rules

MINUTES = {"start": 5, "show": 8, "play": 17, "talk": 8, "end": 7}
_AIMS = {
    DELKONGE: ("KM13246", "KM13262", "KM13298"),
    GULL: ("KM13255", "KM13257", "KM13270", "KM13315"),
}
_POINTS = ("first", "second", "third")
# Where the numbers stand on the board, so that no two lines cross.
_BOARD = {
    4: (24, 40), 8: (24, 126), 2: (98, 83), 6: (168, 24), 3: (242, 24), 9: (316, 24),
    10: (168, 142), 5: (242, 142), 7: (316, 110),
}  # fmt: skip


@dataclass(frozen=True)
class Lesson:
    game: str
    title: str
    minutes: int
    banner: Drawing
    years: tuple[int, ...]
    """Those whose ready-made sheet has exercises on this game."""
    blocks: tuple[Block, ...]


def file_name(game: str) -> str:
    return f"{game}-time.html"


def render(edition: Edition, game: str) -> bytes:
    texts, own = edition.texts.under("lesson"), edition.texts.under(f"lesson.{game}")
    facts, picture = _delkonge(edition) if game == DELKONGE else _gull(edition)

    def points(key: str) -> tuple[Block, ...]:
        items = tuple(own.rich(f"{key}.{point}", **facts) for point in _POINTS)
        return Heading(texts.plain(key)), Items(items)

    times = pairwise(accumulate(MINUTES.values(), initial=0))
    course = tuple(
        (rich(f"{start}–{end}"), own.rich(f"course.{part}", **facts))
        for part, (start, end) in zip(MINUTES, times, strict=True)
    )
    aims = (
        Heading(texts.plain("aims")),
        Items(tuple(curriculum.describe(aim, edition.language) for aim in _AIMS[game])),
        edition.small_print("lesson.aims-note"),
    )
    blocks = (
        edition.paragraph(f"lesson.{game}.needs"),
        *edition.house_rules(game),
        Columns(aims, (Figure(picture, own.rich("caption", **facts)),)),
        Heading(texts.plain("course")),
        Table("", (texts.rich("minutes"), texts.rich("activity")), course),
        Columns(points("questions"), points("misconceptions")),
    )
    title, minutes = edition.of_game(game, "title"), sum(MINUTES.values())
    years = tuple(year for year in YEARS if any(kind.games == (game,) for kind in kinds_of(year)))
    lesson = Lesson(game, title, minutes, GAMES[game].banner(), years, blocks)
    return edition.page("lesson", file_name(game), lesson, game=game, scripts=("site/print.js",))


def _delkonge(edition: Edition) -> tuple[Mapping[str, object], Picture]:
    def fits(low: int, high: int) -> bool:
        return all(
            delkonge_rules.fits(*way, edition.delkonge) for way in ((low, high), (high, low))
        )

    partners = {top: [n for n in NUMBERS if n != top and fits(n, top)] for top in NUMBERS}
    pairs = list(combinations(NUMBERS, 2))
    top = max(NUMBERS, key=lambda number: len(partners[number]))
    facts = {
        "best": top,
        "partners": partners[top],
        "lonely": [number for number in NUMBERS if not partners[number]],
        "fitting": next(pair for pair in pairs if pair[0] % 2 and fits(*pair)),
        "even": next(pair for pair in pairs if gcd(*pair) == 2 and not fits(*pair)),
    }
    lines = [pair for pair in pairs if fits(*pair)]
    return facts, Picture(_board(lines), edition.texts.plain("lesson.delkonge.alt", lines=lines))


def _board(lines: Iterable[tuple[int, int]]) -> Drawing:
    colour = GAMES[DELKONGE].palette.accent
    body = ""
    for low, high in lines:
        (x, y), (to_x, to_y) = _BOARD[low], _BOARD[high]
        body += f'<path d="M{x} {y}L{to_x} {to_y}" stroke="{colour}" stroke-width="3"/>'
    for number, (x, y) in _BOARD.items():
        body += f'<circle cx="{x}" cy="{y}" r="21" fill="#fff" stroke="{colour}" stroke-width="3"/>'
        body += svg.lettering(str(number), x, y, 21, bold=True)
    return svg.drawn(body, 340, 166)


def _gull(edition: Edition) -> tuple[Mapping[str, object], Picture]:
    """The chance is that of the second card, when the first was a guard."""
    setup = gull_rules.Setup(players=4)
    gold = next(gold for gold in reversed(gull_rules.GOLD) if gold % setup.players == 1)
    guarded = gull_rules.draw(gull_rules.start(setup), gull_rules.GUARDS[0], edition.gull)
    facts = {
        "gold": gold,
        "little": setup.players - 1,
        "thieves": setup.players,
        "deck": len(setup.deck),
        "left": len(guarded.deck),
        "dangerous": sum(gull_rules.catches(guarded, rank) for rank in guarded.deck),
    }
    shares = gull_rules.share_gold(gold, 0, setup.players, edition.gull)
    return facts, gull_scenes.sharing(edition.language, gold, setup.players, shares)
