"""Long division in the Norwegian set-up, on squared paper."""

from dataclasses import replace
from typing import ClassVar

from explain.chance import Chance
from explain.division import numbers
from explain.division.kinds.divide import Divide
from explain.division.numbers import Size, Sizes
from explain.exercises.kind import Context, Difficulty, Support
from explain.exercises.wording import Wording
from explain.language.norsk import Language
from verify.results import Json

_SIZES: Sizes = {
    5: (
        Size(range(2, 6), 11, 29, "never"),
        Size(range(3, 10), 21, 149, "mixed"),
        Size(range(11, 16), 12, 69, "mixed"),
    ),
    6: (
        Size(range(2, 6), 12, 49, "never"),
        Size(range(3, 10), 41, 499, "mixed"),
        Size(range(11, 26), 21, 209, "mixed"),
    ),
    7: (
        Size(range(2, 7), 21, 99, "mixed"),
        Size(range(3, 10), 121, 999, "mixed"),
        Size(range(12, 40), 41, 509, "mixed"),
    ),
}
_WITH_A_ZERO: Sizes = {5: (Size(range(3, 10), 101, 909, "mixed"),) * 3}
_DRAWS_FOR_A_ZERO = 40


class WrittenDivision(Divide):
    id = "written"
    summary = "sets up long division, with zeros in the quotient and two-digit divisors at level 3"
    texts = "division/kinds/written"
    years = range(5, 11)
    aims = ("KM13268",)
    place = 160
    form_fields: ClassVar = {"dividend": "184", "divisor": "4"}

    def draw(self, context: Context, difficulty: Difficulty, chance: Chance) -> Json | None:
        context = replace(context, method="written")
        division = numbers.draw_division(context, difficulty, chance, _SIZES)
        if context.level == 3 and chance.below(2):
            tries = (
                numbers.draw_division(context, difficulty, chance, _WITH_A_ZERO)
                for _ in range(_DRAWS_FOR_A_ZERO)
            )
            # The teacher's largest dividend may leave no room for a zero.
            division = next((d for d in tries if d and "0" in str(d.quotient)), division)
        return {"dividend": division.dividend, "divisor": division.divisor} if division else None

    def word(
        self, given: Json, answer: Json, context: Context, language: Language, chance: Chance
    ) -> Wording:
        remainder = numbers.size_for(context, _SIZES).remainder
        chosen = replace(context.numbers, remainder=remainder)
        context = replace(context, method="written", numbers=chosen)
        wording = super().word(given, answer, context, language, chance)
        if wording.picture or context.support is not Support.BARE:
            return wording
        # The pupil sets it up alone, also where the times table would give the answer.
        return replace(wording, work_lines=max(wording.work_lines, 3))
