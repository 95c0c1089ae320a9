"""Delkonge's chapter of the report."""

from collections.abc import Iterator
from functools import cached_property

from explain.booklet import PLAYERS
from explain.delkonge.artwork import PALETTE
from explain.delkonge.booklet import tips
from explain.delkonge.booklet.cases import ASKED_ABOUT
from explain.delkonge.site import move_graph
from explain.document.blocks import Block, Figure, Heading, Paragraph, Picture, Table, rich
from explain.draw import charts
from explain.language import norsk
from explain.language.norsk import Language
from explain.language.texts import Texts
from explain.report.chapter import (
    Appendix,
    Chapter,
    header,
    interval,
    source,
    stored_by_players,
    stored_or_sampled,
)
from verify.cards import MOST_JOKERS
from verify.delkonge import stored
from verify.delkonge.ledger import STATED_DECK_SIZE
from verify.delkonge.play.compare import compare
from verify.delkonge.rules import FEWEST_PLAYERS, MOST_PLAYERS, Readings, Setup
from verify.engines.sampling.compare import Comparison
from verify.stored import Obtained
from verify.summaries import Proofs, TextFindings

_COMPARED = Setup(PLAYERS, MOST_JOKERS)


class DelkongeChapter(Chapter[Readings]):
    @cached_property
    def proofs(self) -> Obtained[Proofs]:
        return stored.proofs(Setup(PLAYERS), self.readings).obtain()

    @cached_property
    def text(self) -> Obtained[TextFindings]:
        return stored.text_findings().obtain()

    @cached_property
    def comparison(self) -> Obtained[Comparison]:
        return stored_or_sampled(
            stored.comparison(_COMPARED, self.readings),
            lambda games: compare(_COMPARED, self.readings, games, self.seed),
        )

    def question(self, language: Language, question: str) -> tuple[str, Texts]:
        texts = Texts(language, f"delkonge/answers.question.{question}")
        return texts.plain("ask", asked=ASKED_ABOUT), texts.under("short")

    def errata(self, language: Language) -> Iterator[tuple[str, str]]:
        counts = {"stated": STATED_DECK_SIZE, "numbers": len(Setup().deck)}
        for erratum in self.text.result.errata:
            texts = Texts(language, f"delkonge/answers.erratum.{erratum.id}")
            yield texts.plain("ask", **counts), texts.plain("answer", **counts)

    def figures(self, language: Language) -> Iterator[Block]:
        yield from self._fairness(language)
        yield from self._census(language)
        yield from self._samples(language)

    def appendices(self, language: Language) -> Iterator[Appendix]:
        yield Appendix(
            id="trekkgraf",
            texts=Texts(language, "delkonge/site.graph"),
            template="delkonge/site/graph.html",
            style="delkonge/site/graph.css",
            content=move_graph.draw(self.readings, language),
        )

    def _fairness(self, language: Language) -> Iterator[Block]:
        table = Setup(PLAYERS), self.readings
        yield Heading(Texts(language, "delkonge/tips.seats").plain("title"))
        yield from tips.fairness(language, *table)
        yield Paragraph(tips.seats_evidence(language, *table), "small")
        yield source(language, stored=tips.seat_chances(*table)[PLAYERS].stored)

    def _census(self, language: Language) -> Iterator[Block]:
        texts = Texts(language, "delkonge/site.census")
        yield Heading(texts.plain("title"))
        if (found := stored.census(self.readings).load()) is None:
            yield from self.not_computed(language, "census")
            return
        bars = [(first.move, first.share, norsk.percent(first.share)) for first in found.openings]
        chart = charts.bars(bars, texts.plain("x"), texts.plain("y"), PALETTE.accent)
        yield Paragraph(texts.rich("text", census=found))
        yield Figure(Picture(chart, texts.plain("alt", bars=bars)), texts.rich("caption"))
        yield source(language, stored=True)

    def _samples(self, language: Language) -> Iterator[Block]:
        texts = Texts(language, "delkonge/site.samples")
        tables = range(FEWEST_PLAYERS + 1, MOST_PLAYERS + 1)
        found = stored_by_players(tables, lambda n: stored.sample(Setup(n), self.readings))
        yield Heading(texts.plain("title"))
        if not found:
            yield from self.not_computed(language, "census --players 3 --deals 100")
            return
        yield Paragraph(texts.rich("intro"))
        for players, sample in found.items():
            rows = tuple(
                (rich(str(seat)), *(rich(interval(language, share.rate)) for share in shares))
                for seat, shares in enumerate(zip(sample.forced, sample.sensible, strict=True), 1)
            )
            caption = texts.plain("caption", players=players, deals=sample.deals)
            yield Table(caption, header(texts, "seat", "forced", "sensible"), rows)
        yield source(language, stored=True)
