"""The verification report. A figure that is not stored for the rules in force is left out."""

from collections.abc import Iterable, Iterator

from explain.booklet import common, making
from explain.document import Block, Heading, Items, Section, Table, rich
from explain.site import report_compare, report_figures
from explain.site.edition import DELKONGE, GULL, REPORT, Edition
from explain.texts import Texts
from verify.cards import MOST_JOKERS
from verify.delkonge import compare as delkonge_compare
from verify.delkonge import figures as delkonge_figures
from verify.delkonge import rules as delkonge
from verify.delkonge.ledger import STATED_DECK_SIZE
from verify.engines.sampling import CONFIDENCE
from verify.kongens_gull import compare as gull_compare
from verify.kongens_gull import figures as gull_figures
from verify.kongens_gull import rules as gull
from verify.stored import Obtained
from verify.summaries import Proofs, TextFindings

_METHODS = ("proved", "enumerated", "abstracted", "sampled")
# The smallest table where every question can come up.
_COMPARED_THIEVES = 4


def render(edition: Edition) -> bytes:
    return edition.page("report", REPORT, sections(edition))


def sections(edition: Edition) -> tuple[Section, ...]:
    texts = edition.texts.under("report")
    methods = (
        Items(tuple(texts.rich(f"meaning.{method}", level=CONFIDENCE) for method in _METHODS)),
        edition.paragraph("report.storing"),
    )
    return (
        Section("metoder", texts.plain("methods"), methods),
        Section(DELKONGE, edition.of_game(DELKONGE, "title"), tuple(_delkonge(edition))),
        Section(GULL, edition.of_game(GULL, "title"), tuple(_gull(edition))),
    )


def _delkonge(edition: Edition) -> Iterator[Block]:
    readings, setup = edition.delkonge, delkonge.Setup(making.PLAYERS)
    findings = delkonge_figures.text_findings().obtain()
    yield from common.house_rules(edition.language, readings)
    yield from _claims(edition, DELKONGE, delkonge_figures.proofs(setup, readings).obtain())
    yield from _questions(edition, DELKONGE, findings)
    yield from _errata(edition, (erratum.id for erratum in findings.result.errata))
    yield from report_figures.census(edition)
    yield from report_figures.samples(edition)
    compared = delkonge_compare.figure(delkonge.Setup(making.PLAYERS, MOST_JOKERS), readings)
    yield from report_compare.blocks(edition, DELKONGE, making.PLAYERS, compared.load())


def _gull(edition: Edition) -> Iterator[Block]:
    readings, setup = edition.gull, gull.Setup(making.PLAYERS)
    yield from common.house_rules(edition.language, readings)
    yield from _claims(edition, GULL, gull_figures.proofs(setup, readings).obtain())
    yield from _questions(edition, GULL, gull_figures.text_findings().obtain())
    yield from report_figures.odds(edition, setup)
    yield from report_figures.best_play(edition)
    compared = gull_compare.figure(gull.Setup(_COMPARED_THIEVES, jokers=True), readings)
    yield from report_compare.blocks(edition, GULL, _COMPARED_THIEVES, compared.load())


def _claims(edition: Edition, game: str, proofs: Obtained[Proofs]) -> Iterator[Block]:
    texts = edition.texts.under("report.claims")
    statements = Texts(edition.language, f"booklet.claims.{game}")
    rows = tuple(
        (
            statements.rich(claim.id),
            texts.rich(claim.verdict, method=_method(edition, claim.method)),
        )
        for claim in proofs.result.claims
    )
    yield Heading(texts.plain("title"))
    yield edition.paragraph("report.claims.intro", players=making.PLAYERS)
    yield Table("", (texts.rich("claim"), texts.rich("verdict")), rows)
    yield edition.small_print("report.stored" if proofs.stored else "report.fresh")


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
    yield edition.small_print("report.stored" if findings.stored else "report.fresh")


def _errata(edition: Edition, ids: Iterable[str]) -> Iterator[Block]:
    texts = Texts(edition.language, "delkonge_answers.erratum")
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
