"""A game and a kind of exercise that live outside the packages, as another author's would.

In the game, players take one or two matches in turn. Its one question is whether the last match
wins or loses.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import ClassVar, Literal

import verify.game
from explain.document.blocks import Drawing, Palette, rich
from explain.exercises.kind import YEARS, Kind
from explain.exercises.wording import NumberField, Numbers, Quiz, Wording
from explain.game import Game
from verify.ledger import Ledger
from verify.readings import BaseReadings

TEXTS = Path(__file__).with_name("text")


@dataclass(frozen=True)
class Readings(BaseReadings):
    game: ClassVar[str] = "toy"

    last_match: Literal["wins", "loses"] = "wins"


@cache
def mover_wins(matches, readings):
    if matches == 0:
        return readings.last_match == "loses"
    return any(not mover_wins(matches - taken, readings) for taken in (1, 2) if taken <= matches)


class TakeMatches(Kind):
    id = "take-matches"
    summary = "finds how many matches to take"
    texts = "toy/kind"
    years = YEARS
    games = ("toy",)

    def draw(self, context, difficulty, chance):
        matches = chance.between(4, 20 * context.level + 20)
        return {"matches": matches} if mover_wins(matches, context.rules[Readings]) else None

    def solve(self, given, context):
        readings = context.rules[Readings]
        return {"take": 1 if not mover_wins(given["matches"] - 1, readings) else 2}

    def confirm(self, given, answer, context):
        to_leave = context.rules[Readings].last_match == "loses"
        self.require_same(given, answer["take"], (given["matches"] - to_leave) % 3)

    def word(self, given, answer, context, language, chance):
        texts = self.texts_in(language)
        prompt = texts.rich("prompt", **given)
        return Wording(
            prompt=prompt,
            picture=None,
            blocks=(),
            blanks=("",),
            work_lines=1,
            rules=(texts.rich(context.rules[Readings].last_match),),
            answer=rich(str(answer["take"])),
            short_answer=str(answer["take"]),
            steps=(texts.rich("step", **answer),),
            mistakes=(),
            quiz=Quiz(prompt, Numbers((NumberField("", answer["take"]),))),
            quick=None,
        )


TOY = Game(
    rules=verify.game.Game(Readings, Ledger("toy", "Folklore", (), (), (), ()), range(2, 3)),
    palette=Palette("#203040", "#805010", "#f4f4f4"),
    banner=lambda: Drawing(10, 10, ""),
    kinds=lambda: [TakeMatches()],
)
