"""The rule questions in the booklet's words, each with a picture and the checker's verdict."""

from functools import cache

from explain.booklet.answers import assumed
from explain.document.blocks import Picture, Rich, joined
from explain.kongens_gull import scenes
from explain.kongens_gull.booklet import cases
from explain.kongens_gull.booklet.edition import Edition
from explain.language.norsk import Language
from explain.language.texts import Texts
from explain.screens import Answer, RuleQuestion
from verify.kongens_gull import rules, stored
from verify.kongens_gull.replay import Draw
from verify.results import Question

_CASES = {
    "remainder": ("carried", -1),
    "leavers": ("uneven", -1),
    "after-guard": ("after-guard", -1),
    "leftover": ("leftover", 1),
    "two-jokers": ("two-jokers", -1),
}
"""The booklet's example, and the step at which the question comes up."""
# With three thieves, the remainder is too small for the leavers' question to matter.
_SETUP = rules.Setup(players=4, jokers=True)


@cache
def questions(language: Language) -> tuple[RuleQuestion, ...]:
    found = stored.text_findings().obtain().result
    return tuple(_illustrated(question, language) for question in found.questions)


def _illustrated(question: Question, language: Language) -> RuleQuestion:
    edition = Edition(_SETUP, rules.STANDARD, language)
    key = f"questions.{question.id}"
    answers = tuple(
        Answer(
            reading,
            edition.plain(f"{key}.{reading}") + ".",
            edition.rich(f"readings.{question.id}.{reading}"),
            not sets,
        )
        for reading, sets in question.conflicts.items()
    )
    wording, picture = edition.plain(f"{key}.wording"), _picture(question.id, language)
    argument = joined(
        _argument(question, edition), assumed(language, rules.Readings.game, question)
    )
    return RuleQuestion(question.id, wording, picture, answers, question.verdict, argument)


def _argument(question: Question, edition: Edition) -> Rich:
    if question.verdict != "settled":
        return ()
    ids = dict.fromkeys(id for sets in question.conflicts.values() if sets for id in sets[0])
    return edition.rich(
        "answers.settled",
        clauses=list(map(Texts(edition.language, "kongens_gull/ledger.clauses").plain, ids)),
        given=edition.plain(f"questions.{question.id}.{question.standing[0]}"),
    )


def _picture(question: str, language: Language) -> Picture:
    name, place = _CASES[question]
    step = cases.find(name, _SETUP, rules.STANDARD).steps[place]
    if isinstance(step, Draw):
        thieves, lying = len(step.before.inside), step.before.remainder
        return scenes.sharing(language, step.rank, thieves, lying=lying)
    return scenes.table(language, step.before)
