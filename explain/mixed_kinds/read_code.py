"""What do a few lines of Python about one of the games print?"""

from collections.abc import Iterator, Mapping
from typing import ClassVar, NamedTuple

from explain.chance import Chance
from explain.delkonge import rule_sentences
from explain.document.blocks import Listing, Rich
from explain.exercises.kind import Context, Difficulty, Kind
from explain.exercises.wording import Mistake, Option, Options, Quick, Quiz, Wording
from explain.kongens_gull import rule_sentences as gull_rules
from explain.language import norsk
from explain.language.norsk import LANGUAGES, Language
from explain.language.texts import Texts
from explain.mixed_kinds.listings import listing, printed_by
from verify.cards import NUMBERS, format_card, parse_card
from verify.delkonge.rules import Readings as DelkongeReadings
from verify.delkonge.rules import fits
from verify.errors import BadInput, Disagreement
from verify.kongens_gull import rules as gull
from verify.kongens_gull.rules import Readings as GullReadings
from verify.results import Json

_PROGRAMS = {
    1: ("share", "share", "carry"),
    2: ("hand", "chests", "chests"),
    3: ("pile", "guards", "guards"),
}
"""By level and difficulty: straight lines, then a loop, then a loop that must remember."""

_DECIMALS = ("decimals", "//", "/")
_NO_CARRY = (("no-carry", "gull + rest", "gull"), ("no-carry", "rest + gull", "gull"))
_FITTING = (
    ("one-way", " or topp % kort == 0", ""),
    ("one-way", "kort % topp == 0 or ", ""),
    ("zero-is-no", "== 0 or topp % kort == 0", "!= 0 and topp % kort != 0"),
    ("percent", "kort % topp == 0 or topp % kort == 0", "kort / 100 * topp == 0"),
)
_MISREADINGS = {
    "share": (("percent", "%", "/ 100 *"), _DECIMALS, ("swapped", "", "")),
    "carry": (*_NO_CARRY, ("percent", "%", "/ 100 *"), _DECIMALS, ("swapped", "", "")),
    "chests": (*_NO_CARRY, _DECIMALS, ("swapped", "", "")),
    "guards": (
        ("no-break", "break", "continue"),
        ("first-guard", "vakter.append(kort)", "break"),
        *_NO_CARRY,
        _DECIMALS,
    ),
    "hand": _FITTING,
    "pile": (("same-top", "topp = kort", "pass"), *_FITTING),
}
"""Each misconception as the change to the listing that would make the pupil right."""
_MOST_MISTAKES = 3


class _Step(NamedTuple):
    text: str
    values: Mapping[str, object]


class _Trace(NamedTuple):
    prints: list[int]
    steps: list[_Step]


_ABOUT_DELKONGE = ("hand", "pile")


class ReadCode(Kind):
    id = "read-code"
    games = ("kongens-gull", "delkonge")
    years = range(8, 11)
    aims = ("KM13300", "KM13327")
    summary = "says what a few lines of Python about the game print"
    texts = "mixed_kinds/read_code"
    place = 120
    mixes: ClassVar = {8: 3, 9: 3, 10: 1}

    def game_of(self, given: Json) -> str:
        return "delkonge" if given["program"] in _ABOUT_DELKONGE else "kongens-gull"

    def draw(self, context: Context, difficulty: Difficulty, chance: Chance) -> Json | None:
        difficulty = (
            Difficulty(chance.below(Difficulty.ANY)) if difficulty is Difficulty.ANY else difficulty
        )
        program = _PROGRAMS[context.level][difficulty]
        if program in ("hand", "pile"):
            return _draw_cards(program, context, chance)
        players = chance.between(gull.FEWEST_PLAYERS, gull.MOST_PLAYERS)
        if program == "guards":
            return _draw_round(min(players, chance.between(3, 5)), difficulty, chance)
        given: Json = {"program": program, "players": players}
        if program == "chests":
            chests = [
                chance.between(11, 60) for _ in range(3 if difficulty is Difficulty.MIDDLE else 4)
            ]
            return given | {"gold": chests} if chests[0] % players else None
        gold = (
            chance.between(101, 400) if difficulty is Difficulty.MIDDLE else chance.between(13, 100)
        )
        if program == "carry":
            given["remainder"] = chance.between(1, players - 1)
        return given | {"gold": gold} if gold % players else None

    def solve(self, given: Json, context: Context) -> Json:
        return {"prints": _trace(given, context).prints}

    def confirm(self, given: Json, answer: Json, context: Context) -> None:
        for language in LANGUAGES:
            printed = printed_by(listing(given, context, language))
            if printed != list(map(str, answer["prints"])):
                raise Disagreement(f"The listing for {given} prints {printed}, not {answer}.")

    def word(
        self, given: Json, answer: Json, context: Context, language: Language, chance: Chance
    ) -> Wording:
        texts, program = Texts(language, self.texts), given["program"]
        code, right = listing(given, context, language), " ".join(map(str, answer["prints"]))
        wrong = _wrong_answers(program, code, right, texts)
        options = (
            Option(right, True),
            *(Option(text, False, texts.plain(f"feedback.{key}")) for text, key in wrong.items()),
        )
        prompt = texts.rich(f"prompt.{chance.between(1, 3)}", about=texts.rich(f"about.{program}"))
        steps = _trace(given, context).steps
        return Wording(
            prompt=prompt,
            picture=None,
            blocks=(Listing(code),),
            blanks=(texts.plain("blank"),),
            work_lines=2 if program in ("share", "carry", "hand") else 3,
            rules=(*_rules(program, context, language), texts.rich("python")),
            answer=texts.rich(
                "answer-lines" if program == "hand" else "answer",
                printed=right,
                numbers=answer["prints"],
            ),
            short_answer=right,
            steps=tuple(texts.rich(f"step.{step.text}", **step.values) for step in steps),
            mistakes=tuple(Mistake(t, texts.rich(f"shows.{key}")) for t, key in wrong.items()),
            quiz=Quiz(prompt, Options(options)),
            quick=Quick(texts.plain("quick", **given), options) if program == "share" else None,
        )

    def read_situation(self, fields: Mapping[str, object], context: Context) -> Json:
        raise BadInput(
            "'read-code' takes no situations of your own, since its answers are checked by "
            'running the code, and code from a recipe is never run. Use kinds = ["read-code"].'
        )


def _draw_cards(program: str, context: Context, chance: Chance) -> Json | None:
    top = chance.pick(NUMBERS)
    cards = chance.sample(NUMBERS, 5 if program == "hand" else 6)
    shown = sorted(cards) if program == "hand" else cards
    given = {"program": program, "top": top, "cards": list(map(format_card, shown))}
    prints = _trace(given, context).prints
    laid = len(prints) if program == "hand" else prints[0]
    return given if 2 <= laid < len(cards) else None


def _draw_round(players: int, difficulty: Difficulty, chance: Chance) -> Json:
    """The top of a shuffled deck, with one more gold card after the guard that catches."""
    first, *gold, unseen = chance.sample(range(3, 11), 4 if difficulty is Difficulty.MIDDLE else 5)
    twice, other = chance.sample(gull.GUARDS, 2)
    between = chance.shuffled([*gold, *([other] if difficulty is Difficulty.HARD else [])])
    cards = [first, twice, *between, twice, unseen]
    return {"program": "guards", "players": players, "cards": list(map(format_card, cards))}


def _trace(given: Json, context: Context) -> _Trace:
    if given["program"] in ("hand", "pile"):
        return _trace_fitting(given, context)
    players, remainder, held = given["players"], given.get("remainder", 0), 0
    steps = []
    for amount, step in _gold_and_guards(given):
        if step:
            steps.append(step)
            continue
        shares = gull.share_gold(amount, remainder, players, context.rules[GullReadings])
        pooled = context.rules[GullReadings].remainder == "pooled"
        divided = amount + remainder if pooled else amount
        held += shares.each
        values = {"gold": amount, "before": remainder, "divided": divided, "players": players}
        values |= {"each": shares.each, "over": divided % players, "held": held, "pooled": pooled}
        text = "once" if given["program"] == "share" else "share"
        steps.append(_Step(text, values | {"left": shares.remainder}))
        remainder = shares.remainder
    return _Trace([held, remainder], steps)


def _gold_and_guards(given: Json) -> Iterator[tuple[int, _Step | None]]:
    if "gold" in given:
        gold = given["gold"]
        yield from ((amount, None) for amount in (gold if isinstance(gold, list) else [gold]))
        return
    table = gull.start(gull.Setup(given["players"]))
    for rank in map(parse_card, given["cards"]):
        if gull.catches(table, rank):
            yield 0, _Step("caught", {"guard": rank})
            return
        yield (rank, None) if rank in gull.GOLD else (0, _Step("guard", {"guard": rank}))
        table = gull.choose(gull.draw(table, rank), ())


def _trace_fitting(given: Json, context: Context) -> _Trace:
    top, piling = given["top"], given["program"] == "pile"
    laid, steps = [], []
    for card in map(parse_card, given["cards"]):
        fitting = fits(card, top, context.rules[DelkongeReadings])
        values = {"card": card, "top": top, "high": max(card, top), "low": min(card, top)}
        text = ("laid" if piling else "printed") if fitting else "equal" if card == top else "no"
        laid += [card] if fitting else []
        steps.append(_Step(text, values | {"laid": len(laid)}))
        top = card if fitting and piling else top
    return _Trace([len(laid), top] if piling else laid, steps)


def _wrong_answers(program: str, code: str, right: str, texts: Texts) -> dict[str, str]:
    wrong: dict[str, str] = {}
    for key, written, read in _MISREADINGS[program]:
        if written not in code or len(wrong) == _MOST_MISTAKES:
            continue
        words = right.split()[::-1] if key == "swapped" else printed_by(code.replace(written, read))
        numbers = (norsk.number(float(word), 2).rstrip("0").rstrip(",") for word in words)
        if (text := " ".join(numbers) or texts.plain("nothing")) != right:
            wrong.setdefault(text, key)
    return wrong


def _rules(program: str, context: Context, language: Language) -> tuple[Rich, ...]:
    if program in _ABOUT_DELKONGE:
        return rule_sentences.fitting(context.rules[DelkongeReadings], language)
    needed = [gull_rules.sharing]
    needed += [] if program == "share" else [gull_rules.carrying]
    needed += [gull_rules.guards] if program == "guards" else []
    return tuple(
        sentence for rule in needed for sentence in rule(context.rules[GullReadings], language)
    )
