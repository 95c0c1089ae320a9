"""A table of chests that were shared, with one step wrong, for `find-the-error`."""

from collections.abc import Iterator

from explain.chance import Chance
from explain.document.blocks import Rich, Table, rich
from explain.exercises.kind import Context, Difficulty
from explain.exercises.records import Record, RecordWording, two_names
from explain.kongens_gull import rule_sentences
from explain.language.norsk import number
from explain.language.texts import Texts
from verify.kongens_gull.rules import FEWEST_PLAYERS, MOST_PLAYERS, Readings, Shares, share_gold
from verify.results import Json

_FAULTS = {
    1: ("decimal", "too-few", "too-many", "remainder"),
    2: ("too-few", "remainder", "carry"),
    3: ("carry", "carry", "remainder", "one-off"),
}
_CHESTS = {1: ((13, 50), (30, 100)), 2: ((13, 60), (40, 150)), 3: ((60, 250), (200, 600))}
"""By level: the gold at an easy and at a hard difficulty."""


class SharedChests(Record):
    id = "sharing"
    game = "kongens-gull"
    texts = "kongens_gull/exercises/records"

    def draw(self, context: Context, difficulty: Difficulty, chance: Chance) -> Json | None:
        readings = context.rules[Readings]
        level, carried = context.level, context.level > 1
        low, high = _CHESTS[level][difficulty is not Difficulty.EASY]
        length = 4 if level < 3 else 5
        place, fault = chance.below(length), chance.pick(_FAULTS[level])
        players, before, steps = chance.between(FEWEST_PLAYERS, MOST_PLAYERS), 0, []
        for index in range(length):
            gold = chance.between(low, high)
            right = share_gold(gold, before, players, readings)
            each, left = str(right.each), right.remainder
            if index == place:
                each, left = _miscounted(fault, right, gold, before, players, readings)
                if left < 0 or (each, left) == (str(right.each), right.remainder):
                    return None
            steps.append({"gold": gold, "players": players, "each": each, "left": left})
            if carried:
                before = left
            else:
                players = chance.between(FEWEST_PLAYERS, MOST_PLAYERS)
        if len({step["gold"] for step in steps}) < length:
            return None
        return {"record": self.id, "carried": carried, "steps": steps}

    def written(self, given: Json) -> list[object]:
        return [(step["each"], step["left"]) for step in given["steps"]]

    def allowed(self, given: Json, context: Context) -> list[set[object]]:
        readings = context.rules[Readings]
        shares = (share_gold(s["gold"], b, s["players"], readings) for s, b in _steps(given))
        return [{(str(each), left)} for each, left in shares]

    def enumerated(self, given: Json, context: Context) -> list[set[object]]:
        found: list[set[object]] = []
        for step, before in _steps(given):
            aside = before if context.rules[Readings].remainder == "left-behind" else 0
            heap, players = step["gold"] + before - aside, step["players"]
            found.append(
                {
                    (str(each), aside + over)
                    for each in range(heap + 1)
                    if 0 <= (over := heap - each * players) < players
                }
            )
        return found

    def word(
        self, given: Json, fault: int, context: Context, texts: Texts, chance: Chance
    ) -> RecordWording:
        readings = context.rules[Readings]
        language, carried = texts.language, given["carried"]
        pooled = readings.remainder == "pooled"
        steps: list[Rich] = []
        suspects = {fault + 1: "follows"} if carried and fault < len(given["steps"]) else {}
        for place, (step, before) in enumerate(_steps(given), 1):
            right = share_gold(step["gold"], before, step["players"], readings)
            values = step | {"before": before, "pooled": pooled, "right": right}
            values["divided"] = step["gold"] + (before if pooled else 0)
            steps.append(texts.rich("step", faulty=place == fault, **values))
            if place == fault:
                correction = texts.rich("correction", right=right)
                overlooked = _overlooked(step, right, before)
            elif before and place < fault and "carried" not in suspects.values():
                suspects[place] = "carried"
        rules = rule_sentences.sharing(readings, language)
        rules += rule_sentences.carrying(readings, language) if carried else ()
        return RecordWording(
            intro=texts.rich(
                "carried" if carried else "apart", name=two_names(texts.language, chance)[0]
            ),
            picture=None,
            blocks=(_table(given, texts),),
            rules=rules,
            steps=tuple(steps),
            correction=correction,
            overlooked=overlooked,
            suspects=suspects,
            brief={}
            if carried
            else {n: texts.plain("brief", **s) for n, s in enumerate(given["steps"], 1)},
        )


def _steps(given: Json) -> Iterator[tuple[Json, int]]:
    """Each step, with the remainder that the record says lay on the table."""
    before = 0
    for step in given["steps"]:
        yield step, before
        before = step["left"] if given["carried"] else 0


def _miscounted(
    fault: str, right: Shares, gold: int, before: int, players: int, readings: Readings
) -> tuple[str, int]:
    """What each gets and the remainder, as someone who makes this error writes them."""
    each, left = right
    if fault == "decimal":
        return f"{each},{left}" if left else str(each), 0
    if fault == "carry":
        pooled = readings.remainder == "pooled"
        each, left = divmod(gold if pooled else gold + before, players)
    elif fault == "too-few":
        each, left = each - 1, left + players
    elif fault == "too-many":
        each, left = each + 1, players - left if left else -1
    elif fault == "one-off":
        each += 1
    else:
        left += 1 if left + 1 < players else -1
    return str(each), left


def _overlooked(step: Json, right: Shares, before: int) -> str:
    if "," in step["each"]:
        return "decimal"
    total = int(step["each"]) * step["players"] + step["left"]
    if total == step["gold"] + before:
        return "too-few" if int(step["each"]) < right.each else "pools"
    return "forgets-carry" if total == step["gold"] else "unchecked"


def _table(given: Json, texts: Texts) -> Table:
    header = tuple(
        texts.rich(f"column.{key}") for key in ("step", "gold", "players", "each", "left")
    )
    rows = (
        (str(place), number(step["gold"]), str(step["players"]), step["each"], str(step["left"]))
        for place, step in enumerate(given["steps"], 1)
    )
    return Table(texts.plain("caption"), header, tuple(tuple(map(rich, row)) for row in rows))
