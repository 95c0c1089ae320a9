"""The entries under «Spørsmål og svar», each labelled by what Z3 found in the rule text."""

from collections.abc import Iterable
from typing import Literal

from explain.document.blocks import Answer, Block
from explain.language.norsk import Language
from explain.language.texts import Texts
from verify.readings import BaseReadings
from verify.results import Question

Status = Literal["settled", "open", "house-rule", "note"]


def status(question: Question, readings: BaseReadings) -> Status:
    if question.id in readings.house_rules():
        return "house-rule"
    return "settled" if question.standing == (readings.to_json()[question.id],) else "open"


def answer(
    language: Language,
    question: Question,
    readings: BaseReadings,
    wording: str,
    blocks: Iterable[Block],
) -> Answer:
    """A question of the ledger, labelled by Z3's verdict and the reading in force."""
    found = status(question, readings)
    label = Texts(language, "booklet.status").plain(found)
    return Answer(question.id, wording, found, label, tuple(blocks))


def note(language: Language, id: str, wording: str, blocks: Iterable[Block]) -> Answer:
    """A question that the ledger does not ask, such as a gap or an erratum."""
    label = Texts(language, "booklet.status").plain("note")
    return Answer(id, wording, "note", label, tuple(blocks))
