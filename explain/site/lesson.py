"""A lesson plan for a game, on one page."""

from dataclasses import dataclass
from itertools import accumulate, pairwise

from explain.document.blocks import (
    Block,
    Columns,
    Drawing,
    Figure,
    Heading,
    Items,
    Paragraph,
    Table,
    rich,
)
from explain.exercises import curriculum
from explain.exercises.kind import YEARS
from explain.game import Game, Lesson
from explain.kinds import KINDS, mix
from explain.site.frame import Frame
from explain.worksheet.order import VERSION

MINUTES = {"start": 5, "show": 8, "play": 17, "talk": 8, "end": 7}
_POINTS = ("first", "second", "third")


@dataclass(frozen=True)
class LessonPage:
    game: str
    title: str
    goal: str
    minutes: int
    banner: Drawing
    years: tuple[int, ...]
    """Those whose ready-made sheet has exercises on this game."""
    blocks: tuple[Block, ...]


def file_name(game: str) -> str:
    return f"{game}-time.html"


def render(frame: Frame, game: Game, lesson: Lesson) -> bytes:
    language, facts = frame.language, lesson.facts
    texts, own = frame.texts.under("lesson"), game.texts(language, "site.lesson")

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
        Items(tuple(curriculum.describe(aim, language) for aim in lesson.aims)),
        Paragraph(texts.rich("aims-note"), "small"),
    )
    blocks = (
        Paragraph(own.rich("needs")),
        *frame.house_rules(game),
        Columns(aims, (Figure(lesson.picture, own.rich("caption", **facts)),)),
        Heading(texts.plain("course")),
        Table("", (texts.rich("minutes"), texts.rich("activity")), course),
        Columns(points("questions"), points("misconceptions")),
    )
    page = LessonPage(
        game=game.id,
        title=game.title(language),
        goal=own.plain("goal"),
        minutes=sum(MINUTES.values()),
        banner=game.banner(),
        years=tuple(
            y for y in YEARS if any(KINDS[kind].games == (game.id,) for kind in mix(y, VERSION))
        ),
        blocks=blocks,
    )
    return frame.page("lesson", file_name(game.id), page, game.palette, scripts=("site/print.js",))
