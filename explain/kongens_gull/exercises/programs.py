"""Python programs that share gold, for `read-code`."""

from collections.abc import Iterator
from string import Template
from typing import ClassVar

from explain.chance import Chance
from explain.document.blocks import Rich
from explain.exercises.kind import Context, Difficulty
from explain.exercises.programs import Misreading, Program, Step, Trace
from explain.kongens_gull import rule_sentences
from explain.language.norsk import Language
from explain.language.texts import Texts
from verify.cards import format_card, parse_card
from verify.kongens_gull import rules
from verify.kongens_gull.rules import FEWEST_PLAYERS, GOLD, GUARDS, MOST_PLAYERS, Readings
from verify.results import Json

# The lines that stand for `$share`, by the reading of `remainder`.
_SHARE = {
    "pooled": (
        "gull = gull + rest",
        "$each = $each + gull // $thieves",
        "rest = gull % $thieves",
    ),
    "left-behind": ("$each = $each + gull // $thieves", "rest = rest + gull % $thieves"),
}
_GUARD_NAMES = dict(zip(GUARDS, ('"knekt"', '"dame"', '"konge"'), strict=True))

_PERCENT = Misreading("percent", "%", "/ 100 *")
_DECIMALS = Misreading("decimals", "//", "/")
_SWAPPED = Misreading("swapped", "print(", "(lambda first, second: print(second, first))(")
# A listing has only one of the two, as the reading of `remainder` decides.
_NO_CARRY = (
    Misreading("no-carry", "gull + rest", "gull"),
    Misreading("no-carry", "rest + gull", "gull"),
)


class _Sharing(Program):
    """Prints what each thief has got, and the remainder."""

    game = "kongens-gull"
    texts = "kongens_gull/exercises/programs"
    source: ClassVar[str]
    sharing_step: ClassVar[str] = "share"

    def events(self, given: Json) -> Iterator[int | Step]:
        """Each amount of gold to share, and a step for whatever else happens."""
        yield given["gold"]

    def listing(self, given: Json, context: Context, language: Language) -> str:
        share = _SHARE[context.rules[Readings].remainder]
        lines: list[str] = []
        for line in self.source.split("\n"):
            lines += [line.replace("$share", one) for one in share] if "$share" in line else [line]
        words = Texts(language, self.texts).under("names")
        ranks = map(parse_card, given.get("cards", ()))
        return Template("\n".join(lines)).substitute(
            given,
            thieves=words.plain("thieves"),
            each=words.plain("each"),
            cards=f"[{', '.join(_GUARD_NAMES.get(rank, str(rank)) for rank in ranks)}]",
        )

    def trace(self, given: Json, context: Context) -> Trace:
        readings, players = context.rules[Readings], given["players"]
        pooled = readings.remainder == "pooled"
        remainder, held, steps = given.get("remainder", 0), 0, []
        for event in self.events(given):
            if isinstance(event, Step):
                steps.append(event)
                continue
            each, left = rules.share_gold(event, remainder, players, readings)
            divided = event + remainder if pooled else event
            held += each
            values = {"gold": event, "before": remainder, "divided": divided, "players": players}
            values |= {"each": each, "over": divided % players, "held": held, "left": left}
            steps.append(Step(self.sharing_step, values | {"pooled": pooled}))
            remainder = left
        return Trace([held, remainder], steps)

    def rules(self, context: Context, language: Language) -> tuple[Rich, ...]:
        readings = context.rules[Readings]
        sharing = rule_sentences.sharing(readings, language)
        return sharing + rule_sentences.carrying(readings, language)


class OneChest(_Sharing):
    id = "share"
    misreadings = (_PERCENT, _DECIMALS, _SWAPPED)
    work_lines = 2
    sharing_step = "once"
    source = """\
gull = $gold
$thieves = $players
$each = gull // $thieves
rest = gull % $thieves
print($each, rest)"""

    def draw(self, context: Context, difficulty: Difficulty, chance: Chance) -> Json | None:
        players = chance.between(FEWEST_PLAYERS, MOST_PLAYERS)
        gold = chance.between(*((101, 400) if difficulty is Difficulty.MIDDLE else (13, 100)))
        return {"program": self.id, "players": players, "gold": gold} if gold % players else None

    def rules(self, context: Context, language: Language) -> tuple[Rich, ...]:
        return rule_sentences.sharing(context.rules[Readings], language)

    def quick(self, given: Json, texts: Texts) -> str:
        return texts.plain("quick", **given)


class ChestAndRemainder(_Sharing):
    id = "carry"
    misreadings = (*_NO_CARRY, _PERCENT, _DECIMALS, _SWAPPED)
    work_lines = 2
    source = """\
$thieves = $players
$each = 0
rest = $remainder
gull = $gold
$share
print($each, rest)"""

    def draw(self, context: Context, difficulty: Difficulty, chance: Chance) -> Json | None:
        players, gold = chance.between(FEWEST_PLAYERS, MOST_PLAYERS), chance.between(13, 100)
        remainder = chance.between(1, players - 1)
        given = {"program": self.id, "players": players, "remainder": remainder, "gold": gold}
        return given if gold % players else None


class SeveralChests(_Sharing):
    id = "chests"
    misreadings = (*_NO_CARRY, _DECIMALS, _SWAPPED)
    source = """\
$thieves = $players
$each = 0
rest = 0
for gull in $gold:
    $share
print($each, rest)"""

    def draw(self, context: Context, difficulty: Difficulty, chance: Chance) -> Json | None:
        players = chance.between(FEWEST_PLAYERS, MOST_PLAYERS)
        gold = [chance.between(11, 60) for _ in range(3 if difficulty is Difficulty.MIDDLE else 4)]
        return {"program": self.id, "players": players, "gold": gold} if gold[0] % players else None

    def events(self, given: Json) -> Iterator[int | Step]:
        yield from given["gold"]


class UntilCaught(_Sharing):
    id = "guards"
    misreadings = (
        Misreading("no-break", "break", "continue"),
        Misreading("first-guard", "vakter.append(kort)", "break"),
        *_NO_CARRY,
        _DECIMALS,
    )
    source = """\
$thieves = $players
$each = 0
rest = 0
vakter = []
for kort in $cards:
    if kort in vakter:
        break
    if kort in ["knekt", "dame", "konge"]:
        vakter.append(kort)
    else:
        gull = kort
        $share
print($each, rest)"""

    def draw(self, context: Context, difficulty: Difficulty, chance: Chance) -> Json:
        """The top of a shuffled deck, with one more gold card after the guard that catches."""
        players = min(chance.between(FEWEST_PLAYERS, MOST_PLAYERS), chance.between(3, 5))
        hard = difficulty is Difficulty.HARD
        first, *gold, unseen = chance.sample(range(3, 11), 5 if hard else 4)
        twice, other = chance.sample(GUARDS, 2)
        between = chance.shuffled([*gold, other] if hard else gold)
        cards = [first, twice, *between, twice, unseen]
        return {"program": self.id, "players": players, "cards": list(map(format_card, cards))}

    def events(self, given: Json) -> Iterator[int | Step]:
        table = rules.start(rules.Setup(given["players"]))
        for rank in map(parse_card, given["cards"]):
            if rules.catches(table, rank):
                yield Step("caught", {"guard": rank})
                return
            yield rank if rank in GOLD else Step("guard", {"guard": rank})
            table = rules.choose(rules.draw(table, rank), ())

    def rules(self, context: Context, language: Language) -> tuple[Rich, ...]:
        guards = rule_sentences.guards(context.rules[Readings], language)
        return super().rules(context, language) + guards
