"""What has been proved, counted and sampled for exactly the rules of one booklet."""

from dataclasses import dataclass
from functools import cache

from explain.booklet import effects, how_we_know
from explain.document.blocks import Section
from explain.kongens_gull.booklet import to_win
from explain.kongens_gull.booklet.edition import Edition
from verify.engines.sampling.compare import Comparison
from verify.engines.sampling.estimates import CONFIDENCE
from verify.kongens_gull import stored
from verify.kongens_gull.results import (
    TOKENS_ENOUGH_IN,
    RuleOfThumb,
    StateCount,
    ThumbMatch,
    Tokens,
)
from verify.kongens_gull.rules import Readings, Setup
from verify.results import Claim, Erratum, Question
from verify.stored import SEED


@dataclass(frozen=True)
class Findings:
    """A figure that is not stored for these rules is None."""

    questions: tuple[Question, ...]
    errata: tuple[Erratum, ...]
    claims: tuple[Claim, ...]
    thumb: RuleOfThumb | None
    match: ThumbMatch | None
    tokens: Tokens | None
    states: StateCount | None
    comparison: Comparison | None
    stored: bool

    def holds(self, claim_id: str) -> bool:
        return any(claim.id == claim_id and claim.verdict == "holds" for claim in self.claims)

    @property
    def tokens_to_bring(self) -> int | None:
        """The top of the interval, rounded up to a ten."""
        return -(-self.tokens.high // 10) * 10 if self.tokens else None


@cache
def gather(setup: Setup, readings: Readings) -> Findings:
    text, proofs = stored.text_findings().obtain(), stored.proofs(setup, readings).obtain()
    return Findings(
        text.result.questions,
        text.result.errata,
        proofs.result.claims,
        stored.rule_of_thumb(setup, readings, SEED).load(),
        stored.thumb_match(setup, readings).load(),
        stored.tokens(setup, readings, SEED).load(),
        stored.state_count(setup, readings).load(),
        stored.comparison(setup, readings).load(),
        stored=text.stored or proofs.stored,
    )


def section(edition: Edition, findings: Findings) -> Section:
    counted = [edition.rich("evidence.risk"), edition.rich("evidence.behind")]
    seats = to_win.seats(edition.setup, edition.readings)
    sampled = [edition.rich("evidence.seats", games=seats.games)] if seats.each else []
    if findings.states:
        counted.append(edition.rich("evidence.states", states=findings.states.states))
    if findings.thumb:
        sampled.append(edition.rich("evidence.thumb", thumb=findings.thumb, level=CONFIDENCE))
    if match := findings.match:
        rates = (match.all_best, match.one_follower, match.one_best, match.followers)
        points = effects.margin_in_points(rates)
        sampled.append(edition.rich("evidence.match", match=match, level=CONFIDENCE, points=points))
    if findings.tokens:
        sampled.append(
            edition.rich(
                "evidence.tokens", sample=findings.tokens, share=TOKENS_ENOUGH_IN, level=CONFIDENCE
            )
        )
    sampled += effects.evidence(edition, findings.comparison)
    return how_we_know.section(edition, findings.claims, counted, sampled, stored=findings.stored)
