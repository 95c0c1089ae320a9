"""The topics that a teacher picks from, each with a picture from one of its own exercises."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from explain.division.methods import working
from explain.division.methods.written import Written
from explain.document.blocks import Drawing, Listing, Table, as_plain
from explain.draw import svg
from explain.exercises.kind import YEARS, Layout, Remainders
from explain.exercises.wording import Wording
from explain.kinds import KINDS, mix
from explain.language.norsk import Language
from explain.language.texts import Texts
from explain.worksheet.generate import generate
from explain.worksheet.order import PLAIN_SUMS, VERSION
from explain.worksheet.recipe import Recipe
from verify.errors import BadInput
from verify.readings import HouseRules

Group = Literal["sums", "methods", "games"]

_YEARS_WITH_A_METHOD = 3
_FIRST_YEAR_OF_ANY_SUMS = 6
"""Before this year, plain sums are offered as two topics: with a remainder and without."""
_SUMS_SHOWN = 6
_LINES_SHOWN = 5
_FLAT = 4.5
"""A picture that is this many times as wide as it is high gets its arithmetic above it."""


@dataclass(frozen=True)
class Topic:
    """A few of the editor's choices, under the name that a teacher would look for."""

    id: str
    title: str
    years: range
    kinds: tuple[str, ...] = ()
    remainder: Remainders | None = None
    method: str | None = None
    layout: Layout | None = None
    group: Group = "sums"
    about: str = ""
    """What stands under the picture. Without it, the exercise's own words do."""

    @property
    def fields(self) -> dict[str, str]:
        """What it fills into the form, beside its kinds."""
        chosen = {"remainder": self.remainder, "method": self.method, "layout": self.layout}
        return {name: value for name, value in chosen.items() if value}


class Sample(NamedTuple):
    topic: Topic
    drawing: Drawing | None
    words: str


def every_topic(language: Language) -> list[Topic]:
    """Each kind is a topic, so a kind from outside needs no entry here."""
    texts, sums = Texts(language, "studio.topics.named"), (PLAIN_SUMS,)

    def named(topic: str, years: range, **choices: Any) -> Topic:
        title, about = texts.plain(f"{topic}.title"), texts.plain(f"{topic}.about")
        return Topic(topic, title, years, sums, about=about, **choices)

    of_kinds = [
        Topic(
            kind.id,
            kind.title(language),
            range(_FIRST_YEAR_OF_ANY_SUMS, YEARS.stop) if kind.id == PLAIN_SUMS else kind.years,
            (kind.id,),
            group="games" if kind.games else "sums",
        )
        for kind in KINDS.values()
    ]
    of_methods = [
        Topic(
            f"method-{method.id}",
            working.title(method.id, language),
            range(method.first_year, method.first_year + _YEARS_WITH_A_METHOD),
            sums,
            method=method.id,
            group="methods",
        )
        for method in working.METHODS.values()
        if method.id != Written.id  # It has a kind of its own, by the same name.
    ]
    return [
        Topic("mix", texts.plain("mix.title"), YEARS),
        named("exact", range(YEARS[0], _FIRST_YEAR_OF_ANY_SUMS), remainder="never"),
        named("remainder", range(YEARS[0], 8), remainder="always"),
        *(topic for topic in of_kinds if topic.group == "sums"),
        named("drill", YEARS, layout="compact"),
        named("large", YEARS, layout="large"),
        *of_methods,
        *(topic for topic in of_kinds if topic.group == "games"),
    ]


def samples(year: int, language: Language, rules: HouseRules, seed: int) -> list[Sample]:
    """The year's topics, without those that the house rules leave no exercises for."""
    found = []
    for topic in every_topic(language):
        if year in topic.years:
            with suppress(BadInput):
                found.append(_sample(topic, year, language, rules, seed))
    return found


def _sample(topic: Topic, year: int, language: Language, rules: HouseRules, seed: int) -> Sample:
    """Draws the start of a sheet on the topic, and shows its solved example."""
    kinds, is_drill = topic.kinds or mix(year, VERSION), topic.layout == "compact"
    recipe = Recipe(
        year=year,
        kinds=kinds,
        # The lowest level has the smallest pictures, but it works every sum with things to count.
        level=2 if kinds == (PLAIN_SUMS,) and topic.layout != "large" else 1,
        count=_SUMS_SHOWN if is_drill else len(kinds),
        seed=seed,
        language=language,
        rules=rules.choices(),
        method=topic.method,
        remainder=topic.remainder,
        layout=topic.layout,
    )
    [sheet] = generate(recipe.order()).sheets
    if is_drill:
        lines = [svg.label(as_plain(one.wording.prompt), 20, bold=True) for one in sheet.exercises]
        return Sample(topic, svg.grid(lines, 2), topic.about)
    wordings = [example.wording for example in sheet.examples]
    drawings = [drawing for wording in wordings if (drawing := _drawing(wording))]
    drawing = min(drawings, key=lambda one: one.width / one.height, default=None)
    if not topic.kinds:
        titles = "\N{NO-BREAK SPACE}· ".join(KINDS[kind].title(language) for kind in kinds)
        return Sample(topic, drawing, titles)
    words, arithmetic = _in_brief(wordings[0])
    if drawing and arithmetic and drawing.width > _FLAT * drawing.height:
        drawing = svg.stack(svg.label(arithmetic, drawing.width / 10, bold=True), drawing, gap=16)
    return Sample(topic, drawing, topic.about or words)


def _in_brief(wording: Wording) -> tuple[str, str]:
    """The prompt, and the arithmetic in it. A bare sum is given with its answer."""
    if wording.one_line:
        solved = f"{as_plain(wording.prompt)} {wording.short_answer}"
        return solved, solved
    spans = [
        span.text.replace(" ", "\N{NO-BREAK SPACE}") if span.style == "math" else span.text
        for span in wording.prompt
    ]
    return "".join(spans), next((span.text for span in wording.prompt if span.style == "math"), "")


def _drawing(wording: Wording) -> Drawing | None:
    """The solved picture, or else the task's own, or else the first lines of what is given."""
    if picture := wording.worked.picture() if wording.worked else wording.picture:
        return picture.drawing
    lines = [svg.label(line) for line in list(_given_lines(wording.blocks))[:_LINES_SHOWN]]
    return svg.stack(*lines, gap=0, align="left") if lines else None


def _given_lines(blocks: Sequence[object]) -> Iterator[str]:
    for block in blocks:
        if isinstance(block, Listing):
            yield from (line.replace(" ", "\N{NO-BREAK SPACE}") for line in block.code.splitlines())
        elif isinstance(block, Table):
            yield from ("\N{EM SPACE}".join(map(as_plain, row)) for row in block.rows)
