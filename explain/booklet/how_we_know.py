"""A booklet's last section: what was proved, counted and sampled."""

from collections.abc import Sequence

from explain.booklet.edition import AnyEdition
from explain.document.blocks import Block, Heading, Items, Paragraph, Rich, Section
from explain.language.texts import Texts, game_texts
from verify.results import Claim


def section(
    edition: AnyEdition,
    claims: Sequence[Claim],
    counted: Sequence[Rich] = (),
    sampled: Sequence[Rich] = (),
    *,
    stored: bool = False,
) -> Section:
    """Says by itself that the examples were replayed and the questions judged.

    `counted` and `sampled` hold one sentence for each other figure that the booklet prints.
    `stored` is whether any of it was computed in advance.
    """
    texts = Texts(edition.language, "booklet.evidence")
    statements = game_texts(edition.language, edition.readings.game, "booklet.claims")
    proved = [statements.rich(claim.id) for claim in claims if claim.verdict == "holds"]
    unproved = [
        Paragraph(texts.rich(claim.verdict, statement=statements.rich(claim.id)))
        for claim in claims
        if claim.verdict != "holds"
    ]
    blocks: list[Block] = [
        Paragraph(texts.rich("intro")),
        Heading(texts.plain("proved")),
        Paragraph(edition.shared("booklet.evidence", "proved-intro")),
        Items(tuple(proved)),
        *unproved,
        Heading(texts.plain("counted")),
        Items((texts.rich("examples"), texts.rich("questions"), *counted)),
    ]
    if sampled:
        blocks += [Heading(texts.plain("sampled")), Items(tuple(sampled))]
    if stored:
        blocks.append(Paragraph(texts.rich("stored"), "small"))
    blocks += [Heading(texts.plain("thanks")), edition.paragraph("credit")]
    return Section("slik-vet-vi-det", texts.plain("title"), tuple(blocks))
