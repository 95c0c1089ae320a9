"""Proofs that cover every deal and every choice of moves at once."""

from verify import budget
from verify.delkonge.notation import Line
from verify.delkonge.proofs.bounded import Unrolling, replay_from_deal
from verify.delkonge.proofs.properties import PROPERTIES, Property, most_moves
from verify.delkonge.rules import Readings, Setup
from verify.engines.smt import queries
from verify.engines.smt.booleans import FALSE
from verify.errors import Disagreement, unknown
from verify.results import Claim

CLAIM_IDS = tuple(kind.id for kind in PROPERTIES)


def prove(claim_id: str, setup: Setup, readings: Readings) -> Claim:
    """Proves a claim by induction, or else looks for a shortest game that breaks it.

    Raises `LimitReached` when time or memory runs out.
    """
    if claim_id not in CLAIM_IDS:
        raise unknown("claim", claim_id, CLAIM_IDS)
    claim = PROPERTIES[CLAIM_IDS.index(claim_id)](setup, readings)
    failed = claim.failed_obligation(claim_id)
    if failed is None:
        scope = f"every deal and line of play for {_describe(setup)}"
        return Claim(claim_id, "holds", "proved", scope, claim.statement())
    witness = _shortest_breach(claim)
    if witness is None:
        scope = f"no proof ({failed.value}), and no game found that breaks it"
        return Claim(claim_id, "undecided", "proved", scope, claim.statement())
    scope = f"a shortest game that breaks it, of all deals for {_describe(setup)}"
    return Claim(claim_id, "refuted", "proved", scope, claim.statement(), witness)


def _shortest_breach(claim: Property) -> Line | None:
    games = Unrolling(f"{claim.id}-search", claim.setup, claim.readings)
    for length in range(most_moves(claim.setup) + 2):
        breach = claim.breach(games.positions, games.choices)
        try:
            line = None if breach is FALSE else games.least_line(breach)
        except queries.NoAnswer:
            return None
        if line is not None:
            if not claim.broken_by(replay_from_deal(line, claim.setup, claim.readings), line.moves):
                raise Disagreement(f"The plain rules keep {claim.id} in {line.to_json()}.")
            return line
        budget.checkpoint(f"{claim.id} holds in the first {length} moves of every game")
        games.add_move()
    return None


def _describe(setup: Setup) -> str:
    cards = f"{setup.hand_size} card{'s' * (setup.hand_size != 1)} dealt"
    jokers = f"{setup.jokers or 'no'} joker{'s' * (setup.jokers != 1)}"
    return f"{setup.players} players, {cards}, {jokers}"
