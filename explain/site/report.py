"""The verification report. Under every figure stands whether it was stored or computed now."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from explain.document.blocks import Block, Heading, Items, Palette, Paragraph, Section
from explain.draw import theme
from explain.games import GAMES
from explain.language.norsk import Language
from explain.report import comparison, ledger, verdicts
from explain.report.chapter import Appendix, Chapter, report_texts
from explain.site.frame import REPORT, Frame
from verify.engines.sampling.estimates import CONFIDENCE
from verify.readings import HouseRules

Chapters = Mapping[str, Chapter[Any]]
"""By game id."""

_METHODS = ("proved", "enumerated", "abstracted", "sampled")


@dataclass(frozen=True)
class ReportPage:
    sections: tuple[tuple[Section, Palette], ...]
    appendices: tuple[Appendix, ...]


def chapters_for(rules: HouseRules, seed: int) -> Chapters:
    return {
        game.id: game.report(rules[game.rules.readings], seed)
        for game in GAMES.values()
        if game.report
    }


def appendices(language: Language, chapters: Chapters) -> tuple[Appendix, ...]:
    return tuple(each for chapter in chapters.values() for each in chapter.appendices(language))


def render(frame: Frame, chapters: Chapters) -> bytes:
    language = frame.language
    title = report_texts(language).plain("summary.title")
    sections = [
        (Section("kort-fortalt", title, tuple(_summary(language, chapters))), theme.DEFAULT)
    ]
    for id, chapter in chapters.items():
        game = GAMES[id]
        blocks = (
            *frame.house_rules(game),
            *verdicts.claims(language, chapter),
            *verdicts.questions(language, chapter),
            *verdicts.errata(language, chapter),
            *chapter.figures(language),
            *comparison.blocks(language, chapter, game.palette),
        )
        sections.append((Section(id, game.title(language), blocks), game.palette))
    ledgers = (
        ledger.appendix(language, GAMES[id].rules, GAMES[id].title(language), chapter.text.result)
        for id, chapter in chapters.items()
    )
    page = ReportPage(tuple(sections), (*appendices(language, chapters), *ledgers))
    return frame.page("report", REPORT, page, scripts=("site/print.js",))


def _summary(language: Language, chapters: Chapters) -> Iterator[Block]:
    texts = report_texts(language)
    games = (verdicts.summary(language, c, GAMES[id].title(language)) for id, c in chapters.items())
    yield Items((*games, texts.rich("summary.exercises")))
    yield Heading(texts.plain("methods"))
    yield Items(tuple(texts.rich(f"meaning.{method}", level=CONFIDENCE) for method in _METHODS))
    yield Paragraph(texts.rich("storing"))
