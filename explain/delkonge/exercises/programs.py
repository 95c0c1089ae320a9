"""Python programs that find the cards that fit, for `read-code`."""

from string import Template
from typing import ClassVar

from explain.chance import Chance
from explain.delkonge import rule_sentences
from explain.delkonge.exercises.parts import names, ranks_of
from explain.document.blocks import Rich
from explain.exercises.kind import Context, Difficulty
from explain.exercises.programs import Misreading, Program, Step, Trace
from explain.language.norsk import Language
from explain.language.texts import Texts
from verify.cards import NUMBERS
from verify.delkonge.rules import Readings, fits
from verify.results import Json

# Only number cards are listed, so the ace's exception to `forbidden` never applies.
_FIT = {
    "allowed": "kort % topp == 0 or topp % kort == 0",
    "forbidden": "kort != topp and (kort % topp == 0 or topp % kort == 0)",
}
_MISREAD_FIT = (
    Misreading("one-way", " or topp % kort == 0", ""),
    Misreading("other-way", "kort % topp == 0 or ", ""),
    Misreading("zero-is-no", "== 0 or topp % kort == 0", "!= 0 and topp % kort != 0"),
    Misreading("percent", "kort % topp == 0 or topp % kort == 0", "kort / 100 * topp == 0"),
)


class _Fitting(Program):
    game = "delkonge"
    texts = "delkonge/exercises/programs"
    source: ClassVar[str]

    def listing(self, given: Json, context: Context, language: Language) -> str:
        words = Texts(language, self.texts).under("names")
        return Template(self.source).substitute(
            top=given["top"],
            cards=ranks_of(given["cards"]),
            fit=_FIT[context.rules[Readings].equal],
            fits=words.plain("fits"),
            count=words.plain("count"),
        )

    def rules(self, context: Context, language: Language) -> tuple[Rich, ...]:
        return rule_sentences.fitting(context.rules[Readings], language)


class Hand(_Fitting):
    """Prints the cards of a hand that fit on one top card."""

    id = "hand"
    misreadings = _MISREAD_FIT
    work_lines = 2
    prints_lines = True
    source = """\
topp = $top
for kort in $cards:
    if $fit:
        print(kort)"""

    def draw(self, context: Context, difficulty: Difficulty, chance: Chance) -> Json | None:
        top, cards = chance.pick(NUMBERS), sorted(chance.sample(NUMBERS, 5))
        given = {"program": self.id, "top": top, "cards": names(cards)}
        return given if 2 <= len(self.trace(given, context).prints) < len(cards) else None

    def trace(self, given: Json, context: Context) -> Trace:
        top, cards = given["top"], ranks_of(given["cards"])
        fitting = [card for card in cards if fits(card, top, context.rules[Readings])]
        steps = [_step("printed" if card in fitting else None, card, top) for card in cards]
        return Trace(fitting, steps)


class Pile(_Fitting):
    """Lays each card that fits, so the top card changes on the way."""

    id = "pile"
    misreadings = (Misreading("same-top", "topp = kort", "pass"), *_MISREAD_FIT)
    source = """\
def $fits(kort, topp):
    return $fit

topp = $top
$count = 0
for kort in $cards:
    if $fits(kort, topp):
        topp = kort
        $count = $count + 1
print($count, topp)"""

    def draw(self, context: Context, difficulty: Difficulty, chance: Chance) -> Json | None:
        top, cards = chance.pick(NUMBERS), chance.sample(NUMBERS, 6)
        given = {"program": self.id, "top": top, "cards": names(cards)}
        laid, _ = self.trace(given, context).prints
        return given if 2 <= laid < len(cards) else None

    def trace(self, given: Json, context: Context) -> Trace:
        top, laid, steps = given["top"], 0, []
        for card in ranks_of(given["cards"]):
            fitting = fits(card, top, context.rules[Readings])
            laid += fitting
            steps.append(_step("laid" if fitting else None, card, top, laid=laid))
            top = card if fitting else top
        return Trace([laid, top], steps)


def _step(key: str | None, card: int, top: int, **values: object) -> Step:
    """Without a key, the step says why the card does not fit."""
    values |= {"card": card, "top": top, "high": max(card, top), "low": min(card, top)}
    return Step(key or ("equal" if card == top else "no"), values)
