"""The topics that a teacher picks from, each with a picture from one of its own exercises."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal, NamedTuple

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
_SIDE_OF_A_PART = 140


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

    def title(topic: str) -> str:
        return texts.plain(f"{topic}.title")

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
        Topic("mix", title("mix"), YEARS),
        Topic("exact", title("exact"), range(YEARS[0], _FIRST_YEAR_OF_ANY_SUMS), sums, "never"),
        Topic("remainder", title("remainder"), range(YEARS[0], 8), sums, "always"),
        *(topic for topic in of_kinds if topic.group == "sums"),
        Topic("drill", title("drill"), YEARS, sums, layout="compact"),
        Topic("large", title("large"), YEARS, sums, layout="large"),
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
    texts = Texts(language, "studio.topics.named")
    if is_drill:
        lines = [svg.label(as_plain(one.wording.prompt), 20, bold=True) for one in sheet.exercises]
        return Sample(topic, svg.grid(lines, 2), texts.plain("drill.about"))
    wordings = [example.wording for example in sheet.examples]
    drawings = [drawing for wording in wordings if (drawing := _drawing(wording))]
    if not topic.kinds:
        titles = "\N{NO-BREAK SPACE}· ".join(KINDS[kind].title(language) for kind in kinds)
        return Sample(topic, svg.row(*map(_fitted, drawings)), titles)
    first = wordings[0]
    words = as_plain(first.prompt) + (f" {first.short_answer}" if first.one_line else "")
    about = texts.plain("large.about") if topic.layout == "large" else words
    return Sample(topic, drawings[0] if drawings else None, about)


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


def _fitted(drawing: Drawing) -> Drawing:
    return svg.scaled(drawing, min(1, _SIDE_OF_A_PART / max(drawing.width, drawing.height)))
