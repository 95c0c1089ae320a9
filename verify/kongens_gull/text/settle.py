"""Asks Z3 which readings Kongens gull's text allows."""

from collections.abc import Iterable

from verify.engines.smt.settle import judge
from verify.kongens_gull.ledger import LEDGER
from verify.kongens_gull.text.clauses import theory
from verify.kongens_gull.text.witness import smallest_difference
from verify.kongens_gull.text.witness_words import first_two
from verify.results import Question


def settle(question_id: str, without: Iterable[str] = ()) -> Question:
    """The verdict on one question, with the clauses in `without` left out.

    The witness compares two readings as house rules, so it does not depend on the clauses.
    """
    question = LEDGER.question(question_id).id
    left_out = LEDGER.left_out(without)
    witness = smallest_difference(f"witness-{question}", *first_two(question).values())
    return judge(theory(), question, left_out, witness)
