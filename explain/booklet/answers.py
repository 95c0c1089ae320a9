"""The entries under «Spørsmål og svar», each labelled by what Z3 found in the rule text."""

from collections.abc import Iterable
from typing import Literal

from explain.document.blocks import Answer, Block, Paragraph, Rich
from explain.language.norsk import Language
from explain.language.texts import Texts, game_texts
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
    added = assumed(language, readings.game, question)
    small_print = [Paragraph(added, "small")] if added else []
    return Answer(question.id, wording, found, label, (*blocks, *small_print))


def assumed(language: Language, game: str, question: Question) -> Rich:
    """Says what we added to the text to reach the verdict, if anything."""
    if not question.rests_on:
        return ()
    assumptions = map(game_texts(language, game, "ledger.assumptions").plain, question.rests_on)
    return Texts(language, "booklet").rich("assumed", assumptions=list(assumptions))


def note(
    language: Language, id: str, wording: str, blocks: Iterable[Block], *, added: bool = False
) -> Answer:
    """A question that the ledger does not ask. If its answer is an assumption, it is `added`."""
    label = Texts(language, "booklet.status").plain("added" if added else "note")
    return Answer(id, wording, "note", label, tuple(blocks))
