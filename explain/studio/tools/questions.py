"""Both games' questions in the booklets' words, each with a picture and the checker's verdict."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from explain.delkonge.booklet.cases import ASKED_ABOUT
from explain.delkonge.scenes import Scenes, beside
from explain.delkonge.turns import Card
from explain.document.blocks import Picture, Rich, joined
from explain.draw.cards import Suit
from explain.kongens_gull import scenes as gull_scenes
from explain.kongens_gull.booklet import cases
from explain.kongens_gull.booklet.edition import Edition
from explain.language.norsk import Language
from explain.language.texts import Texts
from verify.cards import ACE, JACK, JOKER, KING, QUEEN
from verify.delkonge import stored as delkonge_stored
from verify.kongens_gull import rules as gull_rules
from verify.kongens_gull import stored as gull_stored
from verify.kongens_gull.replay import Draw
from verify.results import Question

DELKONGE_CASES = {
    "equal": (ASKED_ABOUT, (3, ASKED_ABOUT, QUEEN, KING), ASKED_ABOUT),
    "faces": (6, (5, JACK, QUEEN, KING), QUEEN),
    "hold-back": (7, (ACE, 4, QUEEN, KING), QUEEN),
    "after-king": (KING, (4, 6, QUEEN, KING), 4),
    "joker": (7, (4, QUEEN, KING, JOKER), JOKER),
}
"""The card on the table, the hand, and the card that the readings disagree about."""

_GULL_CASES = {
    "remainder": ("carried", -1),
    "leavers": ("uneven", -1),
    "after-guard": ("after-guard", -1),
    "leftover": ("leftover", 1),
    "two-jokers": ("two-jokers", -1),
}
"""The booklet's example, and the step at which the question comes up."""
# With three thieves, the remainder is too small for the leavers' question to matter.
_GULL_SETUP = gull_rules.Setup(players=4, jokers=True)


@dataclass(frozen=True)
class Choice:
    reading: str
    short: str
    rule: Rich
    stands: bool
    """Whether the rule text allows it."""


@dataclass(frozen=True)
class Asked:
    id: str
    wording: str
    picture: Picture
    choices: tuple[Choice, ...]
    verdict: str
    argument: Rich
    """Why the text rules a reading out, if it does."""


@cache
def asked(game: str, language: Language) -> tuple[Asked, ...]:
    if game == "delkonge":
        found = delkonge_stored.text_findings().obtain().result
        return tuple(_delkonge(question, language) for question in found.questions)
    found = gull_stored.text_findings().obtain().result
    return tuple(_gull(question, language) for question in found.questions)


def _delkonge(question: Question, language: Language) -> Asked:
    texts = Texts(language, f"delkonge/answers.question.{question.id}")
    rule = Texts(language, f"delkonge/booklet.rule.{question.id}")
    choices = tuple(
        Choice(reading, texts.plain(f"short.{reading}"), rule.rich(reading, jokers=True), not sets)
        for reading, sets in question.conflicts.items()
    )
    arguments = (
        texts.rich(f"against.{reading}.{'-'.join(clauses)}", asked=ASKED_ABOUT)
        for reading, sets in question.conflicts.items()
        for clauses in sets
    )
    top, hand, lifted = DELKONGE_CASES[question.id]
    scenes = Scenes(language)
    picture = beside(
        scenes.pile(Card(top, Suit.SPADES), top),
        scenes.hand(
            [Card(rank, Suit.HEARTS) for rank in hand], None, {Card(lifted, Suit.HEARTS): "chosen"}
        ),
    )
    wording = texts.plain("ask", asked=ASKED_ABOUT)
    return Asked(question.id, wording, picture, choices, question.verdict, joined(*arguments))


def _gull(question: Question, language: Language) -> Asked:
    edition = Edition(_GULL_SETUP, gull_rules.STANDARD, language)
    key = f"questions.{question.id}"
    choices = tuple(
        Choice(
            reading,
            edition.plain(f"{key}.{reading}") + ".",
            edition.rich(f"readings.{question.id}.{reading}"),
            not sets,
        )
        for reading, sets in question.conflicts.items()
    )
    wording, picture = edition.plain(f"{key}.wording"), _gull_picture(question.id, language)
    argument = joined(*_gull_argument(question, edition))
    return Asked(question.id, wording, picture, choices, question.verdict, argument)


def _gull_argument(question: Question, edition: Edition) -> Iterator[Rich]:
    if question.verdict == "settled":
        ids = dict.fromkeys(id for sets in question.conflicts.values() if sets for id in sets[0])
        yield edition.rich(
            "answers.settled",
            clauses=[edition.plain(f"clauses.{id}") for id in ids],
            given=edition.plain(f"questions.{question.id}.{question.standing[0]}"),
        )


def _gull_picture(question: str, language: Language) -> Picture:
    name, place = _GULL_CASES[question]
    step = cases.find(name, _GULL_SETUP, gull_rules.STANDARD).steps[place]
    if isinstance(step, Draw):
        thieves, lying = len(step.before.inside), step.before.remainder
        return gull_scenes.sharing(language, step.rank, thieves, lying=lying)
    return gull_scenes.table(language, step.before)
