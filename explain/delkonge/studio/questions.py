"""The rule questions in the booklet's words, each with a picture and the checker's verdict."""

from functools import cache

from explain.booklet.answers import assumed
from explain.delkonge.booklet.cases import ASKED_ABOUT
from explain.delkonge.scenes import Scenes, beside
from explain.delkonge.turns import Card
from explain.document.blocks import joined
from explain.draw.cards import Suit
from explain.language.norsk import Language
from explain.language.texts import Texts
from explain.screens import Answer, RuleQuestion
from verify.cards import ACE, JACK, JOKER, KING, QUEEN
from verify.delkonge import stored
from verify.delkonge.rules import Readings
from verify.results import Question

CASES = {
    "equal": (ASKED_ABOUT, (3, ASKED_ABOUT, QUEEN, KING), ASKED_ABOUT),
    "faces": (6, (5, JACK, QUEEN, KING), QUEEN),
    "hold-back": (7, (ACE, 4, QUEEN, KING), QUEEN),
    "after-king": (KING, (4, 6, QUEEN, KING), 4),
    "joker": (7, (4, QUEEN, KING, JOKER), JOKER),
}
"""The card on the table, the hand, and the card that the readings disagree about."""


@cache
def questions(language: Language) -> tuple[RuleQuestion, ...]:
    found = stored.text_findings().obtain().result
    return tuple(_illustrated(question, language) for question in found.questions)


def _illustrated(question: Question, language: Language) -> RuleQuestion:
    texts = Texts(language, f"delkonge/answers.question.{question.id}")
    rule = Texts(language, f"delkonge/booklet.rule.{question.id}")
    answers = tuple(
        Answer(reading, texts.plain(f"short.{reading}"), rule.rich(reading, jokers=True), not sets)
        for reading, sets in question.conflicts.items()
    )
    arguments = (
        texts.rich(f"against.{reading}.{'-'.join(clauses)}", asked=ASKED_ABOUT)
        for reading, sets in question.conflicts.items()
        for clauses in sets
    )
    top, hand, lifted = CASES[question.id]
    scenes = Scenes(language)
    picture = beside(
        scenes.pile(Card(top, Suit.SPADES), top),
        scenes.hand(
            [Card(rank, Suit.HEARTS) for rank in hand], None, {Card(lifted, Suit.HEARTS): "chosen"}
        ),
    )
    wording = texts.plain("ask", asked=ASKED_ABOUT)
    argument = joined(*arguments, assumed(language, Readings.game, question))
    return RuleQuestion(question.id, wording, picture, answers, question.verdict, argument)
