"""The chapter of the report on Kongens gull."""

from collections.abc import Iterator
from functools import cached_property

from explain.booklet import PLAYERS
from explain.document.blocks import Block, Heading, Paragraph, Rich, Table, rich
from explain.kongens_gull.booklet import risk, to_win
from explain.kongens_gull.booklet.edition import Edition
from explain.language import norsk
from explain.language.norsk import Language
from explain.language.texts import Texts
from explain.report.chapter import (
    Chapter,
    header,
    interval,
    report_texts,
    source,
    stored_by_players,
    stored_or_sampled,
)
from verify.engines.sampling.compare import Comparison
from verify.engines.sampling.estimates import Estimate
from verify.kongens_gull import stored
from verify.kongens_gull.play.compare import compare
from verify.kongens_gull.rules import FEWEST_PLAYERS, MOST_PLAYERS, Readings, Setup
from verify.stored import Obtained
from verify.summaries import Proofs, TextFindings

_COMPARED = Setup(4, jokers=True)
_TABLES = range(FEWEST_PLAYERS, MOST_PLAYERS + 1)


class KongensGullChapter(Chapter[Readings]):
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
        texts = Texts(language, f"kongens_gull/booklet.questions.{question}")
        return texts.plain("wording"), texts

    def errata(self, language: Language) -> Iterator[tuple[str, str]]:
        for erratum in self.text.result.errata:
            texts = Texts(language, f"kongens_gull/booklet.notes.{erratum.id}")
            yield texts.plain("wording"), texts.plain("text")

    def figures(self, language: Language) -> Iterator[Block]:
        yield from self._odds(language)
        yield from self._seats(language)
        yield from self._best_play(language)

    def _seats(self, language: Language) -> Iterator[Block]:
        texts = Texts(language, "kongens_gull/site.seats")
        edition = Edition(Setup(PLAYERS), self.readings, language)
        found = to_win.seats(edition.setup, self.readings)
        yield Heading(texts.plain("title"))
        yield to_win.fairness(edition)
        if found.each:
            yield edition.paragraph("evidence.seats", games=found.games)
        yield source(language, stored=False)

    def _odds(self, language: Language) -> Iterator[Block]:
        texts = Texts(language, "kongens_gull/site.odds")
        words, chart = risk.chance_of_being_caught(Edition(Setup(PLAYERS), self.readings, language))
        yield Heading(texts.plain("title"))
        yield Paragraph(texts.rich("text", risk=words.text))
        yield chart
        yield source(language, stored=False)

    def _best_play(self, language: Language) -> Iterator[Block]:
        texts = Texts(language, "kongens_gull/site.best")
        found = stored_by_players(_TABLES, lambda n: stored.best_play(Setup(n), self.readings))
        thumbs = stored_by_players(_TABLES, lambda n: stored.rule_of_thumb(Setup(n), self.readings))
        yield Heading(texts.plain("title"))
        if not found:
            yield from self.not_computed(language, "solve")
            return
        methods = report_texts(language).under("method")
        values = tuple(
            (rich(str(players)), rich(norsk.number(best.value, 2)), methods.rich(best.method))
            for players, best in found.items()
        )
        costs = tuple(
            (rich(str(n)), texts.rich("loss", cost=thumb.cost), rich(norsk.number(thumb.rounds)))
            for n, thumb in thumbs.items()
        )
        yield Paragraph(texts.rich("intro"))
        yield Table("", header(texts, "players", "gold", "method"), values)
        if costs:
            yield Paragraph(texts.rich("thumb"))
            yield Table("", header(texts, "players", "cost", "rounds"), costs)
        yield from self._matches(language)
        yield source(language, stored=True)

    def _matches(self, language: Language) -> Iterator[Block]:
        """How often the rule of thumb wins whole games, of which its gold says little."""
        texts = Texts(language, "kongens_gull/site.match")
        found = stored_by_players(_TABLES, lambda n: stored.thumb_match(Setup(n), self.readings))
        if not found:
            return

        def row(players: int, *rates: Estimate) -> tuple[Rich, ...]:
            return rich(str(players)), *(rich(interval(language, rate)) for rate in rates)

        alone = tuple(row(n, match.one_follower, match.all_best) for n, match in found.items())
        most = tuple(row(n, match.followers, match.one_best) for n, match in found.items())
        columns = header(texts, "players", "follower", "best")
        yield Paragraph(texts.rich("intro", games=min(match.games for match in found.values())))
        yield Table(texts.plain("against-best"), columns, alone)
        yield Table(texts.plain("one-best"), columns, most)
