"""The quotient as a decimal, and its link to the fraction."""

import re
from collections.abc import Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import ClassVar

from explain.chance import Chance
from explain.division import misconceptions, numbers
from explain.division.methods.method import sentence
from explain.division.methods.working import work_decimals
from explain.division.sums import Division
from explain.document.blocks import Rich, as_plain, rich
from explain.exercises import own_situation
from explain.exercises.kind import Context, Difficulty, Kind
from explain.exercises.support import support_picture
from explain.exercises.wording import Mistake, NumberField, Numbers, Option, Quick, Quiz, Wording
from explain.language import norsk
from explain.language.norsk import Language
from verify.errors import BadInput, Disagreement
from verify.results import Json

_MOST_DECIMALS = 4
_DIVISORS = ((2, 4, 5), (3, 4, 5, 6, 7, 8), (4, 5, 6, 8, 12, 15, 25))
_LARGEST_QUOTIENTS = (6, 20, 60)
_MOST_DIGITS = (3, 3, 4)
"""Of the dividend and of the quotient. Each one adds two rows to the set-up."""
_TYPED = re.compile(r"\d{1,7}([.,]\d{1,3})?")


class DecimalDivision(Kind):
    id = "decimal"
    summary = "gives the quotient as a decimal, also of a fraction; level 3 has decimal divisors"
    texts = "division/kinds/decimal"
    years = range(6, 11)
    aims = ("KM13266", "KM13276", "KM13288")
    place = 180
    form_fields: ClassVar = {"dividend": "7,5", "divisor": "5"}
    takes_numbers = shows_method = True

    def sum_in(self, given: Json) -> tuple[object, object] | None:
        return Fraction(given["dividend"]), Fraction(given["divisor"])

    def draw(self, context: Context, difficulty: Difficulty, chance: Chance) -> Json | None:
        level, chosen, difficulty = context.level, context.numbers, difficulty.resolved(chance)
        divisor = Fraction(chance.pick(chosen.divisors or _DIVISORS[level - 1]))
        if level == 3 and not chosen.divisors and divisor < 20 and difficulty and chance.below(2):
            divisor /= 10
        most = _LARGEST_QUOTIENTS[level - 1] * (1 + difficulty) // 2
        scale = 100 if level > 1 and difficulty else 10
        if chosen.up_to:
            most = max(1, min(most, chosen.up_to // divisor))
        dividend = divisor * Fraction(chance.between(1, most * scale), scale)
        # Level 1 divides whole numbers, and so do half the others, where the divisor allows it.
        whole = Fraction(chance.between(1, max(1, int(most * divisor))))
        if (level == 1 or chance.below(2)) and _decimals(whole / divisor) in (1, 2, 3):
            dividend = whole
        elif level == 1 and not chosen.divisors:
            return None
        if not _decimals(dividend / divisor) or dividend > (chosen.up_to or numbers.LARGEST):
            return None
        digits = (len(_with_point(n).replace(".", "")) for n in (dividend, dividend / divisor))
        if max(digits) > _MOST_DIGITS[level - 1] and not chosen.divisors:
            return None
        return {"dividend": _with_point(dividend), "divisor": _with_point(divisor)}

    def solve(self, given: Json, context: Context) -> Json:
        return {"quotient": _with_point(Fraction(given["dividend"]) / Fraction(given["divisor"]))}

    def confirm(self, given: Json, answer: Json, context: Context) -> None:
        if Decimal(answer["quotient"]) * Decimal(given["divisor"]) != Decimal(given["dividend"]):
            raise Disagreement(f"The decimal division {given} does not give {answer}.")

    def word(
        self, given: Json, answer: Json, context: Context, language: Language, chance: Chance
    ) -> Wording:
        dividend, divisor = Fraction(given["dividend"]), Fraction(given["divisor"])
        quotient, texts = Fraction(answer["quotient"]), self.texts_in(language)
        scale = 10 ** (_decimals(divisor) or 0)
        working = work_decimals(dividend * scale, int(divisor * scale), language)
        shown = {"dividend": norsk.decimal(dividend), "divisor": norsk.decimal(divisor)}
        problem, result = "{dividend} : {divisor}".format(**shown), norsk.decimal(quotient)
        is_fraction = dividend.denominator == divisor.denominator == 1
        as_fraction = is_fraction and dividend < divisor and context.layout == "roomy"
        closing: tuple[Rich, ...] = ()
        if is_fraction:
            closing = (texts.rich("fraction", **shown, quotient=result),)
        elif scale > 1:
            scaled = {"problem": problem, "scaled": working.problem, "scale": scale}
            working = working.opening_with(sentence(texts, "scale", **scaled))
        question = texts.rich("write" if as_fraction else "question", **shown)
        wrong = {slip[0]: slip[1:] for slip in self._slips(dividend, divisor, language)}
        hints = {value: hint for value, (_, _, hint) in wrong.items()}
        field = NumberField(texts.plain("blank"), quotient, wrong=tuple(hints.items()))
        options = (Option(norsk.decimal(value), False, hint) for value, hint in hints.items())
        picture = support_picture(working, context)
        return Wording(
            prompt=question if as_fraction else rich(f"{problem} =", "math"),
            picture=picture,
            blocks=(),
            blanks=(texts.plain("blank") if as_fraction else "",),
            work_lines=0 if picture else len(result.replace(",", "")) + 1,
            rules=(),
            answer=rich(result, "strong"),
            short_answer=result,
            steps=(*working.steps, *closing),
            mistakes=tuple(
                Mistake(norsk.decimal(v), shows, id=id) for v, (id, shows, _) in wrong.items()
            ),
            quiz=Quiz(question, Numbers((field,))),
            quick=Quick(as_plain(question), (Option(result, True), *options)[:4]),
            worked=working,
            one_line=not as_fraction,
        )

    def _slips(
        self, dividend: Fraction, divisor: Fraction, language: Language
    ) -> Iterator[tuple[Fraction, str, Rich, str]]:
        """Each wrong value with its misconception, a note for the teacher and a hint."""
        texts, quotient = self.texts_in(language), dividend / divisor
        misplaced = Fraction(_with_point(quotient).replace(".", ""))
        misplaced = quotient / 10 if divisor.denominator > 1 or misplaced == quotient else misplaced
        yield misplaced, "misplaced-comma", texts.rich("comma"), texts.plain("comma-hint")
        if dividend.denominator == divisor.denominator == 1:
            division = Division(int(dividend), int(divisor))
            for id, reply in misconceptions.wrong_replies(division, self.years[0]).items():
                if id == "remainder-as-decimal" or (id == "reversed" and not reply.remainder):
                    shows = misconceptions.for_teacher(id, division, language)
                    hint = misconceptions.for_pupil(id, division, language)
                    yield Fraction(reply.quotient), id, shows, hint

    def read_situation(self, fields: Mapping[str, object], context: Context) -> Json:
        own_situation.require_keys(fields, ("dividend", "divisor"))
        dividend, divisor = (_typed(fields, key) for key in ("dividend", "divisor"))
        if _decimals(dividend / divisor) is None:
            raise BadInput.because(
                "numbers.endless",
                "{dividend} : {divisor} has more than {most} decimals. Choose other numbers, or "
                'kind = "divide" for an answer with a remainder.',
                dividend=norsk.decimal(dividend),
                divisor=norsk.decimal(divisor),
                most=_MOST_DECIMALS,
            )
        return {"dividend": _with_point(dividend), "divisor": _with_point(divisor)}


def _decimals(value: Fraction) -> int | None:
    """How many it has, or None if there are too many for a sheet."""
    return next((n for n in range(_MOST_DECIMALS + 1) if 10**n % value.denominator == 0), None)


def _with_point(value: Fraction) -> str:
    return norsk.decimal(value).replace(norsk.HARD_SPACE, "").replace(",", ".")


def _typed(fields: Mapping[str, object], key: str) -> Fraction:
    typed = "".join(str(fields[key]).split())
    if not _TYPED.fullmatch(typed) or not (value := Fraction(typed.replace(",", "."))):
        raise BadInput.because(
            "numbers.decimal",
            "'{field}' must be a number above 0 with at most three decimals, such as \"7,5\".",
            field=key,
        )
    return value
