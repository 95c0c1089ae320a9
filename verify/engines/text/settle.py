"""Which readings a rule text allows, which clauses rule out the others, and on what assumptions."""

from verify import budget
from verify.engines.text.conflicts import Parts
from verify.engines.text.theory import Theory
from verify.results import Question, Witness


def judge(theory: Theory, question: str, witness: Witness | None = None) -> Question:
    """Tries each reading of one question against the text, assuming no answer to any other."""
    readings = {f"'{reading}'": facts for reading, facts in theory.questions[question].items()}
    to_the_letter = {id: facts for id, (_, facts) in theory.exceptions.items()}
    parts = Parts(
        f"settle-{question}", theory.background, theory.in_force | readings | to_the_letter
    )
    premises = (*theory.definitions, *theory.assumptions)
    text = (*theory.definitions, *theory.clauses)

    conflicts: dict[str, tuple[tuple[str, ...], ...]] = {}
    arguments = {}
    rests_on: set[str] = set()
    for reading, thesis in zip(theory.questions[question], readings, strict=True):
        budget.checkpoint(f"{len(conflicts)} of the readings of '{question}'")
        conflicts[reading] = parts.conflicts(tuple(theory.clauses), (*premises, thesis))
        arguments[reading] = tuple(
            parts.argument((*ids, *(parts.needed(premises, (*ids, thesis)) or ()), thesis))
            for ids in conflicts[reading]
        )
        # A reading falls because of what we add, and stands because of what we except.
        if conflicts[reading]:
            rests_on.update(parts.needed(tuple(theory.assumptions), (*text, thesis)) or ())
        else:
            rests_on.update(
                id for id in to_the_letter if not parts.can_hold((*theory.in_force, thesis, id))
            )
    in_order = tuple(id for id in (*theory.exceptions, *theory.assumptions) if id in rests_on)
    return Question(question, conflicts, witness, rests_on=in_order, arguments=arguments)
