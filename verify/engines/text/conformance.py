"""Checks a text's logic against the rules that play, and its errata against both."""

from collections.abc import Iterator

from verify.engines.text.conflicts import Parts
from verify.engines.text.theory import Facts, Theory
from verify.readings import BaseReadings
from verify.results import Claim, Erratum

CLAIM_ID = "follows-the-text"
_RULES = "rules.py"


def as_played(theory: Theory, readings: BaseReadings) -> Facts:
    """What `rules.py` does in each case."""
    return [case.fact(case.played(readings)) for case in theory.cases if case.played]


def follows_the_text(theory: Theory, standard: BaseReadings) -> Claim:
    """Under the standard readings, play must meet every formula but those that are overruled."""
    played = as_played(theory, standard)
    chosen = {f"{q}={a}": theory.questions[q][a] for q, a in standard.to_json().items()}
    overruled = {f"overruled {id}": facts for id, facts in theory.overruled.items()}
    required = theory.in_force | chosen
    parts = Parts(CLAIM_ID, theory.background, required | overruled | {_RULES: played})

    def faults() -> Iterator[str]:
        if (broken := parts.needed(tuple(required), [_RULES])) is not None:
            case = " ".join(parts.argument((*broken, _RULES)))
            yield f"{_RULES} breaks {' with '.join(broken)}. {case}"
        for id, name in zip(theory.overruled, overruled, strict=True):
            if parts.can_hold((name, _RULES)):
                yield f"{_RULES} follows {id} where the ledger says that it is overruled."

    scope = f"{len(played):,} cases, under the standard readings"
    if fault := next(faults(), None):
        return Claim(CLAIM_ID, "refuted", "enumerated", scope, fault)
    statement = f"{_RULES} meets every clause and assumption, and differs from the text's mistakes."
    return Claim(CLAIM_ID, "holds", "enumerated", scope, statement)


def erratum(theory: Theory, id: str, overruled: str, meaning: str) -> Erratum | None:
    """Gives the erratum only if Z3 finds clauses that the overruled one contradicts."""
    thesis = {overruled: theory.overruled[overruled]}
    parts = Parts(f"erratum-{id}", theory.background, theory.in_force | thesis)
    text = [clause for clause in (*theory.definitions, *theory.clauses) if clause != overruled]
    assumptions = tuple(theory.assumptions)
    if not (conflicts := parts.conflicts(text, (*assumptions, overruled))):
        return None
    plainest = conflicts[-1]
    used = parts.needed(assumptions, (*plainest, overruled)) or ()
    involved = sorted({overruled}.union(*conflicts), key=lambda clause: (len(clause), clause))
    contradicted = ", and also ".join(" with ".join(ids) for ids in conflicts)
    return Erratum(
        id,
        tuple(involved),
        f"{meaning} {overruled} contradicts {contradicted}.",
        parts.argument((*plainest, *used, overruled)),
    )
