"""Plain sums, such as 24 : 4."""

from collections.abc import Mapping
from dataclasses import replace
from typing import ClassVar

from explain.chance import Chance
from explain.division import numbers, teaching
from explain.division.methods.working import years_own
from explain.division.misconceptions import right_reply
from explain.division.sums import Division
from explain.document.blocks import rich
from explain.exercises import own_situation
from explain.exercises.kind import YEARS, Context, Difficulty, Kind
from explain.exercises.support import support_picture
from explain.exercises.wording import Numbers, Quick, Quiz, Wording
from explain.language.norsk import Language
from verify.results import Json


class Divide(Kind):
    id = "divide"
    summary = "works out plain sums, by a method whose support fades"
    texts = "division/kinds/divide"
    years = YEARS
    aims: ClassVar[tuple[str, ...]] = ("KM13257", "KM13268")
    place = 140
    form_fields: ClassVar = {"dividend": "47", "divisor": "6"}
    takes_numbers = shows_method = True

    def draw(self, context: Context, difficulty: Difficulty, chance: Chance) -> Json | None:
        division = numbers.draw_division(context, difficulty, chance)
        return {"dividend": division.dividend, "divisor": division.divisor} if division else None

    def solve(self, given: Json, context: Context) -> Json:
        quotient, remainder = divmod(given["dividend"], given["divisor"])
        return {"quotient": quotient, "remainder": remainder}

    def confirm(self, given: Json, answer: Json, context: Context) -> None:
        teaching.confirm_by_multiplying(Division(**given), answer["quotient"], answer["remainder"])

    def word(
        self, given: Json, answer: Json, context: Context, language: Language, chance: Chance
    ) -> Wording:
        division, texts, year = Division(**given), self.texts_in(language), context.year
        if context.climbs and context.layout != "large":
            # The example is of level 1, and must teach the method that the later levels need.
            context = replace(context, method=context.method or years_own(year))
        working, reply = teaching.working_for(division, context, language), right_reply(division)
        # Where any sum may leave a remainder, all get a blank for it, so that none gives it away.
        asks_remainder = reply.remainder or numbers.size_for(context).remainder != "never"
        labels = (texts.plain("quotient"), texts.plain("remainder"))[: 2 if asks_remainder else 1]
        picture = support_picture(working, context)
        question = texts.rich("question", problem=working.problem)
        return Wording(
            prompt=rich(f"{working.problem} =", "math"),
            picture=picture,
            blocks=(),
            blanks=("", "rest")[: len(labels)],
            work_lines=0 if picture else teaching.work_lines(division),
            rules=(),
            answer=rich(str(reply), "strong"),
            short_answer=str(reply),
            steps=working.steps,
            mistakes=teaching.mistakes(division, year, language),
            quiz=Quiz(question, Numbers(teaching.number_fields(division, year, language, labels))),
            quick=Quick(
                texts.plain("question", problem=working.problem),
                teaching.options(division, year, language),
            ),
            worked=working,
            one_line=True,
        )

    def read_situation(self, fields: Mapping[str, object], context: Context) -> Json:
        own_situation.require_keys(fields, ("dividend", "divisor"))
        return {
            "dividend": own_situation.whole_number(fields, "dividend", 0, numbers.LARGEST),
            "divisor": own_situation.whole_number(fields, "divisor", 1, numbers.LARGEST),
        }
