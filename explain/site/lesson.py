"""A lesson plan for each game, on one page. The rules supply its examples."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate, combinations, pairwise
from math import gcd

from explain.document import Block, Columns, Heading, Items, Table, rich
from explain.exercises import curriculum
from explain.site.edition import DELKONGE, GULL, Edition
from verify.cards import NUMBERS
from verify.delkonge import rules as delkonge_rules
from verify.kongens_gull import rules as gull_rules

MINUTES = {"start": 5, "show": 8, "play": 17, "talk": 8, "end": 7}
_AIMS = {
    DELKONGE: ("KM13246", "KM13262", "KM13298"),
    GULL: ("KM13255", "KM13257", "KM13270", "KM13315"),
}
_POINTS = ("first", "second", "third")


@dataclass(frozen=True)
class Lesson:
    game: str
    title: str
    minutes: int
    blocks: tuple[Block, ...]


def file_name(game: str) -> str:
    return f"{game}-time.html"


def render(edition: Edition, game: str) -> bytes:
    texts, own = edition.texts.under("lesson"), edition.texts.under(f"lesson.{game}")
    facts = _delkonge_facts(edition.delkonge) if game == DELKONGE else _gull_facts()

    def points(key: str) -> tuple[Block, ...]:
        items = tuple(own.rich(f"{key}.{point}", **facts) for point in _POINTS)
        return Heading(texts.plain(key)), Items(items)

    times = pairwise(accumulate(MINUTES.values(), initial=0))
    course = tuple(
        (rich(f"{start}–{end}"), own.rich(f"course.{part}", **facts))
        for part, (start, end) in zip(MINUTES, times, strict=True)
    )
    blocks = (
        edition.paragraph(f"lesson.{game}.needs"),
        *edition.house_rules(game),
        Heading(texts.plain("aims")),
        Items(tuple(curriculum.describe(aim, edition.language) for aim in _AIMS[game])),
        edition.small_print("lesson.aims-note"),
        Heading(texts.plain("course")),
        Table("", (texts.rich("minutes"), texts.rich("activity")), course),
        Columns(points("questions"), points("misconceptions")),
    )
    lesson = Lesson(game, edition.of_game(game, "title"), sum(MINUTES.values()), blocks)
    return edition.page("lesson", file_name(game), lesson, game=game)


def _delkonge_facts(readings: delkonge_rules.Readings) -> Mapping[str, object]:
    def fits(low: int, high: int) -> bool:
        return delkonge_rules.fits(low, high, readings) and delkonge_rules.fits(high, low, readings)

    partners = {top: [n for n in NUMBERS if n != top and fits(n, top)] for top in NUMBERS}
    pairs = list(combinations(NUMBERS, 2))
    top = max(NUMBERS, key=lambda number: len(partners[number]))
    return {
        "best": top,
        "partners": partners[top],
        "lonely": [number for number in NUMBERS if not partners[number]],
        "fitting": next(pair for pair in pairs if pair[0] % 2 and fits(*pair)),
        "even": next(pair for pair in pairs if gcd(*pair) == 2 and not fits(*pair)),
    }


def _gull_facts() -> Mapping[str, object]:
    """The chance is that of the second card, when the first was a guard."""
    setup = gull_rules.Setup(players=4)
    return {
        "gold": next(gold for gold in reversed(gull_rules.GOLD) if gold % setup.players == 1),
        "little": setup.players - 1,
        "thieves": setup.players,
        "deck": len(setup.deck),
        "left": len(setup.deck) - 1,
        "dangerous": setup.deck.count(gull_rules.GUARDS[0]) - 1,
    }
