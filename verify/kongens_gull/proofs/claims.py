"""Proofs that cover every order of cards and every choice at once."""

from verify.errors import Disagreement, unknown
from verify.kongens_gull.proofs import histories
from verify.kongens_gull.proofs.properties import PROPERTIES
from verify.kongens_gull.proofs.transition import describe
from verify.kongens_gull.rules import Readings, Setup
from verify.results import Claim

CLAIM_IDS = tuple(kind.id for kind in PROPERTIES)


def prove(claim_id: str, setup: Setup, readings: Readings) -> Claim:
    """Proves a claim by induction, or else looks for a shortest history that breaks it.

    Raises `LimitReached` when time or memory runs out.
    """
    if claim_id not in CLAIM_IDS:
        raise unknown("claim", claim_id, CLAIM_IDS)
    claim = PROPERTIES[CLAIM_IDS.index(claim_id)](setup, readings)
    failed = claim.failed_obligation(claim_id)
    if failed is None:
        scope = f"every order of cards and all choices for {describe(setup)}"
        return Claim(claim_id, "holds", "proved", scope, claim.statement())
    words = claim.shortest_breach()
    if words is None:
        scope = f"no proof ({failed.value}), and no game found that breaks it"
        return Claim(claim_id, "undecided", "proved", scope, claim.statement())
    case, played = histories.witness(words, setup, readings)
    if not claim.broken_by(played):
        raise Disagreement(f"The plain rules keep {claim_id} in {case.to_json()}.")
    scope = f"a shortest history that breaks it, for {describe(setup)}"
    return Claim(claim_id, "refuted", "proved", scope, claim.statement(), case)
