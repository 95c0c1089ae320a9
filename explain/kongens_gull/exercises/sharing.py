"""What each thief gets when the gold is shared."""

from collections.abc import Iterator
from typing import ClassVar

from explain.chance import Chance
from explain.division import numbers, teaching
from explain.division.methods.method import sentence
from explain.division.numbers import Sizes
from explain.division.sums import Division
from explain.document.blocks import Picture
from explain.exercises import mistakes, own_situation
from explain.exercises.kind import Context, Difficulty, Kind
from explain.exercises.support import support_picture
from explain.exercises.wording import (
    Numbers,
    Quick,
    Quiz,
    Wording,
    any_prompt,
)
from explain.kongens_gull import rule_sentences
from explain.kongens_gull.exercises import parts
from explain.language.norsk import Language
from verify.errors import BadInput
from verify.kongens_gull.rules import GOLD, MOST_PLAYERS, Readings, share_gold, share_remainder
from verify.results import Json

THIEVES = range(2, MOST_PLAYERS + 1)
"""Two are inside when the others have left."""
MOST_OWN_GOLD = 1000

# For version 1, by year and difficulty: the bounds of the gold, and of the number of thieves.
_SIZES = {
    3: ((4, 8, 2, 3), (5, 10, 2, 4), (2, 10, 3, 6), (6, 40, 2, 5)),
    4: ((7, 30, 2, 5), (20, 60, 3, 6), (40, 100, 6, 8), (4, 100, 2, 8)),
    5: ((30, 100, 3, 6), (100, 400, 3, 5), (300, 1000, 5, 8), (30, 1000, 3, 8)),
    6: ((60, 200, 3, 6), (200, 600, 4, 8), (500, 1000, 6, 8), (60, 1000, 3, 8)),
}
_TO_SHARE: Sizes = {
    year: (
        easy._replace(remainder="never"),
        middle._replace(divisors=[d for d in middle.divisors if d in THIEVES], remainder="always"),
        hard._replace(divisors=[d for d in hard.divisors if d in THIEVES]),
    )
    for year, (easy, middle, hard) in numbers.PLAIN.items()
}


class Share(Kind):
    id = "share"
    games = ("kongens-gull",)
    years = range(3, 7)
    aims = ("KM13246", "KM13255", "KM13257")
    summary = "shares gold, with a remainder from level 2 and a carried one at level 3"
    texts = "kongens_gull/exercises/sharing"
    place = 10
    form_fields: ClassVar = {"gold": "17", "players": "4", "remainder": "0"}
    takes_numbers = shows_method = True

    def sum_in(self, given: Json) -> tuple[object, object] | None:
        return given["gold"] + given["remainder"], given["players"]

    def refusal(self, context: Context) -> str | None:
        if context.level == 3 and context.rules[Readings].remainder == "left-behind":
            return "with remainder=left-behind, no remainder is carried into the next sharing"
        return None

    def draw(self, context: Context, difficulty: Difficulty, chance: Chance) -> Json | None:
        if context.version == 1:
            return self._draw_version_1(context, difficulty, chance)
        division = numbers.draw_division(context, difficulty, chance, _TO_SHARE)
        if division is None or (players := division.divisor) == 1:
            return None
        lying = 0
        if context.level == 3 and division.remainder + 1 < players:
            # So much lies on the table that a pupil who forgets it gets another share.
            lying = chance.between(division.remainder + 1, players - 1)
        elif context.level == 3 and not context.numbers.divisors:
            return None
        return {"gold": division.dividend - lying, "remainder": lying, "players": players}

    def _draw_version_1(
        self, context: Context, difficulty: Difficulty, chance: Chance
    ) -> Json | None:
        readings = context.rules[Readings]
        least, most, fewest, most_thieves = _SIZES[context.year][difficulty]
        gold, players = chance.between(least, most), chance.between(fewest, most_thieves)
        remainder = chance.between(1, players - 1) if context.level == 3 else 0
        alone = share_gold(gold, 0, players, readings)
        if context.level == 1:
            wanted = not alone.remainder and alone.each > 1
        elif context.level == 2:
            wanted = alone.remainder > 0
        else:
            wanted = share_gold(gold, remainder, players, readings).each > alone.each
        return {"gold": gold, "remainder": remainder, "players": players} if wanted else None

    def solve(self, given: Json, context: Context) -> Json:
        readings = context.rules[Readings]
        shares = share_gold(given["gold"], given["remainder"], given["players"], readings)
        return {"each": shares.each, "remainder": shares.remainder}

    def confirm(self, given: Json, answer: Json, context: Context) -> None:
        players, shared = given["players"], _to_share(given, context.rules[Readings])
        on_table = given["gold"] + given["remainder"]
        fair = [
            {"each": each, "remainder": on_table - handed_out}
            for each, handed_out in enumerate(range(0, shared + 1, players))
            if shared - handed_out < players
        ]
        self.require_same(given, [answer], fair)

    def word(
        self, given: Json, answer: Json, context: Context, language: Language, chance: Chance
    ) -> Wording:
        texts, readings = self.texts_in(language), context.rules[Readings]
        gold, lying, players = given["gold"], given["remainder"], given["players"]
        each, left, total = answer["each"], answer["remainder"], _to_share(given, readings)
        values = {"gold": gold, "lying": lying, "players": players, "each": each, "left": left}
        values |= {"total": total, "card": gold in GOLD}
        working = teaching.working_for(Division(total, players), context, language)
        if total != gold:
            working = working.opening_with(sentence(texts, "step.pool", **values))
        is_apart = bool(lying) and total == gold
        joining = [sentence(texts, "step.join", **values)] if is_apart else []
        slips = mistakes.distinct((each, left), _sharing_slips(given, readings))
        said = {
            slip: texts.plain("option", each=one, left=rest) for slip, (one, rest) in slips.items()
        }
        is_short = context.needs_few_words and not is_apart
        prompt = any_prompt(texts, chance, is_short, **values)
        is_even = not left and numbers.size_for(context, _TO_SHARE).remainder == "never"
        labels = (texts.plain("blank.each"), texts.plain("blank.left"))[
            : 2 - (is_short and is_even)
        ]
        picture = support_picture(working, context) if context.version > 1 else None
        work_lines = 0 if picture else teaching.work_lines(Division(total, players))
        if not picture and context.layout == "roomy":
            scene = parts.to_share(given, texts, context.letters, chance)
            picture = Picture(scene, texts.plain("alt", **values))
        fields = tuple(
            mistakes.number_field(
                texts, label, right, {slip: pair[place] for slip, pair in slips.items()}
            )
            for place, (label, right) in enumerate(zip(labels, (each, left), strict=False))
        )
        rules = rule_sentences.sharing(readings, language)
        rules += rule_sentences.carrying(readings, language) if lying else ()
        return Wording(
            prompt=prompt,
            picture=picture,
            blocks=(),
            blanks=labels,
            work_lines=work_lines,
            rules=() if is_short else rules,
            answer=texts.rich("answer", **values),
            short_answer=texts.plain("short", **values),
            steps=(*working.steps, *joining),
            mistakes=mistakes.for_teacher(texts, said, **values),
            quiz=Quiz(prompt, Numbers(fields)),
            quick=Quick(
                texts.plain("quick" if total == gold + lying else "quick-apart", **values),
                mistakes.options(texts, texts.plain("option", **values), said),
            ),
            worked=working if context.version > 1 else None,
        )

    def read_situation(self, fields: own_situation.Fields, context: Context) -> Json:
        own_situation.require_keys(fields, ("gold",), ("players", "thieves", "remainder"))
        gold = own_situation.whole_number(fields, "gold", 1, MOST_OWN_GOLD)
        if "players" in fields and "thieves" in fields:
            raise BadInput.because(
                "own.same",
                "'{one}' and '{other}' mean the same. Remove one of them.",
                one="players",
                other="thieves",
            )
        key = "thieves" if "thieves" in fields else "players"
        players = own_situation.whole_number(fields, key, THIEVES[0], THIEVES[-1])
        remainder = own_situation.whole_number(fields, "remainder", 0, MOST_OWN_GOLD, default=0)
        if not _can_lie(remainder, players, context.rules[Readings]):
            raise BadInput.because(
                "own.remainder",
                "A remainder of {remainder} cannot lie on the table with {players} thieves "
                "inside, since it would have been shared. Try {most} or less.",
                remainder=remainder,
                players=players,
                most=players - 1,
            )
        return {"gold": gold, "remainder": remainder, "players": players}


def _to_share(given: Json, readings: Readings) -> int:
    return int(given["gold"] + (given["remainder"] if readings.remainder == "pooled" else 0))


def _can_lie(remainder: int, inside: int, readings: Readings) -> bool:
    """A large remainder may date from before some thieves left without taking it."""
    if remainder < inside or readings.remainder == "left-behind":
        return True
    return any(
        share_remainder(remainder, leavers, False, readings).each == 0
        and _can_lie(remainder, inside + leavers, readings)
        for leavers in range(1, MOST_PLAYERS - inside + 1)
    )


def _sharing_slips(given: Json, readings: Readings) -> Iterator[tuple[str, tuple[int, int]]]:
    gold, lying, players = given["gold"], given["remainder"], given["players"]
    total = _to_share(given, readings)
    each, left = share_gold(gold, lying, players, readings)
    if lying:
        yield "forgets-carry", divmod(gold, players)
        yield "adds-after", (gold // players, gold % players + lying)
    if total < players:
        yield "reversed", divmod(players, total)
    if each:
        yield "stops-early", (each - 1, left + players)
    if "0" in str(each)[1:-1]:
        yield "dropped-zero", (int(str(each).replace("0", "")), left)
    if total % players:
        yield "overshoots", (each + 1, players - total % players)
        yield "drops-remainder", (each, 0)
    elif total > players:
        yield "subtracts", (total - players, 0)
