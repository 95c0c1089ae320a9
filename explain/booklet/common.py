"""The parts that both games' booklets share. Each says what a verdict gives, not what we expect."""

from collections.abc import Iterable, Sequence
from typing import Literal

from explain.document.blocks import Answer, Block, Callout, Heading, Items, Paragraph, Rich, Section
from explain.language.norsk import Language
from explain.language.texts import Texts
from verify.readings import BaseReadings
from verify.results import Claim, Question

Status = Literal["settled", "open", "house-rule", "note"]


def edition(language: Language, players: int, jokers: bool) -> str:
    return Texts(language, "booklet").plain("edition", players=players, jokers=jokers)


def house_rules(language: Language, readings: BaseReadings) -> tuple[Block, ...]:
    """The front page's box of readings that differ from the standard, if any do."""
    texts = Texts(language, "booklet.house-rules")
    items = tuple(texts.rich(f"{q}.{reading}") for q, reading in readings.house_rules().items())
    return (Callout(texts.plain("title"), (Items(items),), "house-rules"),) if items else ()


def status(question: Question, readings: BaseReadings) -> Status:
    if question.id in readings.house_rules():
        return "house-rule"
    return "settled" if question.standing == (readings.to_json()[question.id],) else "open"


def answer(
    language: Language,
    question: Question,
    readings: BaseReadings,
    wording: str,
    blocks: Iterable[Block],
) -> Answer:
    """A question of the ledger, labelled by Z3's verdict and the reading in force."""
    found = status(question, readings)
    label = Texts(language, "booklet.status").plain(found)
    return Answer(question.id, wording, found, label, tuple(blocks))


def note(language: Language, id: str, wording: str, blocks: Iterable[Block]) -> Answer:
    """A question that the ledger does not ask, such as a gap or an erratum."""
    label = Texts(language, "booklet.status").plain("note")
    return Answer(id, wording, "note", label, tuple(blocks))


def how_we_know(
    language: Language,
    game: str,
    claims: Sequence[Claim],
    counted: Sequence[Rich] = (),
    sampled: Sequence[Rich] = (),
    *,
    stored: bool = False,
) -> Section:
    """The last section. That examples are replayed and questions judged is said here already.

    `counted` and `sampled` hold one sentence for each other figure that the booklet prints.
    `stored` is whether any of it was computed in advance.
    """
    texts = Texts(language, "booklet.evidence")
    statements = Texts(language, f"booklet.claims.{game}")
    proved = [statements.rich(claim.id) for claim in claims if claim.verdict == "holds"]
    unproved = [
        Paragraph(texts.rich(claim.verdict, statement=statements.rich(claim.id)))
        for claim in claims
        if claim.verdict != "holds"
    ]
    blocks: list[Block] = [
        Paragraph(texts.rich("intro")),
        Heading(texts.plain("proved")),
        Paragraph(texts.rich("proved-intro")),
        Items(tuple(proved)),
        *unproved,
        Heading(texts.plain("counted")),
        Items((texts.rich("examples"), texts.rich("questions"), *counted)),
    ]
    if sampled:
        blocks += [Heading(texts.plain("sampled")), Items(tuple(sampled))]
    if stored:
        blocks.append(Paragraph(texts.rich("stored"), "small"))
    blocks += [Heading(texts.plain("thanks")), Paragraph(texts.rich(f"credit.{game}"))]
    return Section("slik-vet-vi-det", texts.plain("title"), tuple(blocks))
