"""How many thieves shared the gold, from their shares or from the remainder."""

from collections.abc import Iterator
from typing import ClassVar

from explain.chance import Chance
from explain.division import numbers, teaching
from explain.division.numbers import Size, Sizes
from explain.division.sums import Division
from explain.document.blocks import Picture
from explain.exercises import mistakes, own_situation
from explain.exercises.kind import ChosenNumbers, Context, Difficulty, Kind
from explain.exercises.support import support_picture
from explain.exercises.wording import (
    Numbers,
    Option,
    Options,
    Quick,
    Quiz,
    Wording,
    any_prompt,
)
from explain.kongens_gull import rule_sentences
from explain.kongens_gull.exercises import parts
from explain.kongens_gull.exercises.sharing import MOST_OWN_GOLD, THIEVES
from explain.language import norsk
from explain.language.norsk import Language
from verify.errors import BadInput
from verify.kongens_gull.rules import MOST_PLAYERS, Readings, share_gold
from verify.results import Json

# By year and difficulty: the bounds of the gold, and of the number of thieves.
_SIZES_TO_SEARCH = {
    4: ((8, 30, 2, 5), (20, 50, 3, 6), (35, 80, 5, 8), (6, 100, 2, 8)),
    5: ((20, 60, 3, 6), (40, 100, 4, 8), (80, 200, 5, 8), (20, 200, 3, 8)),
    6: ((30, 90, 3, 8), (80, 200, 4, 8), (150, 500, 5, 8), (30, 500, 3, 8)),
}

# The divisor is what each thief got, and the quotient is the number of thieves.
_TO_COUNT: Sizes = {
    year: (
        Size(range(2, 7), 2, MOST_PLAYERS, "never", is_capped=True),
        Size(range(3, most + 1), 3, MOST_PLAYERS, "always", is_capped=True),
        Size(range(most, 2 * most), 4, MOST_PLAYERS, "always", is_capped=True),
    )
    for year, most in ((4, 9), (5, 15), (6, 25))
}


class HowMany(Kind):
    id = "how-many"
    games = ("kongens-gull",)
    years = range(4, 7)
    aims = ("KM13255",)
    summary = "finds how many thieves shared, from the shares or from the remainder"
    texts = "kongens_gull/exercises/sharing"
    place = 20
    form_fields: ClassVar = {"gold": "14", "each": "3", "remainder": "2"}
    takes_numbers = shows_method = True

    def sum_in(self, given: Json) -> tuple[object, object] | None:
        return (given["gold"], given["each"]) if "each" in given else None

    def draw(self, context: Context, difficulty: Difficulty, chance: Chance) -> Json | None:
        """Level 3 asks for the divisor, unless the teacher has decided the numbers."""
        if context.version == 1 or (context.level == 3 and context.numbers == ChosenNumbers()):
            return self._draw_from_the_gold(context, difficulty, chance)
        division = numbers.draw_division(context, difficulty, chance, _TO_COUNT, "grouping")
        if division is None or division.quotient <= max(division.remainder, 1):
            return None
        gold, each = division.dividend, division.divisor
        return {"gold": gold, "each": each, "remainder": division.remainder}

    def _draw_from_the_gold(
        self, context: Context, difficulty: Difficulty, chance: Chance
    ) -> Json | None:
        least, most, fewest, most_thieves = _SIZES_TO_SEARCH[context.year][difficulty]
        gold, players = chance.between(least, most), chance.between(fewest, most_thieves)
        each, left = share_gold(gold, 0, players, context.rules[Readings])
        if each <= max(left, 1) or bool(left) != (context.level > 1):
            return None
        if context.level < 3:
            return {"gold": gold, "each": each, "remainder": left}
        given = {"gold": gold, "remainder": left}
        return given if len(self.solve(given, context)["players"]) > 1 else None

    def solve(self, given: Json, context: Context) -> Json:
        shares = {n: share_gold(given["gold"], 0, n, context.rules[Readings]) for n in THIEVES}
        return {
            "players": [
                players
                for players, (each, left) in shares.items()
                if left == given["remainder"] and each == given.get("each", each)
            ]
        }

    def confirm(self, given: Json, answer: Json, context: Context) -> None:
        handed_out = given["gold"] - given["remainder"]
        shares = [given["each"]] if "each" in given else range(handed_out + 1)
        possible = [
            players
            for players in THIEVES
            if players > given["remainder"] and any(players * n == handed_out for n in shares)
        ]
        self.require_same(given, answer, {"players": possible})

    def word(
        self, given: Json, answer: Json, context: Context, language: Language, chance: Chance
    ) -> Wording:
        texts = self.texts_in(language)
        gold, left, each = given["gold"], given["remainder"], given.get("each")
        right = tuple(answer["players"])
        values = {"gold": gold, "left": left, "each": each, "right": right, "out": gold - left}
        values |= {"fewest": THIEVES[0], "most": THIEVES[-1]}
        way = texts.under("by-share" if each else "by-remainder")
        slips = mistakes.distinct(right, _counting_slips(given, right))
        said = {slip: texts.plain("option", right=found) for slip, found in slips.items()}
        prompt = any_prompt(way, chance, context.needs_few_words, **values)
        steps = [texts.rich("subtract", **values)] if left else []
        steps.append(way.rich("step", **values))
        steps += [texts.rich("check", gold=gold, players=players) for players in right]
        working = picture = None
        # With so much left over, the number of thieves is not the quotient of the gold.
        if context.version > 1 and each and left < each:
            working = teaching.working_for(Division(gold, each, "grouping"), context, language)
            steps, picture = list(working.steps), support_picture(working, context)
        work_lines = 0 if picture else 1 if each else 2
        if not picture and context.layout != "compact":
            scene = parts.shared(given, texts, context.letters, chance)
            picture = Picture(scene, texts.plain("alt", **values))
        response: Numbers | Options
        if each:
            wrong = {slip: found[0] for slip, found in slips.items()}
            response = Numbers((mistakes.number_field(texts, way.plain("blank"), right[0], wrong),))
        else:
            ticks = (
                Option(str(n), n in right, texts.plain("check", gold=gold, players=n))
                for n in THIEVES
            )
            response = Options(tuple(ticks), several=True)
        choices = mistakes.options(texts, texts.plain("option", **values), said)
        return Wording(
            prompt=prompt,
            picture=picture,
            blocks=(),
            blanks=(way.plain("blank"),),
            work_lines=work_lines,
            rules=rule_sentences.sharing(context.rules[Readings], language),
            answer=texts.rich("answer", **values),
            short_answer=", ".join(map(str, right)),
            steps=tuple(steps),
            mistakes=mistakes.for_teacher(texts, said, **values),
            quiz=Quiz(prompt, response),
            quick=Quick(way.plain("quick", **values), choices) if said else None,
            worked=working,
        )

    def read_situation(self, fields: own_situation.Fields, context: Context) -> Json:
        own_situation.require_keys(fields, ("gold",), ("each", "remainder"))
        given = {"gold": own_situation.whole_number(fields, "gold", 2, MOST_OWN_GOLD)}
        if "each" in fields:
            given["each"] = own_situation.whole_number(fields, "each", 1, given["gold"])
        default = 0 if "each" in fields else None
        most = min(given["gold"], MOST_PLAYERS) - 1
        given["remainder"] = own_situation.whole_number(fields, "remainder", 0, most, default)
        if not self.solve(given, context)["players"]:
            example = norsk.division(given["gold"], min(given["gold"], 3))
            raise BadInput.because(
                "own.thieves",
                "No number of thieves from {fewest} to {most} shares the gold like that. Take "
                "the numbers from a division, such as {example}.",
                fewest=THIEVES[0],
                most=THIEVES[-1],
                example=example,
            )
        return given


def _counting_slips(given: Json, right: tuple[int, ...]) -> Iterator[tuple[str, tuple[int, ...]]]:
    gold, left = given["gold"], given["remainder"]
    if each := given.get("each"):
        yield "multiplies", (gold * each,)
        if left:
            yield "counts-remainder", (right[0] + 1,)
        yield "subtracts", (gold - left - each,)
        return
    yield "finds-one", right[:1]
    yield "too-few", tuple(n for n in THIEVES if (gold - left) % n == 0)
    if divisors := tuple(n for n in THIEVES if gold % n == 0):
        yield "ignores-remainder", divisors
