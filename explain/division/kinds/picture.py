"""Division with things to count: deal, ring or jump, or write the sum that a picture shows."""

from collections.abc import Mapping
from dataclasses import replace
from typing import ClassVar

from explain.chance import Chance
from explain.division import numbers, teaching
from explain.division.kinds.divide import Divide
from explain.division.methods.groups import MOST_COINS
from explain.division.methods.working import METHODS, work
from explain.division.misconceptions import right_reply
from explain.division.numbers import Size, Sizes
from explain.division.sums import Division, Meaning
from explain.document.blocks import rich
from explain.exercises import own_situation
from explain.exercises.kind import Context, Difficulty, Support
from explain.exercises.wording import Numbers, Quiz, Wording
from explain.language import norsk
from explain.language.norsk import Language
from verify.errors import BadInput
from verify.results import Json

_SIZES: Sizes = {
    3: (
        Size(range(2, 6), 2, 5, "never"),
        Size(range(2, 7), 3, 7, "mixed"),
        Size(range(4, 10), 3, 9, "always"),
    )
}
_LARGEST_DIVISOR = 12
_TASKS: Mapping[str, tuple[str, Meaning]] = {
    "deal": ("groups", "sharing"),
    "ring": ("groups", "grouping"),
    "jump": ("number-line", "grouping"),
    "colour": ("array", "grouping"),
}
"""What the pupil does, and the method and the meaning of division that it shows."""


class PictureDivision(Divide):
    id = "picture"
    summary = "deals, rings or jumps in a picture, or writes the sum that a picture shows"
    texts = "division/kinds/picture"
    years = range(3, 7)
    aims = ("KM13255", "KM13256")
    place = 130
    form_fields: ClassVar = {"dividend": "14", "divisor": "4"}

    def draw(self, context: Context, difficulty: Difficulty, chance: Chance) -> Json | None:
        if (largest := max(context.numbers.divisors, default=0)) > _LARGEST_DIVISOR:
            raise BadInput.because(
                "numbers.picture",
                "'picture' has things to count, so it divides by at most {most}, not {divisor}. "
                "Choose smaller --divisors, or --kind divide.",
                most=_LARGEST_DIVISOR,
                divisor=largest,
            )
        chosen = replace(
            context.numbers, up_to=min(context.numbers.up_to or MOST_COINS, MOST_COINS)
        )
        context = replace(context, method="groups", numbers=chosen)
        division = numbers.draw_division(context, difficulty, chance, _SIZES, "grouping")
        return {"dividend": division.dividend, "divisor": division.divisor} if division else None

    def word(
        self, given: Json, answer: Json, context: Context, language: Language, chance: Chance
    ) -> Wording:
        task = chance.pick(_tasks_for(given, context))
        method, meaning = _TASKS[task]
        division, texts = Division(**given, meaning=meaning), self.texts_in(language)
        working, reply = work(division, method, language), right_reply(division)
        asks_remainder = reply.remainder or numbers.size_for(context, _SIZES).remainder != "never"
        labels = (texts.plain(f"{task}.blank"), texts.plain("remainder"))[
            : 2 if asks_remainder else 1
        ]
        values = {**given, **answer}
        may_read = context.support is Support.BARE and not context.needs_few_words
        if may_read and not chance.below(3):
            prompt = texts.rich(f"{task}.read")
            picture = replace(working.picture(), alt=texts.plain(f"{task}.alt", **values))
            blanks: tuple[str, ...] = (texts.plain("sum"),)
        else:
            prompt = texts.rich(f"{task}.{'short' if context.needs_few_words else 'do'}", **given)
            picture = working.picture(working.head_start if context.support is Support.BEGUN else 0)
            blanks = (f"{working.problem} =", "rest")[: len(labels)]
        fields = teaching.number_fields(division, context.year, language, labels)
        return Wording(
            prompt=prompt,
            picture=picture,
            blocks=(),
            blanks=blanks,
            work_lines=0,
            rules=(),
            answer=rich(norsk.division(division.dividend, division.divisor), "math"),
            short_answer=str(reply),
            steps=working.steps,
            mistakes=teaching.mistakes(division, context.year, language),
            quiz=Quiz(texts.rich(f"{task}.quiz", **given), Numbers(fields)),
            quick=None,
            worked=working,
        )

    def read_situation(self, fields: Mapping[str, object], context: Context) -> Json:
        own_situation.require_keys(fields, ("dividend", "divisor"))
        divisor = own_situation.whole_number(fields, "divisor", 2, _LARGEST_DIVISOR)
        dividend = own_situation.whole_number(fields, "dividend", divisor, MOST_COINS)
        return {"dividend": dividend, "divisor": divisor}


def _tasks_for(given: Json, context: Context) -> list[str]:
    """Those of the chosen method if it has any. Otherwise those that the year has met."""
    suited = {
        task: METHODS[method]
        for task, (method, meaning) in _TASKS.items()
        if METHODS[method].suits(Division(**given, meaning=meaning))
    }
    chosen = [task for task, method in suited.items() if method.id == context.method]
    return chosen or [
        task
        for task, method in suited.items()
        if task != "colour" and method.first_year <= context.year
    ]
