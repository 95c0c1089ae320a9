"""Missing numbers and fact families, which tie division to multiplication."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from explain.chance import Chance
from explain.division import numbers
from explain.division.methods import marks
from explain.division.methods.groups import MOST_COINS
from explain.division.methods.method import sentence
from explain.division.methods.working import METHODS, Working, work
from explain.division.sums import Division, is_true
from explain.document.blocks import Picture, as_plain, rich
from explain.draw import svg
from explain.exercises.kind import YEARS, Context, Difficulty, Kind
from explain.exercises.wording import Mistake, NumberField, Numbers, Option, Quick, Quiz, Wording
from explain.language.norsk import Language, number
from verify.errors import Disagreement
from verify.results import Json

_FORMS_BY_LEVEL = (("family", "factor"), ("factor", "dividend", "family"), ("dividend", "divisor"))
_UNKNOWN = {
    "family": "quotient",
    "factor": "quotient",
    "dividend": "dividend",
    "divisor": "divisor",
}
_GAP = "?"


class Missing(Kind):
    """`given` holds the form, and all of a division's four numbers but the missing one."""

    id = "missing"
    summary = "finds the missing number in a sum, or completes a fact family"
    texts = "division/kinds/missing"
    years = YEARS
    aims = ("KM13258", "KM13274")
    place = 150
    takes_numbers = True

    def sum_in(self, given: Json) -> tuple[object, object] | None:
        whole = given | {_UNKNOWN[given["form"]]: _missing(given)}
        return whole["dividend"], whole["divisor"]

    def draw(self, context: Context, difficulty: Difficulty, chance: Chance) -> Json | None:
        if context.level == 1 and not context.numbers.remainder:
            context = replace(context, numbers=replace(context.numbers, remainder="never"))
        if (division := numbers.draw_division(context, difficulty, chance)) is None:
            return None
        form = chance.pick(_FORMS_BY_LEVEL[context.level - 1])
        if form == "family" and (division.remainder or division.quotient == division.divisor):
            form = "factor"
        known = ("dividend", "divisor", "quotient", "remainder")
        return {"form": form} | {n: getattr(division, n) for n in known if n != _UNKNOWN[form]}

    def solve(self, given: Json, context: Context) -> Json:
        return {"value": _missing(given)}

    def confirm(self, given: Json, answer: Json, context: Context) -> None:
        """Each equation rises or falls with its unknown, so one number at most can make it true."""
        value = answer["value"]
        fitting = [
            n for n in (value - 1, value, value + 1) if n and is_true(_equation(given, str(n)))
        ]
        if fitting != [value]:
            raise Disagreement(f"{_equation(given, _GAP)} is not solved by {value} alone.")

    def word(
        self, given: Json, answer: Json, context: Context, language: Language, chance: Chance
    ) -> Wording:
        form, value, texts = given["form"], answer["value"], self.texts_in(language)
        whole = given | {_UNKNOWN[form]: value}
        values = whole | {"product": whole["divisor"] * whole["quotient"]}
        if form == "family":
            return self._family(values, context, language)
        wrong = {n: id for id, n in _slips(given) if n > 0 and n != value}
        hints = {n: texts.plain(f"hint.{id}") for n, id in wrong.items()}
        fields = [
            NumberField(
                _GAP, Fraction(value), wrong=tuple((Fraction(n), h) for n, h in hints.items())
            )
        ]
        equation = _equation(given, _GAP)
        prompt = texts.rich("prompt", equation=equation)
        solved = rich(_equation(given, number(value)), "math")
        options = {value: "", **hints, value + 1: hints.get(value + 1, "")}
        quick = Quick(
            as_plain(prompt), tuple(Option(number(n), n == value, h) for n, h in options.items())
        )
        rings = _to_ring(whole, context, language) if form == "factor" else None
        asked, picture = prompt, rings.picture(rings.head_start) if rings else None
        if context.layout == "compact":
            asked = rich(equation, "math")
        elif context.layout == "large":
            shown = svg.stack(marks.equation(equation), *([picture.drawing] if picture else []))
            asked, picture = texts.rich("short"), Picture(shown, equation)
        return Wording(
            prompt=asked,
            picture=picture,
            blocks=(),
            blanks=(texts.plain("blank") if context.layout == "large" else f"{_GAP} =",),
            work_lines=0 if whole["quotient"] <= 12 else 2,
            rules=(),
            answer=solved,
            short_answer=number(value),
            steps=(
                *(rings.steps[:-1] if rings else [sentence(texts, f"step.{form}", **values)]),
                sentence(texts, "step.check", equation=as_plain(solved)),
            ),
            mistakes=tuple(
                Mistake(number(n), texts.rich(f"shows.{id}"), id=id) for n, id in wrong.items()
            ),
            quiz=Quiz(prompt, Numbers(tuple(fields))),
            quick=quick,
            worked=rings,
            one_line=context.layout == "compact",
        )

    def _family(self, values: Json, context: Context, language: Language) -> Wording:
        texts = self.texts_in(language)
        product, first, second = values["dividend"], values["divisor"], values["quotient"]
        facts = {
            f"{number(second)} · {number(first)} =": product,
            f"{number(product)} : {number(first)} =": second,
            f"{number(product)} : {number(second)} =": first,
        }
        prompt = sentence(texts, "family", **values)
        fields = tuple(NumberField(fact, Fraction(value)) for fact, value in facts.items())
        return Wording(
            prompt=prompt,
            picture=_array(values, context, language),
            blocks=(),
            blanks=tuple(facts),
            work_lines=0,
            rules=(),
            answer=sentence(texts, "family-answer", **values),
            short_answer=", ".join(map(number, facts.values())),
            steps=(sentence(texts, "step.turn", **values), sentence(texts, "step.undo", **values)),
            mistakes=(),
            quiz=Quiz(prompt, Numbers(fields)),
            quick=None,
        )


def _missing(given: Json) -> int:
    if "dividend" not in given:
        return int(given["divisor"] * given["quotient"] + given["remainder"])
    known = given["divisor"] if "divisor" in given else given["quotient"]
    return int((given["dividend"] - given["remainder"]) // known)


def _equation(given: Json, gap: str) -> str:
    dividend, divisor, quotient, remainder = (
        number(given[name]) if name in given else gap
        for name in ("dividend", "divisor", "quotient", "remainder")
    )
    if "quotient" not in given:
        return (
            f"{divisor} · {quotient}{f' + {remainder}' if given['remainder'] else ''} = {dividend}"
        )
    return (
        f"{dividend} : {divisor} = {quotient}{f' rest {remainder}' if given['remainder'] else ''}"
    )


def _slips(given: Json) -> Iterator[tuple[str, int]]:
    if given["form"] == "dividend":
        divisor, quotient = given["divisor"], given["quotient"]
        if given["remainder"]:
            yield "forgets-remainder", divisor * quotient
        elif quotient % divisor == 0:
            yield "follows-sign", quotient // divisor
    elif given["form"] == "factor" and given["dividend"] <= 50 and not given["remainder"]:
        yield "subtracts", given["dividend"] - given["divisor"]


def _array(whole: Json, context: Context, language: Language) -> Picture | None:
    """Level 1 and the large layout get something to count."""
    division = Division(whole["dividend"], whole["divisor"])
    if context.needs_things and METHODS["array"].suits(division):
        return work(division, "array", language).picture()
    return None


def _to_ring(whole: Json, context: Context, language: Language) -> Working | None:
    """The product as coins, to be put in groups of the known factor."""
    division = Division(whole["dividend"], whole["divisor"], "grouping")
    if (
        context.needs_things
        and division.dividend <= MOST_COINS
        and METHODS["groups"].suits(division)
    ):
        return work(division, "groups", language)
    return None
