"""The verification report. Under every figure stands whether it was stored or computed now."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from explain.booklet import PLAYERS
from explain.document.blocks import Block, Heading, Items, Section, Table, rich
from explain.language.texts import Texts, game_texts
from explain.site import move_graph, report_compare, report_figures
from explain.site.edition import DELKONGE, GULL, REPORT, Edition
from explain.site.findings import Findings, OfGame
from verify.delkonge import rules as delkonge
from verify.delkonge.ledger import STATED_DECK_SIZE
from verify.engines.sampling.estimates import CONFIDENCE
from verify.stored_result import Obtained
from verify.summaries import Proofs, TextFindings

_METHODS = ("proved", "enumerated", "abstracted", "sampled")


@dataclass(frozen=True)
class Report:
    sections: tuple[Section, ...]
    graph: move_graph.MoveGraph


def render(edition: Edition, found: Findings) -> bytes:
    texts = edition.texts.under("report")
    sections = (
        Section("kort-fortalt", texts.plain("summary.title"), tuple(_summary(edition, found))),
        Section(DELKONGE, edition.of_game(DELKONGE, "title"), tuple(_delkonge(edition, found))),
        Section(GULL, edition.of_game(GULL, "title"), tuple(_gull(edition, found))),
    )
    return edition.page("report", REPORT, Report(sections, move_graph.draw(edition)))


def _summary(edition: Edition, found: Findings) -> Iterator[Block]:
    texts = edition.texts.under("report")
    games = {DELKONGE: found.delkonge, GULL: found.gull}
    yield Items(
        (
            *(
                texts.rich("summary.game", game=edition.of_game(game, "title"), **_tally(of_game))
                for game, of_game in games.items()
            ),
            texts.rich("summary.exercises"),
        )
    )
    yield Heading(texts.plain("methods"))
    yield Items(tuple(texts.rich(f"meaning.{method}", level=CONFIDENCE) for method in _METHODS))
    yield edition.paragraph("report.storing")


def _tally(found: OfGame) -> dict[str, int]:
    claims = [claim.verdict for claim in found.proofs.result.claims]
    questions = [question.verdict for question in found.text.result.questions]
    return {
        "claims": len(claims),
        "holds": claims.count("holds"),
        "refuted": claims.count("refuted"),
        "undecided": claims.count("undecided"),
        "questions": len(questions),
        "settled": questions.count("settled"),
    }


def _delkonge(edition: Edition, found: Findings) -> Iterator[Block]:
    yield from edition.house_rules(DELKONGE)
    yield from _claims(edition, DELKONGE, found.delkonge.proofs)
    yield from _questions(edition, DELKONGE, found.delkonge.text)
    yield from _errata(edition, (erratum.id for erratum in found.delkonge.text.result.errata))
    yield from report_figures.census(edition, found.census)
    yield from report_figures.samples(edition, found.samples)
    yield from report_compare.blocks(edition, DELKONGE, found.delkonge.comparison)


def _gull(edition: Edition, found: Findings) -> Iterator[Block]:
    yield from edition.house_rules(GULL)
    yield from _claims(edition, GULL, found.gull.proofs)
    yield from _questions(edition, GULL, found.gull.text)
    yield from report_figures.odds(edition, found.odds)
    yield from report_figures.best_play(edition, found.best_play, found.thumbs)
    yield from report_compare.blocks(edition, GULL, found.gull.comparison)


def _claims(edition: Edition, game: str, proofs: Obtained[Proofs]) -> Iterator[Block]:
    texts = edition.texts.under("report.claims")
    statements = game_texts(edition.language, game, "booklet.claims")
    rows = tuple(
        (
            statements.rich(claim.id),
            texts.rich(claim.verdict, method=_method(edition, claim.method)),
        )
        for claim in proofs.result.claims
    )
    yield Heading(texts.plain("title"))
    yield edition.paragraph("report.claims.intro", players=PLAYERS)
    yield Table("", (texts.rich("claim"), texts.rich("verdict")), rows)
    yield edition.source(stored=proofs.stored)


def _method(edition: Edition, method: str) -> str:
    return edition.texts.plain(f"report.method.{method}")


def _questions(edition: Edition, game: str, findings: Obtained[TextFindings]) -> Iterator[Block]:
    texts, readings = edition.texts.under("report.questions"), edition.games[game]
    rows = []
    for question in findings.result.questions:
        wording, answers = report_compare.worded(edition, game, question.id)
        verdict = texts.rich(question.verdict, answers=[answers[r] for r in question.standing])
        in_force = texts.rich(
            "in-force",
            answer=answers[readings.to_json()[question.id]],
            house=question.id in readings.house_rules(),
        )
        rows.append((rich(wording), verdict, in_force))
    yield Heading(texts.plain("title"))
    yield edition.paragraph("report.questions.intro")
    yield Table("", tuple(texts.rich(key) for key in ("question", "text", "here")), tuple(rows))
    yield edition.source(stored=findings.stored)


def _errata(edition: Edition, ids: Iterable[str]) -> Iterator[Block]:
    texts = Texts(edition.language, "delkonge/answers.erratum")
    counts = {"stated": STATED_DECK_SIZE, "numbers": len(delkonge.Setup().deck)}
    items = tuple(
        edition.texts.rich(
            "report.errata.item",
            ask=texts.plain(f"{id}.ask", **counts),
            answer=texts.plain(f"{id}.answer", **counts),
        )
        for id in ids
    )
    if items:
        yield Heading(edition.texts.plain("report.errata.title"))
        yield Items(items)
