"""Asks Z3 which readings Delkonge's text allows."""

from collections.abc import Iterable

from verify.delkonge.ledger import LEDGER
from verify.delkonge.text.clauses import theory
from verify.delkonge.text.witness import smallest_difference
from verify.delkonge.text.witness_words import first_two
from verify.engines.smt.settle import judge
from verify.results import Question


def settle(question_id: str, without: Iterable[str] = ()) -> Question:
    """The verdict on one question, with the clauses in `without` left out.

    The witness compares two readings as house rules, so it does not depend on the clauses.
    """
    question = LEDGER.question(question_id).id
    left_out = LEDGER.left_out(without)
    witness = smallest_difference(f"witness-{question}", *first_two(question).values())
    return judge(theory(), question, left_out, witness)
