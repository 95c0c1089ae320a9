"""What has been proved, counted and sampled for exactly the rules of one booklet."""

from dataclasses import dataclass, replace
from functools import cache

from explain.booklet import effects, how_we_know
from explain.delkonge.booklet import tips
from explain.delkonge.booklet.edition import Edition
from explain.document.blocks import Callout, Paragraph, Section, joined
from verify.delkonge import stored
from verify.delkonge.rules import Readings, Setup
from verify.engines.sampling.compare import Comparison
from verify.results import Claim
from verify.summaries import TextFindings


@dataclass(frozen=True)
class Findings:
    """A figure that is not stored for these rules is None."""

    text: TextFindings
    claims: tuple[Claim, ...]
    comparison: Comparison | None
    stored: bool


@cache
def gather(setup: Setup, readings: Readings) -> Findings:
    text, proofs = stored.text_findings().obtain(), stored.proofs(setup, readings).obtain()
    comparison = stored.comparison(setup, readings).load()
    return Findings(text.result, proofs.result.claims, comparison, text.stored or proofs.stored)


def did_you_know(edition: Edition) -> tuple[Callout, ...]:
    """«Visste du?», from the census of two-player deals, where one is stored for these rules."""
    if (found := stored.census(edition.readings).load()) is None:
        return ()
    text = edition.rich("census.share", census=found)
    allowed = edition.readings.equal != "allowed"
    other = replace(edition.readings, equal="allowed" if allowed else "forbidden")
    if there := stored.census(other).load():
        text = joined(text, edition.rich("census.other", census=there, allowed=allowed))
    return (Callout(edition.plain("census.title"), (Paragraph(text),), "tip"),)


def section(edition: Edition, findings: Findings) -> Section:
    counted = [edition.rich("evidence.values"), edition.rich("evidence.puzzles")]
    if found := stored.census(edition.readings).load():
        counted.append(edition.rich("census.evidence", census=found))
    sampled = (*tips.evidence(edition), *effects.evidence(edition, findings.comparison))
    return how_we_know.section(edition, findings.claims, counted, sampled, stored=findings.stored)
