"""Turns a unit into the content of its few files."""

import json
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from explain import games
from explain.booklet import PLAYERS
from explain.document.blocks import Span, redrawn, walk
from explain.document.handout import Handout, Part
from explain.draw import theme
from explain.draw.outlines import outlined
from explain.language.texts import Texts
from explain.render.paginate import Paged, paginate
from explain.unit import key_pages, plan_pages, pupil_pages
from explain.unit.model import TEST
from explain.unit.plan_pages import Place
from explain.unit.sheets import Drawn
from explain.worksheet.class_set import ClassSet
from explain.worksheet.formats import html_sheets
from explain.worksheet.formats.json_key import sheet_json
from explain.worksheet.seal import GENERATOR, sealed
from verify import budget
from verify.games import answers_in
from verify.results import SCHEMA, Json

PLANS, SHEETS, KEY, TESTS = PARTS = ("planer", "elevark", "fasit", "prove")
RULES = "regler"


class Made(NamedTuple):
    files: dict[str, bytes]
    long_plans: tuple[int, ...]
    """The numbers of the lessons whose plan did not fit on one page."""


def stem(drawn: Drawn) -> str:
    lesson = "" if drawn.test else f"-time-{drawn.lessons[0].lesson.number}"
    return f"opplegg-{drawn.unit.year}{lesson}"


def make(drawn: Drawn, formats: Sequence[str], parts: Sequence[str] = (*PARTS, RULES)) -> Made:
    """Makes every file in memory, so that a fault in one format leaves nothing half made."""
    paged, files = pages(drawn), {}
    for ending in formats:
        if ending == "json":
            text = json.dumps(as_json(drawn), ensure_ascii=False, indent=1) + "\n"
            files[f"{stem(drawn)}-{KEY}.json"] = text.encode()
            continue
        for name in (name for name in paged if name in parts):
            budget.checkpoint(f"the exercises are made, and {name}.{ending} is being written")
            files[f"{stem(drawn)}-{name}.{ending}"] = _written(paged[name], ending, drawn)
        if RULES in parts:
            files |= _rules(drawn, "html" if ending == "html" else "pdf")
    plans = paged[PLANS].parts[bool(drawn.test) :]
    lessons = zip(drawn.lessons, plans, strict=False)
    long = tuple(taught.lesson.number for taught, plan in lessons if len(plan.pages) > 1)
    return Made({name: sealed(name, content) for name, content in files.items()}, long)


def pages(drawn: Drawn) -> dict[str, Paged]:
    """The pupils' file is laid out first, since the plans say which of its pages to print."""
    unit, test = drawn.unit, drawn.test
    texts = Texts(unit.language, "unit")
    footer = texts.plain("footer", title=unit.title, year=unit.year)
    low_ink = next(iter(drawn.lessons[0].sheets.values())).order.low_ink

    def laid_out(name: str, parts: Sequence[Part]) -> Paged:
        title = texts.plain("file", name=texts.plain(f"files.{name}"), title=unit.title)
        shown = redrawn(tuple(parts), outlined) if low_ink else tuple(parts)
        palette = theme.BLACK if low_ink else theme.DEFAULT
        return paginate(Handout(unit.language, title, palette, shown, low_ink))

    listed = [
        (taught.lesson.number, *one)
        for taught in drawn.lessons
        for one in pupil_pages.lesson_parts(taught, texts)
    ]
    sheets, places, last = laid_out(SHEETS, [part for _, _, part, _ in listed]), {}, 0
    for (number, name, _, serves), part in zip(listed, sheets.parts, strict=True):
        places[number, name] = Place(last + 1, last + len(part.pages), serves)
        last += len(part.pages)
    plans = [plan_pages.lesson_plan(unit, t.lesson, places, texts, footer) for t in drawn.lessons]
    keys = [key_pages.lesson_key(taught, texts, footer) for taught in drawn.lessons]
    tests = {}
    if test:
        plans.insert(0, plan_pages.overview(drawn, places, texts, footer))
        plans.append(plan_pages.test_plan(drawn, test, texts, footer))
        keys += key_pages.test_keys(test, texts)
        tests[TESTS] = laid_out(TESTS, list(pupil_pages.test_parts(test, texts)))
    return {PLANS: laid_out(PLANS, plans), SHEETS: sheets, KEY: laid_out(KEY, keys), **tests}


def as_json(drawn: Drawn) -> Json:
    unit = drawn.unit
    return {
        "schema": SCHEMA,
        "generator": GENERATOR,
        "title": unit.title,
        "year": unit.year,
        "language": unit.language,
        "rules": answers_in(unit.rules),
        "lessons": [
            {
                "number": taught.lesson.number,
                "title": taught.lesson.title,
                "week": unit.week_of(taught.lesson.number),
                "stage": taught.lesson.stage,
                "game": taught.lesson.game,
                "aims": list(taught.lesson.aims),
                "sheets": [one for pair in taught.sheets.items() for one in _sheets(*pair)],
            }
            for taught in drawn.lessons
        ],
        TEST: list(_sheets(TEST, drawn.test)) if drawn.test else [],
    }


def _sheets(name: str, made: ClassSet) -> Iterator[Json]:
    return ({"name": name, **sheet_json(sheet)} for sheet in made.sheets)


def _written(handout: Paged, ending: str, drawn: Drawn) -> bytes:
    """Loads a format when it is asked for, since Typst is slow to load."""
    if ending == "pdf":
        from explain.render.pdf import forget
        from explain.worksheet.formats.pdf_sheets import fonts_for, set_pages

        written = set_pages(handout, fonts_for(_typed(drawn)))
        forget()
        return written
    if ending == "docx":
        from explain.worksheet.formats.word.package import document

        return document(handout)
    return html_sheets.page_of(handout)


def _typed(drawn: Drawn) -> list[str]:
    """The texts that a teacher may have written, with letters that our font may lack."""
    unit = drawn.unit
    texts = {unit.title, *(span.text for span in unit.about)}
    for part in walk(tuple(taught.lesson for taught in drawn.lessons)):
        if isinstance(part, str | Span):
            texts.add(part if isinstance(part, str) else part.text)
    return sorted(texts)


def _rules(drawn: Drawn, ending: str) -> Iterator[tuple[str, bytes]]:
    """The short booklet of each game that is played."""
    unit = drawn.unit
    for name in dict.fromkeys(taught.lesson.game for taught in drawn.lessons):
        if name and games.GAMES[name].short_booklet:
            readings = unit.rules[games.GAMES[name].rules.readings]
            made = games.booklet_file(readings, PLAYERS, False, unit.language, ending, short=True)
            yield f"{RULES}-{name}.{ending}", made
