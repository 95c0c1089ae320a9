"""Decides a claim about every game: by induction, or else by a shortest counterexample."""

from collections.abc import Callable, Mapping
from typing import Protocol, TypeVar

from verify.engines.smt.induction import Obligation
from verify.errors import unknown
from verify.readings import Readings
from verify.results import Claim, Witness

Setup = TypeVar("Setup")


class Provable(Protocol):
    """A claim about one setup under one set of readings."""

    def statement(self) -> str: ...

    def scope(self, *, refuted: bool) -> str:
        """Says which games the proof covers, or among which the counterexample is shortest."""

    def failed_obligation(self, name: str) -> Obligation | None:
        """Tries the induction. The name is given to its queries."""

    def counterexample(self) -> Witness | None:
        """Finds a shortest game that breaks the claim, and has the plain rules confirm it."""


def prove(
    claims: Mapping[str, Callable[[Setup, Readings], Provable]],
    claim_id: str,
    setup: Setup,
    readings: Readings,
) -> Claim:
    """Decides one of a game's claims. Raises `LimitReached` when time or memory runs out."""
    if claim_id not in claims:
        raise unknown("claim", claim_id, claims)
    claim = claims[claim_id](setup, readings)
    if (failed := claim.failed_obligation(claim_id)) is None:
        return Claim(claim_id, "holds", "proved", claim.scope(refuted=False), claim.statement())
    if (witness := claim.counterexample()) is None:
        scope = f"no proof ({failed.value}), and no game found that breaks it"
        return Claim(claim_id, "undecided", "proved", scope, claim.statement())
    scope = claim.scope(refuted=True)
    return Claim(claim_id, "refuted", "proved", scope, claim.statement(), witness)
