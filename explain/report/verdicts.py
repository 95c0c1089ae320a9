"""The verdicts on a game's claims and on the questions to its rule text."""

from collections.abc import Iterator
from typing import Any

from explain.booklet import PLAYERS
from explain.document.blocks import Block, Heading, Items, Paragraph, Rich, Table, joined, rich
from explain.language.norsk import Language
from explain.language.texts import game_texts
from explain.report.chapter import Chapter, header, report_texts, source


def summary(language: Language, chapter: Chapter[Any], title: str) -> Rich:
    claims = [claim.verdict for claim in chapter.proofs.result.claims]
    questions = [question.verdict for question in chapter.text.result.questions]
    return report_texts(language).rich(
        "summary.game",
        game=title,
        claims=len(claims),
        holds=claims.count("holds"),
        refuted=claims.count("refuted"),
        undecided=claims.count("undecided"),
        questions=len(questions),
        settled=questions.count("settled"),
    )


def claims(language: Language, chapter: Chapter[Any]) -> Iterator[Block]:
    texts, methods = (report_texts(language).under(key) for key in ("claims", "method"))
    statements = game_texts(language, chapter.readings.game, "booklet.claims")
    rows = tuple(
        (statements.rich(claim.id), texts.rich(claim.verdict, method=methods.plain(claim.method)))
        for claim in chapter.proofs.result.claims
    )
    yield Heading(texts.plain("title"))
    yield Paragraph(texts.rich("intro", players=PLAYERS))
    yield Table("", header(texts, "claim", "verdict"), rows)
    yield source(language, stored=chapter.proofs.stored)


def questions(language: Language, chapter: Chapter[Any]) -> Iterator[Block]:
    texts, readings = report_texts(language).under("questions"), chapter.readings
    rows = []
    for question in chapter.text.result.questions:
        wording, _ = chapter.question(language, question.id)
        standing = [chapter.answer(language, question.id, r) for r in question.standing]
        in_force = texts.rich(
            "in-force",
            answer=chapter.answer(language, question.id, readings.to_json()[question.id]),
            house=question.id in readings.house_rules(),
        )
        verdict = texts.rich(question.verdict, answers=standing)
        if question.rests_on:
            verdict = joined(verdict, texts.rich("rests-on", ids=question.rests_on))
        rows.append((rich(wording), verdict, in_force))
    yield Heading(texts.plain("title"))
    yield Paragraph(texts.rich("intro"))
    yield Table("", header(texts, "question", "text", "here"), tuple(rows))
    yield source(language, stored=chapter.text.stored)


def errata(language: Language, chapter: Chapter[Any]) -> Iterator[Block]:
    texts = report_texts(language).under("errata")
    found = chapter.errata(language)
    if items := tuple(texts.rich("item", ask=ask, answer=answer) for ask, answer in found):
        yield Heading(texts.plain("title"))
        yield Items(items)
