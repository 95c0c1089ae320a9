"""Everyday problems in which the pupil must decide what the remainder means."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import ClassVar, get_args

from explain.chance import Chance
from explain.division import misconceptions, numbers, teaching
from explain.division.kinds.story_settings import SETTINGS
from explain.division.methods.method import sentence
from explain.division.methods.working import METHODS
from explain.division.misconceptions import IGNORES_REMAINDER, Asks, right_reply, story_value
from explain.division.numbers import Size, Sizes
from explain.division.sums import Division
from explain.document.blocks import Rich, as_plain, rich
from explain.exercises import own_situation
from explain.exercises.kind import YEARS, Context, Difficulty, Kind
from explain.exercises.support import support_picture
from explain.exercises.wording import (
    LONGEST_QUESTION,
    Mistake,
    NumberField,
    Numbers,
    Option,
    Quick,
    Quiz,
    Wording,
)
from explain.language import norsk
from explain.language.norsk import Language
from verify.errors import Disagreement, one_of
from verify.results import Json

_ASKS: tuple[Asks, ...] = get_args(Asks)
_IN_NORWEGIAN = {"opp": "up", "ned": "down", "rest": "left"}
# The numbers stay within what many of the settings can believably hold.
_SIZES: Sizes = {
    **{year: numbers.PLAIN[year] for year in (3, 4)},
    5: (
        numbers.PLAIN[5][0],
        Size(range(3, 10), 6, 25, "always"),
        Size(range(4, 13), 13, 60, "always"),
    ),
    6: (
        numbers.PLAIN[6][0],
        Size(range(3, 10), 12, 60, "always"),
        Size(range(11, 26), 12, 60, "always"),
    ),
}


class Story(Kind):
    id = "story"
    summary = "solves an everyday problem, and rounds up, rounds down or gives the remainder"
    texts = "division/kinds/story"
    years = YEARS
    aims = ("KM13246", "KM13255", "KM13260")
    place = 170
    form_fields: ClassVar = {"dividend": "17", "divisor": "5", "asks": "opp"}
    takes_numbers = shows_method = True

    def draw(self, context: Context, difficulty: Difficulty, chance: Chance) -> Json | None:
        # The remainder is the point, so there is one unless the teacher has said otherwise.
        remainder = context.numbers.remainder or "always"
        context = replace(context, numbers=replace(context.numbers, remainder=remainder))
        division = numbers.draw_division(context, difficulty, chance, _SIZES, "grouping")
        if division is None or division.divisor == 1:
            return None
        asks = chance.pick(_ASKS if division.remainder else ("up", "down"))
        # Otherwise a pupil who ignores the remainder would be right by luck.
        if asks == "left" and division.remainder == division.quotient:
            return None
        return {"dividend": division.dividend, "divisor": division.divisor, "asks": asks}

    def solve(self, given: Json, context: Context) -> Json:
        reply = right_reply(Division(given["dividend"], given["divisor"]))
        return {"value": story_value(reply, given["asks"])}

    def confirm(self, given: Json, answer: Json, context: Context) -> None:
        dividend, divisor, value = given["dividend"], given["divisor"], answer["value"]
        holds = {
            "up": (value - 1) * divisor < dividend <= value * divisor,
            "down": value * divisor <= dividend < (value + 1) * divisor,
            "left": 0 <= value < divisor and Fraction(dividend - value, divisor).denominator == 1,
        }
        if not holds[given["asks"]]:
            raise Disagreement(f"The story {given} does not have the answer {value}.")

    def word(
        self, given: Json, answer: Json, context: Context, language: Language, chance: Chance
    ) -> Wording:
        dividend, divisor, asks = given["dividend"], given["divisor"], given["asks"]
        believable = [each for each in SETTINGS if each.suits(dividend, divisor, asks)]
        method = METHODS[context.method or "written"]
        pictured = [e for e in believable if method.suits(Division(dividend, divisor, e.meaning))]
        fitting = pictured or believable
        setting = chance.pick([each for each in fitting if each.id not in context.told] or fitting)
        division = Division(dividend, divisor, setting.meaning, is_gold=False)
        texts, value = self.texts_in(language), answer["value"]
        told, working = (
            texts.under(f"setting.{setting.id}"),
            teaching.working_for(division, context, language),
        )
        prompt = (*told.rich("tell", **given), *rich(" "), *told.rich(asks))
        units, things = (told.plain(noun).split(", ") for noun in ("unit", "thing"))
        unit = (things if asks == "left" else units)[value != 1]
        blanks = ["sum", "blank"]
        if context.layout == "large":
            blanks.remove("sum")
            nouns = {"unit": units[0], "units": units[1], "things": things[-1]}
            prompt = texts.rich(f"short.{setting.meaning}", **given, **nouns)
        reading = sentence(texts, asks, value=value, **right_reply(division)._asdict())
        wrong = self._wrong_values(division, asks, value, context, language)
        hints = tuple((Fraction(number), hint) for number, (_, _, hint) in wrong.items())
        choices = {value: "", **{number: hint for number, (_, _, hint) in wrong.items()}}
        choices.setdefault(value + 1, "")
        options = [Option(norsk.decimal(n), n == value, hint) for n, hint in choices.items()]
        quick = Quick(as_plain(prompt), tuple(options[:4]))
        picture = support_picture(working, context)
        return Wording(
            prompt=prompt,
            picture=picture,
            blocks=(),
            blanks=tuple(map(texts.plain, blanks)),
            work_lines=0 if picture else teaching.work_lines(division),
            rules=(),
            answer=rich(f"{norsk.number(value)} {unit}", "strong"),
            short_answer=norsk.number(value),
            steps=(*working.steps, reading),
            mistakes=tuple(
                Mistake(norsk.decimal(number), shows, id=id)
                for number, (id, shows, _) in wrong.items()
            ),
            quiz=Quiz(
                prompt, Numbers((NumberField(texts.plain("blank"), Fraction(value), wrong=hints),))
            ),
            quick=quick if len(quick.question) <= LONGEST_QUESTION else None,
            worked=working,
            setting=setting.id,
        )

    def _wrong_values(
        self, division: Division, asks: Asks, right: int, context: Context, language: Language
    ) -> dict[int | Fraction, tuple[str, Rich, str]]:
        """Each wrong value with its misconception, a note for the teacher and a hint."""
        values: dict[str, int | Fraction] = {
            IGNORES_REMAINDER: misconceptions.ignoring_remainder(division)
        }
        for id, reply in misconceptions.wrong_replies(division, context.year).items():
            values[id] = story_value(reply, asks)
        wrong: dict[int | Fraction, tuple[str, Rich, str]] = {}
        if asks == "down" and division.remainder:
            texts = self.texts_in(language)
            wrong[right + 1] = ("rounds-up", texts.rich("rounds-up"), texts.plain("rounds-up-hint"))
        for id, value in values.items():
            if value and value != right and value not in wrong:
                shows = misconceptions.for_teacher(id, division, language)
                wrong[value] = (id, shows, misconceptions.for_pupil(id, division, language))
        return wrong

    def read_situation(self, fields: Mapping[str, object], context: Context) -> Json:
        own_situation.require_keys(fields, ("dividend", "divisor", "asks"))
        divisor = own_situation.whole_number(fields, "divisor", 2, numbers.LARGEST)
        dividend = own_situation.whole_number(fields, "dividend", divisor, numbers.LARGEST)
        asks = own_situation.text(fields, "asks")
        asks = one_of("question", _IN_NORWEGIAN.get(asks.casefold(), asks), _ASKS)
        return {"dividend": dividend, "divisor": divisor, "asks": asks}
